"""Receiving a request's body, with a size limit and a timeout, before any route sees it."""

import asyncio
import json
from contextlib import nullcontext
from typing import Any

from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope

from tenphases.engine.json_bytes import read_json
from tenphases.engine.record_file import LARGEST_RECORD_BYTES
from tenphases.engine.refusals import Refusal
from tenphases.rooms.operations import OPERATIONS
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.wire.protocols import ARRIVED

_BODY = "tenphases.body"
_LARGER_BODIES = {
    each.path: limits.LARGE_BODY_BYTES if each.has_large_body else LARGEST_RECORD_BYTES
    for each in OPERATIONS.values()
    if each.has_large_body or "file" in each.parameters
} | dict.fromkeys(["/api/phone/save", "/api/phone/tickets"], limits.PHONE_BYTES)


async def receive_body(scope: Scope, receive: Receive, promised_bytes: int) -> None:
    most = _LARGER_BODIES.get(scope["path"], limits.BODY_BYTES)
    _check_size(promised_bytes, most)
    body, is_coming = bytearray(), True
    try:
        # Most requests arrive in one piece, and need no timer.
        async with nullcontext() if ARRIVED in scope else asyncio.timeout(limits.REQUEST_SECONDS):
            while is_coming:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += message.get("body", b"")
                is_coming = message.get("more_body", False)
                _check_size(len(body), most)
    except TimeoutError:
        raise HttpRefusal(408, "too_slow") from None
    scope[_BODY] = bytes(body)


def body_of(request: Request) -> bytes:
    body: bytes = request.scope[_BODY]
    return body


def json_in(request: Request) -> Any:
    """Return the request's body parsed as JSON, or None if it is empty. Refuse invalid JSON.

    `Content-Type` is ignored, since `curl -d` labels JSON as a form. Other sites' requests are kept
    out by the check of `Origin` instead.
    """
    try:
        return read_json(body) if (body := body_of(request)) else None
    except Refusal:
        raise
    except ValueError as error:
        is_text = isinstance(error, json.JSONDecodeError)
        raise HttpRefusal(422 if is_text else 400, "bad_json") from None


def described_body(schema: dict[str, Any], **more: str) -> dict[str, Any]:
    """Return the `openapi_extra` that describes a JSON body, for a route that parses it itself."""
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": True, "content": content, **more}}


def body_like(kind: type) -> dict[str, Any]:
    """Return the `openapi_extra` for a JSON body that has the fields of a flat dataclass."""
    return described_body(TypeAdapter(kind).json_schema())


def _check_size(size: int, most: int) -> None:
    if size > most == LARGEST_RECORD_BYTES:
        raise HttpRefusal(413, "file_too_large", megabytes=most // 1_000_000)
    if size > most:
        raise HttpRefusal(413, "body_too_large", kilobytes=most // 1024)
