"""Throttling of client addresses whose calls block the event loop for too long.

A call is charged for any time beyond `limits.FREE_LOOP_SECONDS` that it runs without yielding, so
most calls cost nothing. An address that is over its share waits before each kind of call that it
was charged for: its moves go on while its exports slow down.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass, field
from types import coroutine
from typing import Any, TypeVar

from tenphases.server import limits

T = TypeVar("T")

_REMEMBERED_ADDRESSES = 10_000


@dataclass
class _Debt:
    """The event-loop time that one IP address has used, which drains away as time passes.

    `paid_at` is the time at which it will have drained to zero.
    """

    paid_at: float = 0
    calls: set[str] = field(default_factory=set)
    """The names of the calls with which the address blocked the loop. Only these are delayed."""


class LoopTime:
    """Measures how long each address's calls block the event loop, and delays heavy users."""

    def __init__(self, factor: int) -> None:
        """Start with no use recorded. `factor` multiplies the loop time allowed to each address."""
        self._share = limits.LOOP_SHARE * factor
        self._debts: OrderedDict[str, _Debt] = OrderedDict()

    async def wait_turn(self, address: str, name: str) -> None:
        """Delay the call `name` while the address is over its allowance of event-loop time.

        Only a kind of call with which the address has blocked the loop is delayed.
        """
        grace = limits.LOOP_BURST_SECONDS / limits.LOOP_SHARE
        # Whoever wakes first is charged before the next one looks, so they go one at a time.
        while (debt := self._debts.get(address)) and name in debt.calls:
            if (wait := debt.paid_at - grace - time.monotonic()) <= 0:
                return
            await asyncio.sleep(wait)

    @coroutine
    def charged(
        self, address: str, name: str, call: Coroutine[Any, Any, T]
    ) -> Generator[Any, Any, T]:
        """Await `call` and return its result, charging the address for the CPU time it blocks.

        Each stretch between two awaits is measured separately.
        """
        resume: Callable[[Any], Any] = call.send
        given: Any = None
        while True:
            began = time.thread_time()
            try:
                awaited = resume(given)
            except StopIteration as end:
                answer: T = end.value
                return answer
            finally:
                if (seconds := time.thread_time() - began - limits.FREE_LOOP_SECONDS) > 0:
                    self._charge(address, name, seconds)
            try:
                given, resume = (yield awaited), call.send
            except BaseException as error:
                given, resume = error, call.throw

    def _charge(self, address: str, name: str, seconds: float) -> None:
        debt, now = self._debts.pop(address, _Debt()), time.monotonic()
        if debt.paid_at < now:
            debt = _Debt(now)
        debt.paid_at += seconds / self._share
        debt.calls.add(name)
        self._debts[address] = debt
        if len(self._debts) > _REMEMBERED_ADDRESSES:
            self._debts.popitem(last=False)
