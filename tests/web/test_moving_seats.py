"""A seat goes to another device by a link or by asking, and comes back."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def stage(stage):
    return stage.hasty()


@pytest.fixture
def table(stage):
    return stage.table(["Ann", "Ben"]).start("", "")


def test_a_link_is_spent_only_by_a_tap_and_can_be_pasted_into_the_code_box(stage, table):
    old = table.visit(1)
    old.tap("menu"), old.tap("move_seat")
    link = old.page.get_by_label("Link", exact=True).input_value()
    messenger = stage.visit(link)
    messenger.sees("ticket.seat"), messenger.page.reload(), messenger.sees("ticket.seat")

    new = stage.visit()
    new.tap("door.friends")
    new.page.get_by_label("Room code or link").fill(f"Here: {link}.")
    new.tap("join")
    new.button("ticket.take").dblclick()
    expect(new.page.locator(".hand .card")).to_have_count(10)
    assert new.page.url == stage.url + table.path
    old.sees("watching")
    messenger.tap("ticket.take"), messenger.sees("refusal.bad_ticket")
    messenger.tap("ticket.watch"), messenger.sees("watching")


def asking_for(table, name):
    stranger = table.visit()
    stranger.tap("claim.offer.seat")
    stranger.top.get_by_role("button", name=name).tap()
    stranger.sees("claim.waiting", name=name)
    return stranger


def test_an_owner_who_is_there_has_the_last_word(table):
    ann, ben, stranger = table.visit(0), table.visit(1), asking_for(table, "Ben")
    stranger.sees("claim.ask", names="Ann"), ben.sees("claim.warning.own")
    ann.tap("claim.allow"), ann.sees("claim.being_asked", name="Ben")
    ben.sees("claim.approved.own", by="Ann"), stranger.sees("claim.approved", by="Ann")
    ben.tap("claim.refuse")
    stranger.sees("claim.refused")
    assert stranger.hand() == []

    stranger.tap("claim.offer.seat"), stranger.top.get_by_role("button", name="Ben").tap()
    ben.tap("claim.allow"), stranger.sees("your_turn"), ben.sees("watching")


def test_an_absent_owner_is_asked_on_return_and_takes_the_seat_back(table):
    table.play("draw, discard, draw")  # so Ann has played with Ben, who can vouch for her
    ben, stranger = table.visit(1), asking_for(table, "Ann")
    ben.tap("claim.allow"), stranger.sees("hand_hidden")
    assert stranger.hand() == []
    expect(stranger.button("take_back", name="Ann")).to_have_count(0)
    stranger.tap("menu"), stranger.sees("leave"), stranger.sees("move_seat"), stranger.tap("close")

    ann = table.visit(0)
    ann.sees("news.let_in", name="Ann", by="Ben"), ann.tap("close"), ann.page.reload()
    ann.tap("former.take_back", name="Ann")
    expect(ann.page.locator(".hand .card").first).to_be_visible()
    stranger.sees("watching"), ben.sees("news.taken_back", name="Ann")
    assert ben.page.locator("dialog[open]").count() == 0


def test_after_the_game_a_seat_is_asked_for_or_sent_a_link(stage, table):
    table.call("POST", "/end")
    asking_for(table, "Ann").sees("claim.ask", names="Ben")
    ann = table.visit(0)
    ann.tap("claim.refuse"), ann.tap("link_back"), ann.top.get_by_role("button", name="Ben").tap()
    new = stage.visit(ann.page.get_by_label("Link", exact=True).input_value())
    new.tap("ticket.take"), new.sees("rematch")
    old = stage.visit(remember={"tokens": {table.code: table.tokens[1:]}})
    old.tap("former.accept")
    expect(old.page.locator("dialog[open], .game-list")).to_have_count(0)
    assert table.state()["handovers"] == []


def test_with_no_voucher_the_operator_is_named_at_once(stage):
    asking_for(stage.table(["Ann"], bots=["Chip"]).start(), "Ann").sees("claim.ask.operator")


def test_a_claim_outlasts_a_stray_tap_and_can_be_put_off_or_cancelled(table):
    ann, stranger = table.visit(0), asking_for(table, "Ben")
    ann.sees("claim.title", name="Ben"), ann.page.wait_for_timeout(500)
    ann.page.touchscreen.tap(10, 10), ann.tap("close")
    assert len(table.state()["claims"]) == 1
    ann.tap("menu"), ann.tap("claim.title", name="Ben")
    expect(ann.button("claim.allow")).to_be_visible()
    stranger.tap("claim.cancel")
    expect(ann.button("claim.allow")).to_have_count(0)
    expect(stranger.button("claim.offer.seat")).to_be_visible()


def test_an_approved_claim_shows_on_the_front_page(table):
    stranger = asking_for(table, "Ben")
    stranger.page.goto("/")
    table.call("POST", f"/claims/{table.state()['claims'][0]['id']}", 1, approve=True)
    expect(stranger.page.locator(".state.mine")).to_have_text("Your turn")


def test_a_phone_that_has_a_seat_takes_a_neighbours_too_but_not_the_dealt_hand(table):
    ann = table.visit(0)
    ann.tap("menu"), ann.tap("claim.offer.too")
    ann.top.get_by_role("button", name="Ben").tap()
    ann.sees("hand_hidden.of", names="Ben")
    assert ann.hand() == []


def test_a_player_gives_up_their_phone_and_the_host_chooses_another_for_them(stage):
    table = stage.table(["Ann", "Ben", "Cat"]).start()
    ann, ben = table.visit(0), table.visit(1)
    ben.anchor("seat-1").tap(position={"x": 20, "y": 10}), ben.tap("drop_phone")
    ben.top.get_by_role("button", name="Ann").tap()
    ben.sees("watching"), ann.sees("cover.show", name="Ben"), ann.tap("menu")
    ann.top.get_by_label(ann.words("companion", name="Ben")).select_option(label="Cat")
    table.wait_until(lambda state: state["seats"][1]["companion"] == 2)


def test_a_move_link_whose_answer_is_lost_works_at_the_second_try(stage, table):
    new = stage.visit(f"{table.path}#move={table.call('POST', '/tickets', 1)['ticket']}")

    def lose_answer(route):
        request = route.request.post_data_json
        table.call("POST", "/tickets/redeem", None, **request), route.abort()

    new.page.route("**/redeem", lose_answer, times=1)
    new.tap("ticket.take"), new.sees("no_answer"), new.page.reload(), new.tap("ticket.take")
    expect(new.page.locator(".hand .card")).to_have_count(10)
