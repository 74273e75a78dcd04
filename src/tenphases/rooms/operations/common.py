"""The requests, answers and steps that several operations share."""

from dataclasses import dataclass
from typing import TypeVar

from tenphases.engine.rules import Rules
from tenphases.rooms import commands
from tenphases.rooms.host import Visit
from tenphases.rooms.room import Room
from tenphases.rooms.tokens import hash_token

R = TypeVar("R", bound=Room)

WRITTEN_RULES = {
    "description": "A preset's name, or an object of a preset and switches.",
    "examples": ["home", {"preset": "classic", "phases": ["set3+set3", "run7"]}],
}
WRITTEN_CARDS = {"examples": ["R5 B5 W"]}


def read_rules(written: object) -> Rules:
    return Rules.from_json({} if written is None else written)


def as_text(cards: str | list[str] | None) -> str | None:
    return " ".join(cards) if isinstance(cards, list) else cards


@dataclass
class NewRoom:
    code: str
    token: str


@dataclass
class NextRoom:
    code: str


@dataclass
class Ticket:
    ticket: str


@dataclass
class Token:
    token: str


async def issue_ticket(visit: Visit[R]) -> Ticket:
    ticket = visit.host.new_token()
    await visit.change(commands.issue_ticket, hash_token(ticket))
    return Ticket(ticket)


async def redeem_ticket(visit: Visit[R], body: Ticket) -> Token:
    token = visit.host.new_token()
    await visit.change(commands.redeem_ticket, hash_token(body.ticket), hash_token(token))
    return Token(token)


async def next_room(visit: Visit[R]) -> NextRoom:
    kind, entries, linked = await visit.read(
        lambda room, caller: (type(room), room.rematch_entries(caller), room.rematch)
    )
    if linked and await visit.host.exists(linked):  # it may have been deleted, or have expired
        return NextRoom(linked)
    # Made before it is linked, so that nobody is ever sent to a room that isn't there.
    made = await visit.host.create(kind, entries)
    code = (await visit.change(commands.link_rematch, made, linked)).rematch or made
    if code != made:
        await visit.host.discard(made, len(entries))
    return NextRoom(code)
