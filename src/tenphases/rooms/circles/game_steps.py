"""Steps shared by the operations on tables and pads: create, name the circle, delete, rematch."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.codes import CIRCLE_ID_LENGTH, new_code
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, Damaged, Forbidden, NotFound
from tenphases.rooms.base.request import Made, Request, Visit
from tenphases.rooms.base.room import Caller, Change, NewRoom, Room
from tenphases.rooms.base.store import VersionConflict
from tenphases.rooms.base.tokens import derived_token, hash_token
from tenphases.rooms.circles import members
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import CircleMade, PersonAdded
from tenphases.rooms.circles.game import GameDeleted, GameRestored, GameRoom, RematchLinked
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.circles.summaries import FoundGame
from tenphases.text import say

G = TypeVar("G", bound=GameRoom)
R = TypeVar("R", bound=Room)


@dataclass
class MadeGame:
    code: str
    token: str


@dataclass
class NextRoom:
    code: str


@dataclass
class TokensToTry:
    tokens: list[str] | None = None


def first_person(name: str, token: str, person_id: int = 0) -> PersonAdded:
    return PersonAdded(person_id, distinct_name(name, []), free_look([]), hash_token(token))


async def found_circle(
    request: Request,
    token: str,
    founder: PersonAdded,
    entries: Callable[[str], Sequence[Entry]],
    kind: type[GameRoom] | None = None,
    is_screen: bool = False,
) -> MadeGame:
    """Create and store a new circle, with a first game of that `kind` if one is given.

    Return `token` with the game's code, or with the circle's id if there is no game. `entries` is
    called with the circle's id, and returns the entries of both the circle and the game. The id is
    derived from the founder's token, so a retried request finds the circle that it has already
    made.
    """
    backend, ids = request.backend, Random(derived_token("circle", token))
    circle_id = new_code(ids, CIRCLE_ID_LENGTH)
    while True:
        code = new_code(backend.random) if kind else None
        own, games = _parted(entries(circle_id), kind, code)
        made = CircleMade(founder.id, code, is_screen or None)
        circle = NewRoom(Circle, circle_id, [made, founder, *own])
        with suppress(VersionConflict):
            await backend.commit([], [circle, *games])
            return MadeGame(code or circle_id, token)
        # If no such circle exists, the conflict was over the game's code, so try another.
        with suppress(NotFound):
            earlier: Circle = await (await backend.open(circle_id)).read(lambda circle: circle)
            if request.attempt_hash:
                return MadeGame(earlier.first_game or circle_id, token)
            circle_id = new_code(ids, CIRCLE_ID_LENGTH)


async def make_circle_game(
    visit: Visit[Circle], kind: type[GameRoom], command: Callable[[Circle, Caller], Sequence[Entry]]
) -> NextRoom:
    """Create and store a new game of that `kind` in the visited circle, and return its code.

    `command` returns the new game's entries, and may include entries for the circle too.
    """
    await _check_room_for_game(visit)

    def make(circle: Circle, caller: Caller) -> Made[str]:
        own, games = _parted(command(circle, caller), kind, code := new_code(caller.random))
        return Made(code, [*own, *games])

    return NextRoom(await visit.make(make))


async def rematch(visit: Visit[G]) -> NextRoom:
    """Return the code of the game's rematch, creating one unless an earlier one still exists."""

    def make(game: G, caller: Caller) -> Change:
        entries, code = game.rematch_entries(caller), new_code(caller.random)
        is_first = game.rematch == linked
        return [RematchLinked(code), NewRoom(type(game), code, entries)] if is_first else []

    _, linked = await visit.read(lambda game, caller: (game.rematch_entries(caller), game.rematch))
    if linked and await _exists(visit.request, linked):
        return NextRoom(linked)
    await _check_room_for_game(visit)
    return NextRoom((await visit.change(make)).rematch or "")


def circle_name(request: Request, typed: str | None) -> str:
    return say(request.language, "serve.circle_name") if typed is None else typed


def name_circle(game: GameRoom, caller: Caller, name: str, players: Sequence[int]) -> list[Entry]:
    """Return the entries that name the game's circle, or none if it already has a name.

    The `players`, the founder and the caller become its members.
    """
    circle, asker = game.circle, game.circle.asker(caller).id
    # A circle that was deleted has lost its tally, and begins a new one with this game.
    since = game.made_at if circle.was_named else 0
    if asker != circle.founder and asker not in (circle.deleted.members if circle.deleted else ()):
        since = max(since, circle.deleted_at)  # a guest must not learn of the members' games
    ids = {*players, circle.founder, asker}
    everyone = sorted(ids, key=lambda id_: circle.people[id_].rank)
    return [] if circle.naming else members.naming(name, everyone, caller.random, since)


def link_for_member(game: GameRoom, caller: Caller) -> NextRoom:
    """Return the code in the link of the game's circle. Raise `Forbidden` for a non-member."""
    if not game.circle.is_member(game.circle.asker(caller).id):
        raise Forbidden("members_only")
    return NextRoom(game.circle.link or "")


def delete(game: GameRoom, caller: Caller) -> Change:
    return [GameDeleted(game.check_power(caller, Power.DELETE))]


def restore(game: GameRoom, caller: Caller) -> Change:
    """Return the entries that undo the game's deletion, and its early ending if that is recent."""
    deletion, ending = game.lineup.deletion, game.undo_ending()
    if not deletion and not ending:
        game.circle.asker(caller)
        return []
    game.check_power(caller, Power.RESTORE)
    is_recent = game.lineup.ending and limits.is_undoable(game.lineup.ending.at, caller.now)
    return [*([GameRestored()] if deletion else []), *(ending if is_recent else [])]


async def summarize(visit: Visit[G], body: TokensToTry | None) -> FoundGame:
    tokens = (body.tokens if body else None) or []
    if len(tokens) > limits.TOKENS_TO_TRY:
        raise Refusal("too_many_tokens", most=limits.TOKENS_TO_TRY)
    return await visit.read(lambda game, caller: game.brief().found_with(tokens, caller.now))


def _parted(
    entries: Sequence[Entry], kind: type[GameRoom] | None, code: str | None
) -> tuple[list[Entry], list[NewRoom]]:
    """Split `entries` into those for the circle, and a new game that is made of the rest."""
    others = [each for each in entries if not each.is_for_circle]
    games = [NewRoom(kind, code, others)] if kind and code else []
    return [each for each in entries if each.is_for_circle], games


async def _exists(request: Request, code: str) -> bool:
    try:
        return not await (await request.backend.open(code)).read(lambda game: game.is_hidden)
    except NotFound:
        return False
    except Damaged:
        return True


async def _check_room_for_game(visit: Visit[R]) -> None:
    totals = await visit.request.backend.store.totals(visit.at_circle().room.code, since=0)
    if totals.games >= limits.CIRCLE_GAMES:
        raise Conflict("too_many_games", most=limits.CIRCLE_GAMES)
