"""A request's body, received within limits of size and time before any route sees it."""

import asyncio
import json
from contextlib import nullcontext
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope

from tenphases.engine.json_bytes import read_json
from tenphases.engine.record_file import LARGEST_RECORD_BYTES
from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.wire.protocols import ARRIVED

_BODY = "tenphases.body"


async def receive_body(scope: Scope, receive: Receive, promised_bytes: int) -> None:
    is_record = scope["path"].startswith("/api/records/")
    _check_size(promised_bytes, is_record)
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
                _check_size(len(body), is_record)
    except TimeoutError:
        raise HttpRefusal(408, "too_slow") from None
    scope[_BODY] = bytes(body)


def body_of(request: Request) -> bytes:
    body: bytes = request.scope[_BODY]
    return body


def json_in(request: Request) -> Any:
    """Whatever its type, since `curl -d` calls its JSON a form. Origin keeps other sites out."""
    try:
        return read_json(body) if (body := body_of(request)) else None
    except Refusal:
        raise
    except ValueError as error:
        is_text = isinstance(error, json.JSONDecodeError)
        raise HttpRefusal(422 if is_text else 400, "bad_json") from None


def described_body(schema: dict[str, Any], **more: str) -> dict[str, Any]:
    """OpenAPI's words for a JSON body that a route reads by itself."""
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": True, "content": content, **more}}


def _check_size(size: int, is_record: bool) -> None:
    if is_record and size > LARGEST_RECORD_BYTES:
        raise HttpRefusal(413, "file_too_large", megabytes=LARGEST_RECORD_BYTES // 1_000_000)
    if not is_record and size > limits.BODY_BYTES:
        raise HttpRefusal(413, "body_too_large", kilobytes=limits.BODY_BYTES // 1024)
