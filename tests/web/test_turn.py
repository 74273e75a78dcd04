"""One turn's taps, drags and keys, in positions dealt to order."""

import pytest
from playwright.sync_api import expect

RULES = {"preset": "classic", "phases": ["run4", "set3"]}


@pytest.fixture
def table(stage):
    """Seat 1 is to draw, and holds a run."""
    table = stage.table(["Ann", "Ben", "Cat"], rules=RULES)
    return table.start("", "R5 B6 G7 Y8 W S R9 B1 G1 R12", "", up="Y3", draws="B12")


def opened(table, **options):
    me = table.play("draw, open R5 B6 G7 Y8").visit(1, **options)
    me.is_at_ply(2)
    return me


def test_a_game_against_bots_starts_in_two_taps_and_a_reload_keeps_the_seat(stage):
    me = stage.visit()
    me.tap("door.alone")
    me.tap("start")
    expect(me.page.locator(".hand .card")).to_have_count(10)
    hand = me.hand()
    me.page.reload()
    expect(me.page.locator(".hand .card")).to_have_count(10)
    assert me.hand() == hand


def test_a_second_tap_on_a_card_discards_nothing(table):
    me = opened(table)
    me.card("B1").tap()
    expect(me.page.get_by_role("button", name="blue 1", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    me.card("B1").tap()
    me.anchor("discard").tap(force=True)
    me.sees("pick_card_first")
    assert table.state()["ply"] == 2


def test_a_refusal_says_why_in_the_players_language(table):
    me = opened(table, language="ru")
    me.card("B1").tap()
    me.anchor("meld-0").tap()
    expect(me.page.locator(".notice")).to_have_text("К этому порядку подходит 4 или 9.")


@pytest.mark.parametrize(("card", "reason"), [("W", "regret.wild"), ("R9", "regret.hit")])
def test_a_wild_or_a_card_that_fits_is_discarded_only_after_asking(table, card, reason):
    me = opened(table)
    me.card(card).tap()
    me.tap("discard")
    me.sees(reason)
    me.tap("keep")
    assert table.state()["ply"] == 2
    me.tap("discard")
    me.tap("discard_anyway")
    me.is_at_ply(3)
    assert table.state()["discard"] == card


def test_the_end_of_a_run_is_asked_only_when_both_fit(table):
    me = opened(table)
    me.card("R9").tap()
    me.anchor("meld-0").tap()
    me.is_at_ply(3)
    me.card("W").tap()
    me.anchor("meld-0").tap()
    me.tap("wild_as", number=10)
    expect(me.page.get_by_role("button", name="Ben: run from 5 to 10")).to_be_visible()


def test_a_skip_lights_the_players(table):
    me = opened(table)
    me.card("S").tap()
    me.tap("skip_seat", name="Ann")
    me.is_at_ply(3)
    assert [seat["skips"] for seat in table.state()["seats"]] == [1, 0, 0]


def test_other_cards_and_the_wilds_place_can_be_chosen_privately(table):
    me = table.play("draw").visit(1)
    me.page.locator(".goal").tap()
    expect(me.page.locator(".choosing [aria-pressed=true]")).to_have_count(4)
    for _ in range(4):
        me.page.locator(".choosing [aria-pressed=true]").first.tap()
    for name in ("red 5", "blue 6", "green 7", "blue 1"):
        me.top.get_by_role("button", name=name, exact=True).tap()
    expect(me.button("open_phase")).to_have_count(0)
    for name in ("blue 1", "Wild"):
        me.top.get_by_role("button", name=name, exact=True).tap()
    me.sees("build.way", way=1, ways=2)
    if not me.top.get_by_role("img", name="run from 4 to 7").count():
        me.tap("build.next")
    assert table.state()["melds"] == []
    me.tap("open_phase")
    me.is_at_ply(2)
    assert table.state()["melds"][0]["cards"] == ["W", "R5", "B6", "G7"]


def test_cards_can_be_dragged_to_a_target_and_within_the_hand(table):
    me = opened(table, touch=False, size=(1440, 900), reduced_motion="no-preference")
    me.card("R9").drag_to(me.anchor("meld-0"), force=True)
    me.is_at_ply(3)
    expect(me.page.locator(".flier")).to_have_count(0)
    me.card("S").drag_to(me.card("B1"))
    expect(me.page.locator(".hand .card").first).to_have_attribute("data-card", "S")
    me.page.reload()
    expect(me.page.locator(".hand .card").first).to_have_attribute("data-card", "S")


def test_the_hand_sorts_and_can_be_arranged_by_taps(table):
    me = opened(table)
    assert me.hand() == ["B1", "G1", "R9", "R12", "B12", "W", "S"]
    me.tap("sort.color")
    assert me.hand() == ["R9", "R12", "B1", "B12", "G1", "W", "S"]
    me.tap("menu")
    me.tap("arrange")
    me.card("W").tap()
    me.card("R12").tap()
    me.tap("done")
    assert me.hand() == (arranged := ["R9", "W", "R12", "B1", "B12", "G1", "S"])

    other = table.stage.table(["Ann", "Ben"]).start()
    ticket = other.call("POST", "/tickets", 1)["ticket"]
    me.page.goto(f"{other.path}#move={ticket}"), me.tap("ticket.take"), me.tap("sort.number")
    me.page.goto(table.path), me.card("W").wait_for()
    assert me.hand() == arranged


def test_arrow_keys_play_a_turn_and_focus_survives_it(table):
    me = table.visit(1, touch=False)
    me.anchor("draw").press("Enter")
    me.is_at_ply(1)
    for key in ("ArrowDown", "ArrowRight", "Enter", "ArrowUp"):
        me.page.keyboard.press(key)
    me.page.locator(".discard-pile").press("Enter")
    me.is_at_ply(2)
    me.card("W").focus()
    table.play("draw, discard")
    me.is_at_ply(4)
    expect(me.card("W")).to_be_focused()
    assert "G1" not in me.hand()
    expect(me.page.get_by_role("status")).to_contain_text("Cat draws a card.")


def test_a_first_game_explains_each_step_once(table):
    me = table.visit(1, remember={"taught": []})
    me.sees("coach.draw")
    me.page.reload()
    me.is_at_ply(0)
    assert me.page.locator(".notice").count() == 0
    me.anchor("draw").tap()
    me.sees("coach.open")


def test_a_lesson_waits_until_a_hints_reason_has_been_read(stage):
    table = stage.table(["Ann", "Ben", "Cat"], rules={"phases": ["run10"]}, hints=True)
    table.start("", "S R1 R2 R3 R4 R5 R6 R7 R8 B8", "", draws="G8").play("draw")
    hint = table.call("GET", "/hint", 1)
    assert hint["move"].startswith("skip")
    me = table.visit(1, remember={"taught": []})
    me.sees("coach.discard"), me.tap("hint"), me.sees("step.skip")
    assert me.page.locator(".notice").inner_text() == hint["reason"]
    me.tap("sort.color"), me.sees("coach.skip")


def test_a_skipped_player_is_told_until_their_next_turn(table):
    cat = table.visit(2)
    table.play("draw, skip 2")
    cat.sees("you_are_skipped")
    table.play("draw, discard, draw, discard")
    cat.sees("your_turn")


def test_the_log_draws_its_cards_and_names_them_for_a_screen_reader(table):
    me = opened(table)
    me.tap("log")
    latest = me.page.locator(".log li").first
    expect(latest).to_have_text("Ben opens:")
    expect(latest.get_by_role("img")).to_have_accessible_name("red 5, blue 6, green 7, yellow 8")


def test_a_card_can_be_pulled_from_a_pile(table):
    me = table.visit(1, touch=False)
    me.anchor("discard").drag_to(me.card("B1"))
    me.is_at_ply(1)
    assert "Y3" in me.hand()


def test_after_a_hint_open_lays_the_cards_that_are_ticked(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["set3+run4"] * 2}, hints=True)
    table.start("R3 B3 Y4 Y5 B6 Y7 R9 B9 Y9 G10", "R10 B10 Y10 R2 G3 B4 W", draws="R12 Y11")
    me = table.play("draw, open R10 B10 Y10 / R2 G3 B4 W, discard, draw").visit(0)
    me.tap("hint")
    expect(me.page.locator(".lit.advised")).to_be_visible()
    ticked = me.page.locator(".card.useful").evaluate_all("all => all.map(c => c.dataset.card)")
    advised = table.call("GET", "/hint")["move"]
    assert advised != table.state(0)["legal"][0]
    me.tap("open")
    me.is_at_ply(5)
    laid = [card for meld in table.state()["melds"][2:] for card in meld["cards"]]
    assert sorted(laid) == sorted(ticked)
    me.button("open").tap(force=True)
    me.sees("refusal.already_opened")


def test_a_first_opener_is_told_that_a_card_can_be_hit_next_turn(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["run4", "set3"]})
    me = opened(table.start("", "R5 B6 G7 Y8 R9 B1", draws="B12"))
    me.card("B1").tap()
    me.sees("step.pile")
    me.card("R9").tap()
    me.sees("step.hit_later")
    me.tap("discard")
    me.sees("regret.hit_later")


def test_dragging_to_the_discards_before_drawing_says_what_comes_first(table):
    me = table.visit(1, touch=False)
    me.card("B1").drag_to(me.anchor("discard"))
    me.sees("refusal.draw_first")
    assert table.state()["ply"] == 0


def test_arranging_keeps_whose_turn_it_is_in_sight(table):
    me = table.visit(0)
    me.tap("menu"), me.tap("arrange"), me.sees("arrange.how")
    expect(me.page.get_by_role("heading", name="Ben is playing")).to_be_visible()


def test_arrow_keys_work_before_anything_has_the_focus(table):
    me = table.visit(1, touch=False)
    me.is_at_ply(0)
    me.page.keyboard.press("ArrowRight")
    expect(me.page.locator(".hand .card").first).to_be_focused()
