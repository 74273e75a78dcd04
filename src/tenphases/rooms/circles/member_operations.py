"""Operations on a named circle and its members."""

from dataclasses import dataclass, field

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.refusals import UnknownToken
from tenphases.rooms.base.request import Request, Visit
from tenphases.rooms.base.room import Caller
from tenphases.rooms.base.tokens import hash_token
from tenphases.rooms.circles import members
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.game_steps import first_person, found_circle
from tenphases.rooms.circles.looks import LOOKS
from tenphases.rooms.circles.moving_operations import kept_or_new_token
from tenphases.rooms.circles.reading import busy_people, circle_view, member_results
from tenphases.rooms.circles.views import CircleView, MemberResultsView

group = Group("Circles", "/api/circles")


@dataclass
class NewCircle(Repeatable):
    name: str
    member: str


@dataclass
class Founded:
    code: str
    token: str
    id: int


@dataclass
class CircleChange:
    name: str | None = None
    founder: int | None = None


@dataclass
class NewMember(Repeatable):
    name: str
    phone: bool = True


@dataclass
class Joined:
    token: str | None
    id: int


@dataclass
class MemberChange:
    name: str | None = None
    look: int | None = field(default=None, metadata={"ge": 0, "le": LOOKS - 1})


@dataclass
class Merge:
    into: int


@group.declare("POST", creates=True, cost=Cost.NEW_ROOM, needs_password=True)
async def make_circle(request: Request, body: NewCircle) -> Founded:
    """Create a circle called `name`, with a founder called `member`.

    The answer has the `code` for the circle's link, and the founder's `token` and `id`.
    """
    token = request.new_token()
    founder = first_person(body.member, token)
    naming = members.naming(body.name, [founder.id], request.backend.random)
    made = await found_circle(request, token, founder, lambda _: naming)
    return Founded((await request.backend.open(made.code)).display.public_code, token, 0)


@group.declare("GET", "/{code}")
async def show_circle(visit: Visit[Circle], start: int | None = None) -> CircleView:
    """Return the circle: its members, their statistics, and a page of its games, newest first.

    `start` is the number of games to skip.
    """
    if not 0 <= (start or 0) <= limits.CIRCLE_GAMES:
        raise Refusal("field_wrong", field="start")
    await visit.read(_check_token)
    return await circle_view(visit, start or 0)


@group.declare("GET", "/{code}/members/{member}/results")
async def show_member_results(visit: Visit[Circle], member: int) -> MemberResultsView:
    """Return a member's results against each other member, latest games and hardest phase."""
    await visit.read(_check_token)
    return await member_results(visit, member)


def _check_token(circle: Circle, caller: Caller) -> None:
    if caller.token_hash is None or circle.holder(caller.token_hash):
        return
    if former := circle.formers(caller.now).get(caller.token_hash):
        # Tell an old token the current link: its phone may have only the id, or an older link.
        person = circle.people[former.person.id]
        link = circle.link if circle.is_member(person.id) and not person.departure else None
        raise UnknownToken("bad_token", reclaimable=person.id, link=link)
    raise UnknownToken("bad_token")


@group.declare("PATCH", "/{code}")
async def change_circle(visit: Visit[Circle], body: CircleChange) -> CircleView:
    """Rename the circle, or make another member its `founder`. Only the founder may do this."""
    await visit.change(members.arrange, body.name, body.founder)
    return await circle_view(visit)


@group.declare("DELETE", "/{code}")
async def delete_circle(visit: Visit[Circle]) -> None:
    """Delete the circle's name, link and statistics. Only the founder may do this.

    Its people and games remain, and the circle can be restored for 30 days.
    """
    await visit.change(members.delete)


@group.declare("POST", "/{code}/restore", reaches_hidden=True)
async def restore_circle(visit: Visit[Circle]) -> CircleView:
    """Restore a circle that was deleted in the last 30 days. Only the founder may do this."""
    await visit.change(members.restore)
    return await circle_view(visit)


@group.declare("POST", "/{code}/link")
async def replace_link(visit: Visit[Circle]) -> CircleView:
    """Give the circle a new `code` for its link. Only the founder may do this.

    The old code then works only with a member's token.
    """
    await visit.change(members.replace_link)
    return await circle_view(visit)


@group.declare("POST", "/{code}/members", creates=True)
async def add_member(visit: Visit[Circle], body: NewMember) -> Joined:
    """Add a member called `name` to the circle, and return their `id` and `token`.

    Anyone with the link may join. A guest (someone who has played here but is not a member) who
    sends their token keeps it. With `phone` set to false, an existing member adds someone who has
    no phone, and `token` is null.
    """
    if not body.phone:
        return Joined(None, await visit.make(members.add_without_phone, body.name))
    token = visit.request.new_token()
    member = await visit.make(members.join, body.name, hash_token(token))
    return Joined(await kept_or_new_token(visit, member, token), member)


@group.declare("PATCH", "/{code}/members/{member}")
async def change_member(visit: Visit[Circle], member: int, body: MemberChange) -> CircleView:
    """Change a member's `name` or `look` (their colour and emblem), and return the circle.

    A member may change their own, or those of a member with no phone. The founder may change
    anyone's.
    """
    await visit.change(members.change_member, member, body.name, body.look)
    return await circle_view(visit)


@group.declare("DELETE", "/{code}/members/{member}")
async def remove_member(visit: Visit[Circle], member: int) -> None:
    """Remove a member or a guest from the circle.

    The founder may remove anyone else. Other people may only remove themselves, which is leaving.
    """
    await visit.change(members.remove, member)


@group.declare("POST", "/{code}/members/{member}/restore")
async def restore_member(visit: Visit[Circle], member: int) -> CircleView:
    """Bring back a person who left, was removed or was merged in the last 30 days.

    Only the founder may do this.
    """
    await visit.change(members.restore_person, member)
    return await circle_view(visit)


@group.declare("POST", "/{code}/members/{member}/merge")
async def merge_members(visit: Visit[Circle], member: int, body: Merge) -> CircleView:
    """Merge this member into the member `into`, when the two are really the same person.

    `into` stays, and keeps its token. Only the founder may do this, and only while neither member
    is in an unfinished game.
    """
    await visit.read(Circle.check_founder)
    await visit.change(members.merge, member, body.into, await busy_people(visit))
    return await circle_view(visit)
