"""A screen that nobody touches: a watcher's page, and the big screen."""

from playwright.sync_api import expect

from tests.web.checks import faults_on
from tests.web.last_turn import BENS_HAND, LAST_TURN
from tests.web.scenes import crowded_table, family, shown
from tests.web.storage import tokens_of

TELEVISION = (1920, 1080)
ALL_FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""


def television(stage, path, **options):
    """With a clock that the test can put forward."""
    me = stage.visit("/healthz", size=TELEVISION, touch=False, **options)
    me.page.clock.install()
    me.page.goto(path)
    return me


def check(name, tv, selector):
    """It shows that, has no button, and needs no scrolling on a television or a laptop."""
    shown(tv, selector)
    expect(tv.page.locator("button, dialog[open], .hand")).to_have_count(0)
    assert tv.page.evaluate(ALL_FITS), name
    assert faults_on(name, tv.page, only_sizes=[(1280, 720), TELEVISION]) == []


def test_a_watchers_page_closes_a_result_and_follows_the_rematch_by_itself(stage):
    table = stage.table(["Ann", "Ben"], rules={"preset": "classic", "phases": ["run9", "run9"]})
    table.start("", BENS_HAND, up="R11")
    me, ann = television(stage, table.path), table.visit(0)
    me.is_at_ply(0), ann.is_at_ply(0)
    table.play(LAST_TURN)
    shown(me, "dialog .lanes").page.clock.fast_forward(12_000)
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    ann.sees("next_round")

    table.call("POST", "/end"), me.sees("game_over")
    code = table.call("POST", "/rematch")["code"]
    stage.api("POST", f"tables/{code}/start", table.tokens[0])
    expect(me.page).to_have_url(f"{stage.url}/t/{code}")
    me.button("screen").click(), shown(me, ".screen-table")


def test_a_computer_opens_a_table_as_its_screen_and_is_not_touched_again(stage):
    tv = television(stage, "/")
    tv.button("door.friends").click(), tv.button("screen.host").click()
    code = tv.page.locator(".screen-code").inner_text()
    ann = stage.visit(f"/t/{code}", remember={"name": "Ann"})
    ann.sees("invited.first"), ann.tap("sit_down"), tv.sees("host_starts", name="Ann")
    ben = stage.api("POST", f"tables/{code}/seats", name="Ben")["token"]
    check("lobby", tv, ".qr img")
    assert tv.page.locator("video").evaluate("video => !video.paused")

    (owner,) = tokens_of(tv.page, code)
    rules = {"preset": "classic", "phases": ["run9", "run9"]}
    stage.api("PATCH", f"tables/{code}", owner, rules=rules, settings={"pace": "instant"})
    stage.stack_deck(["", BENS_HAND], up="R11")
    ann.tap("start"), tv.sees("turn_of", name="Ben")
    stage.server.restart()
    for ply, move in enumerate(LAST_TURN.split(", ")):
        stage.api("POST", f"tables/{code}/moves", ben, move=move, ply=ply)
    shown(tv, ".screen-result").page.clock.fast_forward(12_000)
    tv.sees("round_n", number=2)

    stage.api("POST", f"tables/{code}/end", owner)
    check("podium", tv, ".award")
    ann.tap("rematch"), ann.sees("invite")
    tv.page.clock.fast_forward(13_000)
    code = ann.page.url.rpartition("/")[2]
    expect(tv.page.locator(".screen-code")).to_have_text(code), tv.sees("awaited")
    tv.page.goto("/"), tv.page.locator(f'[data-code="{code}"]').click()
    expect(tv.page).to_have_url(f"{stage.url}/t/{code}/screen")


def test_the_fullest_table_fits_and_a_seat_in_the_same_browser_shows_no_hand(stage):
    table = crowded_table(stage, "ru")
    held = {"tokens": {table.code: table.tokens[:1]}}
    check("table", television(stage, f"{table.path}/screen", language="ru", remember=held), ".meld")


def test_a_circles_screen_follows_its_games_and_shows_the_tally_between_them(stage):
    code, (founder, *_) = family(stage, "en")
    (table,) = stage.api("GET", f"circles/{code}")["in_play"]
    tv = shown(television(stage, f"/c/{code}/screen"), ".screen-table")
    stage.api("DELETE", f"tables/{table['code']}", founder)
    check("tally", tv, ".screen-tally")

    players = {"members": [*range(6)], "guests": [f"Guest {n}" for n in range(6)]}
    pad = stage.api("POST", f"circles/{code}/pads", founder, rules={"phases": ["set3"]}, **players)
    check("pad", tv, ".screen-pad")
    results = [{"opened": seat == 1} for seat in range(12)]
    stage.api("PUT", f"pads/{pad['code']}/rounds/1", founder, results=results)
    check("pad-podium", tv, ".podium")
    tv.page.clock.fast_forward(61_000)
    expect(tv.page.locator(".screen-tally li", has_text="Boris")).to_contain_text("2 wins")
    assert code not in tv.page.locator("body").inner_text()


def test_next_sunday_the_screen_offers_the_circle_and_shows_its_qr_code_on_request(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    tv = television(stage, "/", remember={"tokens": {made["code"][:12]: [made["token"]]}})
    expect(tv.page.locator(".door", has_text="Sundays")).to_be_visible()
    tv.button("door.friends").click(), tv.button("screen.host").click()
    expect(tv.button("friends.apart")).to_be_visible()
    tv.top.get_by_role("button", name="Sundays").click(), tv.sees("screen.next_game")
    tv.page.mouse.move(10, 10), tv.button("screen.qr").click()
    expect(tv.top.locator(".qr img")).to_be_visible()
    expect(tv.top.get_by_role("textbox")).to_have_value(f"{stage.url}/c/{made['code']}")
