"""What differs on Windows, for the installed package: sockets, file locks and a bot that hangs.

`wine.sh` runs this after the download's own check, which covers ordinary play.
"""

import json
import os
import re
import socket
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tools.download.visit import Visitor

TENPHASES = [sys.executable, "-X", "utf8", "-m", "tenphases"]
SLEEPER = """import time
class Bot:
    def __init__(self, seed): pass
    def choose(self, view): time.sleep(600)
"""


def run(*arguments, status=0):
    ran = subprocess.run(
        [*TENPHASES, *arguments],
        input="",
        capture_output=True,
        encoding="utf-8",
        cwd=FOLDER,
        timeout=300,
    )
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr


def call(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
        return json.load(answer)


def reset_connections(port, count):
    with ExitStack() as stack:
        for _ in range(count):
            with suppress(ConnectionError):  # past the server's limit
                connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
        time.sleep(2 * (count > 100))  # until all are accepted


def check_the_server():
    database = str(FOLDER / "игры.db")
    command = [*TENPHASES, "serve", "--no-browser", "--port", "0", "--database", database]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as server:
        try:
            url, port = re.search(r"(http://[\d.]+:(\d+))", server.stdout.readline()).groups()
            for count in (100, 100, 700):
                reset_connections(int(port), count)
                time.sleep(2)
                assert call(f"{url}/healthz") == {"status": "ok"}
            Visitor(url).play_a_game()
            assert url in run("serve", "--no-browser", "--database", database)
            assert "Аня" in run("rooms", "list", "--database", database)
            run("backup", "copy.db", "--database", database)
            assert url in run(*command[len(TENPHASES) :], status=1)
            os.utime(database)
            call(f"{url}/api/tables", {"name": "Ann"})
            assert call(f"{url}/healthz") == {"status": "ok"}
        finally:
            server.kill()
    with subprocess.Popen(command, **pipes) as server:  # the lock has died with the first
        try:
            assert "http://" in server.stdout.readline()
        finally:
            server.kill()


def check_a_bot_that_hangs():
    flags = "--phases", "set3", "--games", "8", "--lang", "en", "--workers", "2"
    (FOLDER / "sleeper.py").write_text(SLEEPER)
    hang = run("simulate", "easy", "sleeper:Bot", "--move-seconds", "2", *flags, status=1)
    assert "sleeper:Bot gave no answer" in hang


if __name__ == "__main__":
    assert sys.platform == "win32"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        FOLDER = Path(name)
        for check in (check_the_server, check_a_bot_that_hangs):
            check()
            print(check.__name__, "passed")
