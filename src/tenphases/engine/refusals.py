"""Refusals are codes with arguments; `tenphases.text` turns them into sentences."""

from collections.abc import Callable
from typing import Any, ClassVar

_QUOTED_LENGTH = 40


class Refusal(ValueError):
    """Input that the game does not accept. `str()` of it is an English sentence.

    Its `code` names the cause, and `details` holds plain JSON values.
    """

    wording: ClassVar[Callable[["Refusal"], str]]
    """Set by the package's root, since the engine cannot import the words."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        try:
            return Refusal.wording(self)
        except KeyError:  # a program's own code, or a newer server's
            return self.code


class IllegalMove(Refusal):
    """A move that cannot be read, or is against the rules."""


class BadPhase(Refusal):
    """A phase of a typed list that cannot be played. `details` has its `line`, from 1."""


class BadRecord(Refusal):
    """A record that cannot be replayed. `round` and `move` count from 1."""

    def __init__(
        self, code: str, /, *, round: int | None = None, move: int | None = None, **details: Any
    ) -> None:
        super().__init__(code, **details)
        self.round = round
        self.move = move

    @classmethod
    def of(cls, cause: Refusal, round: int | None = None, move: int | None = None) -> "BadRecord":
        return cls(cause.code, round=round, move=move, **cause.details)


def excerpt(value: object, length: int = _QUOTED_LENGTH) -> str:
    """Someone's input, made short and printable enough to quote in a refusal."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    text = str(value)
    shown = "".join(char if char.isprintable() else "�" for char in text[:length])
    return shown + "…" if len(text) > length else shown
