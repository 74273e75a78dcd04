"""The parts of a table that depend on time: who is away, who hosts, the timer, bots' moves."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.presence import Presence, Sighting
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables.entries import PersonArrived
from tenphases.rooms.tables.reactions import Reacted, Reactions
from tenphases.rooms.tables.settings import SECONDS_PER_ACTION
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.turn_timer import TurnTimer


class Attendance(NamedTuple):
    """The state of a table that depends on the clock and on who is connected. It is not stored.

    Every seat in it is given by its id.
    """

    away: frozenset[int] = frozenset()
    absent: frozenset[int] = frozenset()
    """The ids of the seats whose people have been away too long to act as host."""
    awaited: frozenset[int] = frozenset()
    """The ids of the seats whose people were seated by others and have not come yet.

    The turn timer does not run for them.
    """
    host: int | None = None
    waiting_for: frozenset[int] = frozenset()
    """The ids of the seats whose people are still reading the last round's result."""
    timer_started: float | None = None
    deadline: float | None = None
    """The time at which a bot will move for the person whose turn it is, if there is one.

    That is when the turn timer runs out, or when a bot that plays the seat stops waiting for its
    returning person to take it back.
    """
    reactions: tuple[Reacted, ...] = ()


class Timing:
    """Keeps one open table's `Attendance` up to date, and works out when a bot must move."""

    def __init__(self, presence: Presence) -> None:
        self.presence, self.reactions = presence, Reactions()
        self.attendance = Attendance()
        self.running_since: float | None = None
        """Since when play has been free to go on, or None while it is not.

        Play is free to go on while someone is connected and nobody is reading a round's result.
        """
        self.bot_delay = 0.0
        """Extra seconds before a bot moves, so that another server process can move it first."""
        self._met: set[int] = set()
        """The ids of the people who have been present at any time since the table was loaded."""
        self._left_at: dict[int, float] = {}
        self._found_changed_at = 0.0
        self._timer = TurnTimer()
        self._stand_ins_wait: dict[int, float] = {}
        """Until when the bot playing each seat waits for its person to take over, by seat id."""
        self._worked_out_for: tuple[object, object] | None = None
        self._holds_until = 0.0

    def update(self, table: Table, watching: Iterable[Sighting], now: float) -> float:
        """Recompute `attendance` (who is away, who hosts, timer), and return when next to do so.

        That is when a bot is due to move, or when the mere passing of time may change any of those.
        """
        presence, held, were_here = self.presence, table.seating.held, self.presence.here
        times = [presence.update(watching, now)]
        given = table.seating, presence.sightings
        # With no countdown running, a move changes only when the next bot is due, so the attendance
        # need not be recomputed.
        is_clocked = table.settings.timer or table.asked_stand_ins or self.attendance.awaited
        is_known = given == self._worked_out_for and now < self._holds_until
        if is_known and not is_clocked and not self.reactions.showing(now):
            return min(self.bot_moves_at(table), self._holds_until, *times)
        self._met |= presence.here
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
        awaited = frozenset(
            seat.id for seat in held if seat.id in table.awaited and seat.person not in self._met
        )
        started = self._timer_started(table, awaited, were_here, now)
        waits_until = self._stand_in_waits_until(table, were_here, now)
        deadline = started + table.settings.timer if started else waits_until
        self.attendance = Attendance(
            away, absent, awaited, host, reading, started, deadline, reactions
        )
        times += [now] if self.unstored(table, now) else []
        times += [each for each in absent_from.values() if each > now]
        times += [each.at + limits.REACTION_SECONDS for each in reactions]
        self._holds_until = min(times)
        self._worked_out_for = None if is_clocked else given
        return min(self.bot_moves_at(table), self._holds_until)

    def unstored(self, table: Table, now: float) -> list[Entry]:
        """Return the events to store for facts about the turn timer that are only in memory.

        These are a restart of the timer, and that a person whom someone else seated has now opened
        the table. Storing them keeps the turn timer right after a server restart, and in other
        processes.
        """
        if not table.settings.timer:
            return []
        seats = (s for s in table.seats if s.id in table.awaited and s.person in self._met)
        arrivals = [PersonArrived(seat.id) for seat in seats]
        return [*arrivals, *table.timer_entries(self._timer.restart, now)]

    def bot_moves_at(self, table: Table) -> float:
        """Return the time at which a bot should make the next move, or infinity if none should.

        A bot that plays for a person does not move while nobody is connected, unless the table's
        timer is long enough to run unattended.
        """
        seat = table.on_turn
        if seat is None or self.attendance.waiting_for:
            return math.inf
        due = max(table.moved_at, self.running_since or 0) + SECONDS_PER_ACTION[table.settings.pace]
        is_stand_in = seat.id in table.stand_ins and (self.running_since or table.runs_unattended)
        if seat.id in table.asked_stand_ins and table.changed_at <= self.presence.backend_started:
            due = max(due, self.presence.backend_started + limits.RETURN_SECONDS)
        with_no_deadline = due if seat.bot or is_stand_in else math.inf
        return max(due, self.attendance.deadline or with_no_deadline) + self.bot_delay

    def _absent_from(self, table: Table, now: float) -> dict[int, float]:
        """Record who is away, and return when each of them stops being able to host, by seat id."""
        presence, held, met = self.presence, table.seating.held, self._met
        self._found_changed_at = self._found_changed_at or table.changed_at
        if table.seating.people <= presence.here:
            self._left_at = {}
            return {}
        # Someone not seen since the table was loaded is taken to have left at its last change
        # before that.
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
        first = table.seating.first_seat
        if first is None or (first.id not in absent and not first.is_program):
            return first.id if first else None
        able = (s for s in table.seating.by_token.values() if not s.is_program)
        return min((seat.id for seat in able if seat.id not in absent), default=first.id)

    def _timer_started(
        self, table: Table, awaited: frozenset[int], were_here: set[int], now: float
    ) -> float | None:
        """Return when the timer started for the present turn, or None if it does not run."""
        presence, seat, is_slow = self.presence, table.on_turn, table.settings.is_slow
        turn = table.turns.number, table.game and table.game.turn, table.settings.timer
        if turn != self._timer.turn:
            self._timer = TurnTimer(turn)
        is_timed = table.settings.timer and not table.is_paused
        if not is_timed or not seat or seat.bot or seat.id in table.stand_ins | awaited:
            self._timer.stop(table)
            return None
        if (since := 0 if is_slow else self.running_since) is None:
            return None
        # Just after the table is loaded, people who were there all along look like arrivals.
        is_news = is_slow or now >= presence.unsure_until
        has_arrived = is_news and seat.person in presence.here - were_here
        return self._timer.run(table, presence, since, has_arrived, now)

    def _stand_in_waits_until(self, table: Table, were_here: set[int], now: float) -> float | None:
        """Return until when a bot delays this turn so that the seat's person can play it, or None.

        Also start such a wait for each person who has just come back to a seat that a bot plays.
        """
        here, earlier, waits = self.presence.here, self._stand_ins_wait, {}
        for seat in table.seating.held if table.asked_stand_ins else ():
            if seat.id in table.asked_stand_ins - table.seating.unplayable:
                waits[seat.id] = min(earlier.get(seat.id, 0), now + limits.RETURN_SECONDS)
                if seat.person in here - were_here:
                    waits[seat.id] = now + limits.RETURN_SECONDS
                elif here and not were_here:  # the seats of one phone connect one by one
                    waits[seat.id] = max(waits[seat.id], now + limits.SOCKET_GRACE_SECONDS)
        self._stand_ins_wait = waits
        until = waits.get(table.on_turn.id, 0) if table.on_turn else 0
        return until if until > now and here else None
