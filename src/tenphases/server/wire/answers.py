"""Building HTTP responses: for an operation's result, and in one JSON shape for every refusal."""

from collections.abc import Mapping
from typing import Any

import orjson
from starlette.responses import Response

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.declaration import Download
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.refusals import Error
from tenphases.server import metrics
from tenphases.server.errors import status_of
from tenphases.text import pick_language


def answer(content: Any, status: int = 200) -> Response:
    if content is None:
        return Response(status_code=204)
    if isinstance(content, Download):
        headers = {"Content-Disposition": f'attachment; filename="{content.name}"'}
        return Response(content.content, status, headers, content.media_type)
    body = content.json if isinstance(content, Encoded) else orjson.dumps(content)
    return Response(body, status, media_type="application/json")


def refused(refusal: Refusal, headers: Mapping[str, str]) -> Response:
    status = status_of(refusal)
    response = answer(Error.of(refusal, language_of(headers)), status)
    if status in (429, 503):
        response.headers["Retry-After"] = str(refusal.details.get("retry_after", 1))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(status).inc()
    return response


def language_of(headers: Mapping[str, str]) -> str:
    # Browsers list languages in the order of their weights.
    return pick_language(headers.get("accept-language", "").split(","))
