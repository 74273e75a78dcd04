"""`--share` and `--share-with`, against stand-ins on loopback."""

import json
import sys
import time
from ipaddress import ip_address

import psutil
import pytest
from websockets.sync.client import connect

from tenphases.server import limits
from tenphases.server.sharing.command import links_in, plain_line
from tenphases.server.sharing.probe import Probe
from tenphases.server.sharing.tunnel import Tunnel
from tenphases.server.wire.addresses import Addresses
from tests.server.people import eventually, http, refusal
from tests.server.tunnels import SharedServer, is_running
from tests.terminal.prompt import tenphases

TWO_TABLES = {"NEW_ROOMS": (2, 3600)}


def create(guest, **headers):
    return guest.post("/api/tables", json={"name": "Аня"}, headers=headers)


def test_a_tunnel_carries_a_table_is_restarted_and_stops_with_the_server(tmp_path):
    with SharedServer(tmp_path, limits=TWO_TABLES) as server:
        link = server.link()
        assert link.startswith("https://localhost:") and server.about()["sharing"] == "on"
        with server.guest() as ann, server.guest("127.0.0.3") as ben:
            made = create(ann).json()
            path = f"/api/tables/{made['code']}"
            with connect(
                f"wss{link[5:]}{path}/live", ssl=server.tls, origin=link, proxy=None
            ) as live:
                live.send(json.dumps({"token": made["token"]}))
                assert "Аня" in live.recv(30)
            assert create(ann, **{"X-Forwarded-For": "10.0.0.1"}).status_code == 201
            assert create(ann, **{"X-Forwarded-For": "10.0.0.2"}).status_code == 429
            assert create(ben).status_code == 201
            assert ann.get("/metrics", headers={"Host": "127.0.0.1"}).status_code == 404
            assert http.get(f"{server.url}/metrics").status_code == 200

            assert '<meta name="tunnel">' in ann.get("/").text
            subscription = {"endpoint": "https://x.test/", "keys": {"p256dh": "", "auth": ""}}
            assert refusal(ann.put(f"{path}/push", json=subscription)) == (
                409,
                "no_push_when_shared",
            )

        psutil.Process(server.tunnels[0]).kill()
        assert server.link(other_than=link) in eventually(
            lambda: server.log.count("can open") == 2 and server.log
        )
        assert server.stop() == 0
        assert not any(map(is_running, server.tunnels))
        assert server.log.count("tunnel has stopped") == 1 and "\x1b" not in server.log
        assert server.log.count("link has changed") == 1 and "'--protocol', 'http2'" in server.log

        server.start().link()
        psutil.Process(first := server.tunnels[-1]).parent().terminate()
        eventually(lambda: not is_running(first) and server.tunnels[-1] != first)
        server.kill()
        eventually(lambda: not is_running(server.tunnels[-1]))


def test_behind_a_tunnel_that_does_not_say_who_calls_nobody_can_say_so_themself(tmp_path):
    flags = "--share-with", "cloudflared 'some thing;' {port}"
    with (
        SharedServer(tmp_path, *flags, mode="raw", limits=TWO_TABLES) as server,
        server.guest() as ann,
    ):
        forged = [create(ann, **{"X-Forwarded-For": f"10.0.0.{n}"}).status_code for n in range(3)]
        assert forged == [201, 201, 429]
        assert ann.get("/metrics", headers={"Host": "127.0.0.1"}).status_code == 404


def test_a_link_is_offered_only_while_a_whole_page_comes_through_it(tmp_path):
    hasty = {"TUNNEL_LINK_SECONDS": 2, "TUNNEL_WATCH": (0.2, 2)}
    secret = {"TENPHASES_PASSWORD": "sesame"}
    with SharedServer(tmp_path, mode="throttled", limits=hasty, env=secret) as server:
        eventually(lambda: "does not open through https://localhost:" in server.log)
        assert (server.about()["sharing"], server.about()["addresses"]) == ("failed", [])
        (tmp_path / "mode").write_text("usual")
        server.link()
        (tmp_path / "mode").write_text("throttled")
        eventually(lambda: len(server.tunnels) == 2)
        assert "Password: None" in server.log and "sesame" not in server.log


def test_a_tunnel_that_runs_and_prints_no_link_is_restarted(monkeypatch, tmp_path):
    monkeypatch.setattr(Probe, "fault_of", lambda *_: None)
    monkeypatch.setattr(limits, "TUNNEL_LINK_SECONDS", 0.5)
    monkeypatch.setattr(limits, "TUNNEL_GIVE_UP_SECONDS", 0.5)
    monkeypatch.setattr(limits, "TUNNEL_PAUSE_SECONDS", (0.1, 0.1))
    hangs_once = """import pathlib, sys, time
if (tried := pathlib.Path(sys.argv[1])).exists(): print("https://second.test", flush=True)
tried.touch(), time.sleep(600)"""
    addresses = Addresses(ip_address("127.0.0.1"), 1, None, frozenset())
    with Tunnel([sys.executable, "-c", hangs_once, str(tmp_path / "tried")], addresses, "en"):
        assert eventually(lambda: addresses.shared) == "https://second.test"


@pytest.mark.slow
def test_a_quick_tunnels_name_is_not_looked_up_before_it_is_published(monkeypatch):
    asked = []
    monkeypatch.setattr(Probe, "fault_of", lambda _, link: asked.append((link, time.time())))
    monkeypatch.setattr(limits, "TUNNEL_NAME_SECONDS", 0.2)
    script = """import time
print("|  https://some-words.trycloudflare.com  |", flush=True), time.sleep(0.5)
print("INF Registered tunnel connection connIndex=0", flush=True), time.sleep(60)"""
    addresses, start = Addresses(ip_address("127.0.0.1"), 1, None, frozenset()), time.time()
    with Tunnel([sys.executable, "-c", script], addresses, "en"):
        eventually(lambda: addresses.shared)
        assert addresses.is_our_host("some-words.trycloudflare.com")
    ((link, at),) = asked
    assert link == "https://some-words.trycloudflare.com" and at - start >= 0.7
    assert not addresses.is_our_host("some-words.trycloudflare.com")


@pytest.mark.parametrize(
    ("printed", "links"),
    [
        ("ab12.lhr.life tunneled with tls termination, https://ab12.lhr.life\r\n", ["https://ab12.lhr.life"]),
        ("\x1b[32mForwarding HTTP traffic from https://Ab.serveo.net\x1b[0m", ["https://ab.serveo.net"]),
        ('{"addr":"http://localhost:80","url":"https://a.ngrok.app/"}', ["http://localhost", "https://a.ngrok.app"]),
        ("Visit https://a.example.org:8443.", ["https://a.example.org:8443"]),
        ('Post "https://api.trycloudflare.com/tunnel": no such host', []),
        ("Terms (https://www.cloudflare.com/website-terms/), https://b.example.org:81/docs", []),
    ],
)  # fmt: skip
def test_the_links_in_a_tunnels_words(printed, links):
    assert links_in(plain_line(printed.encode())) == links


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--share"], "brew install cloudflared"),
        (["--share-with", "no-such-program"], "no program “no-such-program”"),
        (["--share-with", "ssh 'oops"], "quote that is not closed"),
        (["--share-with", ""], "is empty"),
        (["--share", "--public-url", "https://a.example.org"], "leave out --public-url"),
        (["--password", " "], "password is empty"),
    ],
)
def test_a_start_that_cannot_work_says_why_and_makes_nothing(flags, said, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = tenphases("serve", "--port", "0", "--database", str(tmp_path / "games.db"), *flags)
    assert (ran.exit_code, [*tmp_path.iterdir()]) == (1, [])
    assert said in ran.output
