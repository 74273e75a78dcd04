"""Refusals are codes with arguments; `tenphases.text` turns them into sentences."""

from typing import Any

_QUOTED_LENGTH = 40


class Refusal(ValueError):
    """Input that the game does not accept. `details` holds plain JSON values."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.details.items())
        return f"{self.code} ({details})" if details else self.code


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

    def __str__(self) -> str:
        place = [f"round {self.round}"] if self.round else []
        place += [f"move {self.move}"] if self.move else []
        return f"{', '.join(place)}: {super().__str__()}" if place else super().__str__()


def excerpt(value: object, length: int = _QUOTED_LENGTH) -> str:
    """Someone's input, made short and printable enough to quote in a refusal."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    text = str(value)
    shown = "".join(char if char.isprintable() else "�" for char in text[:length])
    return shown + "…" if len(text) > length else shown
