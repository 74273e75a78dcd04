"""The guided game, the deal of the day and the path."""

from datetime import date, timedelta
from random import Random

import pytest

from tenphases import hint, make_bot
from tenphases.bots import LEVELS
from tenphases.coach.solo.daily import Score, deal_of, par
from tenphases.coach.solo.guided import GUIDED
from tenphases.coach.solo.path import path, stars
from tenphases.coach.solo.setup import PERSON
from tenphases.engine.cards import format_cards
from tenphases.engine.kinds import Kind
from tenphases.engine.phase_lists import PHASE_LISTS, STANDARD
from tenphases.text import messages
from tools.path_order import win_rate

DAY = date(2026, 12, 29)


def played(setup, choose, seed=0):
    """The game, and the person's moves."""
    game, moves = setup.game(seed), []
    while game.winner is None:
        view, level = game.view(game.turn), setup.levels()[game.turn]
        move = make_bot(level, setup.seed or 0).choose(view) if level else choose(view)
        moves += [] if level else [str(move)]
        game.play(move)
    return game, moves


def test_the_guided_game_brings_every_lesson_in_seven_turns_and_is_won():
    game, moves = played(GUIDED, lambda view: hint(view).move)
    verbs = [move.split()[0] for move in moves]
    assert list(dict.fromkeys(verbs)) == ["take", "discard", "draw", "open", "hit", "skip"]
    assert ["W" in move for move in moves if move.startswith("open")] == [False, True]
    assert verbs.count("draw") + verbs.count("take") == 7
    assert [result.out for result in game.results] == [PERSON, PERSON] and game.winner == PERSON


def test_a_learner_who_strays_is_still_guided_to_the_end_and_mostly_wins():
    random = Random(1)

    def wayward(view):
        return random.choice(view.legal) if random.random() < 0.2 else hint(view).move

    assert sum(played(GUIDED, wayward, seed)[0].winner == PERSON for seed in range(20)) >= 15


def test_a_date_keeps_its_deal():
    setup = deal_of(DAY)
    assert str(setup.rules.phases[0]) == "color7"
    assert format_cards(setup.decks[0][:12]) == "Y9 R10 Y4 Y7 G11 B9 B2 B8 B10 Y12 B7 B4"


def test_each_day_has_its_own_fair_deal_of_one_round():
    days = [DAY + timedelta(days) for days in range(10)]
    assert {deal_of(day).rules.phases[0] for day in days} == set(STANDARD)
    assert len({deal_of(day).decks for day in days}) == 10
    game, moves = played(deal_of(DAY), make_bot("expert", DAY.toordinal()).choose)
    turns = sum(move in ("draw", "take") for move in moves)
    (result,) = game.results
    assert (
        Score.of(game) == par(DAY) == Score(turns, sum(c.points for c in result.hands[PERSON]), 3)
    )


def test_the_path_is_short_games_in_order_through_every_kind_level_and_list():
    steps = list(path().values())
    assert len(steps) == 20
    assert [step.wins for step in steps] == sorted((step.wins for step in steps), reverse=True)
    assert all(f"page.path.{step.key}" in messages("en") for step in steps)
    assert all(len(step.setup.rules.phases) <= 3 for step in steps)
    phases = {phase for step in steps for phase in step.setup.rules.phases}
    assert {group.kind for phase in phases for group in phase.groups} == set(Kind)
    assert {level for step in steps for level in step.setup.rivals} == set(LEVELS)
    assert all(phases & set(listed) for listed in PHASE_LISTS.values())


@pytest.mark.slow
def test_the_paths_rates_are_those_of_todays_bots():
    steps = list(path().values())
    for step in (steps[0], steps[-2]):
        assert abs(win_rate(step.key, 60) - step.wins) < 0.15


def test_stars_are_for_a_win_for_opening_in_every_round_and_for_no_help():
    setup, found = path()["duel"].setup, set()
    for seed in range(24):
        game, _ = played(setup, make_bot("normal", 0).choose, seed)
        won, is_clean = game.winner == PERSON, len(game.results) == 3
        assert stars(game, is_helped=False) == [won, won and is_clean, won]
        assert stars(game, is_helped=True) == [won, won and is_clean, False]
        found.add((won, won and is_clean))
    assert len(found) == 3
