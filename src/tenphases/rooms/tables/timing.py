"""What depends on the time at a table: who is away and who hosts, the timer, and a bot's move."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tenphases.rooms import limits
from tenphases.rooms.base.presence import Presence, Sighting
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables.reactions import Reacted, Reactions
from tenphases.rooms.tables.settings import SECONDS_PER_ACTION
from tenphases.rooms.tables.table import Table


class Attendance(NamedTuple):
    """What changes with time and with who is here, and so is in no entry. Seats are ids."""

    away: frozenset[int] = frozenset()
    absent: frozenset[int] = frozenset()
    """Those who have been away for so long that they do not host."""
    host: int | None = None
    waiting_for: frozenset[int] = frozenset()
    """Those who are still reading the round's result."""
    deadline: float | None = None
    reactions: tuple[Reacted, ...] = ()


class Timing:
    def __init__(self, presence: Presence) -> None:
        self.presence, self.reactions = presence, Reactions()
        self.attendance = Attendance()
        self.running_since: float | None = None
        """Since when somebody has been here with nobody holding the game up."""
        self.bot_delay = 0.0
        """How long to leave a bot's move to another process that has the table open."""
        self._met: set[int] = set()
        """The people who have been here at all since this backend opened the table."""
        self._left_at: dict[int, float] = {}
        self._found_changed_at = 0.0

    def update(self, table: Table, watching: Iterable[Sighting], now: float) -> float:
        """Work out the attendance. Return when a bot is due, or time alone may change it."""
        presence, held = self.presence, table.seating.held
        times = [presence.update(watching, now)]
        reading = frozenset[int]()
        if table.on_turn and now < (read_by := table.round_ended + limits.ROUND_RESULT_SECONDS):
            over = table.rounds_over
            people = {who for who, seen in presence.sightings if seen is not None and seen < over}
            reading = frozenset(seat.id for seat in held if seat.person in people)
            times += [read_by] if reading else []
        is_running = presence.sightings and not reading
        self.running_since = min(self.running_since or now, now) if is_running else None
        absent_from = self._absent_from(table, now)
        absent = frozenset([id_ for id_, start in absent_from.items() if now >= start])
        away = frozenset(self._left_at)
        host, reactions = self._host(table, absent), self.reactions.showing(now)
        self.attendance = Attendance(away, absent, host, reading, self._deadline(table), reactions)
        times += [each for each in absent_from.values() if each > now]
        times += [each.at + limits.REACTION_SECONDS for each in reactions]
        return min(self.bot_moves_at(table), *times)

    def bot_moves_at(self, table: Table) -> float:
        """Return when. An empty table with no long timer waits at a stand-in's turn too."""
        seat = table.on_turn
        if seat is None or self.attendance.waiting_for:
            return math.inf
        due = max(table.moved_at, self.running_since or 0) + SECONDS_PER_ACTION[table.settings.pace]
        is_stand_in = seat.id in table.stand_ins and (self.running_since or table.runs_unattended)
        if not seat.bot and not is_stand_in:
            due = max(due, self.attendance.deadline or math.inf)
        return due + self.bot_delay

    def _absent_from(self, table: Table, now: float) -> dict[int, float]:
        """Note who is away, and return from when each of them no longer hosts."""
        presence, held, met = self.presence, table.seating.held, self._met
        self._found_changed_at = self._found_changed_at or table.changed_at
        met |= presence.here
        if table.seating.people <= presence.here:
            self._left_at = {}
            return {}
        # Someone whom this backend has never met is taken to have left at the last change.
        self._left_at = {
            seat.id: self._left_at.get(seat.id, now)
            if seat.person in met
            else self._found_changed_at
            for seat in held
            if presence.is_away(seat.person or 0, now)
        }
        left_at = {**self._left_at} if len(held) > 1 else {}
        if table.absent and table.status is Status.LOBBY:
            left_at |= {
                s.id: -math.inf for s in held if s.id in table.absent and s.person not in met
            }
        return {id_: since + limits.ABSENCE_SECONDS for id_, since in left_at.items()}

    def _host(self, table: Table, absent: frozenset[int]) -> int | None:
        owner = table.seating.owner_seat
        if owner is None or (owner.id not in absent and not owner.is_program):
            return owner.id if owner else None
        able = (s for s in table.seating.by_token.values() if not s.is_program)
        return min((seat.id for seat in able if seat.id not in absent), default=owner.id)

    def _deadline(self, table: Table) -> float | None:
        if not (timer := table.settings.timer) or not (seat := table.on_turn):
            return None
        if seat.bot or seat.id in table.stand_ins or table.is_paused:
            return None
        if timer >= limits.LONG_TIMER_SECONDS:
            return table.turns.started + timer
        return self.running_since and max(table.turns.started, self.running_since) + timer
