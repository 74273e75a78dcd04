"""Running a simulation's games in this process, or in worker processes on this machine.

Results come back in the order of the games, however many workers there are. So a simulation that is
stopped early has no gaps, and if bots fail, the earliest failure is the one reported.
"""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from tenphases.engine.refusals import Refusal
from tenphases.lab.processes import end_pool, new_pool
from tenphases.lab.simulation import Batch, Job, play_games

Batches = Generator[Batch, None, None]

_LARGEST_BATCH = 10
_MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def on_this_machine(job: Job, workers: int) -> Batches:
    """Play a simulation's games on `workers` processes, and yield the results in batches, in order.

    With one worker the games run in this process, where a debugger can reach them. Raise
    `BotFailed` if a bot crashes, hangs or moves illegally, and `Refusal` if a worker dies.
    """
    workers = min(workers, job.games, _MOST_ON_WINDOWS if os.name == "nt" else workers)
    if workers == 1:
        yield from (play_games(job, numbers) for numbers in _split(job, 1))
        return
    others = set(multiprocessing.active_children())
    pool = new_pool(workers, _keep_stdout_clean)
    try:
        yield from in_order(pool, partial(play_games, job), job, workers)
    except BrokenProcessPool:
        raise Refusal("worker_died", seed=job.seed) from None
    finally:
        end_pool(pool, set(multiprocessing.active_children()) - others)


def in_order(
    executor: Executor, play: Callable[[range], Batch], job: Job, workers: int
) -> Iterator[Batch]:
    """Split a simulation's games into batches, and yield each batch's results in order.

    `play` runs on the executor, and is given the range of a batch's game numbers.
    """
    running: deque[Future[Batch]] = deque()
    for numbers in _split(job, max(1, min(job.games // (workers * 20), _LARGEST_BATCH))):
        running.append(executor.submit(play, numbers))
        if len(running) >= workers * 4:
            yield _result(running.popleft())
    yield from map(_result, running)


def _split(job: Job, size: int) -> Iterator[range]:
    """Split the simulation's games into batches of `size`, and yield each one's game numbers.

    If each deal is replayed from every seat, `size` is rounded up to a multiple of the number of
    seats, so that the games of one deal stay together.
    """
    size += -size % job.smallest_batch
    return (range(job.games)[first : first + size] for first in range(0, job.games, size))


def _result(batch: Future[Batch]) -> Batch:
    # On Windows, Ctrl-C does not break a wait that has no timeout.
    while not batch.done():
        wait([batch], timeout=0.2)
    return batch.result()


def _keep_stdout_clean() -> None:
    sys.stdout = sys.stderr  # what a bot prints must not spoil the JSON
