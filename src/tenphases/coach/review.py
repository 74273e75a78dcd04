"""Each player's costliest and finest turns, judged on that player's own view."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from tenphases.bots.easy import Easy
from tenphases.coach.comparing import ALIKE, Difference, Moves, advised, compare
from tenphases.coach.remarks import FineMove, Mistake
from tenphases.coach.turns import rest_of_turn, views_before
from tenphases.engine.cards import WILD, Card
from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Hit, Open, Skip
from tenphases.engine.rules import Winner
from tenphases.engine.view import Stage, View

MOST_MISTAKES = 3
MOST_FINE_MOVES = 2
MOST_MOVES = 10_000
"""Later moves are not judged. A game of ten phases between two players has about 400."""

CLEAR = 1.25
"""In expected turns. Only a cost of this much is called a mistake, and only for these reasons."""
_CLEAR_REASONS = {
    *("take_completes", "take_out", "take_wild", "take_lacks_only", "take_nearer", "take_to_hit"),
    *("goes_out", "wild_thrown", "farther", "strands"),
}
_ALWAYS_CLEAR = {"wins", "opens", "opens_for_points"}
_HASTY_TRIES = 4
_FINE_REASONS = {*("goes_out", "strands", "wild_spent", "fewer_hits", "gives_hit", "gives_wanted")}


@dataclass(frozen=True, slots=True)
class PlayerReview:
    decisions: int
    """How many were judged: those with a choice that could still affect the game."""
    mistakes: tuple[Mistake, ...]
    """The costliest first, and at most one from any turn."""
    fine_moves: tuple[FineMove, ...]


class Decision(NamedTuple):
    move: int
    """Its first move's place in the round, from 1."""
    view: View
    played: Moves


@dataclass
class _Notes:
    decisions: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
    fine: dict[str, tuple[float, FineMove]] = field(default_factory=dict)
    """The best of each kind, with what it gained."""


def review(game: Game) -> list[PlayerReview]:
    """By seat, over the finished rounds."""
    notes = [_Notes() for _ in game.players]
    for turn in turns_of(game):
        _judge_turn(notes[turn[0].view.turn], turn)
    return [
        PlayerReview(
            each.decisions,
            _most_telling(each.mistakes),
            tuple(fine for _, fine in nlargest(MOST_FINE_MOVES, each.fine.values(), key=_gain)),
        )
        for each in notes
    ]


def _most_telling(mistakes: list[Mistake]) -> tuple[Mistake, ...]:
    """The worst of each kind come before the second of any."""
    worst_first = sorted(mistakes, key=_weight, reverse=True)
    of_each_kind = {each.reason.code: each for each in reversed(worst_first)}
    worst_first.sort(key=lambda each: of_each_kind[each.reason.code] is not each)
    return tuple(sorted(worst_first[:MOST_MISTAKES], key=lambda each: -each.cost))


def _weight(mistake: Mistake) -> tuple[bool, float]:
    return mistake.clear, mistake.cost


def turns_of(game: Game) -> Iterator[list[Decision]]:
    replay, turn = game.rewound(), list[Decision]()
    rounds = game.rounds[: len(game.results)]
    moves = ((place, move) for each in rounds for place, move in enumerate(each.moves, 1))
    for place, move in islice(moves, MOST_MOVES):
        if turn and turn[-1].view.stage is Stage.PLAY:
            turn[-1] = turn[-1]._replace(played=(*turn[-1].played, move))
        else:
            turn.append(Decision(place, replay.view(replay.turn), (move,)))
        replay.play(move)
        if isinstance(move, Discard | Skip) or len(replay.results) == turn[0].view.round:
            yield turn
            turn = []


def _judge_turn(notes: _Notes, turn: list[Decision]) -> None:
    mistakes = []
    for decision in filter(_matters, turn):
        notes.decisions += 1
        _, view, played = decision
        cost, reason = compare(view, played, advised(view))
        if reason and (mistake := _mistake(decision, cost)):
            mistakes.append(mistake)
        elif cost < ALIKE and view.stage is Stage.PLAY and not mistakes:
            _note_if_fine(notes, decision)
    notes.mistakes += nlargest(1, mistakes, key=lambda each: each.cost)


def _mistake(decision: Decision, whole_cost: float) -> Mistake | None:
    """From the move at which the turn went wrong: until then, it could still be finished well."""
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


def _note_if_fine(notes: _Notes, decision: Decision) -> None:
    place, view, played = decision
    # Hasty play settles ties by chance, so one unlucky way to play would prove nothing.
    differences: dict[Moves, Difference] = {}
    for seed in range(_HASTY_TRIES):
        hasty = rest_of_turn(view, choose=_Hasty(seed).choose).moves
        if hasty not in differences:
            differences[hasty] = difference = compare(view, hasty, played)
            if not difference.reason or difference.reason.code not in _FINE_REASONS:
                return
    gain, reason = min(differences.values(), key=lambda each: each.cost)
    assert reason
    held_back = reason.details.get("card")
    if held_back and Card.parse(held_back) not in rest_of_turn(view, played).hand:
        return  # it went into the opening, so the praise for holding it back would be false
    found = gain, FineMove(view.round, place, view, played, reason)
    notes.fine[reason.code] = max(notes.fine.get(reason.code, found), found, key=_gain)


def _gain(found: tuple[float, FineMove]) -> float:
    return found[0]


class _Hasty(Easy):
    """The obvious play, which a fine move must beat: it hits whatever fits, with no plan."""

    def hit(self, view: View) -> Hit:
        hits = [move for move in view.legal if isinstance(move, Hit)]
        return min(hits, key=lambda hit: hit.card is WILD)


def _matters(decision: Decision) -> bool:
    _, view, played = decision
    opens = isinstance(played[0], Open)
    if len(view.legal) == 1 and not opens:
        return False
    if view.rules.scored:
        return True
    me = view.players[view.turn]
    rivals = [p for seat, p in enumerate(view.players) if p.playing and seat != view.turn]
    has_opened, finishing = me.opened or opens, [p for p in rivals if p.on_last_phase]
    if me.on_last_phase:
        return not has_opened or (view.rules.decided_by is Winner.FIRST_OUT and bool(finishing))
    if any(rival.opened for rival in finishing):  # the game is lost already
        return False
    # Without points, a round in which everyone has opened is settled, whoever goes out.
    return not (has_opened and all(rival.opened for rival in rivals))
