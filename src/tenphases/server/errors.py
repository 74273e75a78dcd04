"""The server's own refusals. Like the engine's, they are codes that `tenphases.text` words."""

from typing import Any

from tenphases.engine.refusals import Refusal


class Declined(Refusal):
    """A refusal with an HTTP status of its own. Any other `Refusal` is a 422."""

    def __init__(self, status: int, code: str, /, **details: Any) -> None:
        super().__init__(code, **details)
        self.status = status

    def again(self) -> "Declined":
        """A fresh copy, since an exception gathers a traceback each time that it is raised."""
        return Declined(self.status, self.code, **self.details)


def status_of(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, Declined) else 422
