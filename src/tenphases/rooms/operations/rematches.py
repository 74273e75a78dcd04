"""The steps that make a game's rematch, and keep its tokens the same."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms import commands
from tenphases.rooms.game_room import GameRoom
from tenphases.rooms.host import Visit
from tenphases.rooms.operations.in_circle import check_room_for_game, follow_circle
from tenphases.rooms.refusals import NotFound

G = TypeVar("G", bound=GameRoom)


@dataclass
class NextRoom:
    code: str


async def pass_on_tokens(visit: Visit[G]) -> None:
    """A token that has been replaced here is replaced in the rematch too, and in its rematch."""
    # The new token must reach its owner whatever fails here. Asking for the rematch tries again.
    with suppress(Refusal):
        while successors := await visit.read(lambda room, _: room.successors()):
            if not (later := await visit_rematch(visit)):
                return
            version = later.room.live.version
            if (await later.change(commands.replace_tokens, successors)).version == version:
                return
            visit = later


async def visit_rematch(visit: Visit[G]) -> Visit[G] | None:
    kind, code = await visit.read(lambda room, _: (type(room), room.rematch))
    try:
        later = replace(visit, room=await visit.host.open(kind, code)) if code else None
    except NotFound:  # deleted, or expired
        return None
    if later:
        await follow_circle(later.host, later.room)
    return later


async def next_room(visit: Visit[G]) -> NextRoom:
    kind, entries, linked = await visit.read(
        lambda room, caller: (type(room), room.rematch_entries(caller), room.rematch)
    )
    code = linked
    if code is None or not await visit.host.exists(code):  # it may be deleted, or have expired
        if circle := visit.room.live.circle:
            await check_room_for_game(visit.host, circle)
        # Made before it is linked, so that nobody is ever sent to a room that isn't there.
        made = await visit.host.create(kind, entries)
        code = (await visit.change(commands.link_rematch, made, linked)).rematch or made
        if code != made:
            await visit.host.discard(made, len(entries))
    await pass_on_tokens(visit)
    return NextRoom(code)
