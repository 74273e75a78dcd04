"""A private PostgreSQL server on a loopback port."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.servers import free_port


def find_postgres():
    """The folder of its programs. Debian keeps them off the path."""
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    found = on_path or sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Postgres:
    def __init__(self, programs):
        self.programs = programs
        self.port = free_port()
        self._names = (f"cards{number}" for number in itertools.count())
        # It refuses to run as root, and another user could not enter pytest's folders.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tenphases-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "-D", "data", "-U", "cards", "-A", "trust", "-E", "UTF8", "-N", "--no-locale"
        )
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            # Only processes are killed here, never the machine, and a slow disk would stall tests.
            settings.write("unix_socket_directories = ''\nfsync = off\n")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-w")

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate", "-w")

    def new_database(self, encoding="UTF8"):
        name = next(self._names)
        here = "-h", "127.0.0.1", "-p", str(self.port), "-U", "cards"
        self._run("createdb", *here, "-T", "template0", "-E", encoding, name)
        return f"postgresql://cards@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
