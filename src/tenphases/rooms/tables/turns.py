"""A table's turns, as its timer and its reminders count them."""

from collections import Counter


class Turns:
    def __init__(self) -> None:
        self.number = 0
        """How many have ended, and stand."""
        self.started = 0.0
        """When the timer of the present one began."""
        self.timeouts: Counter[int] = Counter()
        """By seat id: the turns that the timer has played since that person last moved."""
        self.last_timeout: tuple[int, int] | None = None
        """Its turn's number, and the seat's id."""
        self.timed_events: set[int] = set()
        """The places, among this round's events, of what the timer played."""

    def end(self, now: float, timed_out: int | None) -> None:
        if timed_out is not None:
            self.timeouts[timed_out] += 1
            self.last_timeout = self.number, timed_out
        self.number, self.started = self.number + 1, now

    def go_back(self, turns: int, events: int, now: float) -> None:
        """By so many turns, to where the round had so many events."""
        self.timed_events = {place for place in self.timed_events if place < events}
        if turns:
            self.number, self.started = self.number - turns, now

    def restart_timer(self, now: float) -> None:
        self.started = now
        self.timeouts.clear()
