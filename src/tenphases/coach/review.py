"""How well each player played, judged on that player's own view."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import overload

from tenphases.bots.easy import Easy
from tenphases.coach.accuracy import accuracy
from tenphases.coach.comparing import ALIKE, Difference, Moves, advised, compare
from tenphases.coach.decisions import Decision, matters, turns_of
from tenphases.coach.drawbacks import gift
from tenphases.coach.laying import spare_cards
from tenphases.coach.remarks import FineMove, JudgedDecision, Mistake
from tenphases.coach.steps import Steps, finished
from tenphases.coach.turns import rest_of_turn, views_before
from tenphases.engine.cards import WILD, Card
from tenphases.engine.game import Game
from tenphases.engine.moves import Hit, Open
from tenphases.engine.refusals import Refusal
from tenphases.engine.view import Stage, View

MOST_MISTAKES = 3
MOST_FINE_MOVES = 2

CLEAR = 1.25
"""How many turns a mistake must lose, by estimate, to be called certain and not just likely.

It must also have one of the reasons in `_CLEAR_REASONS`. A failure to lay down the phase
(`_ALWAYS_CLEAR`) is certain however little it loses.
"""
_CLEAR_REASONS = {
    *("take_completes", "take_out", "take_wild", "take_lacks_only", "take_nearer", "take_to_hit"),
    *("goes_out", "wild_thrown", "farther", "strands"),
}
_ALWAYS_CLEAR = {"wins", "opens", "opens_for_points"}
_HASTY_TRIES = 4
_FINE_REASONS = {*("goes_out", "strands", "wild_spent", "fewer_hits", "gives_hit", "gives_wanted")}


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """The review of one seat's play: its accuracy, its main mistakes and its best moves.

    `accuracy` is from 0 to 1, or None if nothing was judged. `mistakes` and `fine_moves` are short
    selections. `judged` has every decision that was judged, and `decisions` is their number.
    """

    accuracy: float | None
    """How well the seat played, from 0 to 1. None if no decision was judged."""
    decisions: int
    """How many decisions were judged: those that were not forced and could affect the game."""
    mistakes: tuple[Mistake, ...]
    """The player's three most instructive mistakes, the one that lost the most turns first."""
    fine_moves: tuple[FineMove, ...]
    """The player's two best moves: those that saved the most turns, each for a different reason."""
    judged: tuple[JudgedDecision, ...] = field(repr=False)
    """Every decision that was judged, in the order of play."""


@overload
def review(game: Game, seat: None = None) -> list[PlayerReview]: ...
@overload
def review(game: Game, seat: int) -> PlayerReview: ...
def review(game: Game, seat: int | None = None) -> list[PlayerReview] | PlayerReview:
    """Judge how well each seat played the finished rounds, by comparing it with the hints.

    Return a list with a `PlayerReview` for each seat, or only the review of `seat` if one is given.
    A decision is judged on what its player could see. Raise `Refusal` if there is no such seat, and
    `TypeError` if `game` is not a `Game`.
    """
    if not isinstance(game, Game):
        raise TypeError("review takes a Game. For a record, call Game.from_record.")
    reviews = finished(review_in_steps(game, seat))
    return reviews if seat is None else reviews[0]


def review_in_steps(game: Game, seat: int | None = None) -> Steps[list[PlayerReview]]:
    """Judge how well every seat, or only `seat`, played, and return a list of their reviews.

    This is a generator: after each turn it yields the share of the work done, from 0 to 1.
    """
    seats = range(len(game.players))
    if seat is not None and seat not in seats:
        raise Refusal("no_such_seat")
    judged = {each: list[JudgedDecision]() for each in seats if seat in (None, each)}
    for turn in turns_of(game):
        if (view := turn[0].view).turn in judged:
            judged[view.turn] += _judge_turn(turn)
        yield view.ply / game.ply
    return list(map(_summed_up, judged.values()))


def _summed_up(judged: list[JudgedDecision]) -> PlayerReview:
    remarks = [each.remark for each in judged]
    mistakes = most_telling(each for each in remarks if isinstance(each, Mistake))[:MOST_MISTAKES]
    mistakes.sort(key=attrgetter("cost"), reverse=True)
    fine = sorted((each for each in remarks if isinstance(each, FineMove)), key=attrgetter("gain"))
    finest_of_a_kind = {each.reason.code: each for each in fine}.values()
    finest = sorted(finest_of_a_kind, key=attrgetter("gain"), reverse=True)[:MOST_FINE_MOVES]
    return PlayerReview(
        accuracy(judged), len(judged), tuple(mistakes), tuple(finest), tuple(judged)
    )


def most_telling(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Return the mistakes worth showing, the most instructive first.

    Of the mistakes of one kind in one round, only the worst is kept. The game's worst mistake of
    each kind comes first, and then the rest.
    """
    mildest_first = sorted(mistakes, key=lambda each: (each.clear, each.cost))
    worst = {each.lesson: each for each in mildest_first}
    of_a_round = {(each.lesson, each.round): each for each in mildest_first}.values()
    return sorted(of_a_round, key=lambda each: (worst[each.lesson] is each, each.clear, each.cost))[
        ::-1
    ]


def _judge_turn(turn: list[Decision]) -> list[JudgedDecision]:
    judged: list[JudgedDecision] = []
    for decision in filter(matters, turn):
        place, view, played = decision
        cost, reason = compare(view, played, better := advised(view))
        remark: Mistake | FineMove | None = _mistake(decision, cost) if reason else None
        if cost < ALIKE and view.stage is Stage.PLAY and not any(e.remark for e in judged):
            remark = _fine_move(decision)
        judged.append(JudgedDecision(view.round, place, view, played, better, max(cost, 0), remark))
    remarked = sorted((each for each in judged if each.remark), key=attrgetter("cost"))
    return [replace(each, remark=None) if each in remarked[:-1] else each for each in judged]


def _mistake(decision: Decision, whole_cost: float) -> Mistake | None:
    """Return the mistake in a decision that lost `whole_cost` turns, if one move explains it.

    A decision may be several moves of one turn. The mistake starts at the move where the turn went
    wrong: the last one before which the turn could still be finished well.
    """
    place, view, played = decision
    views = views_before(view, played)
    for done in reversed(range(len(played))):
        better = advised(views[done])
        cost, reason = compare(views[done], played[done:], better)
        if cost > whole_cost - ALIKE and reason and better[0] != played[done]:
            is_clear = reason.code in _ALWAYS_CLEAR or (
                cost >= CLEAR and reason.code in _CLEAR_REASONS
            )
            where = view.round, place + done, views[done]
            return Mistake(*where, played[done:], reason, better, cost, is_clear)
    return None


def _fine_move(decision: Decision) -> FineMove | None:
    place, view, played = decision
    is_collecting = not view.players[view.turn].opened and not isinstance(view.legal[0], Open)
    if is_collecting and not any(gift(view, card, view.melds) for card in spare_cards(view)):
        return None  # until the opening, only holding a card back is ever praised
    # `_Hasty` breaks ties at random, so the move must beat several of its tries, not a single one.
    differences: dict[Moves, Difference] = {}
    for seed in range(_HASTY_TRIES):
        hasty = rest_of_turn(view, choose=_Hasty(seed).choose).moves
        if hasty not in differences:
            differences[hasty] = difference = compare(view, hasty, played)
            if not difference.reason or difference.reason.code not in _FINE_REASONS:
                return None
    gain, reason = min(differences.values(), key=lambda each: each.cost)
    assert reason
    held_back = reason.details.get("card")
    if held_back and Card.parse(held_back) not in rest_of_turn(view, played).hand:
        return None  # it went into the opening, so the praise for holding it back would be false
    return FineMove(view.round, place, view, played, reason, gain)


class _Hasty(Easy):
    """A bot that hits whatever fits, with no plan.

    It is the baseline for praise: a review praises a move only if it beats this bot's play.
    """

    def hit(self, view: View) -> Hit:
        hits = [move for move in view.legal if isinstance(move, Hit)]
        return min(hits, key=lambda hit: hit.card is WILD)
