"""The operation that lists all of a phone's people, circles and games at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.codes import read_code
from tenphases.rooms.base.declaration import Group
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import Damaged, NotFound
from tenphases.rooms.base.request import Request
from tenphases.rooms.base.store import ListedGame, Stage
from tenphases.rooms.base.tokens import hash_token, without_suffix
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.summaries import Brief, FoundGame
from tenphases.rooms.circles.views import (
    ClaimView,
    NoticeView,
    PersonView,
    claim_views,
    notice_views,
    person_view,
)

group = Group("Lists of games", "/api")


class TokenState(StrEnum):
    LIVE = "live"
    WAITING = "waiting"
    """The token is for a new phone that has asked to sign in as a person, and is still waiting."""
    FORMER = "former"
    """The token was replaced in a change of phone that someone else approved, but can undo it."""
    DEPARTED = "departed"
    """The token's person has left, or was removed or merged. The founder can undo that."""


@dataclass
class KeptToken:
    room: str
    """The id of the token's circle, or the code of any game in that circle."""
    token: str


@dataclass
class Phone:
    tokens: list[KeptToken]
    pads: list[str] | None = None
    """The codes of any other score pads that the phone follows, with no token for them."""


@dataclass
class OwnToken(KeptToken):
    state: TokenState
    person: PersonView
    claim: int | None


@dataclass
class OwnCircle:
    """A circle that knows at least one of the caller's tokens.

    Its name, link (`code`) and members are filled in only if one of those tokens is a member's.
    """

    id: str
    tokens: list[OwnToken]
    founder: int
    screen: int | None
    name: str | None
    code: str | None
    members: list[PersonView]
    deleted_name: str | None
    """The name of a deleted circle, shown only to its founder and while they can restore it."""
    claims: list[ClaimView]
    """The waiting requests to sign in on a new phone that this phone has made, or can answer."""
    notices: list[NoticeView]


@dataclass
class OwnGames:
    circles: list[OwnCircle]
    games: list[FoundGame]


@group.declare("POST", "/games", has_large_body=True)
async def list_own_games(request: Request, body: Phone) -> OwnGames:
    """Return the circles and games of the given `tokens`, with each token's person and state.

    The games are the unfinished ones, the latest finished ones, and the deleted ones that the
    tokens can restore. A token that is left out of the answer gives access to nothing.
    """
    for given, most in ((body.tokens, limits.TOKENS_TO_LIST), (body.pads, limits.FOLLOWED_PADS)):
        if len(given or ()) > most:
            raise Refusal("too_many_tokens", most=most)
    store, kept = request.backend.store, await by_circle(request, body.tokens)
    games = [
        *await store.games(kept, [Stage.UNFINISHED], limits.SEARCHED_GAMES),
        *await store.games(kept, [Stage.OVER], limits.SEARCHED_FINISHED_GAMES),
        *await store.games(kept, [Stage.DELETED], limits.SEARCHED_GAMES),
    ]
    followed = await _followed(request, body.pads or ())
    listed = defaultdict[str, dict[str, ListedGame]](dict)
    for game in [*games, *followed]:
        listed[game.circle][game.code] = game
    answer, pads = OwnGames([], []), {each.code for each in followed}
    for circle_id in dict.fromkeys([*kept, *listed]):
        with suppress(NotFound, Damaged):
            opened: OpenRoom[Circle] = await request.backend.open(circle_id)
            tokens, now = kept.get(circle_id, []), request.backend.now()
            own = await opened.read(partial(_own_circle, kept=tokens, now=now))
            found = partial(
                _found, games=[*listed[circle_id].values()], own=own, pads=pads, now=now
            )
            answer.games += await opened.read(found)
            answer.circles += [own] if own.tokens else []
            # Count the phone as present: while it lists its games, it can be asked about a claim.
            for each in own.tokens:
                opened.note_call(hash_token(each.token))
    answer.games.sort(key=lambda each: -each.game.moved_at)
    return answer


async def by_circle(request: Request, tokens: Sequence[KeptToken]) -> dict[str, list[KeptToken]]:
    """Group the tokens by the id of their circle.

    A token is dropped if its `room` is neither a stored game's code nor in the form of a circle's.
    """
    codes = {each.room for each in tokens if read_code(each.room) == each.room}
    games = await request.backend.store.games_by_code(codes) if codes else ()
    circles, kept = {game.code: game.circle for game in games}, defaultdict(list)
    for each in tokens:
        if circle_id := circles.get(each.room) or Circle.stored_code(each.room):
            kept[circle_id].append(each)
    return {**kept}


async def _followed(request: Request, typed_codes: Sequence[str]) -> Sequence[ListedGame]:
    """Return the games with those codes, which a phone follows as a spectator.

    Each unknown code counts against the caller's rate limit on wrong room codes. A caller who is
    over that limit gets no games.
    """
    codes, games = {*filter(None, map(read_code, typed_codes))}, list[ListedGame]()
    with suppress(Refusal):  # past the limit on guesses, the phone's own games are still listed
        request.check_may_guess()
        games += await request.backend.store.games_by_code(codes) if codes else ()
        for _ in range(len(codes) - len(games)):
            request.note_wrong_guess()
    return games


def _own_circle(circle: Circle, kept: Sequence[KeptToken], now: float) -> OwnCircle:
    tokens = [*_own_tokens(circle, kept, now)]
    live = {each.person.id for each in tokens if each.state is TokenState.LIVE}
    concerned = {each.person.id for each in tokens if each.state is not TokenState.WAITING}
    naming = circle.naming if any(map(circle.is_member, live)) else None
    can_restore = circle.founder in live and circle.can_be_restored(now)
    claims = [
        claim
        for claim in claim_views(circle, circle.people, now)
        if live & {claim.person, *[each.id for each in claim.vouchers]}
        or claim.id in [each.claim for each in tokens]
    ]
    notices = [n for n in circle.notices.values() if naming or n.person in concerned]
    return OwnCircle(
        id=circle.code,
        tokens=tokens,
        founder=circle.founder,
        screen=circle.screen,
        name=naming.name if naming else None,
        code=circle.link if naming else None,
        members=[*map(person_view, circle.listed_members)] if naming else [],
        deleted_name=circle.deleted.name if circle.deleted and can_restore else None,
        claims=claims,
        notices=notice_views(circle, notices, now),
    )


def _own_tokens(circle: Circle, kept: Sequence[KeptToken], now: float) -> Iterator[OwnToken]:
    formers, claims = circle.formers(now), {c.token_hash: c for c in circle.open_claims(now)}
    for each in kept:
        hash_, claim = without_suffix(hash_token(each.token)), None
        if hash_ in circle.by_token:
            person_id = circle.by_token[hash_]
            state = TokenState.LIVE if circle.holder(hash_) else TokenState.DEPARTED
        elif hash_ in formers:
            state, person_id = TokenState.FORMER, formers[hash_].person.id
        elif hash_ in claims:
            state, person_id, claim = TokenState.WAITING, claims[hash_].id, claims[hash_].claim
        else:
            continue
        yield OwnToken(each.room, each.token, state, person_view(circle.people[person_id]), claim)


def _found(
    circle: Circle, games: Sequence[ListedGame], own: OwnCircle, pads: set[str], now: float
) -> list[FoundGame]:
    """Return those of the circle's `games` that a phone takes part in, follows or can restore."""
    tokens, found = [without_suffix(each.token) for each in own.tokens], []
    live = {each.person.id for each in own.tokens if each.state is TokenState.LIVE}
    for brief in (Brief(each, circle) for each in games):
        game, seating = brief.found_with(tokens, now), brief.seating
        is_in_it = game.places or game.reclaimable or live & {seating.maker, *seating.people}
        if game.restorer if seating.is_hidden else is_in_it or game.game.code in pads:
            found.append(game)
    return found
