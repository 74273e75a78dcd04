"""The device's stored games, as Python sees them. `web/pocket/database.js` keeps them."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.entries import Row
from tenphases.rooms.game_room import GameRoom
from tenphases.rooms.json_types import to_json
from tenphases.rooms.room import Room
from tenphases.rooms.summaries import Listing
from tenphases.rooms.tokens import SUFFIX_MARK, hash_token

Database = Callable[[str, str], Awaitable[str]]
"""Calls a function by name. Its arguments, and its `result` or `fault`, pass as JSON."""


class Store:
    """The device holds every seat, so a room's tokens are stored with it and cannot be lost."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tokens: dict[str, str] = {}
        """By hash."""

    def keep_token(self, token: str) -> None:
        plain = token.partition(SUFFIX_MARK)[0]
        self._tokens[hash_token(plain)] = plain

    async def read(self, code: str, since: int = 0) -> list[Row]:
        found = await self._call("read", code, since)
        for token in found["tokens"]:
            self.keep_token(token)
        return [Row(row["version"], row["at"], row["body"]) for row in found["rows"]]

    async def append(self, code: str, room: Room, rows: Sequence[Row]) -> bool:
        """False if another tab has changed the room first. Version 1 makes it."""
        listing = room.listing()
        summary = {
            "code": code,
            "kind": room.kind,
            "version": room.version,
            "tokens": [*filter(None, map(self._token_of, room.token_hashes.values()))],
            "names": room.names,
            "over": room.is_over,
            "changed_at": room.changed_at,
            "name": room.name if isinstance(room, Circle) else None,
            "game": to_json(room.summary(code)) if isinstance(room, GameRoom) else None,
            "listing": listing._asdict() if listing else None,
        }
        return bool(await self._call("append", summary, [row._asdict() for row in rows]))

    async def delete(self, code: str, version: int) -> bool:
        """False if the room has changed since that version."""
        return bool(await self._call("remove", code, version))

    async def listings(self, circle: str) -> list[tuple[str, Listing]]:
        """By the code of each of that circle's games."""
        return [(code, Listing(**each)) for code, each in await self._call("listings", circle)]

    def _token_of(self, token_hash: str) -> str | None:
        digest, mark, suffix = token_hash.partition(SUFFIX_MARK)
        plain = self._tokens.get(digest)
        return plain + mark + suffix if plain else None

    async def _call(self, name: str, *arguments: object) -> Any:
        outcome = json.loads(await self._database(name, json.dumps(arguments)))
        if "fault" in outcome:
            is_full = outcome["fault"] == "QuotaExceededError"
            raise Refusal("storage_full") if is_full else Refusal("storage_failed")
        return outcome["result"]
