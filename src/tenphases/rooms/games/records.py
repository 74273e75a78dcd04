"""Building a game's summary and its move-by-move replay from its record file alone."""

from dataclasses import dataclass

from tenphases.coach.awards import Award, awards
from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.record_file import read_record_bytes
from tenphases.engine.refusals import Refusal
from tenphases.engine.stand_ins import read_stand_ins, stood_in_for
from tenphases.rooms import limits
from tenphases.rooms.games.views import (
    MeldView,
    RoundResultView,
    RulesView,
    StandingView,
    TableEventView,
    card_texts,
    top_card,
)


@dataclass
class RecordSummary:
    players: list[str]
    bots: list[str | None]
    rules: RulesView
    scored: bool
    winner: int | None
    won_by_bot: bool
    """Whether a bot had taken over the winning seat from its person."""
    rounds: list[RoundResultView]
    starts: list[StandingView]
    joined: list[int]
    """For each seat, how many rounds had ended before its player was first dealt in.

    A player who never played a round gets the number of finished rounds.
    """
    until: list[int | None]
    """For each seat whose player is absent at the end, the last round they played. Else None.

    An absent player who never played a round gets the number of finished rounds.
    """
    awards: list[Award | None]


@dataclass
class Frame:
    move: str | None
    events: list[TableEventView]
    turn: int
    goals: list[int | None]
    hands: list[list[str]]
    melds: list[MeldView]
    discard: str | None
    draw_pile: int


@dataclass
class Replay:
    frames: list[Frame]
    frame_count: int
    phases: list[int]
    dealer: int


def summary_of(saved: bytes) -> RecordSummary:
    game = Game.from_record(record := read_record_bytes(saved))
    given_up = [*stood_in_for(read_stand_ins(record), game.round), *game.race.roster.leaving]
    over, absent = len(game.results), game.race.roster.absent
    played = [
        [result.round for result in game.results if result.was_played_by(seat)]
        for seat in range(len(game.players))
    ]
    return RecordSummary(
        players=list(game.players),
        bots=list(game.bots),
        rules=RulesView.of(game.rules),
        scored=game.rules.scored,
        winner=game.winner,
        won_by_bot=game.winner in given_up and not game.bots[game.winner],
        rounds=[RoundResultView.of(result) for result in game.results],
        starts=StandingView.each(game.starts),
        joined=[rounds[0] - 1 if rounds else over for rounds in played],
        until=[
            max(rounds, default=over) if seat in absent else None
            for seat, rounds in enumerate(played)
        ],
        awards=awards(game),
    )


def replay_of(saved: bytes, number: int, start: int | None) -> Replay:
    game = read_game(saved)
    if not 1 <= number <= len(game.results):
        raise Refusal("round_not_over")
    round_, moves = game.redealt(number)
    count, first = len(moves) + 1, start or 0
    if start is None and count > limits.REPLAY_FRAMES:
        raise Refusal("round_too_long", most=limits.REPLAY_FRAMES)
    if not 0 <= first < count:
        raise Refusal("field_wrong", field="start")

    def frame(move: Move | None) -> Frame:
        known = len(round_.events) if move else 0
        if move:
            round_.play(move)
        hands = map(round_.hands.get, range(len(game.players)))
        return Frame(
            move=str(move) if move else None,
            events=TableEventView.each(round_.events[known:]),
            turn=round_.turn,
            goals=list(map(round_.goals.get, range(len(game.players)))),
            hands=[card_texts(hand.cards()) if hand else [] for hand in hands],
            melds=MeldView.each(round_.melds),
            discard=top_card(round_.discards),
            draw_pile=len(round_.draw_pile),
        )

    for move in moves[: max(first - 1, 0)]:
        round_.play(move)
    frames = [frame(move) for move in (None, *moves)[first : first + limits.REPLAY_FRAMES]]
    phases = [standing.phase for standing in game.results[number - 1].before]
    return Replay(frames, count, phases, round_.dealer)


def read_game(saved: bytes) -> Game:
    return Game.from_record(read_record_bytes(saved))
