"""Train a small agent by REINFORCE, and measure it against random play.

The policy is a softmax over the legal actions, linear in a few features of each. It is told
nothing of the rules and learns from wins alone, in games of one round.

    python examples/train_agent.py [TRAINING_GAMES]
"""

import sys

import numpy as np

from tenphases import Rules
from tenphases.lab.env import ACTIONS, LAYOUT, env

RULES = Rules.preset("classic", phases=["set3+set3"])
VERBS = ["draw", "take", "open", "discard", "skip", "hit", "onto"]
VERB_OF = np.array([VERBS.index(name.split()[0]) for name in ACTIONS])
TAKE, FIRST_DISCARD, WILD = ACTIONS.index("take"), ACTIONS.index("discard R1"), 48
LIKENESSES = 6  # a card has 0, 1, 2, 3 or more others of its number in the hand, or is a Wild
WEIGHTS = len(VERBS) * LIKENESSES


def features(observation, legal):
    """For each legal action, the weight that scores it: by its verb, and its card's likeness."""
    held = observation[LAYOUT["hand"]][:WILD].reshape(12, 4).sum(axis=1).repeat(4)
    likeness = np.zeros(len(ACTIONS), int)
    likeness[FIRST_DISCARD : FIRST_DISCARD + WILD] = np.clip(held - 1, 0, 4)
    likeness[FIRST_DISCARD + WILD] = 5
    top = observation[LAYOUT["top"]].argmax()
    likeness[TAKE] = min(held[top], 4) if top < WILD else 5
    return VERB_OF[legal] * LIKENESSES + likeness[legal]


def play(table, weights, learner, rng):
    """One game against random play: the learner's reward, and its log-policy's gradient."""
    table.reset()
    gradient, result = np.zeros(WEIGHTS), 0.0
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            result = reward if agent == learner else result
            table.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        if agent != learner:
            table.step(legal[rng.integers(len(legal))])
            continue
        scored_by = features(seen["observation"], legal)
        chances = np.exp(weights[scored_by])
        chances /= chances.sum()
        chosen = np.argmax(chances / rng.exponential(size=len(legal)))
        gradient[scored_by[chosen]] += 1
        np.subtract.at(gradient, scored_by, chances)
        table.step(legal[chosen])
    return result, gradient


def train(games, seed=1):
    table, rng = env(rules=RULES), np.random.default_rng(seed)
    table.reset(seed)
    weights, baseline = np.zeros(WEIGHTS), 0.0
    for game in range(games):
        reward, gradient = play(table, weights, f"player_{game % 2}", rng)
        weights += 0.05 * (reward - baseline) * gradient
        baseline += 0.05 * (reward - baseline)
    return weights


def win_rate(weights, games, seed=2):
    """On deals that training never saw, with seats alternated."""
    table, rng = env(rules=RULES), np.random.default_rng(seed)
    table.reset(seed)
    return np.mean([play(table, weights, f"player_{n % 2}", rng)[0] > 0 for n in range(games)])


if __name__ == "__main__":
    games, trials = int(sys.argv[1]) if len(sys.argv) > 1 else 1500, 1000
    for name, weights in ("untrained", np.zeros(WEIGHTS)), (f"after {games} games", train(games)):
        rate = win_rate(weights, trials)
        margin = 1.96 * np.sqrt(rate * (1 - rate) / trials)
        print(f"{name}: wins {rate:.1%} +/- {margin:.1%} of {trials} games against random play")
