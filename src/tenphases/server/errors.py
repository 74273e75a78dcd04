"""The HTTP status of each refusal."""

import logging
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.refusals import (
    Conflict,
    Damaged,
    Forbidden,
    NotFound,
    TooOften,
    Unavailable,
    UnknownToken,
)

_STATUSES = {
    UnknownToken: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooOften: 429,
    Damaged: 500,
    Unavailable: 503,
}

log = logging.getLogger(__name__)


class HttpRefusal(Refusal):
    """An error for the caller that carries its own HTTP status, such as 429 for a rate limit."""

    def __init__(self, status: int, code: str, /, **details: Any) -> None:
        super().__init__(code, **details)
        self.status = status


def status_of(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, HttpRefusal) else _STATUSES.get(type(refusal), 422)


def refusal_for(error: Exception, operation: str) -> Refusal:
    """Return what to tell the caller of a failed operation. A fault of our own is logged."""
    if isinstance(error, Refusal):
        return error
    log.error("%s failed", operation, exc_info=error)
    return HttpRefusal(500, "server_fault")
