"""Other sites are kept out, and every limit refuses quickly."""

import json
import socket as sockets
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.sync.client import connect

from tenphases.server.allowances import counted_address
from tests.server.people import Person, eventually, http, metric, new_game, new_table, refusal
from tests.servers import SeededServer

LIMITS = {
    "NEW_ROOMS": (20, 3600),
    "WRONG_CODES": (3, 3600),
    "SOCKETS_PER_ADDRESS": 8,
    "SOCKETS_PER_SEAT": 2,
    "SPECTATORS_PER_ROOM": 3,
    "SLOW_READER_SECONDS": 0.2,
    "SOCKET_MESSAGES": (20, 3600),
}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    database = tmp_path_factory.mktemp("strict") / "games.db"
    env = {"TENPHASES_PUBLIC_URL": "HTTPS://Cards.Test:443/"}
    with SeededServer(database, env=env, limits=LIMITS) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """Apart from `strict`, where a client that is merely slow must not be cut off."""
    limits = {"GREETING_SECONDS": 0.1, "REQUEST_SECONDS": 0.3}
    with SeededServer(tmp_path_factory.mktemp("impatient") / "games.db", limits=limits) as running:
        yield running
        assert "Traceback" not in running.log


def create(server, **headers):
    return http.post(f"{server.url}/api/tables", json={"name": "A"}, headers=headers)


@pytest.mark.parametrize("host", ["localhost", sockets.gethostname(), "192.168.1.5", "[::1]"])
def test_the_machines_own_names_and_addresses_are_served(server, host):
    assert create(server, Host=f"{host}:81", Origin=f"http://{host}:81").status_code == 201


@pytest.mark.parametrize("host", ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test", "["])
def test_a_rebound_name_is_refused(server, host):
    assert refusal(create(server, Host=host, Origin=f"http://{host}")) == (403, "foreign_host")
    assert http.get(server.url, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1"])
def test_another_site_can_neither_drive_nor_read(server, origin):
    host = new_table(server)
    assert refusal(create(server, Origin=origin)) == (403, "foreign_origin")
    assert host.call("GET", Origin=origin).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws{server.url[4:]}/api/tables/{host.code}/live", origin=origin, proxy=None)


def test_another_site_may_link_to_the_page_but_not_embed_the_api(server):
    host, foreign = new_table(server), {"Sec-Fetch-Site": "cross-site"}
    assert http.get(f"{server.url}/t/{host.code}", headers=foreign).status_code == 200
    assert host.call("GET", **foreign).status_code == 403


def test_the_public_url_is_ours_and_is_the_guests_address(strict, server):
    assert create(strict, Host="cards.test", Origin="https://cards.test").status_code == 201
    assert create(strict, Origin="https://cards.test").status_code == 201
    assert http.get(f"{strict.url}/api/about").json()["address"] == "https://cards.test"
    assert http.get(f"{server.url}/api/about").json()["address"] is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b" " * 16_385, (413, "body_too_large")),
        (iter([b" " * 10_000] * 2), (413, "body_too_large")),
        (b'{"rules": ' + b"[" * 5000, (422, "nested_too_deeply")),
        (b'{"name": "A"', (422, "bad_json")),
        (b"[]", (422, "bad_json")),
        (b"", (422, "bad_json")),
        (b'{"name": "\xff"}', (400, "bad_json")),
        (b'{"name": "A", "rules": ' + b"9" * 5000 + b"}", (400, "bad_json")),
        (b'{"name": "A", "rules": {"\\ud800": NaN}}', (422, "unknown_switch")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_body_is_refused(server, body, expected):
    assert refusal(http.post(f"{server.url}/api/tables", content=body)) == expected


def test_the_servers_own_route_reads_a_body_as_the_others_do(server):
    for body, code in [(b"[" * 99, "nested_too_deeply"), (b"{}", "field_missing")]:
        assert refusal(http.post(f"{server.url}/api/qr", content=body)) == (422, code)


def test_a_number_in_a_path_is_read_as_at_the_first_release(server):
    host = new_table(server)
    statuses = [host.call("DELETE", f"/seats/{n}").status_code for n in ("٣", "x", "3.0", "+3")]
    assert statuses == [422, 422, 404, 404]


def test_json_is_read_whatever_type_it_is_sent_as(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert http.post(f"{server.url}/api/tables", content='{"name":"A"}', headers=form).is_success


def test_a_client_that_offers_http2_is_answered_in_http1(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    assert create(server, **offer).status_code == 201


def test_the_frameworks_errors_have_our_shape(server):
    assert refusal(http.get(f"{server.url}/api/nothing")) == (404, "not_found")
    assert refusal(http.put(f"{server.url}/api/tables")) == (405, "wrong_method")


@pytest.mark.parametrize(
    "start",
    [
        b"GET / HTTP/1.1\r\nX: ",
        b"POST /api/tables HTTP/1.1\r\nContent-Length: 9\r\nConnection: close\r\n\r\n{",
    ],
    ids=["head", "body"],
)
def test_a_request_that_never_ends_is_cut_off(impatient, start):
    address = "127.0.0.1", impatient.port
    with sockets.create_connection(address, timeout=20) as connection, suppress(ConnectionError):
        connection.sendall(start)
        assert connection.recv(12) in (b"", b"HTTP/1.1 408")


def test_an_endless_header_is_cut_off(server):
    with sockets.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX: ")
        with pytest.raises(ConnectionError):
            for _ in range(1000):
                connection.sendall(b"x" * 65_536)


def test_endless_pipelined_requests_are_cut_off(server):
    with sockets.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\n\r\n" * 1500)
        with suppress(ConnectionError), connection.makefile("rb") as answers:
            assert answers.read().count(b"200 OK") < 1000


def test_new_rooms_are_limited_for_each_address(strict):
    answers = [create(strict, **{"X-Forwarded-For": "10.0.0.1"}) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [201] * 20 + [429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 180
    assert create(strict, **{"X-Forwarded-For": "10.0.0.2"}).status_code == 201


def test_guessing_codes_stops_the_guesser_but_not_a_seated_neighbour(strict):
    host, address = new_table(strict), {"X-Forwarded-For": "10.0.0.3"}
    wrong = Person(strict.url, "ZZZZZZ")
    assert [wrong.call("GET", **address).status_code for _ in range(4)] == [404, 404, 404, 429]
    for token in (None, "made up"):
        assert host.holding(token).call("GET", **address).status_code == 429
    assert host.call("GET", **address).status_code == 200


def test_an_ipv6_household_is_one_address():
    assert counted_address("2001:db8::1") == counted_address("2001:db8::beef:2")
    assert counted_address("2001:db8:0:1::1") != counted_address("2001:db8::1")
    assert counted_address("::ffff:10.0.0.1") == "10.0.0.1"


def test_sockets_are_limited_and_spectators_cannot_crowd_a_player_out(strict):
    (host, guest), other = new_game(strict), new_table(strict)
    eventually(lambda: metric(strict, "tenphases_sockets") == 0)
    with ExitStack() as stack:
        for person, room_for in [(host.holding(None), 3), (host, 2), (guest, 2), (other, 1)]:
            for _ in range(room_for):
                stack.enter_context(person.socket()).next()
            with pytest.raises(ConnectionClosed, match="4429"), person.socket() as socket:
                socket.next()
            eventually(lambda: metric(strict, "tenphases_sockets") <= 8)


def test_a_socket_may_not_stay_silent(impatient):
    def connected():
        with suppress(InvalidHandshake, ConnectionError, ConnectionClosed):  # it was too slow
            return connect(f"ws{impatient.url[4:]}/api/tables/ABCKMP/live", proxy=None)

    with eventually(connected) as silent, pytest.raises(ConnectionClosed, match="4408"):
        silent.recv(20)


def test_a_socket_may_not_shout_or_chatter(strict):
    host = new_table(strict)
    with host.socket() as socket:
        socket.send(type="x" * 20_000)
        assert socket.close_code() == 1009
    with host.socket() as socket:
        for _ in range(21):
            socket.send(type="ping")
        assert socket.close_code() == 4429


def test_a_reader_who_stops_reading_is_cut_off(strict):
    """The pongs that it asks for, and never reads, fill the buffers as tables would."""
    host = new_table(strict)
    with sockets.socket() as reader:
        reader.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        reader.settimeout(20)
        reader.connect(("127.0.0.1", strict.port))
        reader.sendall(
            f"GET /api/tables/{host.code}/live HTTP/1.1\r\nHost: localhost\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert reader.recv(1024).startswith(b"HTTP/1.1 101")
        greeting, no_mask = json.dumps({"token": host.token}).encode(), bytes(4)
        reader.sendall(bytes([0x81, 0x80 + len(greeting)]) + no_mask + greeting)
        with pytest.raises(ConnectionError):
            for _ in range(1000):
                reader.sendall((b"\x89\xfd" + no_mask + bytes(125)) * 1000)
    assert host.sees()["status"] == "lobby"


def test_an_http_reader_who_stops_reading_is_cut_off(strict):
    with sockets.socket() as reader:
        reader.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", strict.port))
        reader.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n" * 300)
        assert reader.recv(12) == b"HTTP/1.1 200"
        server, address = psutil.Process(strict.process.pid), reader.getsockname()
        eventually(lambda: address not in [each.raddr for each in server.net_connections()])


def test_another_sites_page_cannot_spend_a_phones_wrong_codes_over_plain_http(strict):
    host, wrong = new_table(strict).holding(None), Person(strict.url, "ZZZZZZ")
    phone = {"X-Forwarded-For": "10.0.0.9", "User-Agent": "Mozilla/5.0 (iPhone)"}
    assert wrong.call("GET", **phone, Referer="http://other.test/").status_code == 404
    assert [wrong.call("GET", **phone).status_code for _ in range(3)] == [404, 404, 429]
    ours = {"Content-Type": "application/json", "Referer": f"{strict.url}/t/{host.code}"}
    assert host.call("GET", **phone, **ours).status_code == 200
