"""An unpacked download, run as on a computer that has no Python and no saved games."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_PATIENCE_SECONDS = 180
_INHERITED = ("SYSTEMROOT", "WINE")  # the beginnings of names


class Program:
    """The program at `path`, for a user whose files are all in `home`."""

    def __init__(self, path: Path, home: Path) -> None:
        self._path, self._home = path, home
        self.environment = {
            **{name: value for name, value in os.environ.items() if name.startswith(_INHERITED)},
            **dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TEMP", "TMPDIR"), str(home)),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home),  # for platformdirs
            "LANG": "en_US.UTF-8",
            "TENPHASES_HOST": "127.0.0.1",
            "TENPHASES_PORT": "0",
            "TENPHASES_NO_BROWSER": "1",
        }

    def run(self, *arguments: str, typed: str = "") -> str:
        """Run a command that must succeed, and return what it printed."""
        with self.opened(*arguments) as process:
            process.communicate(typed.encode(), _PATIENCE_SECONDS)
            assert process.returncode == 0, f"{arguments} ended with {process.returncode}"
        return self.printed

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[str]:
        """Start the server and yield its address. Then stop it: by Ctrl-C, except on Windows."""
        with self.opened(*arguments) as process:
            # The greeting ends with where games are kept, which must not be among the real ones.
            self.wait_for(re.escape(self._home.name) + r".*tenphases\.db", process)
            yield self.wait_for(r"http://127\.0\.0\.1:\d+", process)
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGINT)
                assert process.wait(_PATIENCE_SECONDS) == 0
            assert "Traceback" not in self.printed

    @contextmanager
    def opened(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        """Start the program. Afterwards kill all that is left, and add its output to any error."""
        with (
            self._window.open("wb") as window,
            subprocess.Popen(
                [self._path, *arguments],
                cwd=self._home,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=window,
                stderr=window,
                start_new_session=True,
            ) as process,
        ):
            try:
                yield process
            except Exception as error:
                error.add_note(f"The program printed:\n{self.printed}")
                raise
            finally:
                if process.poll() is None:
                    _kill_with_children(process.pid)

    def wait_for(self, pattern: str, process: subprocess.Popen[bytes]) -> str:
        """Return the first match in what the running program prints."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not (found := re.search(pattern, self.printed)):
            assert process.poll() is None and time.monotonic() < give_up, f"No {pattern!r} came"
            time.sleep(0.02)
        return found[0]

    @property
    def printed(self) -> str:
        """The output of the latest start."""
        return self._window.read_text("utf-8", "replace")

    @property
    def _window(self) -> Path:
        return self._home / "window.txt"


def _kill_with_children(pid: int) -> None:
    first = psutil.Process(pid)
    family = [first, *first.children(recursive=True)]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(family, _PATIENCE_SECONDS)
