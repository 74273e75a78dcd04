"""Starting and stopping a server process."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.allowances import Allowances
from tenphases.server.app import make_app
from tenphases.server.password import Password
from tenphases.server.phones.cookie import PhoneCookie
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.backend import ServerBackend
from tenphases.server.sharing.command import read_command
from tenphases.server.sharing.tunnel import Tunnel
from tenphases.server.state import ServerState
from tenphases.server.store.database import describe, locate, open_database
from tenphases.server.store.server_lock import AlreadyServed, leave_address, server_lock
from tenphases.server.store.store import Store
from tenphases.server.wire.addresses import Addresses, listen, read_public_url
from tenphases.server.wire.assets import Assets
from tenphases.server.wire.protocols import Http, Socket
from tenphases.server.workers import Workers
from tenphases.text import say

_RESET_OR_NOT_CONNECTED = (10054, 10057)


def launch(
    *,
    host: str,
    port: int | None,
    database: str | None,
    public_url: str | None,
    proxies: str,
    limit_factor: int,
    tunnel: str | None,
    password: str | None,
    browser: bool,
    language: str,
) -> None:
    public = read_public_url(public_url) if public_url else None
    if public and tunnel:
        raise Refusal("share_and_public_url")
    if password is not None and not password.strip():
        raise Refusal("empty_password")
    command = None if tunnel is None else read_command(tunnel)
    location = locate(database)
    with ExitStack() as stack:
        # A port that is taken is refused before any file is made.
        listener = None if port is None else stack.enter_context(listen(host, port))
        try:
            if isinstance(location, Path):
                stack.enter_context(server_lock(location))
        except AlreadyServed as served:
            if listener or not served.address:
                raise
            print(say(language, "serve.already_running", address=served.address), flush=True)
            if browser and _has_screen():
                webbrowser.open(served.address)
            return
        engine = open_database(location, on_copy=_tell_of_copy(language))
        listener = listener or stack.enter_context(listen(host, port))
        addresses, assets = Addresses.of(listener, host, public), Assets()
        if isinstance(location, Path):
            leave_address(location, addresses.own)
        store = Store(engine)
        notifier = Notifier(store, urlsplit(public or "").hostname)
        state = ServerState(
            ServerBackend(store, Workers(limit_factor), notifier),
            assets,
            addresses,
            Allowances(limit_factor),
            Tunnel(command, addresses, language) if command else None,
            Password(password, store) if password else None,
            PhoneCookie(store),
        )
        config = uvicorn.Config(
            make_app(state),
            # Windows' usual loop closes the listening socket when a caller hangs up early.
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
            http=Http,
            ws=Socket,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # a compressor for each socket outweighs its table
            forwarded_allow_ips=proxies,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy closes first
            timeout_graceful_shutdown=int(limits.STORE_SECONDS) + 1,
            lifespan="on",
            server_header=False,
            access_log=False,  # a table's address is its invitation
            log_config=None,
            log_level="warning",
        )
        _prepare_process()
        # The socket is listening already, so an early visitor only waits a moment.
        print(*_greeting(state, describe(location), language), sep="\n", flush=True)
        if state.tunnel:
            stack.enter_context(state.tunnel)
        if browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[addresses.own], daemon=True).start()
        _run(config, listener)


def _tell_of_copy(language: str) -> Callable[[Path], None]:
    return lambda copy: print(say(language, "serve.copied_aside", place=describe(copy)), flush=True)


def _run(config: uvicorn.Config, listener: socket.socket) -> None:
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    # uvicorn raises the signal again once it has stopped, which would fail the exit status.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    server.run([listener])
    logging.getLogger(__name__).info("Stopped")


def _greeting(state: ServerState, database: str, language: str) -> Iterator[str]:
    yield say(language, "serve.running", address=state.addresses.own)
    for_guests = state.addresses.for_guests
    for address in for_guests:
        yield say(language, "serve.guests", address=address)
    if not for_guests and not state.tunnel:
        yield say(language, "serve.no_guests")
    yield say(language, "serve.database", place=database)


def _prepare_process() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("tenphases").setLevel(logging.INFO)
    if sys.platform == "win32":
        logging.getLogger("asyncio").addFilter(_is_no_early_hang_up)
    else:
        import resource

        # Each socket is an open file, and many systems start with room for 256 or 1,024.
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, most):
            if wanted > now:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    sys.setswitchinterval(0.001)  # how long the store's thread waits for the GIL, at each step
    # A collection stops every table. The youngest generation holds what moves have replaced since
    # the last one, so it must not grow for long. The older two hold every socket: walk them rarely.
    gc.freeze()
    gc.set_threshold(10_000, 200, 1)


def _is_no_early_hang_up(record: logging.LogRecord) -> bool:
    """Windows fails to accept a caller who has already gone, which asyncio logs as a fault."""
    error = record.exc_info[1] if record.exc_info else None
    return getattr(error, "winerror", None) not in _RESET_OR_NOT_CONNECTED


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")
