"""A snapshot of a browser's tokens and its user's own items, such as name and settings.

It has the same JSON shape as in `web/phone/snapshot.js`.
"""

import json
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, Field, FiniteFloat

from tenphases.server import limits


class DatedToken(BaseModel):
    room: str
    token: str
    at: FiniteFloat


class OwnItem(BaseModel):
    value: Any
    at: FiniteFloat


class Snapshot(BaseModel):
    tokens: list[DatedToken] = Field(max_length=limits.PHONE_TOKENS)
    own: dict[str, OwnItem]


EMPTY = Snapshot(tokens=[], own={})


def merged(kept: Snapshot, new: Snapshot, forgotten: Collection[str] = ()) -> Snapshot:
    """Merge two copies of a browser's data.

    Keep all the tokens of both except those in `forgotten`, and the newer value of each setting.
    """
    tokens = {(t.room, t.token): t for t in [*kept.tokens, *new.tokens] if t.token not in forgotten}
    own = dict(kept.own)
    for key, item in new.own.items():
        if key not in own or item.at >= own[key].at:
            own[key] = item
    return Snapshot.model_construct(tokens=[*tokens.values()], own=own)


def as_json(model: BaseModel) -> bytes:
    """Return the model as JSON, even with half an emoji in it, on which Pydantic would fail."""
    written = json.dumps(model.model_dump(), ensure_ascii=False, separators=(",", ":"))
    return written.encode(errors="replace")
