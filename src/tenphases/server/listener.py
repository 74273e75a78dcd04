"""Runs uvicorn, and can switch a running server from localhost only to the whole home network."""

import asyncio
import ipaddress
import signal
import socket
import sys
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.wire.addresses import EVERY_ADDRESS, Addresses, listen
from tenphases.server.wire.protocols import Http, Socket


class Listener:
    def __init__(self, listening: socket.socket, addresses: Addresses, proxies: str) -> None:
        self._socket, self._addresses, self._proxies = listening, addresses, proxies
        self._changing = asyncio.Lock()

    def run(self, app: ASGIApp) -> None:
        """Serve the application until `stop`, Ctrl-C or SIGTERM."""
        config = uvicorn.Config(
            app,
            # Windows' usual loop closes the listening socket when a caller hangs up early.
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
            http=Http,
            ws=Socket,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # a compressor for each socket outweighs its table
            forwarded_allow_ips=self._proxies,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy closes first
            timeout_graceful_shutdown=int(limits.STORE_SECONDS) + 1,
            lifespan="on",
            server_header=False,
            access_log=False,  # a table's address is its invitation
            log_config=None,
            log_level="warning",
        )
        self._server = uvicorn.Server(config)
        # uvicorn raises the signal again once it has stopped, which would fail the exit status.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stop())
        self._server.run([self._socket])

    def stop(self) -> None:
        """Have `run` return, once the requests under way are answered."""
        self._server.should_exit = True

    @property
    def can_widen(self) -> bool:
        """Whether the server can be opened to the home network.

        It can if it listens only on 127.0.0.1, and has no public URL of a proxy in front of it.
        """
        return str(self._addresses.bound) == "127.0.0.1" and not self._addresses.public

    async def widen(self) -> None:
        """Listen on every IPv4 address, at the same port. Open connections stay open."""
        async with self._changing:
            if not self.can_widen:
                return
            self._server.servers.pop().close()  # it holds the port
            try:
                await self._accept_on(EVERY_ADDRESS)
            except Refusal:
                await self._accept_on(str(self._addresses.bound))
                raise

    async def _accept_on(self, host: str) -> None:
        server, listening = self._server, listen(host, self._addresses.port)
        # uvicorn has no call that adds a socket, so this does what its own start does.
        protocol = partial(Http, server.config, server.server_state, server.lifespan.state)
        accepting = asyncio.get_running_loop().create_server(
            protocol, sock=listening, backlog=server.config.backlog
        )
        server.servers.append(await accepting)
        self._addresses.bound = ipaddress.ip_address(host)
