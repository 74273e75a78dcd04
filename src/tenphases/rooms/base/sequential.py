"""A backend for the browser and for tests, which does one thing at a time and has no timers.

Its owner calls `wake` at the time `wake_at`.
"""

import math
from collections.abc import Awaitable, Callable
from typing import Any

from tenphases.rooms.base.backend import Backend

RETRY_SECONDS = 3.0


class _NoLock:
    def locked(self) -> bool:
        return False

    async def __aenter__(self) -> None:
        return None

    async def __aexit__(self, *_: Any) -> None:
        return None


class _Alarm:
    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self.work, self.at = work, math.inf

    def set(self, at: float) -> None:
        self.at = min(self.at, at)

    def switch_off(self) -> None:
        """Do nothing, since the backend only ever checks the alarms of rooms that are open."""


class SequentialBackend(Backend):
    def new_lock(self) -> _NoLock:
        return _NoLock()

    def new_alarm(self, code: str, work: Callable[[], Awaitable[None]]) -> _Alarm:
        return _Alarm(work)

    @property
    def wake_at(self) -> float:
        """The time at which `wake` should next be called, or infinity if no alarm is set."""
        return min((alarm.at for alarm in self._alarms()), default=math.inf)

    async def wake(self) -> None:
        """Run the work of each room's alarm that is due, once.

        If the work fails, set that alarm to retry after `RETRY_SECONDS`, and raise the error.
        """
        for alarm in self._alarms():
            if alarm.at <= self.now() and alarm in self._alarms():
                alarm.at = math.inf
                try:
                    await alarm.work()
                except Exception:
                    alarm.at = self.now() + RETRY_SECONDS
                    raise

    def _alarms(self) -> list[Any]:
        return [opened.alarm for opened in self.open_rooms.values()]
