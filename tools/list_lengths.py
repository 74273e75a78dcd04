"""Measure how long each ready list takes, and write `rooms/games/simulated_lengths.py`.

python -m tools.list_lengths
"""

from pathlib import Path
from random import Random
from statistics import fmean

from tenphases.engine.phase_lists import PHASE_LISTS, random_phases
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.simulation import Job, play_games

GAMES = 50

_TARGET = (
    Path(__file__).parents[1] / "src" / "tenphases" / "rooms" / "games" / "simulated_lengths.py"
)
_HEAD = f'''"""Written by `python -m tools.list_lengths`. Do not edit.

For 2 to 7 seats, the mean of {GAMES} games among `normal` bots under the home rules.
"""
'''


def rounds_and_turns(name: str, players: int, games: int = GAMES) -> tuple[int, int]:
    bots, played = (Contestant.find("normal"),) * players, []
    for number in range(games):
        rules = Rules.preset(phases=PHASE_LISTS.get(name) or random_phases(Random(number)))
        played.append(play_games(Job(bots, rules, games, seed=1), range(number, number + 1)).totals)
    return round(fmean(each.rounds for each in played)), round(fmean(each.turns for each in played))


if __name__ == "__main__":
    seats = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    rows = "".join(
        f'    "{name}": {[rounds_and_turns(name, players) for players in seats]},\n'
        for name in (*PHASE_LISTS, "random")
    )
    _TARGET.write_text(f"{_HEAD}\nROUNDS_AND_TURNS = {{\n{rows}}}\n", "utf-8", newline="\n")
