"""Running a simulation's games in this process, or in worker processes on this machine.

Batches come back in the order of their games. So a job that is stopped has played its first games,
and the bot's fault that it reports is the earliest, however many workers there are.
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
    """Play the job on `workers` processes, and yield its batches in order.

    With one worker the games run in this process, where a debugger can reach them. Raise
    `BotFailed` for a bot's fault, and `Refusal` if a worker dies.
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
    """Run `play` on the executor for each batch of the job's games. Yield the results in order."""
    running: deque[Future[Batch]] = deque()
    for numbers in _split(job, max(1, min(job.games // (workers * 20), _LARGEST_BATCH))):
        running.append(executor.submit(play, numbers))
        if len(running) >= workers * 4:
            yield _result(running.popleft())
    yield from map(_result, running)


def _split(job: Job, size: int) -> Iterator[range]:
    """Yield the game numbers of each batch: `size` games, rounded up to whole paired blocks."""
    size += -size % job.smallest_batch
    return (range(job.games)[first : first + size] for first in range(0, job.games, size))


def _result(batch: Future[Batch]) -> Batch:
    # On Windows, Ctrl-C does not break a wait that has no timeout.
    while not batch.done():
        wait([batch], timeout=0.2)
    return batch.result()


def _keep_stdout_clean() -> None:
    sys.stdout = sys.stderr  # what a bot prints must not spoil the JSON
