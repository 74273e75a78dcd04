"""Processes that have the same table or circle open tell each other who is there."""

import math
from typing import Any

from tenphases.rooms.attended import AttendedRoom
from tenphases.rooms.presence import Sighting
from tenphases.rooms.tables.live import LiveTable
from tenphases.rooms.tables.reactions import Reacted, Reaction
from tenphases.server import limits
from tenphases.server.store.news import News
from tenphases.server.store.store import Store


class Peers:
    def __init__(self, live: AttendedRoom[Any], store: Store) -> None:
        self._code, self._presence, self._store = live.code, live.presence, store
        self._timing = live.timing if isinstance(live, LiveTable) else None
        self._told: frozenset[Sighting] | None = None
        self._tell_by = 0.0

    @property
    def next_report(self) -> float:
        return self._tell_by if self._told else math.inf

    def leave_bots_to_them(self, they_wrote_last: bool) -> None:
        """The process that wrote last goes on; the others step in only if it fails to."""
        if self._timing:
            self._timing.bot_delay = limits.TAKEOVER_SECONDS if they_wrote_last else 0

    def tell(self, now: float) -> None:
        here, since = self._presence.local, self._timing and self._timing.running_since
        if self._store.can_notify and (here != self._told or (here and now >= self._tell_by)):
            asking = self._told is None
            self._store.tell(self._code, "here", here=[*here], asking=asking, clock_since=since)
            self._told, self._tell_by = here, now + limits.HEARTBEAT_SECONDS

    def pass_on(self, reacted: Reacted) -> None:
        if self._store.can_notify:
            reaction = reacted.seat_id, reacted.reaction
            self._store.tell(self._code, f"reaction {reacted.seat_id}", reaction=reaction)

    def hear(self, news: News, now: float) -> None:
        timing = self._timing
        if "reaction" in news:
            seat_id, reaction = news["reaction"]
            if timing:
                timing.reactions.add(Reacted(seat_id, Reaction(reaction), now))
            return
        self._presence.report(
            news["process"], map(tuple, news["here"]), now + limits.REPORT_SECONDS
        )
        if news["asking"]:
            self._tell_by = 0.0
        elif timing and news["clock_since"] and now < self._presence.unsure_until:
            timing.running_since = min(timing.running_since or now, news["clock_since"])
