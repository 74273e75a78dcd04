"""Reading lines of input, typed by a person or sent through a pipe."""

import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from tenphases.console import harmless
from tenphases.engine.moves import LONGEST_MOVE_TEXT
from tenphases.terminal.screen import Screen


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.is_live = sys.stdin.isatty() and sys.stdout.isatty()
        self._readline: ModuleType | None = None
        if self.is_live:
            with suppress(ImportError):  # Windows has none, and its console edits lines itself
                self._readline = import_module("readline")

    def forget(self) -> None:
        """Clear the input history, so that the up arrow cannot show the last player's cards."""
        if self._readline and hasattr(self._readline, "clear_history"):
            self._readline.clear_history()

    def ask(self, prompt: str) -> str:
        """Print the prompt, and return the next line. Raise `EOFError` at the end of input."""
        prompt = harmless(prompt)
        if self.is_live:
            return input(prompt)
        print(prompt, end="", flush=True)
        line = part = sys.stdin.readline(LONGEST_MOVE_TEXT + 2)
        if not line:
            raise EOFError
        while part and not part.endswith("\n"):  # too long to be a move: the rest is not kept
            part = sys.stdin.readline(1 << 16)
        line = line.rstrip("\r\n")
        print(harmless(line.expandtabs()))  # a terminal echoes typed input, but not piped
        return line
