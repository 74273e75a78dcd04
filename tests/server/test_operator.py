"""The operator's routes, and the secret that guards them."""

import sqlite3
import stat
from contextlib import closing

import httpx
import pytest

from tenphases.server.app import describe_api
from tests.server.circles import new_circle
from tests.server.people import eventually, http, new_game, new_table, refusal
from tests.server.tunnels import SharedServer, is_running
from tests.servers import Server
from tests.terminal.prompt import tenphases

ROUTES = [
    (method.upper(), path)
    for path, methods in describe_api()["paths"].items()
    if path.startswith("/api/operator")
    for method in methods
]


def test_no_route_opens_without_the_secret_even_from_this_machine(server):
    secret = server.operator_link.partition("=")[2]
    assert len(ROUTES) == 8
    for method, path in ROUTES:
        for token in (None, new_table(server).token, secret[:-1], "é"):
            headers = {"Authorization": f"Bearer {token}".encode()} if token else {}
            assert refusal(server.call(method, path, {}, **headers)) == (403, "operator_only")
    for path in ("/", "/api/about", "/openapi.json", "/metrics", "/healthz"):
        assert secret not in server.call("GET", path).text
    link_file = server.database.with_name("games.db-address")
    assert stat.S_IMODE(link_file.stat().st_mode) == 0o600


def test_the_secret_ends_with_the_server_unless_one_is_chosen(tmp_path):
    with Server(tmp_path / "games.db") as server:
        old = server.operator_link.partition("=")[2]
        server.restart()
        assert server.call("GET", "/api/operator", Authorization=f"Bearer {old}").status_code == 403
        server.env = {"TENPHASES_OPERATOR_SECRET": " наш секрет & длинный "}
        link = server.restart().operator_link
        assert server.restart().operator_link == link and server.operate("GET").is_success
        assert server.operate("POST", "/stop").status_code == 204 and server.process.wait(30) == 0
    refused = tenphases("serve", "--operator-secret", "short", "--database", tmp_path / "new.db")
    assert refused.exit_code == 1 and "at least 16" in refused.stderr


def test_phones_are_let_in_at_the_same_port_and_open_sockets_stay(tmp_path):
    # A second loopback address stands for the home network.
    with Server(tmp_path / "games.db", limits={"EVERY_ADDRESS": "127.0.0.2"}) as server:
        host, wider = new_table(server), f"http://127.0.0.2:{server.port}"
        with pytest.raises(httpx.ConnectError):
            http.get(wider)
        assert server.operate("GET").json()["can_let_phones_in"]
        with host.socket() as socket:
            socket.next()
            assert server.operate("POST", "/phones").status_code == 204
            server.url = wider
            assert server.operate("POST", "/phones").status_code == 204
            assert not server.operate("GET").json()["can_let_phones_in"]
            host.through(server).invite("Phone")
            assert socket.until(lambda table: len(table["seats"]) == 2)
        assert server.stop() == 0 and "Traceback" not in server.log


def test_a_server_that_cannot_widen_goes_on_listening(tmp_path):
    with Server(tmp_path / "games.db", limits={"EVERY_ADDRESS": "127.0.0.256"}) as server:
        assert refusal(server.operate("POST", "/phones")) == (422, "cannot_listen")
        assert new_table(server)


def test_a_server_behind_a_proxy_offers_neither_phones_nor_a_tunnel(tmp_path):
    with SharedServer(tmp_path, "--public-url", "https://cards.test") as server:
        assert server.operator_link.startswith("https://cards.test/#operator=")
        seen = server.operate("GET").json()
        assert (seen["can_let_phones_in"], seen["services"]) == (False, [])
        assert server.operate("POST", "/tunnel", {"service": "Cloudflare"}).status_code == 422


def test_a_tunnel_is_started_stopped_and_started_again(tmp_path):
    with SharedServer(tmp_path, "--no-browser") as server:
        assert server.about()["sharing"] is None
        assert "Cloudflare" in server.operate("GET").json()["services"]
        own_command = server.operate("POST", "/tunnel", {"service": "cloudflared --url {url}"})
        assert refusal(own_command) == (422, "field_wrong")
        for count in (1, 2):
            for _ in ("a tap", "a double tap"):
                server.operate("POST", "/tunnel", {"service": "Cloudflare"}).raise_for_status()
            with server.guest() as guest:
                assert refusal(guest.get("/api/operator")) == (403, "operator_only")
                assert guest.get("/metrics").status_code == 404
            assert server.operate("GET").json()["link"] == server.link()
            server.operate("DELETE", "/tunnel").raise_for_status()
            assert (server.about()["sharing"], server.about()["addresses"]) == (None, [])
            assert len(server.tunnels) == count
            eventually(lambda: not any(map(is_running, server.tunnels)))


def test_a_place_is_recovered_from_the_list_or_by_a_code(database):
    with Server(database) as server:
        (me,) = new_game(server, people=1, bots=["easy"])
        _, ben = new_circle(server, "Ann", "Ben")
        rooms = server.operate("POST", "/rooms", {}).json()["rooms"]
        listed = {(room["kind"], room["name"], *room["people"]) for room in rooms}
        assert listed == {("circle", "Sundays", "Ann", "Ben"), ("table", None, "Аня")}
        me.ok("DELETE")
        typed = {"typed": f"{server.url}/t/{me.code.lower()}"}
        (table,) = server.operate("POST", "/rooms", typed).json()["rooms"]
        assert table["is_deleted"]
        unknown = server.operate("POST", "/rooms", {"typed": "what"})
        assert refusal(unknown) == (422, "no_room_of_code")

        for person, code, name in ((me, table["code"], "Аня"), (ben, ben.code[:12], "Ben")):
            path = server.operate("POST", "/recover", {"code": code, "name": name}).json()["path"]
            ticket = {"ticket": path.partition("#move=")[2]}
            token = person.holding(None).ok("POST", "/tickets/redeem", ticket)["token"]
            assert person.holding(token).sees() and person.refusal("GET") == (401, "bad_token")


def test_a_saved_backup_holds_the_games_and_leaves_no_copy_behind(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with Server(tmp_path / "games.db", env={"TMPDIR": str(scratch)}) as server:
        (me,) = new_game(server, people=1, bots=["easy"])
        hand, saved = me.sees()["hand"], server.operate("POST", "/backup")
        assert 'filename="tenphases-20' in saved.headers["content-disposition"]
        eventually(lambda: not [*scratch.glob("tenphases-*")])
        assert new_table(server)
    (copy := tmp_path / "copy.db").write_bytes(saved.content)
    with closing(sqlite3.connect(copy)) as opened:
        assert opened.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Server(copy) as restored:
        assert me.through(restored).sees()["hand"] == hand
