"""What a connection needs that uvicorn has no setting for."""

import asyncio
import re
import sys
from collections.abc import Callable
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from tenphases.server import limits

ARRIVED = "tenphases.arrived"
"""A key in a request's scope, once the whole request has come."""
WIRE = "tenphases.wire"
"""The key of its `Socket` in a WebSocket's scope."""

_OFFER_OF_HTTP2 = re.compile(rb"\r\n(?i:upgrade): *h2c(?=\r\n|$)")


class _WatchesItsReader(asyncio.Protocol):
    """A reader who stops reading is cut off. A polite close would wait for it to read."""

    transport: asyncio.Transport
    loop: asyncio.AbstractEventLoop
    _next_look: asyncio.TimerHandle | None = None
    _last_bytes = 0
    """Of the last message, which stays in memory whole until its end is sent."""
    _lagging: ClassVar[dict["_WatchesItsReader", int]] = {}
    """Each connection whose reader lags, the earliest first, with the bytes that wait for it."""

    def pause_writing(self) -> None:
        super().pause_writing()
        self.watch_reader()
        lagging = self._lagging
        lagging[self] = max(self.transport.get_write_buffer_size(), self._last_bytes)
        while sum(lagging.values()) > limits.ALL_UNSENT_BYTES:
            del lagging[earliest := next(iter(lagging))]
            earliest.transport.abort()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()
        self._lagging.pop(self, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        self._lagging.pop(self, None)
        super().connection_lost(exc)

    def watch_reader(self, unsent_before: int | None = None) -> None:
        self._stop_watching()
        if not (unsent := self.transport.get_write_buffer_size()):
            return
        if unsent_before is not None and unsent >= unsent_before:
            self.transport.abort()
        else:
            wait = limits.SLOW_READER_SECONDS
            self._next_look = self.loop.call_later(wait, self.watch_reader, unsent)

    def _stop_watching(self) -> None:
        if self._next_look:
            self._next_look.cancel()
            self._next_look = None


class Http(_WatchesItsReader, HttpToolsProtocol):
    """A request's head is limited in size and in time."""

    _head_bytes: int | None = 0
    """None while a body is arriving."""
    _cut_off: asyncio.TimerHandle | None = None
    _answering: RequestResponseCycle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_waiting()
        # One socket too many for `select` would end the event loop.
        if sys.platform == "win32" and len(self.connections) > limits.CONNECTIONS_ON_WINDOWS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        if self._answering:  # uvicorn tells only the last of several pipelined requests
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            data = _without_offer_of_http2(data)
        super().data_received(data)
        is_too_long = self._head_bytes and self._head_bytes > limits.HEADER_BYTES
        if is_too_long or len(self.pipeline) > limits.PIPELINED_REQUESTS:
            self.transport.abort()
        elif self._head_bytes:
            self._start_waiting()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self.scope[ARRIVED] = True  # type: ignore[literal-required]
        super().on_message_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        self._answering = None
        self.watch_reader()
        super().on_response_complete()

    def _start_waiting(self) -> None:
        if self._cut_off is None:
            self._cut_off = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._cut_off:
            self._cut_off.cancel()
            self._cut_off = None


def _without_offer_of_http2(data: bytes) -> bytes:
    """Java's client and `curl --http2` make one, and uvicorn declines it by dropping the body."""
    if b"h2c" not in data:
        return data
    head, gap, body = data.partition(b"\r\n\r\n")
    return _OFFER_OF_HTTP2.sub(b"", head) + gap + body


class Socket(_WatchesItsReader, WebSocketsSansIOProtocol):
    """A WebSocket that can be written to at once, with no task and no queue of its own."""

    on_caught_up: Callable[[], None] | None = None
    """Called when a reader who lagged has read all that was waiting."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope[WIRE] = self  # type: ignore[literal-required]

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_caught_up:
            self.loop.call_soon(self.on_caught_up)

    @property
    def is_lagging(self) -> bool:
        return not self.writable.is_set()

    def send_now(self, text: bytes) -> None:
        """Send a message in UTF-8, unless the socket is closing."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(text)
            self._last_bytes = len(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    async def give_way(self) -> None:
        """Wait for a reader who lags, and let others go before a message that is here already."""
        if self.is_lagging:
            await self.writable.wait()
        if not self.queue.empty():
            await asyncio.sleep(0)
