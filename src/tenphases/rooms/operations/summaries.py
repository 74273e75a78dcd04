"""Operations for a list of games: each in brief, with the caller's place in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.host import Visit
from tenphases.rooms.operations.declaration import Group
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.summaries import GameSummary
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import SUFFIX_MARK, hash_token

group = Group("Lists of games", "/api")


@dataclass
class TokensToTry:
    tokens: list[str] | None = None


@dataclass
class Place:
    token: str
    id: int
    seat: int | None
    """None for a pad's keeper."""


@dataclass
class FoundGame:
    game: GameSummary
    places: list[Place]
    reclaimable: list[Place]


@group.declare("POST", "/tables/{code}/summary", is_visit=False)
async def summarize_table(visit: Visit[Table], body: TokensToTry | None = None) -> FoundGame:
    """The game in brief, and which of the `tokens` have a seat. The caller stays away."""
    tokens, code = _by_hash(body), visit.room.live.code

    def look(table: Table) -> FoundGame:
        held = _places(table.token_hashes.items(), tokens, table.number_of)
        lost = [(each.id, each.former) for each in table.open_handovers(visit.host.now())]
        return FoundGame(table.summary(code), held, _places(lost, tokens, table.number_of))

    return await visit.room.read(look)


@group.declare("POST", "/pads/{code}/summary", is_visit=False)
async def summarize_pad(visit: Visit[Pad], body: TokensToTry | None = None) -> FoundGame:
    """The game in brief, and which of the `tokens` keeps the pad."""
    tokens, code = _by_hash(body), visit.room.live.code

    def look(pad: Pad) -> FoundGame:
        held = _places(pad.token_hashes.items(), tokens, lambda _: None)
        return FoundGame(pad.summary(code), held, [])

    return await visit.room.read(look)


def _by_hash(body: TokensToTry | None) -> dict[str, str]:
    tokens = (body.tokens if body else None) or []
    if len(tokens) > limits.TOKENS_TO_TRY:
        raise Refusal("too_many_tokens", most=limits.TOKENS_TO_TRY)
    return {hash_token(token): token for token in tokens}


def _places(
    held: Iterable[tuple[int, str]], tokens: dict[str, str], seat_of: Callable[[int], int | None]
) -> list[Place]:
    """A token also opens the seats whose hash is its own with a suffix."""
    places = []
    for id_, token_hash in held:
        fitting = (
            each for each in tokens if f"{token_hash}{SUFFIX_MARK}".startswith(each + SUFFIX_MARK)
        )
        if given := next(fitting, None):
            places.append(Place(tokens[given] + token_hash.removeprefix(given), id_, seat_of(id_)))
    return places
