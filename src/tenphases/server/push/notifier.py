"""Sending push reminders in background tasks, so that no move waits for a push service."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tenphases.rooms.base.refusals import Unavailable
from tenphases.rooms.base.room import Room
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.tables.reminders import Reminder, reminders
from tenphases.rooms.tables.table import Table
from tenphases.server import limits, metrics
from tenphases.server.push.subscriptions import Subscriptions
from tenphases.server.store.store import Store
from tenphases.text import say

if TYPE_CHECKING:
    from tenphases.server.push.sender import Sender

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, store: Store, public_host: str | None) -> None:
        self.subscriptions = Subscriptions(store)
        self._public_host = public_host
        self._sender: Sender | None = None
        self._starting = asyncio.Lock()
        self._reminded: dict[str, list[Reminder]] = {}
        """The reminders that were last due at each loaded table, keyed by its code."""
        self._tokens: dict[str, set[str]] = {}
        """The token hashes last seen in each loaded circle (group of players), by its code.

        When a token disappears from there, its push subscription is deleted.
        """
        self._tasks: set[asyncio.Task[None]] = set()

    async def sender(self) -> "Sender":
        """Return the `Sender`, creating it on first use.

        It is imported lazily because most servers run on home Wi-Fi, where push is not available.
        """
        async with self._starting:
            if self._sender is None:
                module = await asyncio.to_thread(import_module, "tenphases.server.push.sender")
                keys = await self.subscriptions.server_key(module.new_keys())
                self._sender = await asyncio.to_thread(module.Sender, keys, self._public_host)
        return self._sender

    def follow(self, room: Room, attendance: Any) -> None:
        """React to a change in a room, in the background.

        For a table, push any new reminders of turns to people who are away. For a circle (a group
        of players), delete the push subscriptions of tokens that have stopped working.
        """
        if isinstance(room, Table):
            due = reminders(room, attendance.away)
            if due != self._reminded.get(room.code, []):
                self._reminded[room.code] = due
                self._remind(room.code, due)
        elif isinstance(room, Circle):
            # A token that can be taken back, or restored, keeps its subscription.
            tokens = {*room.by_token, *room.formers(time.time())}
            if dead := self._tokens.get(room.code, tokens) - tokens:
                self._start(self.subscriptions.drop(dead))
            self._tokens[room.code] = tokens

    def stop_following(self, code: str) -> None:
        self._reminded.pop(code, None)
        self._tokens.pop(code, None)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._sender:
            await self._sender.close()

    def _remind(self, code: str, due: Sequence[Reminder]) -> None:
        if not due:
            return
        if len(self._tasks) >= limits.PUSHES_UNDER_WAY:
            metrics.PUSHES.labels("dropped").inc()
        else:
            self._start(self._send(code, due))

    async def _send(self, code: str, due: Sequence[Reminder]) -> None:
        for number, kind, token_hash, name in due:
            to = await self.subscriptions.find(token_hash)
            if to and await self.subscriptions.is_first_to_send(code, number):
                title, body = (
                    say(to.language, "app.name"),
                    say(to.language, f"push.{kind}", name=name),
                )
                message = {"title": title, "body": body, "path": f"/t/{code}", "lang": to.language}
                message["tag"] = topic = f"{code}-{kind}"
                if not await (await self.sender()).send(to, topic, message):
                    await self.subscriptions.drop_expired(token_hash, to)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Unavailable):  # the store logs its own absence
            log.error("A push failed", exc_info=error)
