"""Terminal output: text in one language, wrapped, with cards coloured and control codes removed."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.highlighter import RegexHighlighter
from rich.text import Text
from rich.theme import Theme

from tenphases.console import harmless
from tenphases.text import say

_HANG = 2  # the indent of a wrapped line's continuation, so that each sentence stands out
# Named colours come from the terminal's own palette, so they are legible on its background.
_THEME = Theme(
    {
        "card.R": "bold red",
        "card.B": "bold bright_blue",
        "card.G": "bold green",
        "card.Y": "bold yellow",
        "card.W": "bold magenta",
        "card.S": "bold cyan",
        "card.listed": "dim",
    }
)


class _Cards(RegexHighlighter):
    base_style = "card."
    highlights = (
        *(rf"\b(?P<{color}>{color}(?:1[0-2]|[1-9]))\b" for color in "RBGY"),
        r"\b(?P<W>W)\b|\b(?P<S>S)\b",
        r"(?:^|  )(?P<listed>[0-9]+\)) ",
    )


class Screen:
    def __init__(self, language: str, *, stderr: bool = False) -> None:
        self.language = language
        self.console = Console(theme=_THEME, stderr=stderr)
        if self.console.no_color:  # Rich would still send bold
            self.console = Console(theme=_THEME, stderr=stderr, color_system=None)

    def words(self, key: str, /, **arguments: Any) -> str:
        """Return the message with that key, in the screen's language."""
        return say(self.language, key, **arguments)

    def say(self, key: str, /, **arguments: Any) -> None:
        """Print the message with that key, in the screen's language."""
        self.line(self.words(key, **arguments))

    def line(self, text: str = "", *, style: str = "", indent: int = 0) -> None:
        """Print one line of text: wrapped between words in a terminal, but whole in a pipe."""
        styled = _Cards()(Text(harmless(text), style))
        parts: Iterable[Text] = [styled]
        if self.console.is_terminal and indent + styled.cell_len > self.console.width:
            parts = styled.wrap(self.console, max(self.console.width - indent - _HANG, 10))
        for place, part in enumerate(parts):
            part.rstrip()
            margin = indent + (_HANG if place else 0)
            self.console.print(Text(" " * margin) + part, soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, style="bold")

    def verbatim(self, text: str) -> None:
        """Print text that may be copied, such as a path or a traceback, without wrapping it."""
        for line in text.splitlines():
            self.console.print(Text(harmless(line)), soft_wrap=True)

    def command(self, *arguments: str | Path) -> None:
        """Print a `tenphases` command to copy, starting the way this user launched the program."""
        windows = os.name == "nt"
        launcher = os.environ.get("_TENPHASES_LAUNCHER")
        program = ["py" if windows else "python3", launcher] if launcher else ["tenphases"]
        if getattr(sys, "frozen", False):  # the download, which is not on the PATH
            program = [sys.executable]
        join = subprocess.list2cmdline if windows else shlex.join
        self.verbatim("  " + join([*program, *map(str, arguments)]))

    def flow(self, items: Iterable[str], *, indent: int = 0, gap: str = "  ") -> None:
        """Print short items, as many to a line as fit, without splitting any."""
        row: list[str] = []
        for item in items:
            if row and indent + cell_len(gap.join([*row, item])) > self.console.width:
                self.line(gap.join(row), indent=indent)
                row = []
            row.append(item)
        if row:
            self.line(gap.join(row), indent=indent)

    def columns(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Print the rows as a table, or as a list if the window is too narrow for the table."""
        table = [titles, *rows]
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        if self.console.is_terminal and sum(widths) + 2 * len(widths) > self.console.width:
            for first, *others in rows:
                self.line(first)
                for title, cell in zip(titles[1:], others, strict=True):
                    self.line(f"{title}: {cell}", indent=2)
            return
        for row in table:
            cells = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
            self.line("  ".join(cells).rstrip(), style="bold" if row is titles else "")

    def clear(self) -> None:
        """Clear the screen and its scrollback, so that the next player cannot see the last hand."""
        if self.console.is_dumb_terminal:
            self.console.line(self.console.height)
            return
        self.console.clear()
        if not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")
            self.console.file.flush()
