from playwright.sync_api import expect


def keep(stage, rules, names=("Ann", "Ben", "Cat")):
    pad = stage.api("POST", "pads", players=names, rules=rules)
    kept = {"pads": {pad["code"]: {"tokens": [pad["token"]], "names": [], "touched": 0}}}
    return stage.visit(f"/p/{pad['code']}", remember=kept), pad["code"]


def mark(me, *names):
    for name in names:
        me.top.get_by_role("button", name=f"{name}: Opened").tap()


def finish(me, number, *openers):
    mark(me, *openers)
    me.tap("pad.confirm", number=number)


def phases(visitor):
    return visitor.page.locator(".pad-player .phase-badge b")


def test_from_the_front_page_a_round_is_a_tap_for_each_opener_and_one_more(stage):
    me = stage.visit()
    me.tap("door.pad")
    for number, name in enumerate(["Ann", "Ben", "=1+1"], 1):
        me.page.get_by_label(f"Player {number}").fill(name)
    me.tap("start")
    me.sees("pad.how")
    finish(me, 1, "Ann", "=1+1")
    expect(phases(me)).to_have_text(["2", "1", "2"])
    expect(me.page.get_by_text(me.words("pad.how"))).to_have_count(0)
    expect(me.page.locator(".pad-player:has(.dealer) .name")).to_have_text("Ben")

    follower = stage.visit(me.page.url)
    finish(me, 2, "Ann")
    expect(phases(follower)).to_have_text(["3", "1", "2"])
    expect(follower.page.locator(".opened-mark, .dock")).to_have_count(0)

    me.tap("menu")
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name=me.words("pad.export")).tap()
    assert download.value.suggested_filename.endswith(".csv")
    me.page.goto("/")
    expect(me.page.locator(".door", has_text="Ann, Ben, and =1+1")).to_be_visible()


def test_it_asks_who_was_first_only_when_that_names_the_winner(stage):
    me, _ = keep(stage, {"phases": ["set3", "run4"]})
    finish(me, 1, "Ann", "Ben")
    finish(me, 2, "Ann", "Ben", "Cat")
    expect(me.page.locator(".sheet-actions button")).to_have_text(["Ann", "Ben"])
    me.top.get_by_role("button", name="Ben").tap()
    me.sees("wins", name="Ben")
    me.tap("pad.again")
    expect(phases(me)).to_have_text(["1", "1", "1"])


def test_points_are_typed_or_tapped_and_an_impossible_total_loses_nothing(stage):
    me, code = keep(stage, {"preset": "classic"})
    me.page.get_by_label("Ben: points").fill("42")
    me.tap("pad.count_cards", name="Cat")
    for card in ("Wild", "11", "3", "3"):
        me.top.get_by_role("button", name=card, exact=True).tap()
    me.tap("pad.undo_card")
    me.tap("done")
    finish(me, 1, "Ann")
    expect(me.page.locator(".notice")).to_have_text(
        f"Ben: {me.words('refusal.points_step', step=5)}"
    )
    me.page.get_by_label("Ben: points").fill(" 45 ")
    finish(me, 1)
    expect(phases(me)).to_have_text(["2", "1", "1"])
    assert [each["points"] for each in stage.api("GET", f"pads/{code}")["standings"]] == [0, 45, 40]


def test_a_likely_slip_is_questioned_and_ticks_outlive_a_reload(stage):
    me, code = keep(stage, {"preset": "classic"})
    finish(me, 1)
    me.sees("pad.sure.nobody")
    me.tap("pad.sure.no")
    me.page.get_by_label("Cat: points").fill("5")
    mark(me, "Ann")
    me.page.reload()
    finish(me, 1)
    me.sees("pad.sure.blank", names="Ann and Ben")
    assert stage.api("GET", f"pads/{code}")["rounds"] == []
    me.tap("pad.sure.yes")
    expect(phases(me)).to_have_text(["2", "1", "1"])


def test_rounds_are_corrected_and_removed(stage):
    me, _ = keep(stage, {"phases": ["set3", "run4", "run5"]})
    for number, name in enumerate(["Ann", "Ann", "Ben", "Cat"], 1):
        finish(me, number, name)
    me.tap("pad.correct", number=3)
    mark(me, "Ann")
    me.tap("save")
    me.sees("wins", name="Ann")
    me.sees("pad.ignored")
    me.tap("pad.correct", number=4)
    me.tap("pad.remove")
    me.tap("delete")
    expect(me.page.locator(".pad-rounds li")).to_have_count(3)


def test_rounds_entered_offline_outlive_the_page_and_are_sent_later(stage):
    me, code = keep(stage, {})
    expect(phases(me)).to_have_count(3)
    me.page.context.set_offline(True)
    finish(me, 1, "Ann")
    finish(me, 2, "Ann", "Ben")
    expect(me.page.get_by_text("Not sent yet")).to_have_count(2)
    me.page.goto("about:blank")
    me.page.context.set_offline(False)
    me.page.goto(f"/p/{code}")
    expect(phases(me)).to_have_text(["3", "2", "1"])


def test_players_come_and_go_and_the_pad_changes_hands(stage):
    me, _ = keep(stage, {})
    finish(me, 1, "Ann")
    me.tap("menu")
    me.tap("pad.players")
    me.page.get_by_role("switch", name="Cat").tap()
    me.tap("pad.late")
    me.page.get_by_label("Starts on phase").select_option("2")
    me.page.get_by_label("Name", exact=True).fill("Dam")
    me.tap("add")
    me.tap("rename", name="Dam")
    me.page.get_by_label("Name", exact=True).fill("Dan")
    me.tap("save")
    expect(me.page.get_by_role("switch", name="Dan")).to_be_checked()
    me.tap("close")
    me.tap("pad.hand_over")
    heir = stage.visit(me.page.get_by_label("Link", exact=True).input_value())
    heir.sees("ticket.pad"), heir.tap("ticket.take")
    expect(heir.page.locator(".opened-mark")).to_have_count(3)
    finish(heir, 2, "Dan")
    expect(phases(me)).to_have_text(["2", "1", "1", "3"])
    expect(me.page.locator(".dock")).to_have_count(0)
