"""The errors for refused input. Each has a code, which `tenphases.text` turns into a sentence."""

from collections.abc import Callable
from typing import Any, ClassVar

_QUOTED_LENGTH = 40


class Refusal(ValueError):
    """The error raised for input that the game does not accept. `str()` gives an English sentence.

    Its `code` names the cause, and `details` holds plain JSON values.
    """

    wording: ClassVar[Callable[["Refusal"], str]]
    """The function that turns a refusal into its English sentence.

    `tenphases/__init__.py` sets it, since the engine may not import `tenphases.text`.
    """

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
    """The `Refusal` of a move that cannot be read, or is against the rules."""


class BadPhase(Refusal):
    """The `Refusal` of one phase in a typed list of phases. `details["line"]` counts from 1."""


class BadRecord(Refusal):
    """The `Refusal` of a game's record that cannot be replayed.

    `round` and `move` say where the fault is. They count from 1, and are None if they do not apply.
    """

    def __init__(
        self, code: str, /, *, round: int | None = None, move: int | None = None, **details: Any
    ) -> None:
        super().__init__(code, **details)
        self.round = round
        self.move = move

    @classmethod
    def of(cls, cause: Refusal, round: int | None = None, move: int | None = None) -> "BadRecord":
        """Return a `BadRecord` with the code and details of `cause`, at that round and move."""
        return cls(cause.code, round=round, move=move, **cause.details)


def excerpt(value: object, length: int = _QUOTED_LENGTH) -> str:
    """Return someone's input as text that is short and printable enough to quote in a refusal."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    text = str(value)
    shown = "".join(char if char.isprintable() else "�" for char in text[:length])
    return shown + "…" if len(text) > length else shown
