"""A room in which a device may ask for someone's place: a seat at a table, or a membership.

An entry's `id` is the seat's or the member's.
"""

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from tenphases.rooms import limits
from tenphases.rooms.entries import STORED_AS_KEY, Entry
from tenphases.rooms.room import Room
from tenphases.rooms.tokens import is_held


@dataclass(frozen=True, slots=True)
class ClaimMade(Entry):
    kind = "claim"
    id: int
    token_hash: str = field(metadata=STORED_AS_KEY)
    expires: float
    by_ticket: bool | None = None

    @property
    def is_limited(self) -> bool:
        return not self.by_ticket


@dataclass(frozen=True, slots=True)
class ClaimAnswered(Entry):
    kind = "claim_answered"
    claim: int
    """The version of its `ClaimMade`."""


@dataclass(frozen=True, slots=True)
class ClaimApproved(Entry):
    """By someone other than the place's owner. It waits until the owner has been away for long."""

    kind = "claim_approved"
    claim: int
    by: str

    @property
    def is_limited(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class HandedOver(Entry):
    """On another's approval. The former token can take it back `until` then."""

    kind = "handover"
    id: int
    token_hash: str = field(metadata=STORED_AS_KEY)
    former: str
    by: str
    until: float

    @property
    def is_limited(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class Reclaimed(Entry):
    kind = "reclaim"
    id: int
    token_hash: str = field(metadata=STORED_AS_KEY)


CLAIM_ENTRIES = (ClaimMade, ClaimAnswered, ClaimApproved, HandedOver, Reclaimed)


class Claimable(Room):
    def __init__(self) -> None:
        super().__init__()
        self.claims: dict[int, ClaimMade] = {}
        self.approvals: dict[int, str] = {}
        """The name of whoever approved each claim that now waits for the owner's absence."""
        self.handovers: list[HandedOver] = []
        """Those that have not been undone, the oldest first."""

    @abstractmethod
    def name_of(self, holder: int) -> str:
        """Or `NotFound`."""

    def open_claims(self, now: float) -> dict[int, ClaimMade]:
        return {id_: claim for id_, claim in self.claims.items() if claim.expires > now}

    def open_handovers(self, now: float) -> list[HandedOver]:
        """Those that can still be undone."""
        return [each for each in self.handovers if each.until > now]

    def latest_handovers(self) -> list[HandedOver]:
        """One for each place."""
        return [*{each.id: each for each in self.handovers}.values()]

    def carried_handovers(self, now: float) -> list[HandedOver]:
        """For a new room with the same ids and tokens, so that they can be undone there too."""
        held = self.token_hashes
        return [replace(each, token_hash=held[each.id]) for each in self.open_handovers(now)]

    def is_reclaimable(self, holder: int, now: float) -> bool:
        return any(each.id == holder and is_held(each.former) for each in self.open_handovers(now))

    def _apply(self, entry: Entry) -> None:
        match entry:
            case ClaimMade(holder, by_ticket=by_ticket):
                if by_ticket:
                    del self.tickets[holder]
                self.claims[self.version] = entry
            case ClaimAnswered(claim_id):
                del self.claims[claim_id]
            case ClaimApproved(claim_id, by):
                self.approvals[claim_id] = by
                expires = self.changed_at + limits.TICKET_SECONDS
                self.claims[claim_id] = replace(self.claims[claim_id], expires=expires)
            case HandedOver(holder, token_hash):
                self.handovers.append(entry)
                self._give_place(holder, token_hash)
            case Reclaimed(holder, token_hash):
                self.approvals.clear()  # some may have come from the place's last holder
                # Whoever has held the place since then loses the right to take it back.
                since = [each.former for each in self.handovers].index(token_hash)
                self.handovers[since:] = [h for h in self.handovers[since:] if h.id != holder]
                self._give_place(holder, token_hash)
            case _:
                super()._apply(entry)

    def _give_place(self, holder: int, token_hash: str) -> None:
        super()._give_place(holder, token_hash)
        self._drop_claims(holder)

    def _vacate(self, holder: int) -> None:
        self.token_hashes.pop(holder, None)
        self.handovers = [each for each in self.handovers if each.id != holder]
        self._drop_claims(holder)

    def _drop_claims(self, holder: int) -> None:
        self.claims = {n: each for n, each in self.claims.items() if each.id != holder}
