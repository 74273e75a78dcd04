"""What depends on the time at a table: who is away and who hosts, the timer, and a bot's move."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tenphases.rooms import limits
from tenphases.rooms.presence import Presence, Sighting
from tenphases.rooms.status import Status
from tenphases.rooms.tables.reactions import Reacted, Reactions
from tenphases.rooms.tables.settings import SECONDS_PER_ACTION
from tenphases.rooms.tables.table import Table


@dataclass(frozen=True, slots=True)
class Attendance:
    """What changes with time and with who is here, and so is in no entry. Seats are ids."""

    away: frozenset[int] = frozenset()
    host: int = 0
    waiting_for: frozenset[int] = frozenset()
    """Those who are still reading the round's summary."""
    claims: tuple[int, ...] = ()
    deadline: float | None = None
    reactions: tuple[Reacted, ...] = ()


class Timing:
    def __init__(self, presence: Presence) -> None:
        self.presence, self.reactions = presence, Reactions()
        self.attendance = Attendance()
        self.absent: frozenset[int] = frozenset()
        """Those who have been away for so long that they do not host."""
        self.running_since: float | None = None
        """Since when somebody has been here with nobody holding the game up."""
        self.bot_delay = 0.0
        """How long to leave a bot's move to another host that has the table open."""
        self._absent_from: dict[int, float] = {}
        self._found_changed_at = 0.0

    def update(self, table: Table, watching: Iterable[Sighting], now: float) -> None:
        people = frozenset(table.token_hashes)
        sightings = self.presence.update(watching, people, now)
        reading = frozenset[int]()
        if table.on_turn and now < table.round_ended + limits.SUMMARY_SECONDS:
            reading = people.intersection(
                id_ for id_, seen in sightings if seen is not None and seen < table.rounds_over
            )
        is_running = sightings and not reading
        self.running_since = min(self.running_since or now, now) if is_running else None
        self._note_absence(table, now)
        self.attendance = Attendance(
            away=frozenset(self.presence.away_since),
            host=self._host(table),
            waiting_for=reading,
            claims=(*table.open_claims(now),),
            deadline=self._deadline(table),
            reactions=self.reactions.showing(now),
        )

    def bot_moves_at(self, table: Table) -> float:
        """With no long timer, an empty table stops at a person's turn, even a stand-in's."""
        seat = table.on_turn
        if seat is None or self.attendance.waiting_for:
            return math.inf
        due = max(table.moved_at, self.running_since or 0) + SECONDS_PER_ACTION[table.settings.pace]
        is_stand_in = seat.id in table.stand_ins and (self.running_since or table.runs_unattended)
        if not seat.bot and not is_stand_in:
            due = max(due, self.attendance.deadline or math.inf)
        return due + self.bot_delay

    def next_change(self, table: Table, now: float) -> float:
        """When a bot or a claim is due, or time alone may change the attendance."""
        times = [self.bot_moves_at(table), *self.presence.changes(table, now)]
        times += [each for each in self._absent_from.values() if each > now]
        times += [each.at + limits.REACTION_SECONDS for each in self.attendance.reactions]
        if self.attendance.waiting_for:
            times.append(table.round_ended + limits.SUMMARY_SECONDS)
        return min(times)

    def _note_absence(self, table: Table, now: float) -> None:
        """Someone whom this host has never met is taken to have left at the last change."""
        self._found_changed_at = self._found_changed_at or table.changed_at
        if not (self.presence.away_since or table.absent or self._absent_from):
            return
        met, people = self.presence.met, table.token_hashes.keys()
        away = self.presence.away_since.items() if len(people) > 1 else ()
        left_at = {id_: since if id_ in met else self._found_changed_at for id_, since in away}
        if table.status is Status.LOBBY:
            left_at |= dict.fromkeys(people & ({*table.absent} - met), -math.inf)
        self._absent_from = {id_: since + limits.ABSENCE_SECONDS for id_, since in left_at.items()}
        self.absent = frozenset(id_ for id_, start in self._absent_from.items() if now >= start)

    def _host(self, table: Table) -> int:
        if (owner := table.owner) not in self.absent:
            return owner
        return min(table.token_hashes.keys() - self.absent - table.programs, default=owner)

    def _deadline(self, table: Table) -> float | None:
        seat, timer = table.on_turn, table.settings.timer
        if not timer or not seat or seat.bot or seat.id in table.stand_ins or table.is_paused:
            return None
        if timer >= limits.LONG_TIMER_SECONDS:
            return table.turns.started + timer
        return self.running_since and max(table.turns.started, self.running_since) + timer
