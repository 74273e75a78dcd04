import errno
import socket
import sys
from pathlib import PurePosixPath, PureWindowsPath
from unittest.mock import Mock

import psutil
import pytest
from typer.testing import CliRunner

from tenphases.cli import app
from tenphases.server import launch
from tenphases.server.store.database import describe, sqlite_uri
from tenphases.server.wire import addresses
from tenphases.server.wire.addresses import Addresses, listen, read_public_url
from tests.refusals import refused_with
from tests.server.people import eventually, new_game, on_turn
from tests.servers import SeededServer


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_taken_port_is_named_or_passed_over(monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--database", tmp_path / "games.db")
        assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
        assert str(port) in result.stderr and "--port" in result.stderr
        monkeypatch.setattr(addresses, "FIRST_PORT", port)
        with listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > port


def test_a_database_that_cannot_be_opened_is_named(tmp_path):
    result = run("serve", "--port", 0, "--database", tmp_path)
    assert result.exit_code == 1
    assert str(tmp_path) in result.stderr


def test_backup_copies_a_database_and_makes_none(server, tmp_path):
    assert run("backup", tmp_path / "a.db", "--database", tmp_path / "typo.db").exit_code == 1
    (own := tmp_path / "b.db.partial").write_text("not ours")
    assert run("backup", tmp_path / "b.db", "--database", server.database).exit_code == 0
    assert sorted(tmp_path.iterdir()) == [tmp_path / "b.db", own]


def test_a_tilde_is_the_home_folder_only_as_a_folder(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert run("backup", "~old.db", "--database", server.database).exit_code == 0
    assert run("backup", "~/new.db", "--database", "~old.db").exit_code == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["new.db", "~old.db"]


def test_backup_names_a_path_that_the_system_refuses(server, tmp_path):
    bad = tmp_path / ("x" * 300)
    for copy, database in ((bad, server.database), (tmp_path / "copy.db", bad)):
        result = run("backup", copy, "--database", database)
        assert result.exit_code == 1
        assert str(bad) in result.stderr


@pytest.mark.parametrize(
    "named",
    [
        {"wlan0": "10.0.0.7", "virbr0": "192.168.122.1"},
        {"en0": "192.168.88.23", "bridge100": "192.168.64.1"},
        {"wlp2s0": "172.20.10.2", "wg0": "10.8.0.2"},
        {"eth0": "10.1.1.9", "office": "192.168.7.2", "tailscale0": "100.64.0.1"},
        {"Intel(R) Wi-Fi 6 AX201": "10.0.0.7", "Hyper-V Virtual Ethernet Adapter": "192.168.5.1"},
    ],
)
def test_guests_get_a_physical_adapters_address_first_and_then_the_others(monkeypatch, named):
    ips = {"lo": "127.0.0.1", "eth1": "169.254.1.1", **dict(reversed(named.items()))}
    adapters = [
        addresses.ifaddr.Adapter(name, name, [addresses.ifaddr.IP(ip, 24, name)])
        for name, ip in ips.items()
    ]
    found = Addresses.of(Mock(getsockname=lambda: ("0.0.0.0", 8010)), "0.0.0.0", None)
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert found.own == "http://127.0.0.1:8010"
    assert found.for_guests == [f"http://{ip}:8010" for ip in named.values()]


def test_a_plain_second_start_opens_the_running_server(server, monkeypatch):
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(launch, "listen", Mock(side_effect=AssertionError))
    monkeypatch.setattr(launch.webbrowser, "open", opened := Mock())
    result = run("serve", "--database", server.database)
    assert (result.exit_code, server.url in result.stdout) == (0, True)
    opened.assert_called_once_with(server.operator_link)


def test_the_printed_path_is_where_the_file_really_is(tmp_path):
    (tmp_path / "AppData").symlink_to(tmp_path / "Packages")
    assert describe(tmp_path / "AppData" / "t.db") == str(tmp_path / "Packages" / "t.db")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\t.db"), "file:////nas/games/t.db"),
        (PureWindowsPath(r"C:\My games\t.db"), "file:///C:/My%20games/t.db"),
        (PurePosixPath("/a?b#/100%.db"), "file:///a%3Fb%23/100%25.db"),
    ],
)
def test_any_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_lan_passes_over_a_port_that_is_taken_on_loopback_alone(monkeypatch):
    def as_on_windows(address, **_):
        if address == ("127.0.0.1", 8010):
            raise OSError(errno.EADDRINUSE, "in use")
        return Mock(address=address)

    monkeypatch.setattr(socket, "create_server", as_on_windows)
    assert listen("0.0.0.0", None).address == ("0.0.0.0", 8011)


@pytest.mark.parametrize(
    "typed", ["cards.test", "ftp://cards.test", "https://a.test/x", "http://a:b"]
)
def test_a_public_url_is_a_bare_web_address(typed):
    with refused_with("bad_public_url"):
        read_public_url(typed)
    assert read_public_url("http://пример.test:81") == "http://xn--e1afmkfd.test:81"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_stops_cleanly_and_no_worker_outlives_even_a_kill(tmp_path):
    def with_a_worker():
        mover = on_turn(new_game(server, 1, ["easy"]))
        mover.ok("GET", "/hint")
        return mover, psutil.Process(server.process.pid).children(recursive=True)

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    with SeededServer(tmp_path / "games.db") as server:
        assert server.url in server.log
        mover, workers = with_a_worker()
        with mover.socket() as live:
            live.next()
            assert server.stop() == 0
            assert live.close_code() == 1012
        assert list(tmp_path.iterdir()) == [server.database]
        assert server.log.splitlines()[-1].endswith("All games are saved.")
        server.start()
        workers += with_a_worker()[1]
        server.kill()
        eventually(lambda: not any(map(is_alive, workers)))
