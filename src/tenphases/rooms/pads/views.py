"""The data that viewers of a score pad are sent. Nothing on a pad is secret."""

from dataclasses import dataclass
from typing import NamedTuple

from tenphases.engine.standings import Standing
from tenphases.rooms import limits
from tenphases.rooms.circles.game_display import CirclePart
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.circles.views import PersonView, person_view
from tenphases.rooms.games.views import RulesView, StandingView
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.points import decks_for
from tenphases.rooms.pads.scoring import PadQuestion, PadResult, PadRound


@dataclass
class PadPlayerView:
    name: str
    playing: bool
    left: bool
    choices: list[int]
    """The numbers of the phases that the player may attempt in the next round."""
    look: int
    member: int | None
    late: bool
    removed: bool
    joined: int
    """How many rounds had been played when the player joined."""
    start: StandingView
    head_start: int


@dataclass
class PadRoundView:
    results: list[PadResult | None]
    first: int | None
    out: int | None
    standings: list[StandingView]
    tie_break: bool
    ignored: bool
    dealer: int


@dataclass
class RemovedRoundView:
    id: int
    number: int
    results: list[PadResult | None]
    at: float


@dataclass
class PadPart(CirclePart):
    code: str
    version: int
    rules: RulesView
    scored: bool
    players: list[PadPlayerView]
    standings: list[StandingView]
    winner: int | None
    ranking: list[int]
    tied: list[int]
    ended: bool
    """Whether the game was ended early, with no winner."""
    leaders: list[int]
    last_placed: StandingView | None
    """The phase and points of the player in last place, or None if all players have left.

    They are offered as the starting position for someone who joins late.
    """
    order: list[int]
    left: list[int]
    """The seats of the players who left or were removed, in the order in which they went."""
    decks: int
    dealer: int
    chosen_dealer: int | None
    next_round: int
    next_pad: str | None
    question: PadQuestion | None
    removed_rounds: list[RemovedRoundView]
    kept_by: PersonView
    owner: int | None


@dataclass
class OwnPadPart:
    keeper: bool
    powers: list[Power]


@dataclass
class PadView(PadPart, OwnPadPart):
    """A whole score pad as the API returns it, with its rounds and what the caller may do to it."""

    rounds: list[PadRoundView]


class RoundFacts(NamedTuple):
    """Everything that one round's view is built from. Equal facts let a cached view be reused."""

    played: PadRound
    seats: int
    standings: tuple[Standing, ...]
    tie_break: bool
    ignored: bool
    dealer: int

    def view(self) -> PadRoundView:
        played = self.played
        results = [*played.results, *[None] * (self.seats - len(played.results))]
        standings = StandingView.each(self.standings)
        return PadRoundView(
            results, played.first, played.out, standings, self.tie_break, self.ignored, self.dealer
        )


def round_facts(pad: Pad) -> list[RoundFacts]:
    races, seats = pad.progress().races, len(pad.seats)
    return [
        RoundFacts(
            played,
            seats,
            races[min(number, len(races) - 1)].standings,
            tie_break=number <= len(races) and bool(races[number - 1].tied),
            ignored=number >= len(races),
            dealer=pad.dealers[number - 1],
        )
        for number, played in enumerate(pad.rounds, 1)
    ]


def pad_part(pad: Pad, circle_part: CirclePart, now: float) -> PadPart:
    progress = pad.progress()
    race = progress.races[-1]
    playing = pad.playing(race)
    ranking = [seat for seat in race.ranking if seat in pad.order]
    removed, keeper = [*pad.removed_rounds(now).items()][: limits.PAD_ROUNDS], pad.seating.keeper
    assert keeper
    return PadPart(
        **vars(circle_part),
        code=pad.code,
        version=pad.version,
        rules=RulesView.of(pad.rules),
        scored=pad.rules.scored,
        players=[
            PadPlayerView(
                name,
                seat in playing,
                seat in pad.left,
                [*race.standings[seat].choices(pad.rules)],
                pad.seats[seat].look,
                pad.seats[seat].member if seat in pad.order else None,
                late=seat >= pad.first_players,
                removed=seat not in pad.order,
                joined=pad.joined[seat],
                start=StandingView.each(pad.starts[seat : seat + 1])[0],
                head_start=pad.lineup.seats[seat].head_start,
            )
            for seat, name in enumerate(pad.players)
        ],
        standings=StandingView.each(race.standings),
        winner=race.winner,
        ranking=ranking,
        tied=list(race.tied),
        ended=pad.is_stopped and race.winner is None,
        leaders=[seat for seat in race.leaders if seat in pad.order],
        last_placed=StandingView.each([race.last_placed])[0] if pad.staying else None,
        order=pad.order,
        left=pad.left,
        decks=decks_for(len(pad.order)),
        dealer=pad.next_dealer(playing),
        chosen_dealer=pad.chosen_dealer,
        next_round=len(pad.rounds) + 1,
        next_pad=pad.rematch,
        question=progress.question,
        removed_rounds=[
            RemovedRoundView(id_, each.number, [*each.played.results], each.at)
            for id_, each in removed
        ],
        kept_by=person_view(keeper),
        owner=pad.seating.owner,
    )
