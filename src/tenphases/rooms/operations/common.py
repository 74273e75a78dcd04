"""The requests, answers and steps that several operations share."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import MOST_PHASES, Rules
from tenphases.rooms import commands
from tenphases.rooms.host import Visit
from tenphases.rooms.refusals import NotFound
from tenphases.rooms.room import Room
from tenphases.rooms.tokens import hash_token
from tenphases.text.phase_lists import named_or_read, read_line

R = TypeVar("R", bound=Room)

WRITTEN_RULES = {
    "description": "A preset's name, or an object of a preset and switches. Its `phases` are "
    "a list, a text in the notation or in words, or a ready list's name.",
    "examples": ["home", {"preset": "classic", "phases": ["set3+set3", "run7"]}],
}
WRITTEN_CARDS = {"examples": ["R5 B5 W"]}


def read_rules(written: object) -> Rules:
    """As a record has them, except that the phases may be in people's words."""
    if isinstance(written, dict):
        written = {
            key: _worded_phases(value) if key.strip().lower() == "phases" else value
            for key, value in written.items()
        }
    return Rules.from_json({} if written is None else written)


def _worded_phases(written: object) -> object:
    if isinstance(written, str):
        return named_or_read(written)
    if not isinstance(written, list) or len(written) > MOST_PHASES:
        return written
    numbered = enumerate(written, 1)
    return [read_line(each, line) if isinstance(each, str) else each for line, each in numbered]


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
    await pass_on_tokens(visit)
    return Token(token)


async def pass_on_tokens(visit: Visit[R]) -> None:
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


async def visit_rematch(visit: Visit[R]) -> Visit[R] | None:
    kind, code = await visit.read(lambda room, _: (type(room), room.rematch))
    try:
        return replace(visit, room=await visit.host.open(kind, code)) if code else None
    except NotFound:  # deleted, or expired
        return None


async def next_room(visit: Visit[R]) -> NextRoom:
    kind, entries, linked = await visit.read(
        lambda room, caller: (type(room), room.rematch_entries(caller), room.rematch)
    )
    code = linked
    if code is None or not await visit.host.exists(code):  # it may be deleted, or have expired
        # Made before it is linked, so that nobody is ever sent to a room that isn't there.
        made = await visit.host.create(kind, entries)
        code = (await visit.change(commands.link_rematch, made, linked)).rematch or made
        if code != made:
            await visit.host.discard(made, len(entries))
    await pass_on_tokens(visit)
    return NextRoom(code)
