"""Who is at a table now, through this process or another. None of it is stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tenphases.server import limits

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
        """After a start, pages need a moment to come back, and other processes to report."""
        self._lingering: dict[int, float] = {}
        self._reports: dict[str, _Report] = {}

    def linger(self, seat_id: int, until: float) -> bool:
        """Count a seat as here without a socket. True if it was not lingering already."""
        arrived = seat_id not in self._lingering
        self._lingering[seat_id] = until
        return arrived

    def hear(self, process: str, sightings: Iterable[Sighting], now: float) -> None:
        # A process that dies says nothing, so its report lapses.
        self._reports[process] = _Report(frozenset(sightings), now + limits.REPORT_SECONDS)

    def local(self, sockets: Iterable[Sighting], now: float) -> frozenset[Sighting]:
        self._lingering = {seat: until for seat, until in self._lingering.items() if until > now}
        return frozenset([*sockets, *((seat, None) for seat in self._lingering)])

    def remote(self, now: float) -> frozenset[Sighting]:
        self._reports = {name: each for name, each in self._reports.items() if each.expires > now}
        return frozenset().union(*(report.sightings for report in self._reports.values()))

    def lapses(self) -> Iterator[float]:
        """The moments at which someone may stop counting as here."""
        yield self.unsure_until
        yield from self._lingering.values()
        yield from (report.expires for report in self._reports.values())
