"""The proxy variables, for the client and the tunnel's probe. Push has its own test of them."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tenphases import Refusal
from tenphases.client import Client, client
from tenphases.proxies import proxy_for
from tenphases.server.sharing.probe import Probe
from tests.server.people import http, new_table
from tests.server.stand_in_proxy import Proxy, set_proxies
from tests.servers import Server, free_port

SOCKS = "socks5h://127.0.0.1:1080"
ODD = "[::1],fe80::/10, ,.,*.,[,::,http://[,10.0.0.0/99,a:b,<local>,пример.рф"


@pytest.mark.parametrize(
    ("variables", "proxy"),
    [
        ({}, None),
        ({"ALL_PROXY": "socks5://127.0.0.1:1080"}, SOCKS),
        ({"all_proxy": "socks://127.0.0.1:1080/"}, SOCKS),
        ({"https_proxy": "socks4://127.0.0.1"}, SOCKS),
        ({"socks_proxy": "http://127.0.0.1:1080"}, SOCKS),
        ({"ALL_PROXY": SOCKS, "HTTPS_PROXY": "a.test:3128"}, "http://a.test:3128"),
        ({"HTTP_PROXY": "a.test:3128"}, None),
        ({"ALL_PROXY": "HTTP://me@[::1]"}, "http://me:@[::1]:80"),
        ({"ALL_PROXY": SOCKS, "NO_PROXY": ODD}, SOCKS),
    ],
)
def test_the_variables_name_a_proxy(monkeypatch, variables, proxy):
    set_proxies(monkeypatch, **variables)
    assert proxy_for("https://cards.test/t/A") == proxy


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        *[(host, "", True) for host in ("localhost", "127.0.0.1:8010", "[::1]", "192.168.1.20")],
        *[(host, "", True) for host in ("100.64.0.7", "[fe80::1]", "laptop", "Laptop.local.")],
        *[("a.cards.test", each, True) for each in ("*", "x, cards.test", "*.Cards.test:80")],
        *[("a.cards.test", each, False) for each in ("ards.test", "cards.test:81", ODD)],
        *[("1.2.3.4", each, True) for each in ("1.2.0.0/16", "1.2.3.4:80", f"{ODD},1.2.3.4")],
        ("[2a00::1]", "[2a00::1]", True),
        ("[2a00::1]", "2a00::/16", True),
        ("[2a00::1]", ODD, False),
    ],
)
def test_a_local_or_excepted_host_gets_none(monkeypatch, host, no_proxy, is_direct):
    set_proxies(monkeypatch, ALL_PROXY=SOCKS, NO_PROXY=no_proxy)
    assert proxy_for(f"http://{host}/t/A") == (None if is_direct else SOCKS)


@pytest.mark.parametrize("written", ["ftp://me:secret@a", "socks5://", "a:99999", "http://a:b"])
def test_a_proxy_of_no_use_is_named_without_its_password(monkeypatch, written):
    set_proxies(monkeypatch, ALL_PROXY=written)
    with pytest.raises(Refusal, match="ALL_PROXY") as refused:
        proxy_for("http://cards.test")
    assert "secret" not in str(refused.value) and proxy_for("http://localhost") is None


@pytest.fixture(scope="module")
def far(tmp_path_factory):
    """It answers to a name that only the stand-in proxy can find."""
    database = tmp_path_factory.mktemp("far") / "games.db"
    with pytest.MonkeyPatch.context() as patch:
        set_proxies(patch, ALL_PROXY=f"socks://127.0.0.1:{free_port()}", NO_PROXY=ODD)
        with Server(database, "--public-url", "http://cards.test:{port}") as running:
            patch.undo()
            yield running


@pytest.mark.parametrize("scheme", ["socks5://me:p%40ss@", "socks://", "http://"])
def test_a_client_and_its_socket_go_through_the_proxy_unless_the_table_is_near(
    far, monkeypatch, scheme
):
    code = new_table(far).code
    with Proxy() as proxy:
        set_proxies(monkeypatch, ALL_PROXY=scheme + proxy.place, NO_PROXY=ODD)
        for host in ("localhost", "cards.test"):
            assert proxy.calls == []
            with Client(f"http://{host}:{far.port}/t/{code}") as guest:
                guest.sit("Ben")
                assert next(guest._pushed())["code"] == code
    assert {host for host, _ in proxy.calls} == {"cards.test"}
    assert proxy.calls[-1][1] == f"GET /api/tables/{code}/live HTTP/1.1"
    assert proxy.logins == ({("me", "p@ss")} if "@" in scheme else set())


def test_the_push_key_needs_no_proxy(far):
    assert http.get(f"{far.url}/api/push").status_code == 200


@pytest.mark.parametrize("fault", ["hangs up", "says nothing"])
def test_a_proxy_that_fails_is_named(monkeypatch, fault):
    monkeypatch.setattr(client, "_ANSWER_SECONDS", 0.1)
    with Proxy(fault) as proxy:
        set_proxies(monkeypatch, ALL_PROXY=f"socks5://me:secret@{proxy.place}")
        with pytest.raises(Refusal, match=f"proxy {proxy.place}") as refused:
            Client("http://cards.test/t/ABCDEF")
    assert "secret" not in str(refused.value)


def test_a_tunnels_link_is_checked_through_the_proxy(monkeypatch):
    probe = Probe("en")

    class Tunnel(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200), self.end_headers(), self.wfile.write(probe.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Tunnel) as tunnel, Proxy() as proxy:
        threading.Thread(target=tunnel.handle_request, daemon=True).start()
        link = f"http://tunnel.test:{tunnel.server_port}"
        set_proxies(monkeypatch, ALL_PROXY=f"socks://{proxy.place}", NO_PROXY=ODD)
        assert probe.fault_of(link) is None and proxy.calls[0][0] == "tunnel.test"
        proxy.fault = "hangs up"
        assert probe.fault_of(link)
        set_proxies(monkeypatch, ALL_PROXY="ftp://a")
        assert "ALL_PROXY" in probe.fault_of(link)
