"""A clear mistake as a position to solve."""

import json
from dataclasses import asdict, replace

from tenphases import Move, review
from tenphases.coach.comparing import advised
from tenphases.coach.puzzles import Puzzle, puzzles
from tenphases.coach.retry import try_decision
from tenphases.engine.moves import Hit, Skip
from tests.coach.test_review import NEARLY, PHASES, careless_reviews, round_finished
from tests.engine.positions import dealt

STORED = {
    "rules": {"preset": "home", "phases": ["set4+set4", "set4+set4"]},
    "players": ["Аня", "Pip"],
    "phases": [1, 1],
    "melds": ["", "R5 B5 G5 Y5 / R6 B6 W W"],
    "hand": "R7 B7 G7 Y7 R3 B3 G3 R1 B10 G12",
    "drawn": None,
    "discard": "Y3",
}


def outcome(view, moves):
    return try_decision(view, (), moves).verdict.outcome


def test_a_stored_puzzle_is_solved_by_the_advice_and_a_miss_is_told_why():
    view = Puzzle(**STORED).view()
    assert [each.name for each in view.players] == STORED["players"]
    assert outcome(view, [Move.parse("take")]) == "best"
    assert try_decision(view, (), [Move.parse("draw")]).verdict.describe("en") == (
        "Not quite. It is better to take the yellow 3. That card completed the phase."
    )


def test_a_puzzle_holds_no_card_that_its_player_could_not_see():
    game = dealt(NEARLY, "W W W W", up="Y3", draws="S", phases=PHASES, moves="draw")
    (puzzle,) = puzzles(review(round_finished(game), 0))
    assert (puzzle.discard, puzzle.drawn, puzzle.melds) == ("Y3", None, ["", ""])
    assert sorted(puzzle.hand.split()) == sorted(NEARLY.split())


def same_moves(decision, view):
    """The played moves, with groups and seats numbered as in the puzzle."""
    seen, seats = decision.view, len(decision.view.players)
    order = sorted(range(len(seen.melds)), key=lambda n: (seen.melds[n].owner - seen.turn) % seats)
    for move in decision.played_moves:
        if isinstance(move, Hit) and move.meld in order:
            move = replace(move, meld=order.index(move.meld))
        yield Skip((move.target - seen.turn) % seats) if isinstance(move, Skip) else move


def test_every_puzzle_of_careless_games_refuses_its_mistake_and_accepts_the_advice():
    tried = 0
    for judged in careless_reviews():
        decisions = {json.dumps(asdict(Puzzle.of(each.view))): each for each in judged.judged}
        for written in (json.dumps(asdict(puzzle)) for puzzle in puzzles(judged)):
            view, decision = Puzzle(**json.loads(written)).view(), decisions[written]
            assert (view.hand, view.phase) == (decision.view.hand, decision.view.phase)
            assert outcome(view, list(same_moves(decision, view))) == "missed", written
            assert outcome(view, advised(view)) == "best", written
            tried += 1
    assert tried > 50
