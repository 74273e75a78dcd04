"""A game in brief, for lists and for a circle's tally, which are read without replaying it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.base.store import ListedGame
from tenphases.rooms.base.tokens import hash_token, without_suffix
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.lineup import Lineup
from tenphases.rooms.circles.seating import Power, Seating
from tenphases.rooms.games.solo import SoloView
from tenphases.rooms.games.status import Status


@dataclass
class Outline:
    """What the index keeps of a game. Who its people are now is looked up when it is read."""

    kind: str
    lineup: Lineup
    done: list[int]
    """How many phases each of the lineup's seats has completed, once the game has begun."""
    round: int
    phases: int
    winning_seat: int | None
    winner: int | None
    """A person. What a bot wins for someone who has left, or who never moved, is nobody's."""
    assisted: bool
    dealt_at: float | None
    rematch: str | None
    solo: SoloView | None = None

    @property
    def is_won_by_bot(self) -> bool:
        """Whether a person's seat won, but the win is not theirs."""
        if self.winning_seat is None or self.winner is not None:
            return False
        return self.lineup.seats[self.winning_seat].person is not None


@dataclass
class PlayerSummary:
    name: str
    look: int
    bot: bool
    member: int | None
    done: int
    """How many phases."""
    level: str | None
    """Of a bot that has played from the start."""
    stood_in: bool
    """Whether a bot has made any of this person's moves."""
    head_start: int


@dataclass
class GameSummary:
    code: str
    kind: str
    status: Status
    players: list[PlayerSummary]
    round: int
    phases: int
    turn: int | None
    winning_seat: int | None
    winner: int | None
    """A member's id."""
    won_by_bot: bool
    """Whether the winning seat was a person's, who had left it or for whom bots made every move."""
    assisted: bool
    dealt_at: float | None
    moved_at: float
    rematch: str | None
    circle: str | None
    """The circle's id, once it is named."""
    circle_id: str
    devices: list[int]
    """The members whose tokens open a seat here, or keep the pad."""
    solo: SoloView | None
    deleted: bool


@dataclass
class OwnSeat:
    token: str
    id: int
    seat: int | None
    """None for a pad's keeper."""


@dataclass
class FoundGame:
    game: GameSummary
    places: list[OwnSeat]
    reclaimable: list[OwnSeat]
    overseer: str | None
    """A token that may host, end or delete the game, or take the pad over, with no seat in it."""
    restorer: str | None
    """A token that may undo the game's ending or deletion."""


@lru_cache(maxsize=512)
def _read_outline(written: str) -> Outline:
    """A circle's page asks for the same games every few seconds."""
    return from_json(Outline, json.loads(written))


class Brief:
    """A listed game, read together with its circle."""

    def __init__(self, listed: ListedGame, circle: Circle) -> None:
        self.listed, self.outline = listed, _read_outline(listed.outline)
        self.seating = Seating(self.outline.lineup, circle)

    def summary(self) -> GameSummary:
        outline, seating, circle = self.outline, self.seating, self.seating.circle
        done = dict(zip((each.id for each in outline.lineup.seats), outline.done, strict=False))
        winner, keeper = circle.current(outline.winner), seating.keeper
        phones = {keeper.id} if keeper else {seat.phone for seat in seating.seats}
        return GameSummary(
            code=self.listed.code,
            kind=outline.kind,
            status=seating.status,
            players=[
                PlayerSummary(
                    seat.name,
                    seat.look,
                    bool(seat.shown_bot),
                    seat.member,
                    done.get(seat.id, 0),
                    seat.taken.bot,
                    seat.taken.stood_in,
                    seat.taken.head_start,
                )
                for seat in seating.seats
            ],
            round=outline.round,
            phases=outline.phases,
            turn=self.listed.turn if seating.status is Status.PLAYING else None,
            winning_seat=outline.winning_seat,
            winner=winner.id if winner and circle.is_member(winner.id) else None,
            won_by_bot=outline.is_won_by_bot,
            assisted=outline.assisted,
            dealt_at=outline.dealt_at,
            moved_at=self.listed.moved_at,
            rematch=outline.rematch,
            circle=circle.shown_id,
            circle_id=circle.code,
            devices=sorted(each for each in phones if each is not None and circle.is_member(each)),
            solo=outline.solo,
            deleted=outline.lineup.deletion is not None,
        )

    def found_with(self, tokens: Iterable[str], now: float) -> FoundGame:
        """Return the summary, and what each of those tokens opens in the game."""
        seating, circle = self.seating, self.seating.circle
        given = {hash_token(token): token for token in tokens}
        own, formers = list[OwnSeat](), circle.formers(now)
        if (keeper := seating.keeper) and keeper.token_hash in given:
            own.append(OwnSeat(given[keeper.token_hash], 0, None))
        lost = {formers[hash_].person.id: given[hash_] for hash_ in given.keys() & formers.keys()}
        reclaimable = [OwnSeat(lost[keeper.id], 0, None)] if keeper and keeper.id in lost else []
        for number, seat in enumerate(() if keeper else seating.seats):
            whole, phone = seat.token_hash or "", without_suffix(seat.token_hash)
            if whole in given or phone in given:
                token = given.get(whole) or given[phone] + whole.removeprefix(phone)
                own.append(OwnSeat(token, seat.id, number))
            elif seat.taken.person in lost:
                reclaimable.append(OwnSeat(lost[seat.taken.person], seat.id, number))
        seated = [each.token for each in own]
        powers = {
            token: seating.powers(seating.actor(hash_token(token)), now)
            for token in [*seated, *given.values()]
        }
        overseer = next((each for each in powers if powers[each] and each not in seated), None)
        restorer = next((each for each in powers if Power.RESTORE in powers[each]), None)
        return FoundGame(self.summary(), own, reclaimable, overseer, restorer)
