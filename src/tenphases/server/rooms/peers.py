"""Processes that have the same table open tell each other who is there."""

import math

from tenphases.rooms.tables.presence import Sighting
from tenphases.rooms.tables.timing import Timing
from tenphases.server import limits
from tenphases.server.store.news import News
from tenphases.server.store.store import Store


class Peers:
    def __init__(self, code: str, timing: Timing, store: Store) -> None:
        self._code, self._timing, self._store = code, timing, store
        self._told: frozenset[Sighting] | None = None
        self._tell_by = 0.0

    @property
    def next_report(self) -> float:
        return self._tell_by if self._told else math.inf

    def leave_bots_to_them(self, they_wrote_last: bool) -> None:
        """The process that wrote last goes on; the others step in only if it fails to."""
        self._timing.bot_delay = limits.TAKEOVER_SECONDS if they_wrote_last else 0

    def tell(self, now: float) -> None:
        here, since = self._timing.presence.local, self._timing.running_since
        if self._store.can_notify and (here != self._told or (here and now >= self._tell_by)):
            self._store.tell(self._code, here=[*here], asking=self._told is None, clock_since=since)
            self._told, self._tell_by = here, now + limits.HEARTBEAT_SECONDS

    def hear(self, news: News, now: float) -> None:
        timing = self._timing
        until = now + limits.REPORT_SECONDS
        timing.presence.report(news["process"], map(tuple, news["here"]), until)
        if news["asking"]:
            self._tell_by = 0.0
        elif news["clock_since"] and now < timing.presence.unsure_until:
            timing.running_since = min(timing.running_since or now, news["clock_since"])
