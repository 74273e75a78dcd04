"""A time limit that interrupts a bot which hangs.

The bot runs in the calling thread, as its author would expect, and a second thread watches it.
"""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Self, TypeVar

from tenphases.text import say
from tenphases.text.language import system_language

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.25
_TRIES_BEFORE_WARNING = 8


class TimeUp(BaseException):
    """Raised inside a bot that is out of time. Not an `Exception`, which the bot might catch."""


class TimeLimit:
    """A context manager within which each `call` gets `seconds` to finish. 0 means no limit."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._thread = threading.current_thread()
        self._is_main = self._thread is threading.main_thread()
        self._call: tuple[str] | None = None
        """A tuple holding the name of the bot now running, or None if none is.

        Each call gets a new tuple, so that the watching thread can tell two calls apart by
        identity.
        """
        self._overdue: tuple[str] | None = None
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        if self._seconds:
            if self._is_main:
                self._on_ctrl_c = signal.signal(signal.SIGINT, self._interrupted)
            self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._seconds:
            self._closed.set()
            self._watcher.join()
            if self._is_main:
                signal.signal(signal.SIGINT, self._on_ctrl_c)

    def call(self, bot: str, think: Callable[..., T], argument: object) -> T:
        """Return `think(argument)`, or raise `TimeUp`. `bot` is the name to use in a warning."""
        self._call = (bot,)
        try:
            return think(argument)
        finally:
            self._call = None

    def _watch(self) -> None:
        watched, waited, tries = None, 0.0, 0
        # Count the checks instead of reading a clock, so that a laptop's sleep is not a bot's time.
        while not self._closed.wait(_LOOK_EVERY_SECONDS):
            if (call := self._call) is not watched or call is None:
                watched, waited, tries = call, 0.0, 0
                continue
            waited += _LOOK_EVERY_SECONDS
            if waited >= self._seconds:
                self._interrupt(call)
                if (tries := tries + 1) == _TRIES_BEFORE_WARNING:
                    print(say(system_language(), "simulate.stuck", bot=call[0]), file=sys.stderr)

    def _interrupt(self, call: tuple[str]) -> None:
        """Make the overdue call raise `TimeUp`, by a signal if it runs in the main thread.

        A signal also ends a sleep or a wait. Other threads cannot be sent one, so they get an
        asynchronous exception.
        """
        self._overdue, ident = call, self._thread.ident or 0
        if not self._is_main:
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(ident), ctypes.py_object(TimeUp))
        elif sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(ident, signal.SIGINT)

    def _interrupted(self, number: int, frame: FrameType | None) -> None:
        overdue, self._overdue = self._overdue, None
        if overdue is None and callable(self._on_ctrl_c):
            self._on_ctrl_c(number, frame)
        elif overdue and overdue is self._call:
            raise TimeUp
