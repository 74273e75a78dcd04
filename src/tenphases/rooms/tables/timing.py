"""What depends on the time at a table: who is away, the turn timer, and when a bot moves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tenphases.rooms import limits
from tenphases.rooms.tables.presence import Presence, Sighting
from tenphases.rooms.tables.seating import SECONDS_PER_ACTION
from tenphases.rooms.tables.table import Table


@dataclass(frozen=True, slots=True)
class Attendance:
    """What changes with time and with who is here, and so is in no entry. Seats are ids."""

    away: frozenset[int] = frozenset()
    waiting_for: frozenset[int] = frozenset()
    """Those who are still reading the round's summary."""
    claims: tuple[int, ...] = ()
    deadline: float | None = None


class Timing:
    def __init__(self, now: float) -> None:
        self.presence = Presence(now)
        self.attendance = Attendance()
        self.running_since: float | None = None
        """Since when somebody has been here with nobody holding the game up."""
        self.bot_delay = 0.0
        """How long to leave a bot's move to another host that has the table open."""
        self._away_since: dict[int, float] = {}
        """As far as this host knows: never from before it opened the table."""

    def update(self, table: Table, watching: Iterable[Sighting], now: float) -> None:
        sightings = self.presence.update(watching, now)
        people = frozenset(table.token_hashes)
        here = {seat for seat, _ in sightings} if now >= self.presence.unsure_until else people
        seat, reading = table.on_turn, frozenset[int]()
        if seat and now < table.round_ended + limits.SUMMARY_SECONDS:
            reading = people.intersection(
                id_ for id_, seen in sightings if seen is not None and seen < table.rounds_over
            )
        is_running = sightings and not reading
        self.running_since = min(self.running_since or now, now) if is_running else None

        deadline, timer = None, table.settings.timer
        if timer and self.running_since and seat and seat.id in people - table.stand_ins:
            deadline = max(table.turn_started, self.running_since) + timer
        self.attendance = Attendance(people - here, reading, (*table.open_claims(now),), deadline)
        self._away_since = {id_: self._away_since.get(id_, now) for id_ in self.attendance.away}

    def long_away(self, now: float) -> set[int]:
        away = self._away_since.items()
        return {id_ for id_, since in away if now >= since + limits.ABSENCE_SECONDS}

    def seat_moves_at(self, table: Table) -> float:
        """When an approved claim takes effect, unless the seat's owner comes back."""
        seats = [table.claims[n].id for n in self.attendance.claims if n in table.approvals]
        since = min((self._away_since.get(id_, math.inf) for id_ in seats), default=math.inf)
        return since + limits.ABSENCE_SECONDS

    def bot_moves_at(self, table: Table) -> float:
        """Stand-ins and the timer need someone here, so an empty table stops at a person's turn."""
        seat = table.on_turn
        if seat is None or self.attendance.waiting_for:
            return math.inf
        due = max(table.moved_at, self.running_since or 0) + SECONDS_PER_ACTION[table.settings.pace]
        if not seat.bot and not (seat.id in table.stand_ins and self.running_since):
            due = max(due, self.attendance.deadline or math.inf)
        return due + self.bot_delay

    def next_change(self, table: Table, now: float) -> float:
        """When a bot or a claim is due, or time alone may change the attendance."""
        times = [self.bot_moves_at(table)]
        times += [lapse for lapse in self.presence.lapses() if lapse > now]
        if claims := self.attendance.claims:
            times += [self.seat_moves_at(table), *[table.claims[n].expires for n in claims]]
        if self.attendance.waiting_for:
            times.append(table.round_ended + limits.SUMMARY_SECONDS)
        return min(times)
