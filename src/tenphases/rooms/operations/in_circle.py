"""The steps that join a game to its circle."""

from contextlib import suppress
from functools import partial
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.circles.circle import Circle, Roster
from tenphases.rooms.circles.following import follow
from tenphases.rooms.circles.reading import games_of
from tenphases.rooms.host import Host, HostedRoom
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.refusals import Conflict, Damaged, NotFound
from tenphases.rooms.tokens import SUFFIX_MARK


async def circle_of(host: Host, game: HostedRoom[Any]) -> HostedRoom[Circle] | None:
    """A game whose circle is gone goes on with the tokens that it has."""
    with suppress(NotFound, Damaged):
        return await host.open(Circle, game.live.circle) if game.live.circle else None
    return None


async def roster_of(circle: HostedRoom[Circle]) -> Roster:
    return await circle.read(lambda room: room.roster(circle.live.code))


async def roster_for(host: Host, game: HostedRoom[Any]) -> Roster:
    if circle := await circle_of(host, game):
        return await roster_of(circle)
    raise NotFound("no_such_member")


async def follow_circle(host: Host, game: HostedRoom[Any], visitor: str | None = None) -> None:
    """A host does this before it lets anyone at a circle's game, so that a token which has died
    in the circle never shows a hand. The `visitor`, a token hash, is present in the circle too."""
    if not (circle := await circle_of(host, game)):
        return
    roster = await roster_of(circle)
    await game.change(partial(follow, roster=roster))
    for token_hash in (visitor, visitor.rpartition(SUFFIX_MARK)[0]) if visitor else ():
        if token_hash in circle.live.holders:
            circle.note_call(token_hash)


async def update_games(host: Host, circle: HostedRoom[Circle]) -> None:
    """At once, for the sake of pages that have them open. Any that is missed follows on a visit."""
    with suppress(Refusal):
        roster = await roster_of(circle)
        for game in await games_of(
            host.index, roster, 0, limits.LISTED_GAMES, unfinished_only=True
        ):
            with suppress(NotFound, Damaged):
                await follow_circle(host, await host.open(KINDS[game.kind].room_type, game.code))


async def check_room_for_game(host: Host, circle: str) -> None:
    if (await host.index.totals(circle)).games >= limits.CIRCLE_GAMES:
        raise Conflict("too_many_games", most=limits.CIRCLE_GAMES)
