"""The bookkeeping of a table's turns, for the turn timer and for push reminders."""

from collections import Counter

from tenphases.rooms.tables.entries import MoveMade


class Turns:
    def __init__(self) -> None:
        self.number = 0
        """The current turn's number. It never falls: a turn restarted by an undo keeps it."""
        self.started = 0.0
        """When the current turn's timer started, in seconds since 1970."""
        self.timeouts: Counter[int] = Counter()
        """How many turns in a row each seat has timed out, keyed by seat id."""
        self.last_timeout: tuple[int, int] | None = None
        """The turn number and the seat id of the latest turn that timed out, if any has."""
        self.timed_events: set[int] = set()
        """The indexes of this round's events that a bot played because time had run out."""
        self._took: dict[int, float] = {}
        """The seconds that each seat's latest turn took, by seat number. 0 if a bot ended it."""
        self._seat: int | None = None
        """The number of the seat to which turn `number` belongs."""
        self._is_put_off = False

    def end(self, now: float, last: MoveMade, seat_id: int, next_seat: int) -> None:
        """Record that `seat_id` ended its turn with the move `last`, and start the next turn."""
        if last.timer:
            self.timeouts[seat_id] += 1
            self.last_timeout = self.number, seat_id
        is_again = self._is_put_off and next_seat == self._seat and not last.timer
        self.number += not is_again
        self._seat, self._is_put_off = next_seat, False
        self._took[last.seat], self.started = 0 if last.bot else now - self.started, now

    def go_back(self, is_earlier_turn: bool, seat: int, events: int, now: float) -> None:
        """Rewind after an undo by `seat`, which left the round with `events` events.

        If the undo reopened an earlier turn, the seat gets back the time that it had left in it.
        """
        self.timed_events = {index for index in self.timed_events if index < events}
        if is_earlier_turn:
            self.started, self._is_put_off = now - self._took.pop(seat, 0), True

    def restart_timer(self, now: float) -> None:
        self.started = now
        self.timeouts.clear()
        self._took.clear()
