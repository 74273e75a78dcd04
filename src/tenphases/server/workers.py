"""Pools of worker processes for slow jobs, such as bots' moves, hints and reviews.

Callers take turns in each pool, so that no caller can keep the others waiting.
"""

import asyncio
import os
from collections import Counter, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import orjson

from tenphases.rooms.base.request import Queue
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.worker import Worker

T = TypeVar("T")

BOTS = None
"""The `caller` under which all tables queue their bots' moves.

The limits on queue length do not apply to it, since a table has only one such job at a time.
"""


@dataclass(frozen=True, eq=False)
class _Job:
    run: Callable[[], Any]
    answer: asyncio.Future[Any]


class _Pool:
    """A set of worker processes with a fair queue: callers take turns, one job each."""

    def __init__(self, size: int, niceness: int, jobs: tuple[int, int, float], factor: int) -> None:
        most, most_each, self._seconds = jobs
        self._most, self._most_each = most * factor, most_each * factor
        self._workers = [Worker(niceness) for _ in range(size)]
        self._idle = self._workers.copy()
        self._waiting: dict[Hashable, deque[_Job]] = {}
        self._counts: Counter[Hashable] = Counter()
        self._serving: set[asyncio.Task[None]] = set()

    async def run(self, caller: Hashable, run: Callable[[], T]) -> T:
        """Queue the job `run` for `caller`, and return its result. Cancelling this drops the job.

        Raise `HttpRefusal` (429) if the queue, or the caller's share of it, is full.
        """
        counts = self._counts
        is_full = counts[caller] >= self._most_each or counts.total() - counts[BOTS] >= self._most
        if is_full and caller is not BOTS:
            raise HttpRefusal(429, "busy", retry_after=5)
        job = _Job(run, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(caller, deque()).append(job)
        counts[caller] += 1
        if self._idle:
            self._serving.add(serving := asyncio.create_task(self._serve(self._idle.pop())))
            serving.add_done_callback(self._serving.discard)
        try:
            result: T = await job.answer
            return result
        finally:
            counts[caller] -= 1
            if not counts[caller]:
                del counts[caller]
            if job.answer.cancelled() and job in self._waiting.get(caller, ()):
                self._waiting[caller].remove(job)

    def stop(self) -> None:
        self._waiting.clear()
        for worker in self._workers:
            worker.stop()

    async def _serve(self, worker: Worker) -> None:
        while self._waiting:
            caller, line = next(iter(self._waiting.items()))
            self._to_the_back(caller)
            if line:
                await self._do(worker, line.popleft())
                self._to_the_back(caller)  # behind those who came meanwhile, too
        self._idle.append(worker)

    def _to_the_back(self, caller: Hashable) -> None:
        if line := self._waiting.pop(caller, None):
            self._waiting[caller] = line

    async def _do(self, worker: Worker, job: _Job) -> None:
        loop, answer = asyncio.get_running_loop(), job.answer
        abandoned = loop.create_future()

        def stop_soon(_: object) -> None:
            if answer.cancelled():
                loop.call_later(limits.ABANDONED_JOB_SECONDS, abandoned.cancel)

        answer.add_done_callback(stop_soon)
        try:
            result = await worker.run(job.run, self._seconds, abandoned)
        except Exception as error:
            if not answer.done():
                answer.set_exception(error)
        else:
            if not answer.done():
                answer.set_result(result)


class Workers:
    def __init__(self, factor: int = 1) -> None:
        """Create a pool for each `Queue`. `factor` multiplies the limits on queue length."""
        self._pools = {
            Queue.TURNS: _Pool(max(2, min(os.cpu_count() or 1, 4)), 0, limits.TURN_JOBS, factor),
            Queue.RECORDS: _Pool(1, 5, limits.RECORD_JOBS, factor),
            Queue.REVIEWS: _Pool(1, 10, limits.REVIEW_JOBS, factor),
        }

    async def run(self, queue: Queue, caller: Hashable, job: Callable[[], T]) -> T:
        return await self._pools[queue].run(caller, job)

    async def answer(self, queue: Queue, caller: Hashable, job: Callable[[], object]) -> bytes:
        """Run `job` and return its result as JSON. The worker encodes it, since it may be large."""
        return await self.run(queue, caller, partial(_encoded, job))

    def stop(self) -> None:
        for pool in self._pools.values():
            pool.stop()


def _encoded(job: Callable[[], object]) -> bytes:
    return orjson.dumps(job())
