"""One worker process that runs jobs, and is killed and replaced if a job times out.

`ProcessPoolExecutor` is not used, as it waits for ever on a worker that is killed in mid-answer.
"""

import asyncio
import multiprocessing
import os
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from tenphases.lab.processes import settle_in
from tenphases.server.errors import HttpRefusal

T = TypeVar("T")


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._child: _Child | None = None

    async def run(self, job: Callable[[], T], seconds: float, abandoned: asyncio.Future[Any]) -> T:
        """Run `job` in the worker process, starting one if need be, and return the job's result.

        After `seconds`, or once `abandoned` is done, kill the process and raise `HttpRefusal`
        (422). Raise `HttpRefusal` (503) if the process dies, and raise again whatever the job
        raises.
        """
        try:
            if not (child := self._child):
                self._child = child = _Child(self._niceness)
                await child.ask(_load_the_game)
            outcome = child.ask(job)
            either = [outcome, abandoned]
            await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if outcome.cancel():
                self.stop()
                raise HttpRefusal(422, "takes_too_long", seconds=seconds)
            result: T
            result, error = outcome.result()
        except (EOFError, OSError):
            self.stop()
            raise HttpRefusal(503, "busy", retry_after=1) from None
        if error:
            raise error
        return result

    def stop(self) -> None:
        if self._child:
            self._child.kill()
        self._child = None


class _Child:
    def __init__(self, niceness: int) -> None:
        # Forking would copy locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        with theirs:
            self._process.start()
        self._thread = ThreadPoolExecutor(1, "worker")
        self._is_killed = False

    def ask(self, job: Callable[[], object]) -> asyncio.Future[Any]:
        """Send `job` to the process, and return a future of (result, exception or None)."""

        def exchange() -> Any:
            self._pipe.send(job)
            return self._pipe.recv()

        if self._is_killed:
            raise EOFError
        return asyncio.get_running_loop().run_in_executor(self._thread, exchange)

    def kill(self) -> None:
        self._is_killed = True
        self._process.kill()
        self._process.join()
        self._thread.shutdown()
        self._pipe.close()


def _serve(pipe: Any, niceness: int) -> None:
    settle_in(partial(_give_way, niceness))
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not cross to another process
        return None, error


def _give_way(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


def _load_the_game() -> None:
    """Import the game's code in a new worker, so the first job's timeout does not include that."""
    import tenphases.rooms.operations  # noqa: F401
