"""Subclasses of uvicorn's HTTP and WebSocket protocols, with limits it has no settings for."""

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
"""A key that is added to a request's ASGI scope once the whole request has been received."""
WIRE = "tenphases.wire"
"""The key under which a WebSocket's ASGI scope holds its `Socket` object."""

_OFFER_OF_HTTP2 = re.compile(rb"\r\n(?i:upgrade): *h2c(?=\r\n|$)")


class _WatchesItsReader(asyncio.Protocol):
    """A protocol mixin that aborts the connection of a client that stops reading.

    A graceful close would not do, since it waits for the client to read what is buffered.
    """

    transport: asyncio.Transport
    loop: asyncio.AbstractEventLoop
    _next_look: asyncio.TimerHandle | None = None
    _last_bytes = 0
    """The size of the last message written, all of which stays in memory until it is fully sent."""
    _lagging: ClassVar[dict["_WatchesItsReader", int]] = {}
    """The unsent bytes of each connection whose client is behind in reading, oldest first."""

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
        """Check the unsent bytes at intervals, and abort the connection if they have not shrunk."""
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
    """uvicorn's HTTP protocol, with a size limit and a timeout on each request's headers."""

    _head_bytes: int | None = 0
    """How many bytes of the request's line and headers have come. None while its body arrives."""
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
    """Return the request's bytes without any `Upgrade: h2c` header.

    Java's client and `curl --http2` send that header, and uvicorn then drops the request's body.
    """
    if b"h2c" not in data:
        return data
    head, gap, body = data.partition(b"\r\n\r\n")
    return _OFFER_OF_HTTP2.sub(b"", head) + gap + body


class Socket(_WatchesItsReader, WebSocketsSansIOProtocol):
    """uvicorn's WebSocket protocol, plus sending a message at once, with no task or queue."""

    on_caught_up: Callable[[], None] | None = None
    """A callback for when a client that was behind in reading has caught up."""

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
        """Send the UTF-8 bytes `text` as a text message, unless the socket is closing."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(text)
            self._last_bytes = len(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    async def give_way(self) -> None:
        """Pause between two of a client's calls, so that it cannot hog the server.

        Wait while the client is behind in reading. If its next message has already arrived, yield
        to the event loop once, so that other clients are served first.
        """
        if self.is_lagging:
            await self.writable.wait()
        if not self.queue.empty():
            await asyncio.sleep(0)
