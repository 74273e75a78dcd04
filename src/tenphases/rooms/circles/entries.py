"""A circle's entries. An `id` is a person's, and so is `by`. Its games are rooms of their own."""

from dataclasses import dataclass

from tenphases.coach.solo.daily import Score
from tenphases.rooms.base.entries import Entry, Unlimited
from tenphases.rooms.games.solo import Help


class CircleEntry(Entry):
    __slots__ = ()

    is_for_circle = True


class PersonsEntry(CircleEntry):
    """One that counts against the limit of the person whom it is about."""

    __slots__ = ()

    id: int

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class CircleMade(CircleEntry):
    kind = "circle"
    founder: int
    first_game: str | None = None
    screen: bool | None = None
    """True if the founder is a computer that shows the games, and no player."""


@dataclass(frozen=True, slots=True)
class CircleNamed(CircleEntry):
    kind = "named"
    name: str
    secret: str
    since: float = 0
    """Games made before then are in neither its list nor its tally."""


@dataclass(frozen=True, slots=True)
class CircleRenamed(CircleEntry):
    kind = "name"
    name: str


@dataclass(frozen=True, slots=True)
class LinkReplaced(CircleEntry):
    kind = "link"
    secret: str


@dataclass(frozen=True, slots=True)
class CircleDeleted(CircleEntry):
    kind = "deleted"
    by: int | None
    """None for the operator, whom nobody can overrule."""


@dataclass(frozen=True, slots=True)
class CircleRestored(CircleEntry, Unlimited):
    kind = "restored"


@dataclass(frozen=True, slots=True)
class FounderChanged(CircleEntry):
    kind = "founder"
    id: int


@dataclass(frozen=True, slots=True)
class PersonAdded(CircleEntry):
    kind = "person"
    id: int
    name: str
    look: int
    token_hash: str | None = None
    by: int | None = None

    @property
    def counted_for(self) -> int | None:
        return self.by


@dataclass(frozen=True, slots=True)
class MemberAdmitted(CircleEntry, Unlimited):
    kind = "member"
    id: int


@dataclass(frozen=True, slots=True)
class PersonChanged(PersonsEntry):
    kind = "person_changed"
    id: int
    name: str
    look: int


@dataclass(frozen=True, slots=True)
class HeadStartKept(PersonsEntry):
    """The person's next games begin with so many phases completed, where their rules allow it."""

    kind = "head_start_kept"
    id: int
    phases: int


@dataclass(frozen=True, slots=True)
class DailyPosted(PersonsEntry):
    """The person's first try at the deal of that day."""

    kind = "daily"
    id: int
    day: str
    score: Score | None
    """None if it was given up."""
    helps: tuple[Help, ...]
    late: bool


@dataclass(frozen=True, slots=True)
class PersonRemoved(CircleEntry, Unlimited):
    kind = "person_removed"
    id: int
    by: int | None
    """None if there is nobody to tell, or an earlier release did not record it."""
    into: int | None = None
    """The person who is the same one, and who takes the name and look of the earlier of them."""


@dataclass(frozen=True, slots=True)
class PersonRestored(PersonsEntry):
    kind = "person_restored"
    id: int
    by: int | None


@dataclass(frozen=True, slots=True)
class PlayedWith(CircleEntry, Unlimited):
    kind = "played_with"
    id: int
    others: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TicketIssued(CircleEntry):
    """It moves the person `id` to a new phone, or with a `pad`, hands on the pad that they keep."""

    kind = "ticket"
    id: int
    by: int | None
    """The person themself, a voucher, or None for the operator."""
    ticket_hash: str
    expires: float
    pad: str | None = None

    @property
    def counted_for(self) -> int | None:
        return self.by


@dataclass(frozen=True, slots=True)
class TicketSpent(CircleEntry, Unlimited):
    kind = "ticket_spent"
    ticket_hash: str


@dataclass(frozen=True, slots=True)
class ClaimMade(CircleEntry):
    kind = "claim"
    claim: int
    id: int
    token_hash: str
    expires: float
    by: int | None = None
    """The voucher whose link began it."""

    @property
    def is_limited(self) -> bool:
        return self.by is None


@dataclass(frozen=True, slots=True)
class ClaimApproved(CircleEntry, Unlimited):
    """A voucher agrees, but the person is present and so is asked."""

    kind = "claim_approved"
    claim: int
    by: int


@dataclass(frozen=True, slots=True)
class ClaimClosed(CircleEntry, Unlimited):
    kind = "claim_closed"
    claim: int


@dataclass(frozen=True, slots=True)
class TokenMoved(PersonsEntry):
    """By the person's own wish. With no new token, the `companion` plays for them."""

    kind = "moved"
    id: int
    token_hash: str | None
    companion: int | None = None


@dataclass(frozen=True, slots=True)
class HandedOver(CircleEntry, Unlimited):
    """On the word of a voucher, or with `by` None of the operator. Otherwise as `TokenMoved`."""

    kind = "handover"
    id: int
    token_hash: str | None
    by: int | None
    until: float
    companion: int | None = None


@dataclass(frozen=True, slots=True)
class TakenBack(CircleEntry, Unlimited):
    kind = "taken_back"
    id: int
    token_hash: str


@dataclass(frozen=True, slots=True)
class HandoverAccepted(CircleEntry, Unlimited):
    """The former token has answered "that is me"."""

    kind = "handover_accepted"
    id: int
    token_hash: str


@dataclass(frozen=True, slots=True)
class FormerMoved(PersonsEntry):
    """A token that can take a person back has passed that right to a new one."""

    kind = "former_moved"
    id: int
    old_hash: str
    token_hash: str


CIRCLE_ENTRIES = (
    *(CircleMade, CircleNamed, CircleRenamed, LinkReplaced, CircleDeleted, CircleRestored),
    *(FounderChanged, PersonAdded, MemberAdmitted, PersonChanged, PersonRemoved, PersonRestored),
    *(PlayedWith, TicketIssued, TicketSpent, ClaimMade, ClaimApproved, ClaimClosed),
    *(TokenMoved, HandedOver, TakenBack, HandoverAccepted, FormerMoved, HeadStartKept),
    DailyPosted,
)
