"""What people see of a pad. Nothing on it is secret."""

from dataclasses import dataclass

from tenphases.engine.standings import next_dealer
from tenphases.rooms.game_views import RulesView, StandingView
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadQuestion, PadResult


@dataclass
class PadPlayerView:
    name: str
    playing: bool
    left: bool
    choices: list[int]
    """The phases that they may attempt in the next round."""
    look: int
    member: int | None


@dataclass
class PadRoundView:
    results: list[PadResult | None]
    first: int | None
    out: int | None
    standings: list[StandingView]
    tie_break: bool
    ignored: bool


@dataclass
class PadView:
    code: str
    version: int
    rules: RulesView
    scored: bool
    players: list[PadPlayerView]
    standings: list[StandingView]
    winner: int | None
    ranking: list[int]
    tied: list[int]
    dealer: int
    next_round: int
    next_pad: str | None
    question: PadQuestion | None
    rounds: list[PadRoundView]
    circle: str | None
    keeper: bool


def readers_view(code: str, pad: Pad) -> PadView:
    progress = pad.progress()
    races, race = progress.races, progress.races[-1]
    playing = race.tied or [seat for seat in race.seats if seat not in pad.left]
    return PadView(
        code=code,
        version=pad.version,
        rules=RulesView.of(pad.rules),
        scored=pad.rules.scored,
        players=[
            PadPlayerView(
                name,
                seat in playing,
                seat in pad.left,
                [*race.standings[seat].choices(pad.rules)],
                pad.looks[seat],
                pad.members.get(seat),
            )
            for seat, name in enumerate(pad.players)
        ],
        standings=StandingView.each(race.standings),
        winner=race.winner,
        ranking=race.ranking,
        tied=list(race.tied),
        dealer=next_dealer(progress.dealer, playing),
        next_round=len(pad.rounds) + 1,
        next_pad=pad.rematch,
        question=progress.question,
        rounds=[
            PadRoundView(
                results=[*played.results, *[None] * (len(pad.players) - len(played.results))],
                first=played.first,
                out=played.out,
                standings=StandingView.each(races[min(number, len(races) - 1)].standings),
                tie_break=number <= len(races) and bool(races[number - 1].tied),
                ignored=number >= len(races),
            )
            for number, played in enumerate(pad.rounds, 1)
        ],
        circle=pad.circle,
        keeper=False,
    )
