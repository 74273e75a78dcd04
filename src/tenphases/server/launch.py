"""Starts a server process: checks its settings, opens its database and port, and serves."""

import gc
import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from tenphases.engine.refusals import Refusal
from tenphases.server.allowances import Allowances
from tenphases.server.app import make_app
from tenphases.server.disk import Disk
from tenphases.server.listener import Listener
from tenphases.server.operator import OperatorSecret
from tenphases.server.password import Password
from tenphases.server.phones.cookie import PhoneCookie
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.backend import ServerBackend
from tenphases.server.sharing.command import read_command
from tenphases.server.sharing.switch import TunnelSwitch
from tenphases.server.state import ServerState
from tenphases.server.store.database import describe, locate, open_database
from tenphases.server.store.server_lock import AlreadyServed, leave_link, server_lock
from tenphases.server.store.store import Store
from tenphases.server.wire.addresses import Addresses, listen, read_public_url
from tenphases.server.wire.assets import Assets, read_pocket_site
from tenphases.server.workers import Workers
from tenphases.text import say

_RESET_OR_NOT_CONNECTED = (10054, 10057)


def launch(
    *,
    host: str,
    port: int | None,
    database: str | None,
    backups: int,
    public_url: str | None,
    proxies: str,
    limit_factor: int,
    tunnel: str | None,
    password: str | None,
    operator_secret: str | None,
    pocket: Path | None,
    browser: bool,
    language: str,
) -> None:
    """Run a server until it is stopped. The arguments are the flags of `tenphases serve`."""
    public = read_public_url(public_url) if public_url else None
    if public and tunnel:
        raise Refusal("share_and_public_url")
    if password is not None and not password.strip():
        raise Refusal("empty_password")
    command = None if tunnel is None else read_command(tunnel)
    operator, location = OperatorSecret(operator_secret), locate(database)
    pocket_files = read_pocket_site(pocket) if pocket else {}
    with ExitStack() as stack:
        # A port that is taken is refused before any file is made.
        listening = None if port is None else stack.enter_context(listen(host, port))
        try:
            if isinstance(location, Path):
                stack.enter_context(server_lock(location))
        except AlreadyServed as served:
            if listening or not served.link:
                raise
            print(say(language, "serve.already_running", address=served.link), flush=True)
            if browser and _has_screen():
                webbrowser.open(served.link)
            return
        engine = open_database(location, on_copy=_tell_of_copy(language))
        listening = listening or stack.enter_context(listen(host, port))
        addresses, store = Addresses.of(listening, host, public), Store(engine)
        link = operator.link(addresses.own)
        if isinstance(location, Path):
            leave_link(location, link)
        notifier = Notifier(store, urlsplit(public or "").hostname)
        state = ServerState(
            backend=ServerBackend(store, Workers(limit_factor), notifier),
            assets=Assets(),
            pocket=pocket_files,
            addresses=addresses,
            listener=Listener(listening, addresses, proxies),
            allowances=Allowances(limit_factor),
            sharing=TunnelSwitch(command, addresses, language),
            disk=Disk(location, backups) if isinstance(location, Path) else None,
            operator=operator,
            password=Password(password, store) if password else None,
            phone_cookie=PhoneCookie(store),
        )
        app = make_app(state)
        _prepare_process()
        # The socket is listening already, so an early visitor only waits a moment.
        print(*_greeting(state, describe(location), bool(command), language), sep="\n", flush=True)
        stack.callback(state.sharing.stop)
        if command:
            state.sharing.start(*state.sharing.services())
        if browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        state.listener.run(app)
        print(say(language, "serve.stopped"), flush=True)


def _tell_of_copy(language: str) -> Callable[[Path], None]:
    return lambda copy: print(say(language, "serve.copied_aside", place=describe(copy)), flush=True)


def _greeting(state: ServerState, database: str, has_tunnel: bool, language: str) -> Iterator[str]:
    addresses = state.addresses
    yield say(language, "serve.running", address=addresses.own)
    for_guests = addresses.for_guests
    for address in for_guests:
        yield say(language, "serve.guests", address=address)
    if not for_guests and not has_tunnel:
        yield say(language, "serve.no_guests")
    yield say(language, "serve.database", place=database)
    link = state.operator.link(addresses.public or addresses.own)
    yield say(language, "serve.operator", address=link)
    if not addresses.public:
        yield say(language, "serve.keep_open")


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
    """Filter out the error that asyncio logs on Windows when a caller has left before `accept`."""
    error = record.exc_info[1] if record.exc_info else None
    return getattr(error, "winerror", None) not in _RESET_OR_NOT_CONNECTED


def _has_screen() -> bool:
    """Whether there is a display. Without one, `webbrowser` starts a browser in the terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")
