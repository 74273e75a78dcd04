"""The browser's memory: its tokens, what is the person's own, unsent work, and the cache."""

import json

from playwright.sync_api import expect

from tests.server.people import eventually
from tests.web.scenes import in_circle
from tests.web.stage import Visitor
from tests.web.storage import stored, tokens_of
from tests.web.test_pad import finish, stored_rounds

DROP_CACHE = """() => {
    for (const key of Object.keys(localStorage))
        if (key.startsWith("tenphases.cache.")) localStorage.removeItem(key);
    dispatchEvent(new Event("storage"));
}"""
FILL_STORAGE = """Storage.prototype.setItem = () => {
    throw new DOMException("The quota has been exceeded", "QuotaExceededError") }"""
WRITES_OF_A_DRAWING = """() => {
    const written = [];
    Storage.prototype.setItem = Storage.prototype.removeItem = (key) => written.push(key);
    document.querySelector("#screen > *").draw();
    return written;
}"""


def within(me, module, script, argument=None):
    """Run `(module, argument) => …` on one of the page's own modules."""
    return me.page.evaluate(
        f"""async (argument) => ({script})(
            await import(new URL("{module}", document.querySelector("script[src]").src)),
            argument)""",
        argument,
    )


def snapshot(me):
    return within(me, "phone/snapshot.js", "(phone) => phone.takeSnapshot()")


def merge(me, other):
    within(me, "phone/snapshot.js", "(phone, other) => phone.mergeSnapshot(other)", other)


def old_storage(values):
    return {f"tenphases.{key}": json.dumps(value) for key, value in values.items()}


def test_the_front_page_finds_everything_again_without_its_cache(stage):
    table = stage.table(["Ann", "Ben"]).start()
    pad, followed = (stage.api("POST", "pads", players=[name, "Di"]) for name in ("Cy", "Ed"))
    circle = stage.api("POST", "circles", name="Sundays", member="Ann")
    tokens = {table.code: table.tokens[:1], pad["code"]: [pad["token"]], "ZZZZZZ": ["deleted"]}
    tokens |= in_circle(circle["code"], circle["token"])["tokens"]
    me = stage.visit(f"/p/{followed['code']}", remember={"tokens": tokens})
    me.tap("home")
    listed, names = me.page.locator(".game-list b"), ["Ed and Di", "Cy and Di", "Ann and Ben"]
    expect(listed).to_have_text([*names, "Sundays"])
    before = snapshot(me)
    me.page.evaluate(DROP_CACHE), me.page.reload()
    expect(listed).to_have_text([*names, "Sundays"])
    assert snapshot(me) == before

    asked = []
    me.page.goto("about:blank")
    me.page.on("request", lambda request: "/api/" in request.url and asked.append(request))
    with me.page.expect_response("**/api/games"):
        me.page.goto("/")
    (only,) = asked
    assert len(only.post_data_json["tokens"]) == 3  # the dead one is kept, and no longer sent
    assert tokens_of(me.page, "ZZZZZZ") == ["deleted"]


def test_a_circles_games_go_on_when_the_cache_is_thrown_away_under_them(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    path, token = f"circles/{made['code']}", made["token"]
    kid = stage.api("POST", f"{path}/members", token, name="Kid", phone=False)["id"]
    pad, table = (
        stage.api("POST", f"{path}/{kind}", token, members=[made["id"], kid])["code"]
        for kind in ("pads", "tables")
    )
    me = stage.visit(f"/p/{pad}", remember=in_circle(made["code"], token))
    mark = me.page.locator(".opened-mark").first
    mark.tap()
    me.page.evaluate(DROP_CACHE)
    eventually(lambda: stored(me.page, "cache.room.").get(pad, {}).get("tokens"))
    expect(mark).to_have_attribute("aria-pressed", "true")
    finish(me, 1)
    eventually(lambda: len(stored_rounds(stage, pad)) == 1)

    def seats():
        return stored(me.page, "cache.room.").get(table, {}).get("seats")

    me.page.goto(f"/t/{table}")
    eventually(lambda: seats() == [0, 1])
    me.page.evaluate(DROP_CACHE)
    eventually(lambda: seats() == [0, 1])
    assert {kept["token"] for kept in snapshot(me)["tokens"]} == {token}


def test_a_claim_takes_effect_though_the_cache_was_thrown_away_while_it_waited(stage):
    table = stage.table(["Ann", "Ben"]).start()
    me = table.visit()
    me.tap("claim.offer.seat"), me.top.get_by_role("button", name="Ben").tap()
    me.sees("claim.waiting", name="Ben")
    me.page.evaluate(DROP_CACHE)
    eventually(lambda: stored(me.page, "cache.room.").get(table.code, {}).get("summary"))
    (claim,) = table.state(1)["claims"]
    table.call("POST", f"/claims/{claim['id']}", 1, approve=True)
    expect(me.page.locator(".hand .card")).to_have_count(10)


def test_drawing_stores_nothing(stage):
    me = stage.table(["Ann", "Ben"]).start().visit(1, remember={"taught": []})
    me.sees("coach.draw")
    assert stored(me.page, "own.") == {}
    assert me.page.evaluate(WRITES_OF_A_DRAWING) == []

    pad = stage.api("POST", "pads", players=["Ann", "Ben"])
    me = stage.visit(f"/p/{pad['code']}", remember={"tokens": {pad["code"]: [pad["token"]]}})
    me.page.locator(".opened-mark").first.tap()
    me.page.evaluate(
        "code => localStorage.removeItem(`tenphases.unsent.ticks.${code}`)", pad["code"]
    )
    assert me.page.evaluate(WRITES_OF_A_DRAWING) == []


def test_two_copies_merge_alike_in_either_order_and_the_later_write_wins(stage):
    sunday = {"name": "Sunday", "phases": ["run7"]}
    one = stage.visit(remember={"name": "Ann", "list.a": sunday, "tokens": {"AAAAAA": ["a"]}})
    two = stage.visit(remember={"name": "Anna", "list.a": sunday, "muted": True})
    within(one, "phone/own.js", "({own}) => own.set('list.a', null)")
    within(two, "phone/tokens.js", "({tokens}) => tokens.add('BBBBBB', 'b')")
    first, second = snapshot(one), snapshot(two)
    merge(one, second), merge(two, first)
    merged = snapshot(one)
    assert merged == snapshot(two)
    assert [kept["token"] for kept in merged["tokens"]] == ["a", "b"]
    assert (merged["own"]["list.a"]["value"], merged["own"]["muted"]["value"]) == (None, True)

    bad = {"name": 7, "language": "xx", "list.b": {}, "bot-game": [], "constructor": 1}
    own = {key: {"value": value, "at": 9} for key, value in bad.items()} | {"order": None}
    tokens = [None, {"room": "A.B", "token": "c", "at": 1}, {"room": "A", "token": "a~1", "at": 1}]
    merge(one, {"tokens": tokens, "own": own}), merge(one, None), merge(one, {"tokens": 1})
    assert snapshot(one) == merged


def test_a_listener_hears_of_changes_in_any_tab_but_not_of_the_cache(stage):
    me = stage.visit()
    other = Visitor(me.page.context.new_page(), "en")
    other.page.goto("/")
    listen = "(phone) => { self.heard = 0; phone.onSnapshotChange(() => heard++) }"
    within(me, "phone/snapshot.js", listen)
    for room, tab in (("AAAAAA", me), ("BBBBBB", other)):
        within(tab, "phone/cache.js", f"({{cache}}) => cache.update('{room}', {{seen: 1}})")
        within(tab, "phone/tokens.js", f"({{tokens}}) => tokens.add('{room}', 'a')")
        within(tab, "phone/own.js", f"({{own}}) => own.set('name', '{room}')")
    eventually(lambda: me.page.evaluate("heard") == 4)


def test_old_storage_is_converted_and_so_is_what_an_old_tab_writes_later(stage):
    room = {"names": ["Ann"], "touched": 5}
    table = {"tokens": ["z", "a", "z~3"], "hidden": True, "lost": {"2": "former"}}
    table |= {"claim": {"id": 1, "token": "claim"}, "unsent": {"token": "z", "move": "draw"}}
    stranded = [{"round": 1, "entry": {"results": []}}]
    old = {
        "tables": {"AAAAAA": room | table},
        "pads": {"BBBBBB": room | {"tokens": []}},
        "stranded.BBBBBB": stranded,
        "arranged.0": {"deal": "AAAAAA/1", "cards": ["W"]},
        "attempt": {"ticket": "t", "secret": "s"},
        "phase-lists": [{"id": "own-1", "name": "Sunday", "phases": ["run7"]}],
        "taught": ["draw"],
        "muted": True,
        "card-points": {},
    }
    me = stage.visit("/look-back", storage=old_storage(old))
    me.sees("look_back")
    converted = stored(me.page)
    assert {key.partition(".")[0] for key in converted} == {"token", "own", "unsent", "cache"}
    assert tokens_of(me.page, "AAAAAA") == ["claim", "former", "z", "a"]
    assert converted["cache.room.AAAAAA"]["tokens"] == ["z", "a", "z~3"]
    own = {"dropped.AAAAAA", "followed.BBBBBB", "list.own-1", "taught.draw", "muted"}
    assert set(stored(me.page, "own.")) == own
    assert set(stored(me.page, "unsent.")) == {"move.AAAAAA", "stranded.BBBBBB", "attempt.t"}

    # As if it had been cut short before any old key was removed.
    me.page.evaluate("old => void Object.assign(localStorage, old)", old_storage(old))
    me.page.reload(), me.sees("look_back")
    unsaved = {"cache.phone.copy": None}  # the server's copy is saved in its own time
    assert stored(me.page) | unsaved == converted | unsaved

    old_tab = me.page.context.new_page()
    old_tab.goto("/manifest.webmanifest")
    later = old_storage({"tables": {"AAAAAA": room | {"tokens": ["new"], "touched": 99}}})
    old_tab.evaluate("old => void Object.assign(localStorage, old)", later)
    eventually(lambda: "tables" not in stored(me.page))
    assert tokens_of(me.page, "AAAAAA") == ["claim", "former", "z", "a", "new"]


def test_with_full_storage_the_tab_remembers_and_no_old_key_is_lost(stage):
    table = stage.table(["Ann", "Ben"]).start()
    old = {"tables": {table.code: {"tokens": table.tokens[1:], "names": [], "touched": 0}}}
    me = stage.visit(table.path, storage=old_storage(old), script=FILL_STORAGE)
    me.anchor("draw").tap()
    expect(me.page.locator(".hand .card")).to_have_count(11)
    me.tap("menu"), me.tap("home")
    expect(me.page.locator(".game-list b")).to_have_text("Ann and Ben")
    assert stored(me.page) == old
