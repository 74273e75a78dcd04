"""Summaries of games for lists and a circle's page, read from the store's index without replay."""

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
    """The summary of a game that the store's index keeps.

    It names people only by id. Their current state is looked up in the circle when it is read.
    """

    kind: str
    lineup: Lineup
    done: list[int]
    """How many phases each seat has completed, in seat order, once the game has begun."""
    round: int
    phases: int
    winning_seat: int | None
    winner: int | None
    """The id of the person who won, or None.

    A win counts for nobody if a bot won for a person who had left, or who never made a move.
    """
    assisted: bool
    dealt_at: float | None
    rematch: str | None
    solo: SoloView | None = None

    @property
    def is_won_by_bot(self) -> bool:
        """Whether a person's seat won but a bot earned the win, so that it counts for nobody."""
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
    """The number of phases that the player has completed."""
    level: str | None
    """The bot's difficulty level, if a bot has had this seat from the start. Otherwise None."""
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
    """The id of the person who won, if they are a member of the circle. Otherwise None."""
    won_by_bot: bool
    """Whether the winning seat was a person's, but they had left or bots made all their moves."""
    assisted: bool
    dealt_at: float | None
    moved_at: float
    rematch: str | None
    circle: str | None
    """The id of the game's circle, or None while the circle has no name."""
    circle_id: str
    devices: list[int]
    """The ids of the members whose phones play a seat in this game, or keep this score pad."""
    solo: SoloView | None
    deleted: bool


@dataclass
class OwnSeat:
    token: str
    id: int
    seat: int | None
    """The seat's position at the table, or None if the token is a score pad's scorekeeper's."""


@dataclass
class FoundGame:
    game: GameSummary
    places: list[OwnSeat]
    reclaimable: list[OwnSeat]
    overseer: str | None
    """One of the caller's tokens that has no seat here but can manage the game, if any.

    That token may host, end, delete or restore the game, or become a pad's scorekeeper.
    """
    restorer: str | None
    """One of the caller's tokens that may undo the game's ending or deletion, if any."""


@lru_cache(maxsize=512)
def _read_outline(written: str) -> Outline:
    """Parse a game's stored summary. Cached, since a circle's page polls the same games often."""
    return from_json(Outline, json.loads(written))


class Brief:
    """A game's stored summary, combined with the current state of the people in its circle.

    It describes the game for a list without loading the game itself.
    """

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
        """Return the game's summary, with the seats and permissions that those tokens have."""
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
