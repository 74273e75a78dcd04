"""Messages between server processes that have the same room loaded: presence and reactions."""

from typing import Any

from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.tables.reactions import Reacted, Reaction
from tenphases.rooms.tables.table_display import TableDisplay
from tenphases.server import limits
from tenphases.server.store.news import News
from tenphases.server.store.store import Store


class Peers:
    def __init__(self, opened: OpenRoom[Any], store: Store) -> None:
        self._opened, self._presence, self._store = opened, opened.display.presence, store
        self._timing = opened.display.timing if isinstance(opened.display, TableDisplay) else None
        self._told: frozenset[Sighting] | None = None
        self._tell_by = 0.0

    def follow(self, now: float) -> None:
        """Tell the other server processes who is connected to this room through this one.

        That is sent only if it changed or a heartbeat is due. Also decide whether this process
        moves the bots. Call this after the room's views for its watchers are refreshed.
        """
        opened, here, timing = self._opened, self._presence.local, self._timing
        # The process that wrote last plays the bots; the others step in only if it fails to.
        if timing and timing.bot_delay != (
            delay := 0 if opened.wrote_last else limits.TAKEOVER_SECONDS
        ):
            timing.bot_delay = delay
            opened.alarm.set(0)
        if self._store.can_notify and (here != self._told or (here and now >= self._tell_by)):
            asking, since = self._told is None, timing and timing.running_since
            self._store.tell(opened.code, "here", here=[*here], asking=asking, clock_since=since)
            self._told, self._tell_by = here, now + limits.HEARTBEAT_SECONDS
        if self._told:
            opened.alarm.set(self._tell_by)

    def pass_on(self, reacted: Reacted) -> None:
        if self._store.can_notify:
            reaction = reacted.seat_id, reacted.reaction
            self._store.tell(self._opened.code, f"reaction {reacted.seat_id}", reaction=reaction)

    def hear(self, news: News, now: float) -> None:
        """Apply another process's message about the room: a reaction, or who is connected."""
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
