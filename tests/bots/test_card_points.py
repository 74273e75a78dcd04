"""The bots and the coach count cards as the game's rules do."""

from dataclasses import replace

import pytest

from tenphases import Game, Rules, best_opening, hint, make_bot
from tenphases.bots import LEVELS
from tenphases.coach.drawbacks import Drawback, drawbacks
from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.moves import Move
from tests.bots.selfplay import choices, finished, views_of

DEAR_LOW, DEAR_HIGH = {"low": 30, "high": 1}, {"low": 1, "high": 30}


def holding_a_2_and_a_12(card_points):
    """Both have opened, neither card fits, and the rival is one card from going out."""
    rules = Rules.preset("classic", phases=["set3+set3"] * 2, card_points=card_points)
    melds = ["R5 B5 G5 Y5 R5 / R6 B6 G6 Y6", "R7 B7 G7 Y7 R7 / R8 B8 G8 Y8"]
    return Game.from_position(["R2", "G9"], rules, "Y1", seed=1, melds=melds, drawn="B12")


@pytest.mark.parametrize(("card_points", "shed"), [(DEAR_LOW, "R2"), (DEAR_HIGH, "B12")])
def test_every_level_and_the_hint_shed_the_card_that_counts_more(card_points, shed):
    game = holding_a_2_and_a_12(card_points)
    for level in LEVELS:
        assert choices(level, game) == {f"discard {shed}"}, level
    assert str(hint(game.view(0)).move) == f"discard {shed}"


def test_a_reason_quotes_the_games_own_points():
    view = holding_a_2_and_a_12(DEAR_LOW).view(0)
    found = drawbacks(view, [Move.parse("discard B12")], [Move.parse("discard R2")])
    assert found[Drawback.POINTS].details == {"count": 30, "fewer": 1}


@pytest.mark.parametrize(("card_points", "laid"), [(DEAR_LOW, 2), (DEAR_HIGH, 12)])
def test_of_equal_openings_the_best_lays_the_cards_that_count_more(card_points, laid):
    opening = best_opening("R2 B2 G2 R12 B12 G12", "set3", card_points=card_points)
    assert {card.number for card in opening.cards} == {laid}


def test_the_expert_plays_the_same_when_every_card_counts_four_times_as_much():
    dearer = Rules.preset("classic", card_points={k: 4 * v for k, v in USUAL_POINTS.items()})
    expert = make_bot("expert", 0)
    for view in views_of(finished(["normal"] * 3, "classic")):
        assert expert.choose(replace(view, rules=dearer)) == expert.choose(view)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("points", [0, 100])
def test_a_game_in_which_every_card_counts_the_same_is_played_to_a_winner(level, points):
    values = dict.fromkeys(USUAL_POINTS, points)
    game = finished(
        [level] * 3, Rules.preset("classic", phases=["set3+run4"] * 3, card_points=values)
    )
    assert not any(result.stalled for result in game.results)
