"""One process that runs jobs, and is replaced if a job outlasts its time."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
from typing import TypeVar

from tenphases.lab.processes import end_pools, new_pool
from tenphases.server.errors import HttpRefusal

T = TypeVar("T")


class Worker:
    """A pool of one, since a process that is killed breaks its whole pool."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._process: BaseProcess | None = None

    async def run(self, job: Callable[[], T], seconds: float, abandoned: asyncio.Future[None]) -> T:
        """The job is stopped after `seconds`, or when `abandoned` is done."""
        loop = asyncio.get_running_loop()
        try:
            result = loop.run_in_executor(await self._started(), job)
            either: list[asyncio.Future[T] | asyncio.Future[None]] = [result, abandoned]
            await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if result.done():
                return result.result()
        except (BrokenExecutor, OSError):
            self.stop()
            raise HttpRefusal(503, "busy", retry_after=1) from None
        result.cancel()
        self.stop()
        raise HttpRefusal(422, "takes_too_long", seconds=seconds)

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        if self._pool:
            end_pools([self._pool], [])
        self._pool = self._process = None

    async def _started(self) -> ProcessPoolExecutor:
        if pool := self._pool:
            return pool
        others = set(multiprocessing.active_children())
        self._pool = pool = new_pool(1, partial(_give_way, self._niceness))
        ready = asyncio.get_running_loop().run_in_executor(pool, _load_the_game)
        self._process = next(iter(set(multiprocessing.active_children()) - others), None)
        await ready
        return pool


def _give_way(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


def _load_the_game() -> None:
    """Before the first job's time begins."""
    import tenphases.rooms.operations  # noqa: F401
