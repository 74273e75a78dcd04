"""Starts and stops the tunnel program that gives the server a public URL."""

import threading
from contextlib import ExitStack
from pathlib import Path

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.request import Sharing
from tenphases.server.sharing.command import installed_services
from tenphases.server.sharing.tunnel import Tunnel
from tenphases.server.wire.addresses import Addresses


class TunnelSwitch:
    """Starts and stops the tunnel program that gives the server a public URL.

    `given` is the program's command from `--share` or `--share-with`, or None if there is none.
    """

    def __init__(self, given: list[str] | None, addresses: Addresses, language: str) -> None:
        self._given, self._addresses, self._language = given, addresses, language
        self.tunnel: Tunnel | None = None
        self._running, self._lock = ExitStack(), threading.Lock()

    @property
    def state(self) -> Sharing | None:
        return self.tunnel.state if self.tunnel else None

    def services(self) -> dict[str, list[str]]:
        """Return the tunnel commands that may be started, by service name.

        An HTTP request can only pick one of these, and never supplies a command of its own.
        """
        if self._addresses.public:
            return {}
        return {Path(self._given[0]).stem: self._given} if self._given else installed_services()

    def start(self, service: str) -> None:
        """Start the tunnel of the service with that name, unless a tunnel is running already."""
        if not (command := self.services().get(service)):
            raise Refusal("field_wrong", field="service")
        with self._lock:
            if not self.tunnel:
                # Set first, so that no guest can arrive before the gate knows of the tunnel.
                self.tunnel = Tunnel(command, self._addresses, self._language)
                self._running.enter_context(self.tunnel)

    def stop(self) -> None:
        """Stop the tunnel, if there is one, and wait for its program to end."""
        with self._lock:
            self._running.close()
            self.tunnel = None
