"""A backend that does one thing at a time, and is woken from outside: a browser's, or a test's."""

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
        """Do nothing: a closed room's alarm is no longer looked at."""


class SequentialBackend(Backend):
    def new_lock(self) -> _NoLock:
        return _NoLock()

    def new_alarm(self, code: str, work: Callable[[], Awaitable[None]]) -> _Alarm:
        return _Alarm(work)

    @property
    def wake_at(self) -> float:
        """When to call `wake`: infinity for never."""
        return min((alarm.at for alarm in self._alarms()), default=math.inf)

    async def wake(self) -> None:
        """Ring each alarm that is due, once. If its work fails, raise, and try it again later."""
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
