"""A timer that runs one async job at a set time or on demand, never twice at once."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable

from tenphases.rooms.base.refusals import Conflict, Unavailable
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal

log = logging.getLogger(__name__)


class Alarm:
    def __init__(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self._name, self._work = name, work
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = math.inf
        self._running: asyncio.Task[None] | None = None
        self._is_wanted = self._is_off = False

    def set(self, at: float) -> None:
        """Run the job no later than the Unix time `at`, or at once if `at` is 0.

        If the alarm is already set for an earlier time, that time is kept.
        """
        if not at:
            self.ring()
            return
        # Compare on the loop's monotonic clock, since the system clock jumps when it is reset or
        # the computer sleeps.
        delay = max(at - time.time(), 0)
        loop = asyncio.get_running_loop()
        if self._is_off or loop.time() + delay >= self._set_for:
            return
        if self._timer:
            self._timer.cancel()
        self._timer, self._set_for = loop.call_later(delay, self._go_off), loop.time() + delay

    def _go_off(self) -> None:
        self._set_for = math.inf
        self.ring()

    def ring(self) -> None:
        """Run the job now, or if it is running, once more when it ends. A failed run is retried."""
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
                if not isinstance(error, HttpRefusal | Conflict | Unavailable):
                    log.exception("%s could not go on, and will try again", self._name)
                await asyncio.sleep(limits.RETRY_SECONDS)
                self._is_wanted = True
        self._running = None
