"""All that is printed goes through here: in one language, wrapped, and free of control codes."""

import os
import shlex
import subprocess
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

_HANG = 2  # a wrapped line is set in, so that each sentence still stands out
# The terminal's own palette, which its owner has made legible on their background.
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
        return say(self.language, key, **arguments)

    def say(self, key: str, /, **arguments: Any) -> None:
        self.line(self.words(key, **arguments))

    def line(self, text: str = "", *, style: str = "", indent: int = 0) -> None:
        """One sentence. A window wraps it between words; a pipe gets it whole."""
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
        """Text to copy, such as a path or a traceback: never broken across lines."""
        for line in text.splitlines():
            self.console.print(Text(harmless(line)), soft_wrap=True)

    def command(self, *arguments: str | Path) -> None:
        """A command of ours to copy, in the form in which this person runs the program."""
        windows = os.name == "nt"
        launcher = os.environ.get("_TENPHASES_LAUNCHER")
        program = ["py" if windows else "python3", launcher] if launcher else ["tenphases"]
        join = subprocess.list2cmdline if windows else shlex.join
        self.verbatim("  " + join([*program, *map(str, arguments)]))

    def flow(self, items: Iterable[str], *, indent: int = 0, gap: str = "  ") -> None:
        """Short items, as many to a line as fit, and none cut in two."""
        row: list[str] = []
        for item in items:
            if row and indent + cell_len(gap.join([*row, item])) > self.console.width:
                self.line(gap.join(row), indent=indent)
                row = []
            row.append(item)
        if row:
            self.line(gap.join(row), indent=indent)

    def columns(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """A table, or, in a window too narrow for it, a list."""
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
        """Hide a hand from the next player, who could otherwise scroll back to it."""
        if self.console.is_dumb_terminal:
            self.console.line(self.console.height)
            return
        self.console.clear()
        if not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")
            self.console.file.flush()
