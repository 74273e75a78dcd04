import asyncio
import multiprocessing
import threading
import time

import pytest

from tenphases.rooms.host import Queue
from tenphases.server.errors import HttpRefusal
from tenphases.server.workers import Workers

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


async def queued(workers, jobs):
    """Jobs that would take an hour each, behind a worker that has started."""
    assert await workers.run(Queue.RECORDS, abs, -1) == 1
    tasks = [asyncio.create_task(workers.run(Queue.RECORDS, time.sleep, 3600)) for _ in range(jobs)]
    await asyncio.sleep(0)
    return tasks


def test_a_stop_ends_running_jobs_and_leaves_no_thread_to_race_with_the_exit():
    async def stop_while_busy():
        workers, threads = Workers(), set(threading.enumerate())
        (job,) = await queued(workers, 1)
        workers.stop()
        assert not [t for t in set(threading.enumerate()) - threads if not t.daemon]
        assert not multiprocessing.active_children()
        with pytest.raises(HttpRefusal):
            await job

    asyncio.run(stop_while_busy())


def test_every_job_is_answered_when_a_worker_dies_behind_an_abandoned_one():
    async def kill_while_busy():
        workers = Workers()
        *jobs, abandoned, last = await queued(workers, 6)
        abandoned.cancel()
        await asyncio.wait([abandoned])
        for worker in multiprocessing.active_children():
            worker.kill()
        async with asyncio.timeout(60):
            answers = await asyncio.gather(*jobs, last, return_exceptions=True)
        assert [answer.code for answer in answers] == ["busy"] * 5
        assert await workers.run(Queue.RECORDS, abs, -2) == 2
        workers.stop()

    asyncio.run(kill_while_busy())
