"""Tracking who is present in a room now, through this process or another. Nothing is stored."""

from collections.abc import Iterable

SPECTATOR = -1

Sighting = tuple[int, int | None]
"""One present client, as (person id, the last round whose result their page has dismissed).

The round is None if the client is not a page.
"""


class Presence:
    """Who is present in one room, from its sockets, polls, recent calls and other processes."""

    def __init__(self, unsure_until: float) -> None:
        self.unsure_until = unsure_until
        """The time before which nobody counts as away.

        Pages need a moment to reconnect, and other processes to report who is present.
        """
        self.backend_started = 0.0
        """When the backend started. Anyone who was present before may still be reconnecting."""
        self.local: frozenset[Sighting] = frozenset()
        """The clients that were present through this process, as of the last `update`."""
        self.sightings: frozenset[Sighting] = frozenset()
        """The clients that were present through any process, as of the last `update`."""
        self.here: set[int] = set()
        self._watching: Iterable[Sighting] = ()
        self._holds_until = 0.0
        self._lingering: dict[int, float] = {}
        self._polling: dict[int, tuple[int | None, float]] = {}
        self._reports: dict[str, tuple[frozenset[Sighting], float]] = {}

    def is_away(self, person: int, now: float) -> bool:
        return person not in self.here and now >= self.unsure_until

    def linger(self, person: int, until: float) -> bool:
        """Count a person with no open socket as present until that time.

        Return True if they were not already counted in this way.
        """
        arrived = person not in self._lingering
        self._holds_until = min(self._holds_until, 0 if arrived else until)
        self._lingering[person] = until
        return arrived

    def poll(self, person: int, seen: int | None, until: float) -> bool:
        """Count a person as online until that time, because their page has just polled.

        `seen` is the last round whose result the page has dismissed. Return True if the person, or
        that round, is new since the last `update`.
        """
        self._holds_until = 0
        self._lingering.pop(person, None)
        self._polling[person] = seen, until
        return (person, seen) not in self.local

    def report(self, peer: str, sightings: Iterable[Sighting], until: float) -> None:
        """Record who is present through another server process, `peer`.

        The report expires at `until`, because a process that dies cannot withdraw it.
        """
        self._holds_until = 0
        self._reports[peer] = frozenset(sightings), until

    def update(self, watching: Iterable[Sighting], now: float) -> float:
        """Recompute who is present. Return the next time at which a timeout may change that."""
        if now < self._holds_until and watching == self._watching:
            return self._holds_until
        self._lingering = {who: until for who, until in self._lingering.items() if until > now}
        lapses = [self.unsure_until] if self.unsure_until > now else []
        lapses += self._lingering.values()
        local = [*watching, *[(person, None) for person in self._lingering]]
        if self._polling:
            self._polling = {who: each for who, each in self._polling.items() if each[1] > now}
            local += [(person, seen) for person, (seen, _) in self._polling.items()]
            lapses += [until for _, until in self._polling.values()]
        self.local = self.sightings = frozenset(local)
        if self._reports:
            self._reports = {peer: each for peer, each in self._reports.items() if each[1] > now}
            self.sightings = self.local.union(*[seen for seen, _ in self._reports.values()])
            lapses += [until for _, until in self._reports.values()]
        self.here = {person for person, _ in self.sightings}
        self._watching, self._holds_until = watching, min(lapses, default=float("inf"))
        return self._holds_until
