"""Building the API's answers that judge a person's play. All of them are slow to compute.

They are the review of a game, and the verdict on a new try at a past move or at a puzzle.
"""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from tenphases.coach.lessons import Lesson
from tenphases.coach.luck import Luck, luck_in_steps
from tenphases.coach.puzzles import Puzzle, puzzles
from tenphases.coach.remarks import FineMove, Mistake, Remark
from tenphases.coach.retry import Retry, retry, try_decision
from tenphases.coach.review import PlayerReview, review_in_steps
from tenphases.coach.steps import Steps
from tenphases.coach.turns import rest_of_turn
from tenphases.coach.verdicts import Outcome
from tenphases.engine.moves import Move
from tenphases.engine.refusals import Refusal
from tenphases.engine.view import Stage, View
from tenphases.rooms import limits
from tenphases.rooms.games.records import read_game
from tenphases.rooms.games.views import MeldView, card_texts, top_card


class RemarkKind(StrEnum):
    MISTAKE = "mistake"
    DOUBT = "doubt"
    FINE = "fine"


@dataclass
class RivalView:
    seat: int
    cards: int
    opened: bool


@dataclass
class PositionView:
    """What the player on turn could see."""

    seat: int
    stage: Stage
    goal: int | None
    hand: list[str]
    discard: str | None
    melds: list[MeldView]
    rivals: list[RivalView]

    @classmethod
    def of(cls, view: View) -> "PositionView":
        seats = len(view.players)
        order = [(view.turn + step) % seats for step in range(1, seats)]
        rivals = [(seat, view.players[seat]) for seat in order if view.players[seat].playing]
        return cls(
            view.turn,
            view.stage,
            view.players[view.turn].goal,
            card_texts(view.hand),
            top_card(view.discards),
            MeldView.each(view.melds),
            [RivalView(seat, player.cards, player.opened) for seat, player in rivals],
        )


@dataclass
class TurnEndView:
    """The result of one way to play a turn: the groups laid, the discard and the cards kept."""

    laid: list[MeldView]
    """The groups that this turn laid down or added cards to."""
    discard: str | None
    kept: list[str]

    @classmethod
    def of(cls, view: View, moves: tuple[Move, ...]) -> "TurnEndView | None":
        if view.stage is not Stage.PLAY:
            return None
        turn = rest_of_turn(view, moves)
        laid = [meld for n, meld in enumerate(turn.melds) if view.melds[n : n + 1] != (meld,)]
        discard = turn.discard.text if turn.discard else None
        return cls(MeldView.each(laid), discard, card_texts(turn.hand))


@dataclass
class RemarkView:
    round: int
    move: int
    played: str
    text: str
    position: PositionView
    played_end: TurnEndView | None


@dataclass
class MistakeView(RemarkView):
    better: str
    cost: float
    clear: bool
    better_end: TurnEndView | None


@dataclass
class BriefRemark:
    round: int
    move: int
    kind: RemarkKind
    text: str


@dataclass
class LessonCount:
    lesson: Lesson
    count: int


@dataclass
class SeatReview:
    accuracy: float | None
    decisions: int
    mistakes: list[MistakeView]
    """The three most instructive mistakes, the costliest first."""
    fine_moves: list[RemarkView]
    remarks: list[BriefRemark]
    """A short note on every mistake and every praised move, in the order of play."""
    lessons: list[LessonCount]
    """How many mistakes of each kind there were, the commonest first."""
    puzzles: list[Puzzle]


@dataclass
class PlayerReviewView(SeatReview):
    luck: Luck


@dataclass
class LuckOfAll:
    players: list[Luck]


@dataclass
class Review:
    players: list[PlayerReviewView]


@dataclass
class RetryView:
    position: PositionView
    legal: list[str]
    """The moves that the player may make next. Empty once their try is complete and judged."""
    outcome: Outcome | None
    text: str | None


def review_of(saved: bytes, language: str) -> Steps[Review]:
    game = read_game(saved)
    players, lucks = (yield from review_in_steps(game)), (yield from luck_in_steps(game))
    return Review(
        [
            PlayerReviewView(**vars(_seat_review(player, language)), luck=luck)
            for player, luck in zip(players, lucks, strict=True)
        ]
    )


def seat_review_of(saved: bytes, seat: int, language: str) -> Steps[SeatReview]:
    (player,) = yield from review_in_steps(read_game(saved), seat)
    return _seat_review(player, language)


def luck_of(saved: bytes) -> Steps[LuckOfAll]:
    return LuckOfAll((yield from luck_in_steps(read_game(saved))))


def _seat_review(player: PlayerReview, language: str) -> SeatReview:
    remarks = [each.remark for each in player.judged if each.remark]
    lessons = Counter(each.lesson for each in remarks if isinstance(each, Mistake))
    return SeatReview(
        player.accuracy,
        player.decisions,
        [_mistake_view(each, language) for each in player.mistakes],
        [_remark_view(each, each.describe(language)) for each in player.fine_moves],
        [BriefRemark(e.round, e.move, _kind(e), e.describe(language)) for e in remarks],
        [LessonCount(*each) for each in lessons.most_common()],
        list(islice(puzzles(player), limits.PUZZLES_OF_A_GAME)),
    )


def _kind(remark: Mistake | FineMove) -> RemarkKind:
    if isinstance(remark, FineMove):
        return RemarkKind.FINE
    return RemarkKind.MISTAKE if remark.clear else RemarkKind.DOUBT


def _remark_view(remark: Remark, text: str) -> RemarkView:
    position, end = PositionView.of(remark.view), TurnEndView.of(remark.view, remark.played_moves)
    return RemarkView(remark.round, remark.move, str(remark.played), text, position, end)


def _mistake_view(mistake: Mistake, language: str) -> MistakeView:
    return MistakeView(
        **vars(_remark_view(mistake, mistake.describe(language))),
        better=str(mistake.better),
        cost=mistake.cost,
        clear=mistake.clear,
        better_end=TurnEndView.of(mistake.view, mistake.better_moves),
    )


def retry_of(saved: bytes, round: int, move: int, written: str, language: str) -> RetryView:
    moves = _read_moves(written.split(";") if written else [])
    return _retry_view(retry(read_game(saved), round, move, moves), language)


def puzzle_try_of(puzzle: Puzzle, written: list[str], language: str) -> RetryView:
    return _retry_view(try_decision(puzzle.view(), (), _read_moves(written)), language)


def _read_moves(texts: list[str]) -> list[Move]:
    if len(texts) > limits.RETRIED_MOVES:
        raise Refusal("field_wrong", field="moves")
    return list(map(Move.parse, texts))


def _retry_view(tried: Retry, language: str) -> RetryView:
    position = PositionView.of(tried.view)
    if verdict := tried.verdict:
        return RetryView(position, [], verdict.outcome, verdict.describe(language))
    return RetryView(position, list(map(str, tried.choices)), None, None)
