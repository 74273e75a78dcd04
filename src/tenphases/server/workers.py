"""Other processes for whatever thinks for long, so that no table waits for another's."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from tenphases.server import limits
from tenphases.server.errors import Declined

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Pool:
    """Its processes start when first needed, and again if one is killed."""

    def __init__(self, size: int, niceness: int, most_waiting: int | None = None) -> None:
        self._size, self._niceness, self._most_waiting = size, niceness, most_waiting
        self._executor: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._waiting == self._most_waiting:
            raise Declined(429, "busy", retry_after=5)
        # Forking would copy locks that the store's threads hold.
        executor = self._executor = self._executor or ProcessPoolExecutor(
            self._size, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,)
        )
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job, *arguments)
        except (BrokenExecutor, OSError):
            if self._executor is executor:
                self._executor = None
            raise Declined(503, "busy", retry_after=1) from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self.turns = Pool(max(2, min(os.cpu_count() or 1, 4)), niceness=0)
        """Bots' moves, hints and openings: a millisecond, or far more for an intricate phase."""
        self.records = Pool(1, niceness=5, most_waiting=limits.WAITING_RECORDS)
        self.reviews = Pool(1, niceness=10, most_waiting=limits.WAITING_REVIEWS)

    def stop(self) -> None:
        for pool in (self.turns, self.records, self.reviews):
            pool.stop()
        for worker in multiprocessing.active_children():
            worker.terminate()  # a review may have a long way to go


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
