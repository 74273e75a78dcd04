"""Pools of worker processes that leave nothing behind, however their owner ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess


def new_pool(size: int, prepare: Callable[[], object]) -> ProcessPoolExecutor:
    """Each worker starts when first needed, and calls `prepare`."""
    # Forking would copy locks that other threads hold.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), settle_in, (prepare,))


def end_pool(pool: ProcessPoolExecutor, workers: Iterable[BaseProcess]) -> None:
    """End it now, though a job may have a long way to go."""
    for worker in workers:
        worker.terminate()
    # Wait for its thread: at exit, Python writes to a pipe that the thread may be closing.
    pool.shutdown(wait=True)


def settle_in(prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all; the owner answers it
    threading.Thread(target=_end_with_owner, daemon=True).start()
    prepare()


def _end_with_owner() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
