"""Runs the tunnel's program under a process that ends it even if the server is killed."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

_PATIENCE_SECONDS = 2
_LONGEST_LINE = 4096


class SupervisedProgram:
    """A running program, which ends at `stop` or when this process does."""

    def __init__(self, command: list[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self._output, their_output = context.Pipe(duplex=False)
        their_stop, self._stop = context.Pipe(duplex=False)
        arguments = command, their_output, their_stop
        self._supervisor = context.Process(target=_supervise, args=arguments, daemon=True)
        with their_output, their_stop:
            self._supervisor.start()

    def lines(self) -> Iterator[bytes]:
        """Yield each line that the program prints, until it has ended."""
        with self._output, suppress(EOFError, OSError):
            while True:
                yield self._output.recv_bytes()
        self._supervisor.join()

    def stop(self) -> None:
        self._stop.close()


def _supervise(command: list[str], output: Any, stop: Any) -> None:
    """Run the command and send its lines to `output`, until it exits or `stop` is closed."""
    is_over = threading.Event()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this
    signal.signal(signal.SIGTERM, lambda *_: is_over.set())
    if sys.platform != "win32":
        os.setsid()  # or closing the terminal would kill this process before it ends the program
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={name: v for name, v in os.environ.items() if not name.startswith("TENPHASES")},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        output.send_bytes(str(error).encode(errors="replace"))
        return

    def send_lines() -> None:
        assert child.stdout
        with suppress(OSError):  # the server has gone
            for line in iter(partial(child.stdout.readline, _LONGEST_LINE), b""):
                output.send_bytes(line)

    def wait_for(what: Callable[[], object]) -> None:
        with suppress(EOFError, OSError):
            what()
        is_over.set()

    (sending := threading.Thread(target=send_lines, daemon=True)).start()
    for what in (child.wait, stop.recv_bytes):
        threading.Thread(target=wait_for, args=[what], daemon=True).start()
    is_over.wait()
    if child.poll() is None or sys.platform != "win32":
        _end(child)
    sending.join(_PATIENCE_SECONDS)


def _end(child: subprocess.Popen[bytes]) -> None:
    """End a process and all that it has started: a tunnel's command is often a wrapper script."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/f", "/t", "/pid", str(child.pid)], capture_output=True)
        child.kill()
        return
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            child.wait(_PATIENCE_SECONDS)
        os.killpg(child.pid, signal.SIGKILL)
