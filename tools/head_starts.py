"""Measure what a phase of head start is worth.

python -m tools.head_starts [--follow]

The results go into `docs/programming/figures.md` and `rooms/games/head_starts.py`.
With `--follow`, it measures what comes of following a circle's suggestions.
"""

import sys
from collections.abc import Mapping, Sequence
from math import exp, log
from random import Random
from typing import NamedTuple

from tenphases import Game, Rules, make_bot
from tenphases.bots import LEVELS
from tenphases.lab.report import Share
from tenphases.rooms.games.head_starts import (
    MOST_GAMES,
    Contest,
    Rival,
    even_start,
    suggested_head_start,
)


class Match(NamedTuple):
    """One bot that gets each head start from 0 to `most`, among rivals that get none."""

    level: str
    rivals: str
    players: int
    preset: str
    most: int
    games: int
    """For each head start."""


MATCHES = (
    Match("normal", "normal", 2, "home", 4, 400),
    Match("beginner", "easy", 2, "home", 2, 400),
    Match("easy", "normal", 2, "home", 3, 400),
    Match("beginner", "normal", 2, "home", 4, 400),
    Match("normal", "expert", 2, "home", 2, 300),
    Match("easy", "expert", 2, "home", 3, 150),
    Match("beginner", "expert", 2, "home", 4, 150),
    Match("normal", "normal", 4, "home", 4, 240),
    Match("beginner", "easy", 4, "home", 2, 240),
    Match("easy", "normal", 4, "home", 3, 240),
    Match("beginner", "normal", 4, "home", 4, 240),
    Match("normal", "expert", 4, "home", 1, 160),
    Match("normal", "normal", 2, "classic", 3, 300),
    Match("beginner", "normal", 2, "classic", 4, 200),
    Match("normal", "normal", 4, "classic", 2, 200),
)

FAMILIES, GAMES_A_FAMILY = 20, 40

Wins = Mapping[tuple[Match, int], int]
"""By match and head start."""


def played(levels: Sequence[str], head_starts: Sequence[int], preset: str, rng: Random) -> Game:
    names = [f"Seat {seat}" for seat in range(len(levels))]
    game = Game(names, Rules.preset(preset), seed=rng.getrandbits(64), head_start=head_starts)
    bots = [make_bot(level, rng.getrandbits(31)) for level in levels]
    while game.winner is None:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return game


def wins_game(match: Match, head_start: int, number: int) -> bool:
    """Play one seeded game, and return whether the bot with the head start won. Seats rotate."""
    own, levels, starts = (
        number % match.players,
        [match.rivals] * match.players,
        [0] * match.players,
    )
    levels[own], starts[own] = match.level, head_start
    rng = Random(f"{match[:4]} {head_start} {number}")
    return played(levels, starts, match.preset, rng).winner == own


def followed(levels: Sequence[str], rng: Random) -> tuple[list[bool], list[int]]:
    """Play a family that takes every suggestion.

    Return whether its first member won each game, and everyone's head start at the end.
    """
    members, wins, starts = range(len(levels)), [], [0] * len(levels)
    contests: list[list[Contest]] = [[] for _ in members]
    for _ in range(GAMES_A_FAMILY):
        seated = rng.sample(members, len(members))
        game = played([levels[n] for n in seated], [starts[n] for n in seated], "home", rng)
        ranks = [game.race.rank(seated.index(n)) for n in members]
        wins.append(ranks[0] == min(ranks))
        for own, rank in enumerate(ranks):
            beaten = [(rank < other) + (rank == other) / 2 for other in ranks]
            rivals = [Rival(starts[n], beaten[n]) for n in members if n != own]
            contests[own].insert(
                0, Contest(len(game.rules.phases), len(members), starts[own], rivals)
            )
        for own in members:
            better = suggested_head_start(even_start(contests[own][:MOST_GAMES]), starts[own])
            starts[own] = starts[own] if better is None else better
    return wins, starts


def fit(wins: Wins) -> tuple[float, dict[str, float]]:
    """Return the likeliest factor by which a phase multiplies the odds, and each level's lag."""

    def likelihood(values: list[float]) -> float:
        behind, total = dict(zip(LEVELS, [*values[1:], 0], strict=True)), 0.0
        for (match, head_start), won in wins.items():
            ahead = head_start - behind[match.level] + behind[match.rivals]
            odds = exp(values[0] * ahead) / (match.players - 1)
            total += won * log(odds) - match.games * log(1 + odds)
        return total

    best, step = [0.5] * len(LEVELS), 0.2
    while step > 0.001:
        near = [
            [*best[:n], best[n] + change, *best[n + 1 :]]
            for n in range(len(best))
            for change in (step, -step)
        ]
        better = max(best, *near, key=likelihood)
        best, step = better, step / 2 if better is best else step
    return exp(best[0]), dict(zip(LEVELS, [*best[1:], 0.0], strict=True))


def _cell(wins: int, games: int) -> str:
    share = Share.of(wins, games)
    return f"{share.rate:.0%} ({share.low * 100:.0f} to {share.high * 100:.0f})"


def print_shares() -> None:
    wins = {}
    for match in MATCHES:
        cells = ["even"] if match.level == match.rivals else []
        for phases in range(len(cells), match.most + 1):
            wins[match, phases] = sum(wins_game(match, phases, n) for n in range(match.games))
            cells.append(_cell(wins[match, phases], match.games))
        print(*match[:4], match.games, *cells, sep=" | ", flush=True)
    print_fits({key: won for key, won in wins.items() if key[0].preset == "home"})


def print_fits(wins: Wins) -> None:
    for players in ((2,), (4,), (2, 4)):
        factor, behind = fit({key: won for key, won in wins.items() if key[0].players in players})
        lags = {level: round(phases, 1) for level, phases in behind.items()}
        print(f"{players} players: a phase multiplies the odds by {factor:.2f}; {lags}")


def print_followed() -> None:
    for players in (2, 4):
        levels = ["beginner", *["normal"] * (players - 1)]
        families = [followed(levels, Random(f"family {n}")) for n in range(FAMILIES)]
        later = [won for wins, _ in families for won in wins[GAMES_A_FAMILY // 2 :]]
        print(
            players, "players: in the second half the beginner won", _cell(sum(later), len(later))
        )
        print("  head starts at the end:", *(starts for _, starts in families), flush=True)


if __name__ == "__main__":
    print_followed() if "--follow" in sys.argv else print_shares()
