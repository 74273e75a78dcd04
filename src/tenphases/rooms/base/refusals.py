"""The kinds of `Refusal` that callers handle differently. A plain `Refusal` means bad input."""

from dataclasses import dataclass
from typing import Any, Self

from tenphases.engine.refusals import BadRecord, Refusal
from tenphases.text import explain


class UnknownToken(Refusal):
    """The caller's token is missing, or gives no access to this room."""


class Forbidden(Refusal):
    """The caller does not have permission for this request."""


class NotFound(Refusal):
    """The room, seat, person or pending sign-in that the request names does not exist."""


class Conflict(Refusal):
    """The room's current state does not allow the request."""


class TooOften(Refusal):
    """The caller has hit a rate limit, and may try again after `retry_after` seconds."""


class Unavailable(Refusal):
    """The room cannot be reached just now, and the same request may succeed in a moment."""


class Damaged(Refusal):
    """The room cannot be loaded, because its stored entries fail to replay."""


@dataclass
class Error:
    """The body of an error response: a refusal's code and details, and a translated message."""

    code: str
    message: str
    details: dict[str, Any]

    @classmethod
    def of(cls, refusal: Refusal, language: str) -> Self:
        details = refusal.details
        if isinstance(refusal, BadRecord):
            details = details | {"round": refusal.round, "move": refusal.move}
        return cls(refusal.code, explain(language, refusal), details)
