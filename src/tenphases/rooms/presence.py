"""Who is in a room now, through this host or another. None of it is stored."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tenphases.rooms import limits
from tenphases.rooms.claimable import Claimable

SPECTATOR = -1

Sighting = tuple[int, int | None]
"""A holder, and the last round whose summary its page has dismissed, if it is a page."""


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
        self.away_since: dict[int, float] = {}
        """As far as this host knows: never from before it opened the room."""
        self.met: set[int] = set()
        """Who has been here at all since then."""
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

    def update(
        self, watching: Iterable[Sighting], people: Iterable[int], now: float
    ) -> frozenset[Sighting]:
        """Returns everyone who is here, and notes which of the `people` are not."""
        self._lingering = {seat: until for seat, until in self._lingering.items() if until > now}
        self._reports = {name: each for name, each in self._reports.items() if each.expires > now}
        self._polling = {seat: each for seat, each in self._polling.items() if each[1] > now}
        polling = [(seat, seen) for seat, (seen, _) in self._polling.items()]
        self.local = frozenset([*watching, *polling, *[(seat, None) for seat in self._lingering]])
        sightings = self.local.union(*[report.sightings for report in self._reports.values()])
        here = {seat for seat, _ in sightings}
        self.met |= here
        away = [id_ for id_ in people if id_ not in here] if now >= self.unsure_until else ()
        self.away_since = {id_: self.away_since.get(id_, now) for id_ in away}
        return sightings

    def long_away(self, now: float) -> set[int]:
        away = self.away_since.items()
        return {id_ for id_, since in away if now >= since + limits.ABSENCE_SECONDS}

    def claim_due_at(self, room: Claimable, now: float) -> float:
        """When an approved claim takes effect, unless the place's owner comes back."""
        claimed = [each.id for n, each in room.open_claims(now).items() if n in room.approvals]
        since = min((self.away_since.get(id_, math.inf) for id_ in claimed), default=math.inf)
        return since + limits.ABSENCE_SECONDS

    def changes(self, room: Claimable, now: float) -> Iterator[float]:
        """The times at which someone may stop counting as here, or a claim is due or expires."""
        yield from (lapse for lapse in self._lapses() if lapse > now)
        if room.claims:
            yield self.claim_due_at(room, now)
            yield from (each.expires for each in room.open_claims(now).values())

    def _lapses(self) -> Iterator[float]:
        yield self.unsure_until
        yield from self._lingering.values()
        yield from (until for _, until in self._polling.values())
        yield from (report.expires for report in self._reports.values())
