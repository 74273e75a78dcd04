"""HTTP answers, and the one shape of every error."""

from collections.abc import Mapping
from typing import Any

import orjson
from starlette.responses import Response

from tenphases.engine.refusals import BadRecord, Refusal
from tenphases.server import metrics
from tenphases.server.errors import status_of
from tenphases.text import explain, pick_language


def answer(content: Any, status: int = 200) -> Response:
    """Bytes are JSON that is already encoded."""
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, status, media_type="application/json")


def refused(refusal: Refusal, headers: Mapping[str, str]) -> Response:
    status, details = status_of(refusal), refusal.details
    if isinstance(refusal, BadRecord):
        details = details | {"round": refusal.round, "move": refusal.move}
    message = explain(language_of(headers), refusal)
    response = answer({"code": refusal.code, "message": message, "details": details}, status)
    if status in (429, 503):
        response.headers["Retry-After"] = str(details.get("retry_after", 1))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(status).inc()
    return response


def language_of(headers: Mapping[str, str]) -> str:
    # Browsers list languages in the order of their weights.
    return pick_language(headers.get("accept-language", "").split(","))
