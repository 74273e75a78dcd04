"""Lets whoever runs the server find a game or group, and restore a locked-out person's access."""

import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from sqlalchemy import func, select

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.rooms.base.backend import Backend
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import Damaged, NotFound
from tenphases.rooms.base.room import Room
from tenphases.rooms.base.store import UNNAMED
from tenphases.rooms.base.tokens import hash_token, new_token
from tenphases.rooms.circles.circle import Circle, Naming
from tenphases.rooms.circles.entries import CircleRestored, PersonRestored, TicketIssued
from tenphases.rooms.circles.game import GameRestored, GameRoom
from tenphases.rooms.circles.person import Person
from tenphases.rooms.limits import SENT_TICKET_SECONDS
from tenphases.rooms.operations import KINDS
from tenphases.server.store import schema
from tenphases.server.store.store import Store
from tenphases.text.wording import plain

_SHOWN = schema.rooms.c.status != UNNAMED


class Found(NamedTuple):
    code: str
    changed_at: float
    room: Room | None
    """The room, or None if its rows are damaged."""


async def count_rooms(store: Store) -> int:
    """Return how many tables, score pads and named groups of friends the database holds."""
    return int((await store.select(select(func.count()).where(_SHOWN)))[0][0])


async def latest_rooms(backend: Backend, store: Store, count: int) -> AsyncIterator[Found]:
    """Yield up to `count` tables, score pads and named groups, the most recently changed first."""
    newest = select(schema.rooms.c.code).where(_SHOWN).order_by(schema.rooms.c.changed_at.desc())
    for (code,) in await store.select(newest.limit(count)):
        if found := await _read(backend, code):
            yield found


async def find_room(backend: Backend, typed: str) -> Found:
    """Return the room that a code or a link names, even a deleted one. Refuse if there is none."""
    last = re.split("[?#]", typed)[0].rstrip("/").rpartition("/")[2]
    for code in filter(None, {kind.room_type.stored_code(last) for kind in KINDS}):
        if found := await _read(backend, code):
            return found
    raise Refusal("no_room_of_code", text=excerpt(typed))


def naming_of(room: Room) -> Naming | None:
    """Return a circle's name and members, even if it is deleted. Return None for a game."""
    return (room.naming or room.deleted) if isinstance(room, Circle) else None


def people_in(room: Room) -> list[tuple[str, Person]]:
    """Return (name, person) for a group's members, a table's players or a score pad's scorekeeper.

    A computer that is only a big screen follows the people, and anyone removed comes last.
    """
    if isinstance(room, Circle):
        naming = naming_of(room)
        ids = sorted(naming.members if naming else (), key=lambda id_: (id_ == room.screen, id_))
        known = [room.people[id_] for id_ in ids]
        people = [(each.name, room.current(each.id) or each) for each in known]
    else:
        assert isinstance(room, GameRoom)
        if keeper := room.seating.keeper:
            return [(keeper.name, keeper)]
        circle = room.circle
        people = [
            (seat.name, circle.current(seat.person) or circle.people[seat.person])
            for seat in room.lineup.seats
            if seat.person is not None and not seat.has_left
        ]
    return sorted(people, key=lambda each: each[1].departure is not None)


async def recover(backend: Backend, typed: str, name: str | None) -> tuple[str, str]:
    """Make a single-use link that lets the browser that opens it play as a locked-out person.

    `typed` is the code or link of their table, score pad or group. Return the person's name and the
    link's path. `name` may be None if there is only one person.

    An impostor may have deleted the room or removed the person from it, so both are undone.
    """
    code, _, room = await find_room(backend, typed)
    if room is None:
        raise Refusal("damaged")
    opened, ticket = await backend.open(code), new_token(backend.random)
    naming = naming_of(room)
    if isinstance(room, Circle) and naming is None:
        raise Refusal("no_room_of_code", text=excerpt(typed))

    def issue(room: Room) -> list[Entry]:
        person = _person(room, name)[1]
        entries: list[Entry] = []
        if room.is_hidden:
            entries.append(CircleRestored() if naming else GameRestored())
        if person.departure:
            entries.append(PersonRestored(person.id, by=None))
        expires = backend.now() + SENT_TICKET_SECONDS
        return [*entries, TicketIssued(person.id, None, hash_token(ticket), expires)]

    found_name = _person(room, name)[0]
    await opened.change(issue)
    return found_name, f"/{room.kind[0]}/{opened.display.public_code}#move={ticket}"


def _person(room: Room, name: str | None) -> tuple[str, Person]:
    """Return (name, person) for the room's person called `name`. Refuse if there is none.

    `name` may be None if there is only one person. If a score pad has a scorekeeper, return them
    whatever the name.
    """
    people = people_in(room)
    if isinstance(room, GameRoom) and room.seating.keeper:
        return people[0]
    names = [*dict.fromkeys(each for each, person in people if not person.departure)]
    if name is None and len(names) > 1:
        raise Refusal("name_needed_to_recover", names=names)
    for each in people:
        if name is None or plain(each[0]) == plain(name).strip():
            return each
    raise Refusal("nobody_of_name", text=excerpt(name), names=names)


async def _read(backend: Backend, code: str) -> Found | None:
    try:
        room: Room = await (await backend.open(code)).read(lambda room: room)
        return Found(code, room.changed_at, room)
    except (Damaged, NotFound):  # a game whose circle is missing is damaged too
        rows = await backend.store.read(code, since=0)
        return Found(code, rows[-1].at, None) if rows else None
