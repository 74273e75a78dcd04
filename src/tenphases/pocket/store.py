"""The store of rooms in the browser: a Python wrapper around `web/pocket/database.js`."""

import json
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.listed_store import Indexed, ListedStore
from tenphases.rooms.base.store import Addition, IndexRow, Listing, VersionConflict
from tenphases.rooms.base.tokens import hash_token, without_suffix
from tenphases.rooms.circles.results import is_outdated
from tenphases.rooms.upgrade.indexing import indexed
from tenphases.rooms.upgrade.rewriting import upgraded

Database = Callable[[str, str], Awaitable[str]]
"""A callback that runs a function of `database.js`, given its name and its arguments as JSON.

It returns JSON with either a `result` or a `fault`.
"""


class Store(ListedStore):
    """The rooms (tables, score pads and groups of players) stored in this browser.

    All of a group's people play on this one device, so their secret tokens are stored with the
    group, where they cannot get lost.
    """

    is_shared = True

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._tokens: dict[str, str] = {}
        """People's secret tokens, by hash, each to be saved with the change that has its hash."""

    def keep_token(self, token: str) -> None:
        """Remember a person's secret `token`, so that it is later saved in the browser.

        It is saved with the next change to a circle (a group of players) that contains its hash.
        """
        self._tokens[hash_token(without_suffix(token))] = without_suffix(token)

    async def read(self, code: str, since: int = 0) -> list[Row]:
        return _rows(await self._call("read", code, since))

    async def versions(self, codes: Collection[str]) -> Mapping[str, int]:
        return dict(await self._call("versions", [*codes]))

    async def commit(self, additions: Sequence[Addition]) -> None:
        if not await self._call("append", [*map(self._written, additions)]):
            raise VersionConflict

    async def index(self) -> Sequence[Indexed]:
        return [
            Indexed(r["code"], r["changed_at"], IndexRow(**r["index"]), _listing(r.get("listing")))
            for r in await self._call("records")
        ]

    async def results(self, circle: str, since: float) -> Sequence[tuple[str, str]]:
        """Return (code, result) for each game of a group that was made since `since` and was won.

        `circle` is the group's id. A result that an earlier release stored is rebuilt first, by
        replaying its game. That is left until the group's standings need it, since most of a
        device's games count in no standings.
        """
        results = dict(await super().results(circle, since))
        if outdated := [code for code, result in results.items() if is_outdated(result)]:
            results |= await self._relist(circle, outdated)
        return [*results.items()]

    async def _relist(self, circle: str, codes: list[str]) -> dict[str, str]:
        """Replay the games `codes`, store a fresh summary of each, and return results by code."""
        rooms = {code: await self.read(code) for code in (*codes, circle)}
        games = indexed(filter(rooms.get, codes), rooms.__getitem__, self._clock())
        results, listed = {}, []
        for code, rows, _, listing in games:
            if listing and listing.result:
                results[code] = listing.result
                listed.append({"code": code, "version": len(rows), "listing": listing._asdict()})
        with suppress(Refusal):  # a full disk must not stop a tally from being read
            await self._call("relist", listed)
        return results

    async def erase(self, code: str) -> None:
        await self._call("erase", code)

    async def upgrade(self) -> None:
        """Convert all rooms stored by release 1.1 to the current format, unless another tab has."""
        old = [each for each in await self._call("records") if "index" not in each]
        for token in (token for each in old for token in each["tokens"]):
            self.keep_token(token)
        if rooms := {each["code"]: await self.read(each["code"]) for each in old}:
            rooms = in_todays_format(rooms, now := self._clock())
            additions = indexed(rooms, rooms.__getitem__, now)
            await self._call("upgrade", [*map(self._written, additions)])

    def _written(self, addition: Addition) -> dict[str, Any]:
        code, rows, index, listing = addition
        named = [] if index.moved_at else [row.body for row in rows]  # only a circle has tokens
        return {
            "code": code,
            "rows": [row._asdict() for row in rows],
            "index": index._asdict(),
            "listing": listing and listing._asdict(),
            "tokens": [t for hash_, t in self._tokens.items() if any(hash_ in b for b in named)],
        }

    async def _call(self, name: str, *arguments: object) -> Any:
        outcome = json.loads(await self._database(name, json.dumps(arguments)))
        match outcome.get("fault"):
            case None:
                return outcome["result"]
            case "full":
                raise Refusal("storage_full")
            case "forbidden":
                raise Refusal("storage_forbidden")
        raise Refusal("storage_failed")


def in_todays_format(rooms: Mapping[str, list[Row]], now: float) -> dict[str, list[Row]]:
    """Return the rooms' stored rows, by room code, upgraded to the current format.

    The upgrade may create circles (groups of players) for old games. Their rows are included.
    """
    whole = {code: {row.version: row for row in rows} for code, rows in rooms.items()}
    for code, rows in upgraded(rooms.items(), now).items():
        whole.setdefault(code, {}).update({row.version: row for row in rows})
    return {code: [*rows.values()] for code, rows in whole.items()}


def _rows(written: list[dict[str, Any]]) -> list[Row]:
    return [Row(row["version"], row["at"], row["body"]) for row in written]


def _listing(written: dict[str, Any] | None) -> Listing | None:
    return Listing(**written) if written else None
