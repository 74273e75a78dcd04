"""The copy of a phone that a cookie opens."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.people import eventually, http, refusal, transaction
from tests.server.phones import Browser, failing, rows, snapshot
from tests.servers import Server

DAY = 86_400


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = {"PHONE_BLOCKS": (6, DAY), "PHONE_BYTES": 50_000, "PHONE_ERASING_SECONDS": 0.1}
    with Server(tmp_path_factory.mktemp("strict") / "games.db", limits=limits) as running:
        yield running
        assert "Traceback" not in running.log


def test_changes_are_merged_and_the_later_write_wins(server):
    me = Browser(server)
    me.save("one", "two", name=("Аня", 5), muted=(True, 5))
    assert me.save("three", forgotten=["one"], name=("Old", 4), muted=(None, 6))["snapshot"] is None
    assert me.ok("fetch") == snapshot("two", "three", name=("Аня", 5), muted=(None, 6))
    assert Browser(server).ok("fetch") == snapshot()


def test_the_cookie_is_hidden_strict_lasting_and_secure_only_over_https(server):
    me = Browser(server)
    plain = me.post("save", snapshot("one")).headers["Set-Cookie"]
    assert plain.endswith(f"; HttpOnly; Max-Age={400 * DAY}; Path=/api/phone; SameSite=strict")
    assert me.post("fetch").headers["Set-Cookie"] == plain
    secure = me.post("save", snapshot("one"), Origin=f"https://127.0.0.1:{server.port}")
    assert secure.headers["Set-Cookie"].startswith("__Secure-")
    assert secure.headers["Set-Cookie"].endswith("; Secure")


def test_a_visitor_with_nothing_gets_no_cookie_and_no_row(server):
    me, before = Browser(server), len(rows(server))
    me.ok("fetch")
    assert me.save()["id"] is None
    assert (me.cookies, len(rows(server))) == ({}, before)


def test_the_database_shows_no_token_name_or_secret(server):
    me, token = Browser(server), secrets.token_urlsafe(32)
    me.save(token, name=("Unmistakable", 1))
    ticket = me.link(token, name=("Unmistakable", 1))
    written = server.stored_bytes()
    for secret in (token, "Unmistakable", ticket, *me.cookies.values()):
        assert secret.encode() not in written
    (name,) = me.cookies
    for guess in (me.id, ticket):
        assert Browser(server, {name: guess}).tokens() == []


def test_a_wiped_browser_that_never_fetched_adds_to_its_copy(server):
    me = Browser(server)
    me.save("old", name=("Ann", 1))
    wiped = Browser(server, me.cookies)
    assert wiped.save("new")["snapshot"] == snapshot("old", "new", name=("Ann", 1))
    assert wiped.tokens() == ["old", "new"]


def test_an_earlier_copy_is_erased_only_once_the_new_cookie_has_arrived(server):
    me = Browser(server)
    me.save("old")
    wiped = Browser(server, me.cookies)
    wiped.save("new")
    assert me.tokens() == ["old"]
    wiped.save()
    assert (me.tokens(), wiped.tokens()) == ([], ["old", "new"])


def test_a_planted_cookie_is_never_saved_under(server):
    stranger, me = Browser(server), Browser(server)
    stranger.save("bait")
    for token in ("at the first visit", "at a later one"):
        me.cookies = dict(stranger.cookies)
        me.save(token)
        assert stranger.tokens() == ["bait"]


@pytest.mark.parametrize("route", ["fetch", "save", "tickets", "tickets/redeem", "tickets/check"])
def test_another_sites_page_gains_nothing_by_the_cookie(server, route):
    me = Browser(server)
    me.save("mine")
    body = snapshot() | {"id": me.id, "forgotten": ["mine"]}
    for headers, code in [
        ({"Origin": "http://evil.test"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Origin": f"http://127.0.0.1:{server.port + 1}"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "same-site"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "foreign_origin"),
        ({"Host": "evil.test", "Origin": "http://evil.test"}, "foreign_host"),
    ]:
        answer = me.post(route, body, **headers)
        assert refusal(answer) == (403, code)
        assert not {"set-cookie", "access-control-allow-origin"} & answer.headers.keys()
    url, old_form = f"{server.url}/api/phone/{route}", {"User-Agent": "Mozilla/5.0"}
    assert refusal(http.post(url, content=b"{}", headers=old_form)) == (403, "foreign_origin")
    assert http.get(url).status_code == 405
    assert me.tokens() == ["mine"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ([], "bad_json"),
        ({"tokens": []}, "field_missing"),
        ({"tokens": [{"room": 1, "token": "a", "at": 1}], "own": {}}, "field_wrong"),
        (snapshot(*["a"] * 10_001), "field_wrong"),
    ],
)
def test_a_bad_snapshot_is_refused(server, body, code):
    assert refusal(Browser(server).post("save", body)) == (422, code)


def test_half_an_emoji_does_not_stop_a_save(server):
    body = rb'{"tokens": [], "own": {"name": {"value": "A\ud83d", "at": 1}}}'
    saved = Browser(server).post("save", content=body).json()
    assert saved["snapshot"]["own"]["name"]["value"] == "A?"


def test_a_phone_of_many_years_fits(server):
    me, tokens = Browser(server), [secrets.token_urlsafe(32) for _ in range(3_000)]
    results = {f"result.{n}": ({"solo": secrets.token_hex(150)}, n) for n in range(3_000)}
    me.save(*tokens, **results)
    assert me.ok("fetch") == snapshot(*tokens, **results)


def test_two_servers_on_one_host_keep_their_cookies_apart(server, strict):
    here = Browser(server)
    here.save("here")
    there = Browser(strict, here.cookies)
    there.save("there")
    assert (Browser(server, there.cookies).tokens(), there.tokens()) == (["here"], ["there"])


def test_a_full_disk_refuses_a_save_but_not_a_fetch(server):
    me = Browser(server)
    me.save("one")
    with failing(server, "UPDATE", "phones"):
        assert me.post("save", snapshot("two") | {"id": me.id}).status_code == 503
        assert me.tokens() == ["one"]


def test_use_renews_a_copy_and_an_unused_one_is_erased(strict):
    used, unused = Browser(strict), Browser(strict)
    used.save("used")
    unused.save("unused")
    with transaction(strict.database) as run:
        run("UPDATE phones SET expires_at = :soon", soon=time.time() + 2)
    used.tokens()
    (row,) = eventually(lambda: rows(strict), lambda found: len(found) == 1)
    assert row.expires_at == pytest.approx(time.time() + 400 * DAY, abs=60)
    assert (used.tokens(), unused.tokens()) == (["used"], [])


def test_a_copy_cannot_outgrow_its_limit_nor_an_address_its_allowance(strict):
    me = Browser(strict)
    me.save(first=("a" * 30_000, 1))
    for size in (30_000, 60_000):
        more = snapshot(second=("a" * size, 1)) | {"id": me.id}
        assert refusal(me.post("save", more)) == (413, "body_too_large")
    statuses = [Browser(strict).post("save", snapshot("one")).status_code for _ in range(6)]
    assert statuses[-1] == 429
    me.save("a change that takes no new block")
    assert len(me.tokens()) == 1


def test_processes_that_save_at_once_lose_nothing(postgres):
    database = postgres.new_database()
    with Server(database) as first, Server(database) as second:
        me = Browser(first)
        me.save("start")

        def save(n):
            tab = Browser((first, second)[n % 2], me.cookies)
            tab.id = me.id
            return tab.save(f"token {n}")["id"]

        with ThreadPoolExecutor(4) as tabs:
            assert set(tabs.map(save, range(12))) == {me.id}
        assert len(me.tokens()) == 13
