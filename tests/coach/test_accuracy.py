"""Accuracy, each judged decision, and which mistakes a player is shown."""

from dataclasses import replace
from math import exp

import pytest

from tenphases import Rules, review
from tenphases.bots import LEVELS
from tenphases.coach.accuracy import accuracy, level_like
from tenphases.coach.lessons import Lesson
from tenphases.text import messages
from tests.bots.selfplay import finished
from tests.coach.test_review import NEARLY, PHASES, careless_games, remarks, round_finished
from tests.engine.positions import dealt
from tests.refusals import refused_with


@pytest.fixture(scope="module")
def careless():
    return next(careless_games(1))


@pytest.mark.slow
def test_the_levels_rank_in_their_order_and_are_worded_by_their_own_names():
    games = [review(finished(list(LEVELS), Rules.preset(), seed)) for seed in (901, 902, 903)]
    means = [sum(game[seat].accuracy for game in games) / 3 for seat in range(4)]
    assert list(map(level_like, means)) == list(LEVELS)


def test_following_the_hints_is_fully_accurate_and_no_decision_has_no_accuracy():
    game = dealt(NEARLY, phases=PHASES)
    assert review(game, 0).accuracy is None
    assert review(round_finished(game), 0).accuracy == 1


def test_one_seats_review_is_its_part_of_the_whole(careless):
    assert [review(careless, seat=seat) for seat in (0, 1)] == review(careless)
    for seat in (2, -1, "0"):
        with refused_with("no_such_seat"):
            review(careless, seat)


def test_each_judged_decision_has_its_cost_and_none_was_forced(careless):
    mine, record = review(careless, 0), careless.to_record()
    assert len(mine.judged) == mine.decisions
    for each in mine.judged:
        moves = record["rounds"][each.round - 1]["moves"][each.move - 1 :]
        assert list(map(str, each.played_moves)) == moves[: len(each.played_moves)]
        assert len(each.view.legal) > 1 or each.played_moves[0].kind == "open"
        assert each.cost >= 0 and (each.cost == 0 or each.played_moves != each.better_moves)
    assert set(mine.mistakes) < set(remarks(mine))


def test_a_long_ending_neither_pads_the_figure_nor_swamps_it(careless):
    judged = [each for each in review(careless, 0).judged if each.view.stage == "play"]
    late = next(each for each in judged if each.view.players[0].opened)
    early = replace(next(each for each in judged if each.round == late.round), cost=1.0)
    waits = [replace(late, cost=0.0)]
    assert accuracy([early, *waits * 4]) == accuracy([early, *waits * 40]) == round(exp(-0.6), 3)
    assert accuracy([replace(late, cost=1.0)]) == accuracy([replace(late, cost=25.0)])


def test_one_lesson_of_one_round_is_told_once():
    wasted = "draw, discard R7, draw, discard Y1, draw, discard B7, draw, discard Y2"
    game = dealt(NEARLY, draws="R11 Y1 B12 Y2", up="G9", phases=PHASES, moves=wasted)
    mine = review(round_finished(game), 0)
    assert [each.remark.lesson for each in mine.judged if each.cost > 1] == [Lesson.KEEP] * 2
    assert [each.lesson for each in mine.mistakes].count(Lesson.KEEP) == 1


def test_every_reason_belongs_to_a_lesson_that_has_words():
    reasons = [key.split(".")[2] for key in messages("en") if key.startswith("review.why.")]
    assert set(map(Lesson.of, reasons)) == set(Lesson)
    assert all(f"page.lesson.{lesson}" in messages("en") for lesson in Lesson)
