"""A choice rests on the seed and the view: not on hidden cards, nor on earlier games."""

import os
import subprocess
import sys
from copy import deepcopy
from itertools import islice
from random import Random

import pytest

from tenphases import Rules, make_bot
from tenphases.bots import LEVELS
from tenphases.coach.hints import hint
from tenphases.engine.hand import Hand
from tests.bots.selfplay import finished, new_game, positions
from tests.needs import ROOT


def with_hidden_cards_shuffled(game, rng):
    twin = deepcopy(game)
    round_ = twin._round
    others = [seat for seat in round_.hands if seat != game.turn]
    hidden = [card for seat in others for card in round_.hands[seat].cards()] + round_.draw_pile
    rng.shuffle(hidden)
    for seat in others:
        round_.hands[seat] = Hand([hidden.pop() for _ in range(round_.hands[seat].size)])
    round_.draw_pile[:] = hidden
    return twin


@pytest.mark.parametrize(("preset", "seats"), [("home", 2), ("classic", 4)])
def test_changing_the_hidden_cards_changes_no_choice_and_no_hint(preset, seats):
    rules = Rules.preset(preset, phases=["set4+set4", "run8", "color7", "set3+run4"])
    game, rng = new_game(seats, rules, seed=5), Random(5)
    for view in islice(positions(game, ["expert"] * seats), 0, None, 3):
        twin = with_hidden_cards_shuffled(game, rng)
        assert twin._round.draw_pile != game._round.draw_pile
        same = twin.view(twin.turn)
        assert hint(same) == hint(view)
        for level in LEVELS:
            assert make_bot(level, 1).choose(same) == make_bot(level, 1).choose(view)


def test_a_fresh_process_plays_the_same_game_on_the_standard_library_alone():
    for seed in (1, 2):
        finished(list(LEVELS), seed=seed)  # fills the caches that the other process lacks
    script = (
        "import sys; from tests.bots.selfplay import finished; from tenphases.bots import LEVELS\n"
        "print(finished(list(LEVELS), seed=3).to_record())\n"
        "assert 'numpy' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert fresh.stdout.strip() == str(finished(list(LEVELS), seed=3).to_record())
