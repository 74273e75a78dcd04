"""Every level plays every rule set to its end, and the engine accepts each move."""

from random import Random

import pytest

from tenphases import Rules, make_bot
from tenphases.bots import LEVELS
from tenphases.engine.phase_lists import PHASE_LISTS, random_phases
from tests.bots.selfplay import finished, new_game
from tests.engine.positions import dealt

ODD_PHASES = [
    "set2",
    "run2",
    "color2",
    "run10",
    "set8",
    "color10",
    "set8+set2",
    "set5+set5",
    "run5+run5",
    "color5+color5",
    "set3+set3+run4",
    "set4+color6",
    "run5+color5",
    "set2+set2+set2+set2",
    "set2+set2+run3+run3",
    "set2+run2+color2+color2",
    "color2+color2+color3+color3",
    "set2+set2+set2+set2+set2",
    "color2+color2+color2+color2+color2",
    "colorrun5",
    "colorrun3+colorrun3",
    "colorrun4+set2+set2",
    "parity10",
    "parity3+parity3+parity3",
    "colorparity5+colorparity3",
    "set4+colorrun3+parity3",
    "set2+run2+colorrun2+parity2+colorparity2",
]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("phase", ODD_PHASES)
def test_an_odd_phase_is_played_to_a_winner(level, phase):
    game = finished([level] * 3, Rules.preset("classic", phases=[phase]), seed=len(phase))
    assert game.winner in game.results[-1].openers


@pytest.mark.parametrize("seed", range(24))
def test_random_switches_and_seats_are_played_to_a_winner(seed):
    rng = Random(seed)
    flags = ("first_opener_hits", "first_must_open", "skips_stack", "always_advance")
    rules = Rules.preset(
        rng.choice(["home", "classic"]),
        winner=rng.choice(["first_to_open", "first_out", "fewest_points"]),
        skip_target=rng.choice(["any", "next"]),
        phases=rng.sample(PHASE_LISTS["rainbow"] if seed % 4 == 3 else random_phases(rng), 3),
        phase_order=rng.choice(["fixed", "any"]),
        **{flag: rng.random() < 0.5 for flag in flags},
    )
    levels = [rng.choice(list(LEVELS)) for _ in range(2 + seed % 6)]
    game = finished(levels, rules, seed)
    assert not any(result.stalled for result in game.results)


@pytest.mark.parametrize("level", LEVELS)
def test_a_tie_break_that_one_seat_sits_out_is_played_to_its_end(level):
    rules = Rules.preset("classic", phases=["set2"] * 2)
    games = (finished([level] * 3, rules, seed) for seed in range(300))
    game = next(game for game in games if game.results[-1].tie_break)
    assert game.winner == game.results[-1].out


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("phase", ["set3+set3", "run9", "set2+set2+set2+set2", "colorrun3+parity4"])
@pytest.mark.parametrize("hand", ["W W W W W W W W S S", "W W W W W W S S S S"])
def test_a_hand_with_no_numbered_card_is_played(level, phase, hand):
    game = dealt(hand, phases=[phase] * 2)
    while not game.results:
        game.play(make_bot(level, 0).choose(game.view(game.turn)))
    assert game.results[0].out is not None


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"'hard'.*easy, normal, expert"):
        make_bot("hard")


@pytest.mark.parametrize("level", LEVELS)
def test_a_view_that_is_not_on_turn_is_refused(level):
    game = new_game(2)
    for seat in (None, 1 - game.turn):
        with pytest.raises(ValueError, match="not that seat's turn"):
            make_bot(level).choose(game.view(seat))
