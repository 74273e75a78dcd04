"""Runs a command until this program's input closes, so a tunnel ends even if the server is killed.

It is run as a script, in a session of its own, and imports nothing of the package.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_PATIENCE_SECONDS = 2


def _end(child: subprocess.Popen[bytes]) -> None:
    """With all that it has started, since a tunnel's command is often a script round another."""
    if sys.platform == "win32":
        subprocess.call(["taskkill", "/f", "/t", "/pid", str(child.pid)])
        child.kill()
        return
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            child.wait(_PATIENCE_SECONDS)
        os.killpg(child.pid, signal.SIGKILL)


def main() -> None:
    is_over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: is_over.set())
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        sys.exit(str(error))

    def wait_for(what: Callable[[], object]) -> None:
        what()
        is_over.set()

    for what in (child.wait, lambda: os.read(0, 1)):
        threading.Thread(target=wait_for, args=[what], daemon=True).start()
    is_over.wait()
    if child.poll() is None or sys.platform != "win32":
        _end(child)


if __name__ == "__main__":
    main()
