"""How the levels choose a phase, and how the expert plays the further kinds of group."""

from math import log

import pytest

from tenphases import Card, Phase
from tenphases.bots import LEVELS
from tenphases.bots.aim_reading import AimReading
from tenphases.bots.counting import Count, unseen_beside
from tenphases.bots.forecast import Forecast
from tenphases.bots.futures import A_NUMBERED_CARD, A_WILD
from tenphases.bots.odds import HAZARD
from tenphases.bots.prices import PRICES
from tenphases.engine.cards import parse_cards
from tests.bots.selfplay import choices
from tests.engine.positions import dealt


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("R1 B2 G3 Y4 R5 B6 G7 Y8 R11 B12", "choose 2"),
        ("R1 R2 R2 R4 R7 R7 R11 R12 B1 G12", "choose 3"),
    ],
)
def test_the_phase_is_chosen_by_the_hand(level, hand, move):
    game = dealt(hand, phases=["set4+set4", "run8", "color8"], phase_order="any")
    assert choices(level, game) == {move}


@pytest.mark.parametrize("level", LEVELS)
def test_a_good_hand_is_spent_on_the_hard_phase_though_the_easy_one_is_ready(level):
    game = dealt("R5 B5 G5 Y5 R9 B9 G9 R1 B2 Y12", phases=["set3", "set4+set4"], phase_order="any")
    assert choices(level, game) == {"choose 2"}


def test_the_forecast_for_one_missing_card_is_the_geometric_wait():
    hand = parse_cards("R1 R2 R3 R4 R5 R6 R7 R8 R9 S")
    miss = (1 - A_NUMBERED_CARD) ** 2 * (1 - A_WILD) ** 8  # two red 10s, or a Wild
    in_time = (1 - miss) / (1 - miss * (1 - HAZARD))
    turns = Forecast(hand, Phase.parse("colorrun10"), unseen_beside(hand), detour=0).turns()
    assert turns == pytest.approx(1 + log(in_time, 1 - HAZARD), abs=0.3)


def test_the_forecast_counts_the_cards_that_are_gone():
    hand = parse_cards("R5 R6 R7 B5 B6 B7")
    unseen = unseen_beside((*hand, *parse_cards("R4 R4 R8 R8")))
    forecast = Forecast(hand, Phase.parse("colorrun4"), unseen)
    assert forecast.turns(without=hand[0]) + 1 < forecast.turns(without=hand[3])


def test_a_take_tells_which_cards_a_rival_wants():
    game = dealt("", "", up="G6", phases=["colorrun5"], moves="take, discard Y12")
    view = game.view(1)
    reading = AimReading(view, Count(view), 0, PRICES)
    near, far, other, thrown = (reading.gift(Card.parse(c)) for c in ("G7", "G12", "B7", "Y12"))
    assert near > 4 * max(far, other) and other > thrown


def test_after_opening_the_expert_collects_cards_that_its_colour_run_will_reach():
    hand, rival = "R4 R5 R6 R7 R8 R11 B1 G2 Y12 B10", "R10"
    moves = "draw, open R4 R5 R6 R7 R8, discard G11, draw, discard R10"
    game = dealt(hand, rival, draws="G11 Y3", phases=["colorrun5"] * 2, moves=moves)
    assert choices("expert", game) == {"take"}
    game.play("take")
    assert not choices("expert", game) & {"discard R10", "discard R11"}
