"""Keeps a tunnel's program running, and offers its link once that is known to work.

It uses threads: the event loop that a server has on Windows cannot run a process.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self
from urllib.parse import urlsplit

from tenphases.rooms.base.request import Sharing
from tenphases.server import limits
from tenphases.server.sharing.command import links_in, plain_line
from tenphases.server.sharing.probe import Probe
from tenphases.server.sharing.supervisor import SupervisedProgram
from tenphases.server.wire.addresses import Addresses
from tenphases.text import say

_LINES_SHOWN = 5


@dataclass
class _Run:
    """What is known of one run of the tunnel's program, from its start to its exit."""

    lines: deque[str] = field(default_factory=lambda: deque(maxlen=_LINES_SHOWN))
    faults: dict[str, str] = field(default_factory=dict)
    """For each link that is being checked, why its last check failed."""
    is_registered: threading.Event = field(default_factory=threading.Event)
    is_over: threading.Event = field(default_factory=threading.Event)


class Tunnel:
    """A context manager that runs the tunnel, and keeps its working link in `addresses.shared`."""

    def __init__(self, command: list[str], addresses: Addresses, language: str) -> None:
        port, own = str(addresses.port), addresses.own
        self._command = [word.replace("{port}", port).replace("{url}", own) for word in command]
        self._addresses, self._language = addresses, language
        self.probe = Probe(language)
        self.state = Sharing.STARTING
        self.last_words: list[str] = []
        """The last lines that the program had printed when it last failed."""
        self._last_link: str | None = None
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._program: SupervisedProgram | None = None

    def __enter__(self) -> Self:
        self._tell("share.starting")
        self._thread = _in_background(self._keep_running)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stopping.set()
            self._end_process()
        self._thread.join(limits.TUNNEL_STOP_SECONDS)

    @property
    def reports_addresses(self) -> bool:
        """Whether the tunnel gives each guest's true address in `X-Forwarded-For`."""
        return self.state is Sharing.ON and self.probe.saw_address

    def _keep_running(self) -> None:
        first, longest = limits.TUNNEL_PAUSE_SECONDS
        pause = first
        while True:
            started, run = time.monotonic(), _Run()
            self._run(run)
            with self._lock:
                run.is_over.set()
                self._addresses.shared, self.state = None, Sharing.FAILED
            if self._stopping.is_set():
                return
            pause = first if time.monotonic() - started > longest else pause
            self._tell("share.died", run, count=round(pause))
            if self._stopping.wait(pause):
                return
            pause = min(2 * pause, longest)

    def _run(self, run: _Run) -> None:
        with self._lock:
            if self._stopping.is_set():
                return
            self._program = program = SupervisedProgram(self._command)
        _in_background(partial(self._wait_for_link, run))
        for printed in program.lines():
            if line := plain_line(printed):
                self._read(line, run)

    def _read(self, line: str, run: _Run) -> None:
        run.lines.append(line)
        if "Registered tunnel connection" in line:
            run.is_registered.set()
        for link in links_in(line):
            has_room = len(run.faults) < limits.TUNNEL_LINKS
            if has_room and link not in run.faults and not self._is_direct(link):
                run.faults[link] = ""
                _in_background(partial(self._check, link, run))

    def _is_direct(self, link: str) -> bool:
        """Whether a link is the server's own local address, which a tunnel prints too."""
        url = urlsplit(link)
        return url.port == self._addresses.port and self._addresses.is_our_host(url.netloc)

    def _check(self, link: str, run: _Run) -> None:
        if link.endswith(".trycloudflare.com"):
            # The name is published seconds after this, and a failed look-up is cached for long.
            run.is_registered.wait(limits.TUNNEL_LINK_SECONDS / 2)
            run.is_over.wait(limits.TUNNEL_NAME_SECONDS)
        give_up, pause = time.monotonic() + limits.TUNNEL_LINK_SECONDS, 0.5
        while not run.is_over.is_set():
            if not (fault := self.probe.fault_of(link)):
                self._offer(link, run)
                self._watch(link, run)
                break
            run.faults[link] = fault
            if self.state is Sharing.ON and time.monotonic() > give_up:
                break
            run.is_over.wait(pause := min(1.5 * pause, limits.TUNNEL_LINK_SECONDS / 2))
        del run.faults[link]

    def _watch(self, link: str, run: _Run) -> None:
        """Keep checking a working link, and restart the tunnel if the link stops working.

        After a laptop has slept, a tunnel's program may go on running with a dead link.
        """
        (pause, most), failures = limits.TUNNEL_WATCH, 0
        while failures < most:
            if run.is_over.wait(pause) or link != self._addresses.shared:
                return
            failures = failures + 1 if self.probe.fault_of(link) else 0
        self._restart(run)

    def _restart(self, run: _Run) -> None:
        with self._lock:
            if not run.is_over.is_set():
                self._end_process()

    def _end_process(self) -> None:
        if self._program:
            self._program.stop()

    def _offer(self, link: str, run: _Run) -> None:
        with self._lock:
            is_secure = (self._addresses.shared or "").startswith("https:")
            if run.is_over.is_set() or (is_secure and not link.startswith("https:")):
                return
            self._addresses.shared, self.state = link, Sharing.ON
            before, self._last_link = self._last_link, link
        self._tell("share.ready", address=link)
        # A tunnel may print one name twice, with http:// and https://.
        if before and urlsplit(before).netloc != urlsplit(link).netloc:
            self._tell("share.changed")

    def _wait_for_link(self, run: _Run) -> None:
        if run.is_over.wait(limits.TUNNEL_LINK_SECONDS):
            return
        with self._lock:
            if self.state is Sharing.ON:
                return
            self.state = Sharing.FAILED
        for link, fault in [*run.faults.items()]:
            self._tell("share.unreachable", address=link, reason=fault or "…")
        self._tell("share.failed", run)
        if not run.is_over.wait(limits.TUNNEL_GIVE_UP_SECONDS) and self.state is not Sharing.ON:
            self._restart(run)

    def _tell(self, key: str, run: _Run | None = None, **arguments: Any) -> None:
        if run:
            self.last_words = [*run.lines]
        quoted = [f"  > {line}" for line in self.last_words] if run else []
        print(say(self._language, key, **arguments), *quoted, sep="\n", flush=True)


def _in_background(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
