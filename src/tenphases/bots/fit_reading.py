"""Rebuild `reading.json`, the expert's model of its rivals, from games between bots.

Run it as `python -m tenphases.bots.fit_reading`. It needs numpy, which no bot does. The first games
are between `normal` bots, so the result does not depend on the file that it replaces; `expert` then
plays with the model fitted to those games.
"""

import json
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from tenphases.bots import reading
from tenphases.bots.bot import Level
from tenphases.bots.counting import Count
from tenphases.bots.expert import Expert
from tenphases.bots.normal import Normal
from tenphases.bots.odds import Supply, after_blind_draw, expected_turns
from tenphases.bots.plans import Terms, plan_for
from tenphases.bots.reading import FEATURE_VALUES, Factors, Reading
from tenphases.engine.cards import NUMBERED, WILD
from tenphases.engine.game import Game
from tenphases.engine.moves import Discard
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.rules import Rules
from tenphases.engine.view import Stage, View

GAMES = 2000

Sightings = dict[tuple[int, ...], list[float]]
"""Training data for the model of a rival: four totals for each combination of observed facts.

A key is the facts about one number (or colour) at one turn. The totals are the turns that such a
card would have saved the rival, the times that these facts were seen, the times that the rival then
discarded such a card, and the sum of its share of the unseen cards at each of their discards.
"""


def fit(games: int = GAMES) -> Factors:
    """Train the model that guesses which cards a rival wants, on `games` games between bots.

    Return its learnt multipliers. They also replace those that the bots use in this process.
    """
    seen: dict[str, Sightings] = {str(p): defaultdict(lambda: [0.0] * 4) for p in STANDARD}
    rng = Random("reading")
    _use({model: _fitted({}) for model in seen})
    for share, level in ((0.25, Normal), (0.5, Expert), (0.25, Expert)):
        for _ in range(round(games * share)):
            rival = rng.choice([Normal, level])
            _watch(
                [level(0), rival(1)], Game(["A", "B"], Rules.preset(), rng.getrandbits(64)), seen
            )
        _use({model: _fitted(sightings) for model, sightings in seen.items()})
    return reading.factors()


def _use(factors: Factors) -> None:
    reading.factors().update(factors)


def _watch(bots: list[Level], game: Game, seen: dict[str, Sightings]) -> None:
    rows: list[list[float]] = []
    while game.winner is None:
        view = game.view(game.turn)
        move = bots[view.turn].choose(view)
        if view.players[view.turn].opened:
            pass
        elif view.stage is Stage.DRAW:
            other = game.view(1 - view.turn)
            read = Reading(other, Count(other), view.turn)
            rows = [seen[read.model][features] for features in read.features]
            for row, saved in zip(rows, _turns_saved(view), strict=True):
                row[0] += saved
                row[1] += 1
        elif isinstance(move, Discard) and move.card.number:
            rows[read.category_of[move.card.index]][2] += 1
            for row, unseen in zip(rows, read.unseen, strict=True):
                row[3] += (unseen + 0.1) / sum(read.unseen)
        game.play(move)


def _turns_saved(view: View) -> list[float]:
    """Return the turns that taking a card of each number (or colour) would save the view's hand.

    These are the true values, which the model of a rival learns to guess without seeing the hand.
    """
    plan = plan_for(view.phase, Terms())
    assert plan is not None
    copies = [2 * len(NUMBERED) // plan.categories] * plan.categories
    for card in view.hand:
        if card.number:
            copies[plan.category(card)] -= 1
    supply: Supply = plan.supply(copies, view.hand.count(WILD))
    outcomes = plan.outcomes(view.hand)
    blind = after_blind_draw(outcomes, supply, expected_turns(outcomes, supply))
    return [max(blind - left, 0) for left in outcomes[:-1]]


def _fitted(sightings: Sightings) -> dict[str, list[list[float]]]:
    features = np.array(list(sightings), dtype=int).reshape(-1, len(FEATURE_VALUES))
    sums = np.array(list(sightings.values())).reshape(-1, 4)
    fits = {}
    for name, (observed, exposure) in {"gift": sums.T[:2], "offer": sums.T[2:]}.items():
        factors = [np.ones(values) for values in FEATURE_VALUES]
        expected = exposure.copy()
        # Proportional fitting: scale each factor in turn until its sightings add up. One
        # imagined sighting at a factor of 1 keeps a rare value from running to 0.
        for _ in range(40):
            for factor, values in zip(factors, features.T, strict=True):
                found = np.bincount(values, observed, len(factor)) + 1
                step = found / (np.bincount(values, expected, len(factor)) + factor)
                factor *= step
                expected *= step[values]
        fits[name] = [[float(f"{value:.3g}") for value in factor] for factor in factors]
    return fits


if __name__ == "__main__":
    lines = [f"{json.dumps(model)}: {json.dumps(fitted)}" for model, fitted in fit().items()]
    target = Path(__file__).with_name("reading.json")
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
