"""Who is at a table now, through this host or another. None of it is stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tenphases.rooms import limits

SPECTATOR = -1

Sighting = tuple[int, int | None]
"""A seat's id, and the last round whose summary its page has dismissed, if it is a page."""


@dataclass(frozen=True, slots=True)
class _Report:
    sightings: frozenset[Sighting]
    expires: float


class Presence:
    def __init__(self, now: float) -> None:
        self.unsure_until = now + limits.SOCKET_GRACE_SECONDS
        """After a start, pages need a moment to come back, and other hosts to report."""
        self.local: frozenset[Sighting] = frozenset()
        """Who was here through this host, at the last `update`."""
        self._lingering: dict[int, float] = {}
        self._polling: dict[int, tuple[int | None, float]] = {}
        self._reports: dict[str, _Report] = {}

    def linger(self, seat_id: int, until: float) -> bool:
        """Count a seat as here though it is not watching. True if it was not lingering already."""
        arrived = seat_id not in self._lingering
        self._lingering[seat_id] = until
        return arrived

    def poll(self, seat_id: int, seen: int | None, until: float) -> bool:
        """Count a page that has no socket as watching. True if that changes anything."""
        self._lingering.pop(seat_id, None)
        self._polling[seat_id] = seen, until
        return (seat_id, seen) not in self.local

    def report(self, host: str, sightings: Iterable[Sighting], until: float) -> None:
        """A host that dies says nothing, so its report lapses."""
        self._reports[host] = _Report(frozenset(sightings), until)

    def update(self, watching: Iterable[Sighting], now: float) -> frozenset[Sighting]:
        """Everyone who is here."""
        self._lingering = {seat: until for seat, until in self._lingering.items() if until > now}
        self._reports = {name: each for name, each in self._reports.items() if each.expires > now}
        self._polling = {seat: each for seat, each in self._polling.items() if each[1] > now}
        polling = [(seat, seen) for seat, (seen, _) in self._polling.items()]
        self.local = frozenset([*watching, *polling, *[(seat, None) for seat in self._lingering]])
        return self.local.union(*[report.sightings for report in self._reports.values()])

    def lapses(self) -> Iterator[float]:
        """The times at which someone may stop counting as here."""
        yield self.unsure_until
        yield from self._lingering.values()
        yield from (until for _, until in self._polling.values())
        yield from (report.expires for report in self._reports.values())
