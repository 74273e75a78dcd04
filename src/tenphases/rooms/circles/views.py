"""What people see of a circle and of each other. Nothing in it concerns cards."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from tenphases.rooms import limits
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.member_results import Rivalry, StickingPhase
from tenphases.rooms.circles.person import Notice, NoticeKind, Person
from tenphases.rooms.circles.summaries import GameSummary
from tenphases.rooms.circles.tally import Feat, Streak


@dataclass
class PersonView:
    id: int
    name: str


@dataclass
class ClaimView:
    """A request to be that `person`. They can answer it, and so can the `vouchers`."""

    id: int
    person: int
    name: str
    vouchers: list[PersonView]
    approved_by: str | None


@dataclass
class HandoverView:
    """A person who changed phone on another's word, and can be taken back `until` then."""

    person: int
    approved_by: str
    until: float


@dataclass
class NoticeView:
    kind: NoticeKind
    at: float
    person: PersonView
    by: PersonView | None
    """None for the operator."""


@dataclass
class MemberClaimView(ClaimView):
    member: int


@dataclass
class MemberHandoverView(HandoverView):
    member: int


@dataclass
class MemberView:
    id: int
    name: str
    look: int
    phone: bool
    games: int
    wins: int
    expected_wins: float
    """The sum of 1 / players over their games."""
    head_start: int
    """The one that their next game keeps."""
    suggested_head_start: int | None
    """In phases of ten. None if the results say too little, or call for no change."""
    vouchers: list[int]


@dataclass
class RecentGameView:
    game: GameSummary
    place: int | None
    """Among so many `players`. None if the member left before the end."""
    players: int


@dataclass
class MemberResultsView:
    rivals: list[Rivalry]
    recent: list[RecentGameView]
    stuck_on: StickingPhase | None
    head_start_games: int
    """How many of their games they began with a head start."""
    head_start_wins: int


@dataclass
class DepartedView:
    """Someone who left, was removed or was merged `into` another. It can be undone `until` then."""

    id: int
    name: str
    into: int | None
    until: float


@dataclass
class CircleView:
    code: str
    id: str
    version: int
    name: str
    member: int | None
    founder: int
    screen: int | None
    members: list[MemberView]
    guests: list[PersonView]
    """Those with a token."""
    departed: list[DepartedView]
    claims: list[MemberClaimView]
    handovers: list[MemberHandoverView]
    notices: list[NoticeView]
    streak: Streak | None
    records: list[Feat]
    in_play: list[GameSummary]
    games: list[GameSummary]
    deleted_games: list[GameSummary]
    """For the founder, who can restore them."""
    game_count: int
    next: int | None
    """The `start` of the next page of `games`."""


def person_view(person: Person) -> PersonView:
    return PersonView(person.id, person.name)


def claim_views(circle: Circle, people: Collection[int], now: float) -> list[ClaimView]:
    """Return the waiting claims on those people."""
    views = []
    for claim in circle.open_claims(now):
        if claim.id in people:
            person, by = circle.people[claim.id], circle.approver(claim)
            vouchers = [*map(person_view, circle.vouchers(person))]
            approver = None if by is None else circle.people[by].name
            views.append(ClaimView(claim.claim, person.id, person.name, vouchers, approver))
    return views


def handover_views(circle: Circle, people: Iterable[int], now: float) -> list[HandoverView]:
    """Return the latest handover of each of those people that can still be undone."""
    latest = [each for id_ in people for each in circle.people[id_].open_formers(now)[-1:]]
    return [
        HandoverView(each.person.id, circle.people[each.word.by or 0].name, each.until)
        for each in sorted(latest, key=lambda each: each.word.step)
    ]


def notice_views(circle: Circle, notices: Iterable[Notice], now: float) -> list[NoticeView]:
    """Return those of the last 30 days, the oldest first."""
    recent = sorted((n for n in notices if limits.is_undoable(n.at, now)), key=lambda n: n.at)
    return [
        NoticeView(
            each.kind,
            each.at,
            person_view(circle.people[each.person]),
            None if each.by is None else person_view(circle.people[each.by]),
        )
        for each in recent[-limits.LISTED_NOTICES :]
    ]
