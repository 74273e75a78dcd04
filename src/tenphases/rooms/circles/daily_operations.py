"""A circle's results in the deal of the day. A member sees a day's once they have posted theirs."""

from dataclasses import dataclass

from tenphases.coach.solo.daily import Score, days_since, read_day
from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.declaration import Group
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import DailyPosted
from tenphases.rooms.games.solo import Help

group = Group("Circles", "/api/circles")


@dataclass
class DailyResult:
    score: Score | None
    """None if the first try was given up."""
    helps: list[Help]
    late: bool


@dataclass
class DailyPlayerView:
    member: int
    name: str
    look: int
    result: DailyResult | None
    """None until the caller has posted their own for that day."""


@dataclass
class DayView:
    day: str
    players: list[DailyPlayerView]
    """In the order of posting, which tells nothing of the results."""


@dataclass
class DailyBoard:
    days: list[DayView]
    """The newest first."""


@group.declare("GET", "/{code}/daily")
async def show_daily_board(visit: Visit[Circle]) -> DailyBoard:
    """Which members have played the last week's deals of the day, and how they did."""
    return await visit.read(_board)


@group.declare("PUT", "/{code}/daily/{day}")
async def post_daily_result(visit: Visit[Circle], day: str, body: DailyResult) -> DailyBoard:
    """A member posts their result in the deal of a day of the last week. The first one stands."""
    await visit.change(_post, day, body)
    return await visit.read(_board)


def _post(circle: Circle, caller: Caller, written: str, result: DailyResult) -> Change:
    member, day = circle.asking_member(caller), read_day(written)
    if not -1 <= days_since(day, caller.now) <= limits.DAILY_DAYS:
        raise Refusal("day_not_open", count=limits.DAILY_DAYS)
    if member.id in _first_posts(circle, str(day)):
        return []
    helps = tuple(each for each in Help if each in result.helps)
    return [DailyPosted(member.id, str(day), result.score, helps, result.late)]


def _board(circle: Circle, caller: Caller) -> DailyBoard:
    asker, days = circle.asking_member(caller), []
    for day in reversed(circle.daily):
        posts = _first_posts(circle, day)
        players = [
            DailyPlayerView(
                member,
                circle.people[member].name,
                circle.people[member].look,
                DailyResult(post.score, [*post.helps], post.late) if asker.id in posts else None,
            )
            for member, post in posts.items()
        ]
        if players and days_since(read_day(day), caller.now) <= limits.DAILY_DAYS:
            days.append(DayView(day, players))
    return DailyBoard(days)


def _first_posts(circle: Circle, day: str) -> dict[int, DailyPosted]:
    """Return each present member's post. Of two people who were merged, the earlier counts."""
    posts: dict[int, DailyPosted] = {}
    for post in circle.daily.get(day, ()):
        if (person := circle.current(post.id)) and circle.is_member(person.id):
            posts.setdefault(person.id, post)
    return posts
