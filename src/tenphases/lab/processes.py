"""Pools of worker processes that exit with their parent process, even if it is killed."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess


def new_pool(size: int, prepare: Callable[[], object]) -> ProcessPoolExecutor:
    """Return a pool of `size` processes. Each starts when first needed, and calls `prepare`."""
    # Forking would copy locks that other threads hold.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), settle_in, (prepare,))


def end_pool(pool: ProcessPoolExecutor, workers: Iterable[BaseProcess]) -> None:
    """Terminate the pool's `workers` at once, even in the middle of a job, and shut it down."""
    for worker in workers:
        worker.terminate()
    # Wait for the pool's thread: at exit, Python writes to a pipe that the thread may be closing.
    pool.shutdown(wait=True)


def settle_in(prepare: Callable[[], object]) -> None:
    """Set up a new worker: ignore Ctrl-C, arrange to exit with the parent, and call `prepare`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with_owner, daemon=True).start()
    prepare()


def _end_with_owner() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
