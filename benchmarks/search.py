"""What a search pays for a copy of a position and for a guess at its hidden cards.

    pip install ".[benchmarks]" && python -m benchmarks.search

Each side has 200 positions from the middle of a hand. The sides take turns in short slices of one
process's CPU time. The exit status is 1 if a target is missed.
"""

import platform
import sys
from functools import partial
from importlib.metadata import version
from random import Random
from time import process_time

import pyspiel

from benchmarks import side_by_side
from tenphases import Game, make_bot

POSITIONS = 200
SLICES = 15
SLICE_SECONDS = 0.2
MOST_FOR_A_COPY = 1.0
MOST_FOR_A_GUESS = 4.0


def gin_states():
    """Each halfway through a hand of random play."""
    rng, game = Random(1), pyspiel.load_game("gin_rummy")
    for _ in range(POSITIONS):
        state, passed = game.new_initial_state(), []
        while not state.is_terminal():
            if not state.is_chance_node():
                passed.append(state.clone())
            state.apply_action(rng.choice(state.legal_actions()))
        yield passed[len(passed) // 2]


def our_games(seats, round_):
    """Each halfway through that round of a game among `easy` bots."""
    for seed in range(POSITIONS):
        game, passed = Game([f"Seat {n}" for n in range(seats)], seed=seed), []
        bot = make_bot("easy", seed)
        while game.round <= round_ and game.winner is None:
            if game.round == round_:
                passed.append(game.copy())
            game.play(bot.choose(game.view(game.turn)))
        yield passed[len(passed) // 2]


def microseconds(calls):
    made, started = 0, process_time()
    while (spent := process_time() - started) < SLICE_SECONDS:
        for call in calls:
            call()
        made += len(calls)
    return 1e6 * spent / made


def compare(title, theirs, ours):
    return side_by_side.compare(
        title, theirs, ours, microseconds, SLICES, unit="microseconds", spec=">7.1f"
    )


def main():
    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}")
    states, sampler = list(gin_states()), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    games = {
        f"{seats} seats, round {round_}": list(our_games(seats, round_))
        for seats, round_ in [(2, 1), (2, 5), (2, 9), (4, 5)]
    }
    copies = compare(
        "gin_rummy clone",
        [state.clone for state in states],
        {f"copy, {name}": [game.copy for game in each] for name, each in games.items()},
    )
    guesses = compare(
        "gin_rummy resample_from_infostate",
        [partial(s.resample_from_infostate, s.current_player(), sampler) for s in states],
        {
            f"from_view, {name}": [partial(Game.from_view, g.view(g.turn), 1) for g in each]
            for name, each in games.items()
        },
    )
    is_met = max(copies) <= MOST_FOR_A_COPY and max(guesses) <= MOST_FOR_A_GUESS
    print("\nEvery target is met." if is_met else "\nA target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
