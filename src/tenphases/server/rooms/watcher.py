"""One open socket, as its room sees it."""

import asyncio
from collections import deque

from tenphases.server import limits


class Watcher:
    def __init__(self, key: str | None, seen: int | None) -> None:
        self.key = key
        self.seen = seen
        """The last round whose summary the page has dismissed. None: never wait for it."""
        # Each message is the whole room, so a reader who lags loses nothing with the oldest.
        self._unsent: deque[bytes] = deque(maxlen=limits.UNSENT_MESSAGES)
        self._ready = asyncio.Event()
        self._ending: Exception | None = None

    def post(self, message: bytes) -> None:
        self._unsent.append(message)
        self._ready.set()

    def end(self, why: Exception) -> None:
        self._ending = self._ending or why
        self._ready.set()

    async def next_message(self) -> bytes:
        while not self._unsent and not self._ending:
            self._ready.clear()
            await self._ready.wait()
        if self._ending:
            raise self._ending
        return self._unsent.popleft()
