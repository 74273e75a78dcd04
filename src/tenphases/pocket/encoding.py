"""Answers as JSON, with the standard library alone."""

import json
from dataclasses import fields
from typing import Any


def encode(answer: object) -> bytes:
    return json.dumps(answer, default=_members).encode()


def _members(value: Any) -> dict[str, object]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
