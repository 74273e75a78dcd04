"""Keeps a closed or full standard stream, or a broken pipe, from crashing a command."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from tenphases.text import say
from tenphases.text.language import system_language

# Windows answers EINVAL for a pipe whose reader has left.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _OutputLost(BaseException):
    """Raised when stdout fails. It is no `OSError`, or a command might blame one of its files."""


@contextmanager
def standard_streams(*, needs_output: bool) -> Iterator[None]:
    """Run a command with standard streams that raise no `OSError`.

    Unreadable stdin counts as ended, and failed writes to stderr are dropped. A failure of stdout
    is reported on stderr, unless it is a closed pipe. With `needs_output`, any failure of stdout
    also ends the command, with status 1.
    """

    def lose_output(error: OSError) -> None:
        if error.errno not in _READER_LEFT:
            print(say(system_language(), "command.no_output", why=error.strerror), file=sys.stderr)
        if needs_output:
            raise _OutputLost

    # In this order each closed one gets its own number back, before a database can be given it.
    sys.stdin = _guarded(sys.stdin or _stand_in(os.O_RDONLY), is_input=True)
    sys.stdout = _guarded(sys.stdout or _stand_in(os.O_RDONLY), on_failure=lose_output)
    sys.stderr = _guarded(sys.stderr or _stand_in(os.O_WRONLY))
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except _OutputLost:
        sys.exit(1)


class _Guard(io.RawIOBase):
    """A raw stream that wraps another. After an error, it drops writes and reads as ended."""

    def __init__(self, stream: Any, is_input: bool, on_failure: Callable[[OSError], None]) -> None:
        self._stream, self._is_input, self._on_failure = stream, is_input, on_failure
        self._raw = getattr(stream.buffer, "raw", stream.buffer)  # `python -u` has no buffer
        self._has_failed = False
        self.name = stream.name

    def readable(self) -> bool:
        return self._is_input

    def writable(self) -> bool:
        return not self._is_input

    def fileno(self) -> int:
        return int(self._stream.fileno())

    def isatty(self) -> bool:
        return bool(self._stream.isatty())

    def readinto(self, buffer: Any) -> int | None:
        return self._pass(self._raw.readinto, buffer, failed=0)

    def write(self, content: Any) -> int | None:
        return self._pass(self._raw.write, content, failed=len(content))

    def _pass(self, call: Callable[[Any], int | None], content: Any, failed: int) -> int | None:
        if not self._has_failed:
            try:
                return call(content)
            except OSError as error:
                self._has_failed = True
                self._on_failure(error)
        return failed


def _guarded(
    stream: Any, *, is_input: bool = False, on_failure: Callable[[OSError], None] = lambda _: None
) -> TextIO:
    """Return the stream as UTF-8 text whose first `OSError` goes to `on_failure`."""
    guard = _Guard(stream, is_input, on_failure)
    return io.TextIOWrapper(
        io.BufferedReader(guard) if is_input else io.BufferedWriter(guard),
        encoding="utf-8-sig" if is_input else "utf-8",
        errors="replace",
        line_buffering=stream.line_buffering or stream.write_through,
    )


def _stand_in(access: int) -> TextIO:
    """Open the null device for a closed stream. With `O_RDONLY`, a write to it fails."""
    number = os.open(os.devnull, access)
    os.set_inheritable(number, True)
    return os.fdopen(number, "r+", buffering=1, encoding="utf-8", closefd=False)
