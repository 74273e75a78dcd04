"""Database storage for each token's push subscription, and for the server's signing keys."""

import re
import time
from collections.abc import Collection
from dataclasses import dataclass

import orjson
from sqlalchemy import ColumnElement, select

from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.base.store import VersionConflict
from tenphases.rooms.base.tokens import without_suffix
from tenphases.server import limits
from tenphases.server.store.schema import rooms, subscriptions
from tenphases.server.store.secrets import kept_secret
from tenphases.server.store.store import Store


@dataclass
class BrowserKeys:
    p256dh: str
    auth: str


@dataclass
class Subscription:
    """A browser's push subscription, in the shape that `PushSubscription.toJSON()` gives."""

    endpoint: str
    keys: BrowserKeys

    @property
    def is_at_known_service(self) -> bool:
        """Whether the endpoint is at a known browser's push service.

        The server posts to no other endpoint, so a caller cannot make it request an arbitrary URL.
        """
        pattern = rf"(?:{limits.PUSH_SERVICES})/[!-~]{{1,{limits.PUSH_ADDRESS_LENGTH}}}"
        return bool(re.fullmatch(pattern, self.endpoint))


@dataclass
class Subscriber(Subscription):
    language: str


class Subscriptions:
    """The stored push subscriptions. Each belongs to a token, and covers all that token's games."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def put(self, code: str, token_hash: str, subscriber: Subscriber) -> None:
        row = {"code": code, "key": token_hash, "made_at": time.time()}
        statement = self._store.replacing(subscriptions).values(**row, body=_written(subscriber))
        try:
            await self._store.execute(statement)
        except VersionConflict:
            raise NotFound("no_such_room") from None

    async def find(self, token_hash: str) -> Subscriber | None:
        query = select(subscriptions.c.body).where(_serves(token_hash))
        found = await self._store.select(query.order_by(subscriptions.c.made_at.desc()).limit(1))
        return from_json(Subscriber, orjson.loads(found[0].body)) if found else None

    async def drop(self, token_hashes: Collection[str]) -> None:
        await self._store.execute(
            subscriptions.delete().where(subscriptions.c.key.in_(token_hashes))
        )

    async def drop_expired(self, token_hash: str, subscriber: Subscriber) -> None:
        """Delete the token's expired subscription, unless the browser has since replaced it."""
        is_same = subscriptions.c.body == _written(subscriber)
        await self._store.execute(subscriptions.delete().where(_serves(token_hash) & is_same))

    async def is_first_to_send(self, code: str, reminder: int) -> bool:
        """Mark a table's reminder number as sent. Return False if it or a later one already was.

        The mark is in the database, so each reminder is sent once across restarts and processes.
        """
        is_unsent = (rooms.c.code == code) & (rooms.c.reminded < reminder)
        marking = rooms.update().where(is_unsent).values(reminded=reminder)
        return bool(await self._store.execute(marking))

    async def server_key(self, new: str) -> str:
        return await kept_secret(self._store, "push", new)


def _serves(token_hash: str) -> ColumnElement[bool]:
    """Return the SQL condition for the subscriptions that reach the device with this token.

    A person with no device plays with someone else's token plus a suffix, so the hash without its
    suffix matches too.
    """
    return subscriptions.c.key.in_([token_hash, without_suffix(token_hash)])


def _written(subscriber: Subscriber) -> str:
    return orjson.dumps(subscriber).decode()
