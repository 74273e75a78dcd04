"""Runs one piece of work at a set time or on demand, never twice at once."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from tenphases.engine.refusals import Refusal
from tenphases.server import limits

log = logging.getLogger(__name__)


class Alarm:
    def __init__(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self._name, self._work = name, work
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._running: asyncio.Task[None] | None = None
        self._is_wanted = self._is_off = False

    def set(self, at: float) -> None:
        """Ring by then. An earlier setting stands: the work sets the alarm again."""
        if self._is_off or (self._timer and self._set_for <= at):
            return
        if self._timer:
            self._timer.cancel()
        self._set_for = at
        self._timer = asyncio.get_running_loop().call_later(max(at - time.time(), 0), self._go_off)

    def _go_off(self) -> None:
        self._timer = None
        self.ring()

    def ring(self) -> None:
        self._is_wanted = True
        if self._running is None and not self._is_off:
            self._running = asyncio.create_task(self._run())

    def switch_off(self) -> None:
        self._is_off = True
        if self._timer:
            self._timer.cancel()

    async def stop(self) -> None:
        self.switch_off()
        if self._running:
            await self._running

    async def _run(self) -> None:
        while self._is_wanted and not self._is_off:
            self._is_wanted = False
            try:
                await self._work()
            except Exception as error:
                if self._is_off:
                    break
                if not isinstance(error, Refusal):
                    log.exception("%s could not go on, and will try again", self._name)
                await asyncio.sleep(limits.RETRY_SECONDS)
                self._is_wanted = True
        self._running = None
