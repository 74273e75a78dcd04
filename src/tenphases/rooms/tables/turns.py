"""A table's turns, as its timer and its reminders count them."""

from collections import Counter


class Turns:
    def __init__(self) -> None:
        self.number = 0
        """It only rises. A turn that begins again, after the move before was undone, keeps it."""
        self.started = 0.0
        """When the timer of the present one began."""
        self.timeouts: Counter[int] = Counter()
        """By seat id: the turns that the timer has played since that person last moved."""
        self.last_timeout: tuple[int, int] | None = None
        """Its turn's number, and the seat's id."""
        self.timed_events: set[int] = set()
        """The indexes, among this round's events, of what the timer played."""
        self._last_took = 0.0
        self._seat: int | None = None
        """Whose turn has that number."""
        self._is_put_off = False

    def end(self, now: float, timed_out: int | None, next_seat: int) -> None:
        if timed_out is not None:
            self.timeouts[timed_out] += 1
            self.last_timeout = self.number, timed_out
        is_again = self._is_put_off and next_seat == self._seat and timed_out is None
        self.number += not is_again
        self._seat, self._is_put_off = next_seat, False
        self._last_took, self.started = now - self.started, now

    def go_back(self, is_earlier_turn: bool, events: int, now: float) -> None:
        """To where the round had so many events. A turn gets back only the time it had left."""
        self.timed_events = {index for index in self.timed_events if index < events}
        if is_earlier_turn:
            self.started, self._is_put_off = now - self._last_took, True

    def restart_timer(self, now: float) -> None:
        self.started = now
        self.timeouts.clear()
