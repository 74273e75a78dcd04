"""The API's views of a circle and of its people. None of them contains any cards."""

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
    """A new phone's request to sign in as that `person`.

    The person can approve or refuse it, and so can any of the people listed in `vouchers`.
    """

    id: int
    person: int
    name: str
    vouchers: list[PersonView]
    approved_by: str | None


@dataclass
class HandoverView:
    """A `person` who was moved to a new phone on someone else's approval.

    Their old phone can undo the move until the time `until`.
    """

    person: int
    approved_by: str
    until: float


@dataclass
class NoticeView:
    kind: NoticeKind
    at: float
    person: PersonView
    by: PersonView | None
    """The person who did what the notice reports, or None for the server's operator."""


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
    """The wins expected by chance: the sum of 1 / number of players over the member's games."""
    head_start: int
    """The number of phases that the member will begin their next game with already completed."""
    suggested_head_start: int | None
    """A head start that would even the member's chances: the phases to skip, out of ten.

    None if there are too few results to tell, or they call for no change.
    """
    vouchers: list[int]


@dataclass
class RecentGameView:
    game: GameSummary
    place: int | None
    """The member's finishing place, from 1 to `players`, or None if they left before the end."""
    players: int


@dataclass
class MemberResultsView:
    rivals: list[Rivalry]
    recent: list[RecentGameView]
    stuck_on: StickingPhase | None
    head_start_games: int
    """The number of games that the member began with a head start."""
    head_start_wins: int


@dataclass
class DepartedView:
    """A person who left the circle, was removed, or was merged `into` another person.

    The founder can restore them until the time `until`.
    """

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
    """The people in the circle who have a token but are not members."""
    departed: list[DepartedView]
    claims: list[MemberClaimView]
    handovers: list[MemberHandoverView]
    notices: list[NoticeView]
    streak: Streak | None
    records: list[Feat]
    in_play: list[GameSummary]
    games: list[GameSummary]
    deleted_games: list[GameSummary]
    """The circle's deleted games. Empty unless the caller is the founder, who can restore them."""
    game_count: int
    next: int | None
    """The `start` value that fetches the next page of `games`, or None on the last page."""


def person_view(person: Person) -> PersonView:
    return PersonView(person.id, person.name)


def claim_views(circle: Circle, people: Collection[int], now: float) -> list[ClaimView]:
    """Return a view of each new phone's waiting request to sign in as one of those people."""
    views = []
    for claim in circle.open_claims(now):
        if claim.id in people:
            person, by = circle.people[claim.id], circle.approver(claim)
            vouchers = [*map(person_view, circle.vouchers(person))]
            approver = None if by is None else circle.people[by].name
            views.append(ClaimView(claim.claim, person.id, person.name, vouchers, approver))
    return views


def handover_views(circle: Circle, people: Iterable[int], now: float) -> list[HandoverView]:
    """Return a view of each person's latest move to a new phone that their old phone can undo."""
    latest = [each for id_ in people for each in circle.people[id_].open_formers(now)[-1:]]
    return [
        HandoverView(each.person.id, circle.people[each.word.by or 0].name, each.until)
        for each in sorted(latest, key=lambda each: each.word.step)
    ]


def notice_views(circle: Circle, notices: Iterable[Notice], now: float) -> list[NoticeView]:
    """Return views of the last 30 days' notices (such as that someone left), the oldest first.

    At most `limits.LISTED_NOTICES` are returned, and the oldest are the ones dropped.
    """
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
