"""The engine beside OpenSpiel, the environment beside RLCard, and a move's cost over a long game.

    pip install ".[benchmarks]" && python -m benchmarks.speed

Every player is uniformly random. The two sides of a comparison take turns in short slices of one
process's CPU time, so that whatever else the machine does falls on both. Deals and resets are
timed. The exit status is 1 if a target is missed.
"""

import argparse
import platform
import sys
from importlib.metadata import version
from random import Random
from time import process_time

import pyspiel
import rlcard

from benchmarks import side_by_side
from tenphases import Game, Rules
from tenphases.lab.env import env

SLICE_SECONDS = 0.5
LEAST_RATIO = 2.0
LEAST_RATIO_AT_TWO_SEATS = 4.0
MOST_GROWTH = 1.15


# Each of these plays for ever, and after each game yields how many actions it took.


def our_engine(players, preset):
    rng, rules = Random(1), Rules.preset(preset)
    while True:
        game = Game([f"Seat {n}" for n in range(players)], rules, seed=rng.getrandbits(32))
        while game.winner is None:
            game.play(rng.choice(game.legal_moves()))
        yield game.ply


def open_spiel():
    """Dealing or drawing a card is a chance node there, and counts as an action too.

    Its outcomes are equally likely, so the quicker `legal_actions` stands in for
    `chance_outcomes`. Both choices favour OpenSpiel.
    """
    rng, game = Random(1), pyspiel.load_game("gin_rummy")
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        yield state.move_number()


def our_environment(players, preset):
    rng, table = Random(1), env(players, preset)
    table.reset(seed=1)
    while True:
        steps = 0
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                break
            table.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += 1
        table.reset()
        yield steps


def rlcard_environment():
    rng, table = Random(1), rlcard.make("gin-rummy", config={"seed": 1})
    while True:
        steps, (state, _) = 0, table.reset()
        while not table.is_over():
            state, _ = table.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        yield steps


def rate(games):
    actions, started = 0, process_time()
    while (spent := process_time() - started) < SLICE_SECONDS:
        actions += next(games)
    return actions / spent


def compare(title, theirs, ours, slices):
    for games in (theirs, *ours.values()):
        rate(games)  # fills the caches
    return side_by_side.compare(
        title, theirs, ours, rate, slices, unit="a CPU-second", spec=">9,.0f"
    )


def move_cost(games):
    """One phase thirty times over, so that late rounds differ from early ones only in history."""
    rules = Rules.preset("classic", phases=["set3+run4"] * 30, always_advance=True)
    rng, seconds, moves = Random(1), [0.0] * 3, [0] * 3
    for seed in range(games):
        game = Game(["Ann", "Ben"], rules, seed=seed)
        for third in range(3):
            ply, started = game.ply, process_time()
            while len(game.results) < 10 * (third + 1):
                game.play(rng.choice(game.view(game.turn).legal))
            seconds[third] += process_time() - started
            moves[third] += game.ply - ply
    costs = [1e6 * spent / made for spent, made in zip(seconds, moves, strict=True)]
    print(f"\nA view and a move, in {games} games of 30 rounds")
    for third, cost in enumerate(costs):
        print(f"rounds {10 * third + 1:>2} to {10 * third + 10}: {cost:.2f} microseconds")
    return costs[-1] / costs[0] <= MOST_GROWTH


def main():
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--slices", type=int, default=9, help="for each side; by default 9")
    slices = flags.parse_args().slices
    print(f"Python {platform.python_version()}, {platform.machine()}")
    tables = [(2, "home"), (2, "classic"), (4, "home"), (7, "classic")]
    engine = compare(
        f"OpenSpiel {version('open_spiel')} gin_rummy, actions",
        open_spiel(),
        {f"Ten Phases engine, {n} seats, {rules}": our_engine(n, rules) for n, rules in tables},
        slices,
    )
    environment = compare(
        f"RLCard {version('rlcard')} gin-rummy, steps",
        rlcard_environment(),
        {f"Ten Phases env, {n} seats, {rules}": our_environment(n, rules) for n, rules in tables},
        slices,
    )
    met = [
        min(engine[:2]) >= LEAST_RATIO_AT_TWO_SEATS,
        min(engine + environment) >= LEAST_RATIO,
        move_cost(10 * slices),
    ]
    print("\nEvery target is met." if all(met) else "\nA target is missed.")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
