import re

import pytest
from playwright.sync_api import expect

from tests.web import apple
from tests.web.checks import misfits_on
from tests.web.stage import Visitor
from tests.web.storage import tokens_of
from tests.workbooks import workbook_rows

NARROW = [(320, 568), (360, 640), (390, 844), (820, 1180)]


def keep(stage, rules, names=("Ann", "Ben", "Cat"), **options):
    pad = stage.api("POST", "pads", players=names, rules=rules)
    kept = {"tokens": {pad["code"]: [pad["token"]]}}
    return stage.visit(f"/p/{pad['code']}", remember=kept, **options), pad["code"]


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
    assert download.value.suggested_filename.endswith(".xlsx")
    me.page.goto("/")
    expect(me.page.locator(".door", has_text="Ann, Ben, and =1+1")).to_be_visible()


def test_it_asks_who_was_first_only_when_that_names_the_winner(stage):
    me, _ = keep(stage, {"phases": ["set3", "run4"]})
    finish(me, 1, "Ann", "Ben")
    finish(me, 2, "Ann", "Ben", "Cat")
    expect(me.page.locator(".sheet-actions button")).to_have_text(["Ann", "Ben"])
    me.top.get_by_role("button", name="Ben").tap()
    me.sees("wins", name="Ben")
    me.tap("rematch")
    expect(phases(me)).to_have_text(["1", "1", "1"])


def test_points_are_typed_or_tapped_and_an_impossible_total_loses_nothing(stage):
    me, code = keep(stage, {"preset": "classic"})
    me.page.get_by_label("Ben: points").fill("52")
    me.page.context.set_offline(True)
    me.tap("pad.count_cards", name="Cat")
    for card in ("Wild", "Wild", "11", "3", "3"):
        me.top.get_by_role("button", name=card, exact=True).tap()
    me.tap("pad.undo_card")
    me.tap("done")
    finish(me, 1, "Ann")
    expect(me.page.locator(".notice")).to_have_text(
        f"Ben: {me.words('refusal.points_step', step=5)}"
    )
    me.page.context.set_offline(False)
    me.page.get_by_label("Ben: points").fill(" 55 ")
    finish(me, 1)
    expect(me.page.locator(".pad-rounds li:not(:has(.note))")).to_have_count(1)
    expect(phases(me)).to_have_text(["2", "1", "1"])
    assert [each["points"] for each in stage.api("GET", f"pads/{code}")["standings"]] == [0, 55, 65]


def test_a_likely_slip_is_questioned_and_ticks_outlive_a_reload(stage):
    me, code = keep(stage, {"preset": "classic"})
    finish(me, 1)
    me.sees("pad.sure.nobody")
    me.tap("pad.sure.no")
    me.page.get_by_label("Cat: points").fill("50")
    mark(me, "Ann")
    me.page.reload()
    finish(me, 1)
    me.sees("pad.sure.blank", names="Ben")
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
    me.tap("pad.remove"), me.tap("cancel"), me.tap("pad.remove")
    me.tap("delete")
    expect(me.page.locator(".pad-rounds li")).to_have_count(3)
    me.tap("pad.correct", number=3), me.tap("pad.remove"), me.tap("delete")
    me.tap("menu"), me.tap("pad.removed")
    me.top.get_by_role("button", name="Bring back: Round 3").tap()
    me.sees("wins", name="Ann")


def test_rounds_entered_offline_outlive_the_page_and_are_sent_later(stage):
    me, code = keep(stage, {})
    expect(phases(me)).to_have_count(3)
    me.page.context.set_offline(True)
    finish(me, 1, "Ann")
    finish(me, 2, "Ann", "Ben")
    expect(me.page.get_by_text("Not saved yet", exact=True)).to_have_count(2)
    me.page.goto("about:blank")
    me.page.context.set_offline(False)
    me.page.goto(f"/p/{code}")
    expect(phases(me)).to_have_text(["3", "2", "1"])


def test_offline_what_needs_the_server_is_greyed_out_and_says_so(stage):
    me, code = keep(stage, {})
    finish(me, 1, "Ann")
    expect(me.page.locator(".pad-rounds li:not(:has(.note))")).to_have_count(1)
    me.page.context.set_offline(True), me.page.route_web_socket("**/live", lambda ws: ws.close())
    me.tap("pad.correct", number=1), me.sees("pad.needs_link")
    expect(me.button("pad.remove")).to_be_disabled()
    me.tap("close"), me.tap("menu"), me.sees("pad.needs_link")
    usable = me.top.locator(":is(a, button, input, select):not(:disabled, .sheet-head *)")
    expect(usable).to_have_text([me.words("pad.players"), "", "Русский"])
    me.top.get_by_role("button", name="Русский").tap(), me.sees("no_answer")
    me.tap("pad.players"), me.sees("pad.needs_link")
    expect(usable).to_have_count(0)
    me.page.context.set_offline(False)
    me.page.get_by_role("switch", name="Cat").tap()
    expect(me.page.get_by_role("switch", name="Cat")).not_to_be_checked()
    assert stage.api("GET", f"pads/{code}")["players"][2]["left"]


def test_an_iphones_home_screen_exports_by_the_share_menu_or_else_by_a_link_for_safari(stage):
    me, code = keep(stage, {}, script=apple.HOME_SCREEN)
    me.tap("menu"), me.tap("pad.export"), me.sees("file.in_safari")
    link = f"{stage.url}/api/pads/{code}/export.xlsx?lang=en"
    expect(me.page.get_by_label("Link", exact=True)).to_have_value(link)
    me.tap("close"), me.page.evaluate(f"() => {{ {apple.SHARE_MENU} }}"), me.tap("pad.export")
    name, content = apple.shared_file(me.page)
    assert name == f"tenphases-{code}.xlsx"
    assert workbook_rows(content)


@pytest.mark.parametrize("preset", ["classic", None])
def test_long_names_are_never_broken_in_mid_word(stage, preset):
    names = ("Александра", "Максимилиан", "Бабушка Валентина", "Christopher")
    rules = {"phases": ["set3", "run4"]} | ({"preset": preset} if preset else {})
    me, code = keep(stage, rules, names, language="ru", size=(360, 640))
    results = [{"opened": True, "points": preset and 120 * n} for n in (0, 1, 1, 1)]
    stage.api("PUT", f"pads/{code}/rounds/1", tokens_of(me.page, code)[0], results=results)
    me.sees("pad.confirm", number=2)
    found = misfits_on("pad", me.page, NARROW)
    me.tap("pad.correct", number=1), me.page.locator(".corrections").wait_for()
    found += misfits_on("correction", me.page, NARROW)
    me.tap("close"), me.tap("menu"), me.tap("pad.players"), me.sees("pad.players.about")
    found += misfits_on("players", me.page, NARROW)
    assert not found, "\n".join(found)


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
    me.tap("pad.late.edit", name="Dam")
    me.page.get_by_label("Name", exact=True).fill("Dan")
    me.tap("save")
    expect(me.page.get_by_role("switch", name="Dan")).to_be_checked()
    me.tap("close")
    me.tap("pad.hand_over")
    heir = stage.visit(me.page.get_by_label("Link", exact=True).input_value())
    heir.page.get_by_label("Your name").fill("Eve"), heir.tap("ticket.take")
    me.sees("news.keeps_pad", name="Eve")
    expect(heir.page.locator(".opened-mark")).to_have_count(3)
    finish(heir, 2, "Dan")
    expect(phases(me)).to_have_text(["2", "1", "1", "3"])
    expect(me.page.locator(".dock")).to_have_count(0)
    expect(me.page.locator("dialog[open]")).to_have_count(0)


def stored_rounds(stage, code):
    return stage.api("GET", f"pads/{code}")["rounds"]


def test_the_keypad_keeps_what_was_counted_and_takes_one_hand(stage):
    me, _ = keep(stage, {"preset": "classic"})
    box = me.page.get_by_label("Ben: points")
    box.fill("60")
    me.tap("pad.count_cards", name="Ben"), me.tap("done")
    expect(box).to_have_value("60")
    me.tap("pad.count_cards", name="Ben")
    key = me.top.get_by_role("button", name="12", exact=True)
    for _ in range(8):
        key.tap()
    expect(key).to_be_disabled()
    me.top.get_by_role("button", name="1", exact=True).dblclick()
    expect(me.page.locator(".keypad .card:enabled")).to_have_count(0)
    me.tap("done"), me.tap("pad.count_cards", name="Ben")
    expect(me.page.locator(".card-total .pip")).to_have_count(10)
    me.tap("done")
    expect(box).to_have_value("90")


def test_what_cannot_have_happened_is_questioned_in_a_correction_too(stage):
    me, code = keep(stage, {"preset": "classic"}, names=("Ann", "Ben"))
    me.page.get_by_label("Ann: points").fill("10")
    me.page.get_by_label("Ben: points").fill("45")
    finish(me, 1, "Ann")
    me.sees("pad.sure.cheap", names="Ben", least=50), me.sees("pad.sure.no_out")
    me.tap("pad.sure.yes")
    me.tap("pad.correct", number=1)
    me.top.get_by_label("Ann: points").fill("")
    me.top.get_by_label("Ben: points").fill("50")
    me.tap("save")
    me.sees("pad.sure.blank", names="Ann")
    assert stored_rounds(stage, code)[0]["results"][0]["points"] == 10
    me.tap("pad.sure.yes")
    expect(me.page.locator(".pad-rounds")).to_contain_text("Ann +0 · Ben +50")


@pytest.mark.parametrize("trouble", ["offline", "503"])
def test_unsent_rounds_count_on_the_screen_up_to_a_likely_winner(stage, trouble):
    me, code = keep(stage, {"phases": ["set3", "run4", "run5"]})
    finish(me, 1, "Ann")
    expect(me.page.locator(".pad-rounds li:not(:has(.note))")).to_have_count(1)
    if trouble == "offline":
        me.page.context.set_offline(True)
    else:
        me.page.route("**/rounds/*", lambda route: route.fulfill(status=503))
        me.page.route_web_socket("**/live", lambda socket: socket.close()), me.page.reload()
    finish(me, 2, "Ann", "Ben")
    me.sees("pad.projected")
    me.tap("home")
    me.page.locator(f'[data-code="{code}"]').tap()
    expect(phases(me)).to_have_text(["3", "2", "1"])
    expect(me.page.locator(".pad-player:has(.dealer) .name")).to_have_text("Cat")
    finish(me, 3, "Ann")
    me.sees("pad.likely", names="Ann")
    expect(me.page.locator(".dock, .podium")).to_have_count(0)
    assert len(stored_rounds(stage, code)) == 1
    me.tap("home"), me.sees("pad.has_unsent")
    me.page.context.set_offline(False), me.page.unroute("**/rounds/*")
    me.finished(), me.sees("game.won", name="Ann")


def handed_over_with_a_round_unsent(stage):
    """The heir has stored round 1 with Ben opening. The old keeper's has Ann."""
    pad = stage.api("POST", "pads", players=["Ann", "Ben"])
    path = f"pads/{pad['code']}"
    ticket = stage.api("POST", f"{path}/tickets", pad["token"])
    heir = stage.api("POST", f"{path}/tickets/redeem", **ticket)["token"]
    stage.api("PUT", f"{path}/rounds/1", heir, results=[{"opened": False}, {"opened": True}])
    unsent = {"round": 1, "entry": {"results": [{"opened": True}, {"opened": False}]}}
    return pad, heir, unsent | {"token": pad["token"]}


def test_after_a_hand_over_the_old_phone_shows_the_real_rounds_and_keeps_its_own_apart(stage):
    pad, _, unsent = handed_over_with_a_round_unsent(stage)
    code = pad["code"]
    kept = {"tokens": {code: [pad["token"]]}}
    me = stage.visit(f"/p/{code}", remember=kept | {"unsent": {f"rounds.{code}": [unsent]}})
    me.sees("pad.stranded")
    me.page.reload()
    expect(phases(me)).to_have_text(["1", "2"])
    expect(me.page.locator(".pad-rounds li > div")).to_have_text(["Opened: Ann", "Opened: Ben"])
    me.tap("pad.remove.ask", number=1), me.tap("delete")
    expect(me.page.locator(".stranded")).to_have_count(0)


def test_two_tabs_share_their_ticks_and_lose_them_together(stage):
    me, _ = keep(stage, {})
    other = Visitor(me.page.context.new_page(), "en")
    other.page.goto(me.page.url)
    mark(other, "Ann")
    expect(me.page.locator(".marked .name")).to_have_text(["Ann"])
    finish(me, 1, "Ben")
    other.sees("pad.confirm", number=2)
    expect(other.page.locator(".marked")).to_have_count(0)
    expect(phases(other)).to_have_text(["2", "2", "1"])
    for tab in (me, other):
        tab.tap("pad.correct", number=1)
    mark(me, "Cat"), me.tap("save")
    expect(phases(other)).to_have_text(["2", "2", "2"])
    mark(other, "Ben"), other.tap("save")
    other.sees("pad.changed_meanwhile", number=1)


def test_a_latecomer_is_corrected_dealt_in_and_removed_and_the_game_ends_early(stage):
    me, _ = keep(stage, {}, names=("Бабушка Валя", "Бабушка Вера"))
    me.page.set_viewport_size({"width": 360, "height": 640})
    finish(me, 1, "Бабушка Валя")
    names = me.page.locator(".pad-player .name")
    assert names.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth)")
    me.tap("menu"), me.tap("pad.players"), me.tap("pad.late")
    me.page.get_by_label("Name", exact=True).fill("Dan")
    me.tap("add"), me.tap("move_up", name="Dan"), me.tap("pad.late.edit", name="Dan")
    me.page.get_by_label("Starts on phase").select_option("3")
    me.tap("save")
    me.page.get_by_label(me.words("pad.dealer")).select_option(label="Бабушка Валя")
    me.tap("close"), me.tap("close")
    expect(phases(me)).to_have_text(["2", "3", "1"])
    expect(me.page.locator(".pad-player:has(.dealer) .name")).to_have_text("Бабушка Валя")
    expect(me.page.locator(".chart")).to_have_accessible_name(re.compile(r"Валя: 1, 2\. Dan: 3\."))

    me.tap("pad.correct", number=1)
    me.page.get_by_role("switch", name="Dan").tap()
    mark(me, "Dan"), me.tap("save")
    expect(phases(me)).to_have_text(["2", "4", "1"])
    me.tap("menu"), me.tap("pad.players"), me.tap("pad.late.edit", name="Dan")
    me.tap("pad.late.remove"), me.tap("remove")
    expect(me.page.locator(".pad-member")).to_have_count(2)
    me.tap("close"), me.tap("end_game"), me.tap("end_game")
    me.sees("pad.leaders", names="Бабушка Валя")
    me.tap("resume_game")
    expect(phases(me)).to_have_text(["2", "1"])


def test_a_followers_tab_keeps_the_pad_too_once_another_tab_is_handed_it(stage):
    pad = stage.api("POST", "pads", players=["Ann", "Ben"])
    ticket = stage.api("POST", f"pads/{pad['code']}/tickets", pad["token"])["ticket"]
    old = stage.visit(f"/p/{pad['code']}")
    expect(phases(old)).to_have_count(2)
    me = Visitor(old.page.context.new_page(), "en")
    me.page.goto(f"/p/{pad['code']}#move={ticket}")
    me.tap("ticket.take"), old.sees("pad.confirm", number=1)
    for number in (1, 2):
        finish(me, number, "Ann")
    old.sees("pad.confirm", number=3)
    expect(old.page.locator(".stranded, .note, dialog[open]")).to_have_count(0)
    assert len(stored_rounds(stage, pad["code"])) == 2


def test_a_pad_that_comes_back_is_not_overwritten_by_old_unsent_rounds(stage):
    pad, heir, unsent = handed_over_with_a_round_unsent(stage)
    code = pad["code"]
    kept = {"tokens": {code: [pad["token"]]}, "unsent": {f"rounds.{code}": [unsent]}}
    back = stage.api("POST", f"pads/{code}/tickets", heir)["ticket"]
    me = stage.visit(f"/p/{code}#move={back}", remember=kept)
    # The box for a name goes once the page knows this person, and the button then moves up.
    me.sees("ticket.pad"), expect(me.page.get_by_role("textbox")).to_have_count(0)
    me.tap("ticket.take")
    me.sees("pad.stranded.replace", number=1)
    expect(phases(me)).to_have_text(["1", "2"])
    me.tap("pad.stranded.add", number=2)
    expect(me.page.locator(".pad-rounds li:not(:has(.note))")).to_have_count(2)
    expect(phases(me)).to_have_text(["2", "2"])
    assert tokens_of(me.page, code) == [pad["token"]]


def tap_head_start(me, name):
    me.top.get_by_role("button", name=f"{name}: {me.words('head_start.none')}").tap()


def test_a_head_start_is_picked_or_suggested_and_is_shown_to_the_end(stage):
    me, _ = keep(stage, {"phases": ["set3", "run4", "run5", "run6", "run7"]})
    me.tap("pad.head_starts"), tap_head_start(me, "Ben")
    me.top.locator('[data-phase="5"]').dblclick()
    tap_head_start(me, "Cat")
    me.top.get_by_text(me.words("head_start.unsure")).tap()
    me.top.get_by_label(me.words("head_start.rivals")).select_option("beginner")
    expect(me.button("head_start.give_none")).to_be_visible()
    me.top.get_by_label(me.words("head_start.rivals")).select_option("expert")
    suggestion = me.top.get_by_role("button", name="Give a head start of")
    suggested = int(re.search(r"\d", suggestion.inner_text())[0])
    suggestion.tap()
    me.page.get_by_role("switch", name="Ann").tap(), me.tap("close")
    expect(phases(me)).to_have_text(["1", "5", f"{suggested + 1}"])
    me.sees("head_start.note", count=4)
    finish(me, 1, "Ben")
    rows = me.page.locator(".ranking li")
    expect(rows.first).to_contain_text(me.words("head_start.note", count=4))
    expect(rows.last).to_contain_text(me.words("pad.has_left"))


def test_other_card_values_are_added_up_and_offered_to_a_latecomer(stage):
    me, _ = keep(stage, {"preset": "classic", "card_points": {"low": 0, "wild": 21}})
    me.tap("pad.count_cards", name="Cat")
    for card in ("Wild", "11", "3"):
        me.top.get_by_role("button", name=card, exact=True).tap()
    me.tap("done")
    me.page.get_by_label("Ben: points").fill("7")
    finish(me, 1, "Ann", "Ben", "Cat")
    me.sees("pad.sure.odd", names="Ben"), me.tap("pad.sure.no")
    me.page.get_by_label("Ben: points").fill("0")
    finish(me, 1)
    expect(me.page.locator(".pad-rounds")).to_contain_text("Ann +0 · Ben +0 · Cat +31")
    me.tap("menu"), me.tap("pad.players"), me.tap("pad.late")
    expect(me.page.get_by_label("Starts on phase")).to_have_value("2")
    expect(me.page.get_by_label("Starts with points")).to_have_value("31")


def test_a_circles_suggestion_is_one_tap_and_is_scaled_to_the_list(stage):
    founded = stage.api("POST", "circles", name="Sundays", member="Ann")
    circle, token = f"circles/{founded['code']}", founded["token"]
    stage.api("POST", f"{circle}/members", name="Ben")
    rules = {"phases": ["set3", "run4", "run5", "run6", "run7"]}
    code = stage.api("POST", f"{circle}/pads", token, members=[0, 1], rules=rules)["code"]

    def with_suggestion(route):
        view = stage.api("GET", route.request.url.partition("/api/")[2], token)
        ben = next(each for each in view["members"] if each["name"] == "Ben")
        ben |= {"suggested_head_start": 4, "games": 9, "wins": 1, "expected_wins": 4.5}
        route.fulfill(json=view)

    me = stage.visit(f"/p/{code}", remember={"tokens": {code: [token]}})
    me.page.route("**/api/circles/*", with_suggestion)
    me.tap("pad.head_starts"), tap_head_start(me, "Ben")
    me.sees("head_start.results", games=9, wins=1, expected="4.5")
    me.tap("head_start.give", count=2)
    expect(phases(me)).to_have_text(["1", "3"])
