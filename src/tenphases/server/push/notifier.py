"""Reminders, sent in the background so that no move waits for a push service."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tenphases.rooms.tables.reminders import Reminder
from tenphases.server import limits, metrics
from tenphases.server.errors import HttpRefusal
from tenphases.server.push.subscriptions import Subscriptions
from tenphases.server.store.store import Store
from tenphases.text import say

if TYPE_CHECKING:
    from tenphases.server.push.sender import Sender

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, store: Store, public_host: str | None) -> None:
        self.subscriptions = Subscriptions(store)
        # Push services ask for a contact, and Apple's refuses one at a host with no domain.
        self._contact = f"postmaster@{public_host if '.' in (public_host or '') else 'example.org'}"
        self._sender: Sender | None = None
        self._starting = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    async def sender(self) -> "Sender":
        """It is loaded on first use: most servers are on home Wi-Fi, where there is no push."""
        async with self._starting:
            if self._sender is None:
                module = await asyncio.to_thread(import_module, "tenphases.server.push.sender")
                keys = await self.subscriptions.server_key(module.new_keys())
                self._sender = await asyncio.to_thread(module.Sender, keys, self._contact)
        return self._sender

    def remind(self, code: str, reminders: Sequence[Reminder]) -> None:
        if len(self._tasks) < limits.PUSHES_UNDER_WAY:
            self._start(self._send(code, reminders))
        else:
            metrics.PUSHES.labels("dropped").inc()

    def forget(self, token_hashes: Collection[str], code: str | None) -> None:
        self._start(self.subscriptions.drop(token_hashes, code))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._sender:
            await self._sender.close()

    async def _send(self, code: str, reminders: Sequence[Reminder]) -> None:
        for number, kind, token_hash, name in reminders:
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
        if error and not isinstance(error, HttpRefusal):  # the store logs its own absence
            log.error("A push failed", exc_info=error)
