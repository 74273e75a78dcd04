"""Other processes for whatever thinks for long, so that no table waits for another's."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

import orjson

from tenphases.lab.processes import end_pools, new_pool
from tenphases.rooms.host import Queue
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Pool:
    """Its processes start when first needed, and again if one is killed."""

    def __init__(self, size: int, niceness: int, most_waiting: int | None = None) -> None:
        self._size, self._most_waiting = size, most_waiting
        self._prepare = partial(_give_way, niceness)
        self._waiting = 0
        self.executor: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._waiting == self._most_waiting:
            raise HttpRefusal(429, "busy", retry_after=5)
        executor = self.executor = self.executor or new_pool(self._size, self._prepare)
        self._waiting += 1
        try:
            done = asyncio.get_running_loop().run_in_executor(executor, job, *arguments)
            # If a worker dies while a cancelled job is queued, Python 3.11's pool crashes and
            # leaves the other jobs unanswered. So no job is ever cancelled.
            return await asyncio.shield(done)
        except (BrokenExecutor, OSError):
            if self.executor is executor:
                self.executor = None
            raise HttpRefusal(503, "busy", retry_after=1) from None
        finally:
            self._waiting -= 1


class Workers:
    def __init__(self) -> None:
        self._pools = {
            Queue.TURNS: Pool(max(2, min(os.cpu_count() or 1, 4)), niceness=0),
            Queue.RECORDS: Pool(1, niceness=5, most_waiting=limits.WAITING_RECORDS),
            Queue.REVIEWS: Pool(1, niceness=10, most_waiting=limits.WAITING_REVIEWS),
        }

    async def run(self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._pools[queue].run(job, *arguments)

    async def answer(self, queue: Queue, job: Callable[..., object], *arguments: object) -> bytes:
        """The result as JSON, written by the worker too, since it may be large."""
        return await self.run(queue, _encoded, partial(job, *arguments))

    def stop(self) -> None:
        started = [pool.executor for pool in self._pools.values() if pool.executor]
        end_pools(started, multiprocessing.active_children())


def _encoded(job: Callable[[], object]) -> bytes:
    return orjson.dumps(job())


def _give_way(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
