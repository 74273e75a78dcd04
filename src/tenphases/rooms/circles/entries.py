"""The entries (stored events) of a circle. Its games are separate rooms with their own entries.

In every entry, `id` is the person concerned, and `by` is the id of the person who acted.
"""

from dataclasses import dataclass

from tenphases.coach.solo.daily import Score
from tenphases.rooms.base.entries import Entry, Unlimited
from tenphases.rooms.games.solo import Help


class CircleEntry(Entry):
    __slots__ = ()

    is_for_circle = True


class PersonsEntry(CircleEntry):
    """A circle's entry about the person `id`, which counts against their daily limit on changes."""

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
    """True if the founder is not a player, but a computer that shows the games on a big screen."""


@dataclass(frozen=True, slots=True)
class CircleNamed(CircleEntry):
    kind = "named"
    name: str
    secret: str
    since: float = 0
    """The time from which games count. Earlier ones are not in the circle's list or statistics."""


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
    """The id of the person who deleted the circle.

    None means the server's operator, whose deletion cannot be undone.
    """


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
    """An entry that saves a person's head start: how many phases they begin with completed.

    It applies to their next games, where the rules allow it.
    """

    kind = "head_start_kept"
    id: int
    phases: int


@dataclass(frozen=True, slots=True)
class DailyPosted(PersonsEntry):
    """An entry that records the result of a person's first try at the deal of the day for `day`.

    The deal of the day is a solo game in which everyone gets the same cards.
    """

    kind = "daily"
    id: int
    day: str
    score: Score | None
    """The person's score in the daily solo game, or None if they gave up their first try."""
    helps: tuple[Help, ...]
    late: bool


@dataclass(frozen=True, slots=True)
class PersonRemoved(CircleEntry, Unlimited):
    kind = "person_removed"
    id: int
    by: int | None
    """The id of the person who did the removing.

    None if nobody needs to be told of the removal, or an earlier release did not record who did it.
    """
    into: int | None = None
    """For a merge of two records of one person, the id of the record that stays.

    That record takes the name, colour and emblem of whichever of the two joined earlier.
    """


@dataclass(frozen=True, slots=True)
class PersonRestored(PersonsEntry):
    kind = "person_restored"
    id: int
    by: int | None


@dataclass(frozen=True, slots=True)
class PlayedWith(CircleEntry, Unlimited):
    """An entry that records the `others` whom a person has played with.

    Those people may then approve the person's move to a new phone.
    """

    kind = "played_with"
    id: int
    others: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TicketIssued(CircleEntry):
    """An entry that records a ticket: a one-use secret that moves the person `id` to a new phone.

    If `pad` is set, whoever uses the ticket instead replaces that person as the scorekeeper of the
    score pad with that code.
    """

    kind = "ticket"
    id: int
    by: int | None
    """The id of the person who made this single-use link, or None for the server's operator.

    It is the person `id`, or someone who may approve that person's move to a new phone.
    """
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
    """An entry that records a claim: a new phone's request to sign in as the person `id`."""

    kind = "claim"
    claim: int
    id: int
    token_hash: str
    expires: float
    by: int | None = None
    """The id of the person who approved this request to sign in on a new phone, or None.

    It is set from the start if the request came from a single-use link that they sent.
    """

    @property
    def is_limited(self) -> bool:
        return self.by is None


@dataclass(frozen=True, slots=True)
class ClaimApproved(CircleEntry, Unlimited):
    """An entry that records that `by` approved a new phone's request to sign in as someone else.

    The request, whose id is `claim`, does not take effect yet, because the person whom it names is
    online and so is asked first.
    """

    kind = "claim_approved"
    claim: int
    by: int


@dataclass(frozen=True, slots=True)
class ClaimClosed(CircleEntry, Unlimited):
    kind = "claim_closed"
    claim: int


@dataclass(frozen=True, slots=True)
class TokenMoved(PersonsEntry):
    """An entry that replaces a person's token at their own request, as when they change phones.

    If `token_hash` is None, they are left with no token, and play on the phone of the person whose
    id is `companion`.
    """

    kind = "moved"
    id: int
    token_hash: str | None
    companion: int | None = None


@dataclass(frozen=True, slots=True)
class HandedOver(CircleEntry, Unlimited):
    """An entry that replaces a person's token on someone else's approval.

    `by` is the approver, or None for the server's operator. Unless it was the operator, the old
    token can undo the change until the time `until`. If `token_hash` is None, the person is left
    with no token, and plays on the phone of the person whose id is `companion`.
    """

    kind = "handover"
    id: int
    token_hash: str | None
    by: int | None
    until: float
    companion: int | None = None


@dataclass(frozen=True, slots=True)
class TakenBack(CircleEntry, Unlimited):
    """An entry that undoes a person's move to a new phone, which someone else had approved.

    Their old token, `token_hash`, becomes their current one again.
    """

    kind = "taken_back"
    id: int
    token_hash: str


@dataclass(frozen=True, slots=True)
class HandoverAccepted(CircleEntry, Unlimited):
    """An entry by which a person's old token confirms their move to a new phone ("that is me").

    Someone else approved that move, so the old token could have undone it. It no longer can.
    """

    kind = "handover_accepted"
    id: int
    token_hash: str


@dataclass(frozen=True, slots=True)
class FormerMoved(PersonsEntry):
    """An entry that replaces a person's old token, which can still undo a move to a new phone.

    The right to undo that move passes from the token `old_hash` to the token `token_hash`.
    """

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
