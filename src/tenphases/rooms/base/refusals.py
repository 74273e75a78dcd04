"""The kinds of refusal that a caller acts on differently. A plain `Refusal` is bad input."""

from dataclasses import dataclass
from typing import Any, Self

from tenphases.engine.refusals import BadRecord, Refusal
from tenphases.text import explain


class UnknownToken(Refusal):
    """The token is missing, or opens nothing in this room."""


class Forbidden(Refusal):
    """This caller may not do that."""


class NotFound(Refusal):
    """There is no such room, seat, person or claim."""


class Conflict(Refusal):
    """The room's present state does not allow it."""


class TooOften(Refusal):
    """It may be tried again after `retry_after` seconds."""


class Unavailable(Refusal):
    """The room cannot be reached just now, and the same request may succeed in a moment."""


class Damaged(Refusal):
    """The room's stored entries cannot be replayed."""


@dataclass
class Error:
    """A refusal as it is answered, in the caller's language."""

    code: str
    message: str
    details: dict[str, Any]

    @classmethod
    def of(cls, refusal: Refusal, language: str) -> Self:
        details = refusal.details
        if isinstance(refusal, BadRecord):
            details = details | {"round": refusal.round, "move": refusal.move}
        return cls(refusal.code, explain(language, refusal), details)
