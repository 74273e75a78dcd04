"""Restarting the turn timer, so that nobody loses a turn that they had no chance to play."""

from tenphases.rooms import limits
from tenphases.rooms.base.presence import Presence
from tenphases.rooms.tables.table import Table


class TurnTimer:
    """Tracks the timer of one turn, and moves its start later if the player is owed more time.

    `Timing` then stores the later start as an entry.
    """

    def __init__(self, turn: object = None) -> None:
        self.turn = turn
        """Any value that identifies the turn being timed, compared to detect a new turn."""
        self.restart = 0.0
        """When the timer was last restarted, or 0.

        The timer counts from this time if it is later than the turn's start time in the database.
        """
        self._stopped_from: float | None = None
        """The turn's stored start time when the timer was stopped. None while the timer runs."""
        self._found_overdue: float | None = None
        self._was_extended = False

    def stop(self, table: Table) -> None:
        """Record that the timer is stopped. When it runs again, the player gets the full time."""
        self._stopped_from = table.turns.started

    def run(
        self, table: Table, presence: Presence, since: float, has_arrived: bool, now: float
    ) -> float:
        """Return the time from which this turn's timer counts, restarting the timer if need be.

        `since` is the earliest time at which the timer could have been running. `has_arrived` is
        true if the person whose turn it is has only just connected.
        """
        timer, stored, seat = table.settings.timer, table.turns.started, table.on_turn
        if self._stopped_from == stored:
            self.restart = now
        self._stopped_from, self.restart = None, min(self.restart, now)
        started = max(stored, since, self.restart)
        # If the timer ran out long ago and no bot has moved, the server was down or asleep.
        is_stale = now > max(started + timer, table.moved_at) + limits.RETURN_SECONDS
        has_just_restarted = started < presence.backend_started > now - limits.RETURN_SECONDS
        if is_stale or (has_just_restarted and now >= started + timer):
            self._found_overdue = self._found_overdue or now
        if self._found_overdue is not None:
            if not (seat and seat.person in presence.here):
                return max(started, self._found_overdue + limits.RETURN_SECONDS - timer)
            self.restart, self._found_overdue = now, None
        elif has_arrived and not self._was_extended:
            least = limits.LATE_ARRIVAL_SECONDS if table.settings.is_slow else timer
            if started + timer < now + least:
                self.restart, self._was_extended = now + least - timer, True
        return max(started, self.restart)
