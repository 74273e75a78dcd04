"""Operations on a circle's results in the deal of the day, a daily solo game on the same cards.

A member sees the others' results for a day only after posting their own.
"""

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
    """The score of the player's first try at the daily solo game, or None if they gave it up."""
    helps: list[Help]
    late: bool


@dataclass
class DailyPlayerView:
    member: int
    name: str
    look: int
    result: DailyResult | None
    """This member's result, or None until the caller has posted their own for that day."""


@dataclass
class DayView:
    day: str
    players: list[DailyPlayerView]
    """The members who played that day, in order of posting, so as not to reveal who did best."""


@dataclass
class DailyBoard:
    days: list[DayView]
    """The recent days for which any member has posted a result, the newest first."""


@group.declare("GET", "/{code}/daily")
async def show_daily_board(visit: Visit[Circle]) -> DailyBoard:
    """Return which members have played each deal of the day in the last week, and their results.

    The deal of the day is a solo game in which everyone gets the same cards. Only a member may call
    this. A day's results are null until the caller has posted their own.
    """
    return await visit.read(_board)


@group.declare("PUT", "/{code}/daily/{day}")
async def post_daily_result(visit: Visit[Circle], day: str, body: DailyResult) -> DailyBoard:
    """Post the caller's result in the deal of the day for a date in the last week.

    The deal of the day is a solo game in which everyone gets the same cards. Only a member may call
    this, and only their first post for a day counts. The answer is the circle's results for the
    week.
    """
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
    """Return each current member's first posted result for that day, by member id.

    If two people who both posted have been merged into one member, the earlier post counts.
    """
    posts: dict[int, DailyPosted] = {}
    for post in circle.daily.get(day, ()):
        if (person := circle.current(post.id)) and circle.is_member(person.id):
            posts.setdefault(person.id, post)
    return posts
