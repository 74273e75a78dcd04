"""A real server process on a loopback port, for tests to start, stop, kill and start again."""

import http.client
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.server import people

# Python prints this for a worker whose server was killed in the instant of spawning it.
_STILLBORN_WORKER = re.compile(
    r"Traceback .*\n(?:  .*\n)*  .*pickle\.load\(from_parent\)\n(?:  .*\n)?EOFError: .*\n"
)
_WITH_LIMITS = """
import tenphases.cli, tenphases.rooms.limits as rooms, tenphases.server.limits as server
import tenphases.server.listener as listener
for name, value in {!r}.items():
    (owner,) = [limits for limits in (rooms, server, listener) if hasattr(limits, name)]
    setattr(owner, name, value)
tenphases.cli.main()
"""
_RESERVED = []


def free_port():
    """One that the system hands out. It stays bound here, so that it is not handed out again
    while its server is starting or is down; a server can still listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _RESERVED.append(holder)
    return holder.getsockname()[1]


class Server:
    """`with Server(tmp_path / "games.db", "--public-url", "http://cards.test:{port}") as server`.

    `{port}` in a flag is filled in. `limits` replaces names in the `limits` modules, so that
    a test need not wait half a minute. The port stays the same through restarts.
    """

    def __init__(self, database, *flags, env=None, limits=None):
        self.database = database
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags = [flag.replace("{port}", str(self.port)) for flag in flags]
        self.env = env or {}
        self.limits = limits
        self.process = None
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed on exit)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._output.close()

    @property
    def log(self):
        """All that it has printed, through every restart."""
        self._output.seek(0)
        return self._output.read().decode(errors="replace")

    @property
    def operator_link(self):
        return re.findall(r"\S+#operator=\S+", self.log)[-1]

    def operate(self, method, path="", body=None):
        """Call one of the operator's routes, with the secret that the server has printed."""
        secret = self.operator_link.partition("=")[2]
        return self.call(method, f"/api/operator{path}", body, Authorization=f"Bearer {secret}")

    @property
    def log_apart_from_kills(self):
        return _STILLBORN_WORKER.sub("", self.log)

    def stored_bytes(self):
        """Return the contents of its SQLite file and of every file beside it."""
        files = Path(self.database).parent.glob("*")
        return b"".join(each.read_bytes() for each in files if each.is_file())

    def call(self, method, path, body=None, *, content=None, **headers):
        url = self.url + path
        return people.http.request(method, url, json=body, content=content, headers=headers)

    def person(self, code, token=None, kind="tables"):
        return people.Person(self.url, code, token, kind)

    def start(self):
        entry = ["-c", _WITH_LIMITS.format(self.limits)] if self.limits else ["-m", "tenphases"]
        flags = ["--no-browser", "--port", str(self.port), "--database", str(self.database)]
        # With no bytecode to reuse, each start would take three times as long.
        dropped = ("TENPHASES_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: v for name, v in os.environ.items() if not name.startswith(dropped)}
        self.process = subprocess.Popen(
            [sys.executable, *entry, "serve", *flags, *self.flags],
            env=inherited | {"LC_ALL": "C.UTF-8"} | self.env,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )
        give_up = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def _answers(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()


class SeededServer(Server):
    """Its deals and its bots leave nothing to chance. `TEST_SEED` chooses other ones."""

    def __init__(self, database, *flags, env=None, limits=None):
        paths = [str(Path(__file__).parent / "server" / "seeded"), os.environ.get("PYTHONPATH")]
        seeded = {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
        super().__init__(database, *flags, env=seeded | (env or {}), limits=limits)
