"""What people see of a circle. Nothing in it concerns cards."""

from dataclasses import dataclass

from tenphases.rooms.circles.tally import Feat, Streak
from tenphases.rooms.summaries import GameSummary


@dataclass
class MemberView:
    id: int
    name: str
    look: int
    phone: bool
    games: int
    wins: int


@dataclass
class MemberClaimView:
    id: int
    member: int
    approved_by: str | None


@dataclass
class MemberHandoverView:
    member: int
    approved_by: str
    until: float


@dataclass
class PeoplePart:
    """All that the circle's own entries decide."""

    code: str
    id: str
    version: int
    name: str
    member: int | None
    founder: int
    members: list[MemberView]
    claims: list[MemberClaimView]
    handovers: list[MemberHandoverView]


@dataclass
class CircleView(PeoplePart):
    streak: Streak | None
    records: list[Feat]
    in_play: list[GameSummary]
    games: list[GameSummary]
    game_count: int
    next: int | None
    """The `start` of the next page of `games`."""
