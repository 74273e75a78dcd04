"""Messages between server processes that share a PostgreSQL database, by LISTEN and NOTIFY."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import orjson
from sqlalchemy import Connection, Engine, text

from tenphases.server import limits

News = dict[str, Any]
"""A message between processes, about the room whose code is under the key `code`.

It has the room's new `version`, the people connected to it (`here`), or a player's `reaction` such
as "bravo". An empty message means that any room may have changed.
"""

_NOTIFY = text("SELECT pg_notify('tenphases', news) FROM unnest(CAST(:news AS text[])) AS news")

log = logging.getLogger(__name__)


def announce(connection: Connection, news: list[News]) -> None:
    """Send `news` to all listening processes, if and when the connection's transaction commits."""
    if news:
        connection.execute(_NOTIFY, {"news": [orjson.dumps(each).decode() for each in news]})


async def listen(engine: Engine, hear: Callable[[News], None]) -> None:
    """Call `hear` on the event loop with each message that any process announces, until cancelled.

    The listening is done in a thread, since psycopg's async mode fails on Windows' event loop.
    """
    loop, stopped = asyncio.get_running_loop(), threading.Event()

    def pass_on(news: News) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(hear, news)

    threading.Thread(target=_listen, args=(engine, pass_on, stopped), daemon=True).start()
    try:
        await loop.create_future()
    finally:
        stopped.set()


def _listen(engine: Engine, hear: Callable[[News], None], stopped: threading.Event) -> None:
    import psycopg

    _, parameters = engine.dialect.create_connect_args(engine.url)
    parameters["application_name"] = "tenphases listener"
    while not stopped.is_set():
        listening = False
        try:
            with closing(psycopg.connect(autocommit=True, **parameters)) as connection:
                connection.execute("LISTEN tenphases")
                listening = True
                hear({})  # messages sent before now were missed, so any room may have changed
                while not stopped.is_set():
                    for notice in connection.notifies(timeout=limits.RETRY_SECONDS):
                        with suppress(orjson.JSONDecodeError):
                            hear(orjson.loads(notice.payload))
        except psycopg.Error as error:
            if listening:
                log.warning("Lost the database's notifications, and will catch up: %r", error)
            stopped.wait(limits.RETRY_SECONDS)
