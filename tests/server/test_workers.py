import asyncio
import multiprocessing
import os
import threading
import time
from functools import partial
from multiprocessing.connection import Connection

import pytest

from tenphases.rooms.base.request import Queue
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.workers import BOTS, Workers
from tests.refusals import refused_with

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning"),
]

AN_HOUR = partial(time.sleep, 3600)


def check(test, monkeypatch, jobs=(8, 4, 3600)):
    """`test` gets a way to start a job on a queue with one worker, and all the workers."""

    async def run():
        def start(caller, job):
            return asyncio.create_task(workers.run(Queue.RECORDS, caller, job))

        workers = Workers()
        try:
            await test(start, workers)
        finally:
            workers.stop()

    monkeypatch.setattr(limits, "RECORD_JOBS", jobs)
    monkeypatch.setattr(limits, "ABANDONED_JOB_SECONDS", 0.01)
    asyncio.run(run())


def test_a_stop_ends_running_jobs_and_leaves_no_thread_to_race_with_the_exit(monkeypatch):
    async def test(start, workers):
        threads = set(threading.enumerate())
        await start("a", os.getpid)
        job = start("a", AN_HOUR)
        await asyncio.sleep(0.05)
        workers.stop()
        assert not [t for t in set(threading.enumerate()) - threads if not t.daemon]
        assert not multiprocessing.active_children()
        with pytest.raises(HttpRefusal):
            await job

    check(test, monkeypatch)


def test_a_worker_that_dies_fails_only_its_own_job(monkeypatch):
    async def test(start, _):
        dying, next_ = start("a", partial(os._exit, 1)), start("a", partial(abs, -2))
        with refused_with("busy", HttpRefusal):
            await dying
        assert await next_ == 2

    check(test, monkeypatch)


def die_in_mid_answer():
    def half(pipe, _):
        os.write(pipe.fileno(), b"\0\1\0\0half")
        os._exit(1)

    Connection._send_bytes = half


def test_a_worker_that_dies_in_mid_answer_holds_nothing_up(monkeypatch):
    async def test(start, _):
        with refused_with("busy", HttpRefusal):
            await start("a", die_in_mid_answer)
        assert await start("a", partial(abs, -2)) == 2

    check(test, monkeypatch)


def test_callers_take_turns_and_each_has_a_limit(monkeypatch):
    async def test(start, _):
        callers = [*"aaaaabbbbc", *[BOTS] * 5]
        jobs = [start(caller, time.monotonic) for caller in callers]
        times = await asyncio.gather(*jobs, return_exceptions=True)
        refused = [place for place, each in enumerate(times) if isinstance(each, HttpRefusal)]
        assert refused == [4, 9]
        done = sorted((at, place) for place, at in enumerate(times) if place not in refused)
        assert [callers[place] for _, place in done] == ["a", "b", BOTS] * 4 + [BOTS]

    check(test, monkeypatch)


def test_abandoned_jobs_are_dropped_whether_they_wait_or_run(monkeypatch):
    async def test(start, _):
        await start("a", os.getpid)
        jobs = [start("a", AN_HOUR) for _ in range(4)]
        await asyncio.sleep(0.05)
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs)
        assert await start("a", partial(abs, -2)) == 2

    check(test, monkeypatch)


def test_a_job_is_stopped_at_its_time_limit(monkeypatch):
    async def test(start, _):
        slow, next_ = start("a", AN_HOUR), start("b", partial(abs, -2))
        with refused_with("takes_too_long", HttpRefusal):
            await slow
        assert await next_ == 2
        assert len(multiprocessing.active_children()) == 1

    check(test, monkeypatch, jobs=(8, 4, 2))
