"""The path: a campaign of short solo games against bots, each harder than the last.

`python -m tools.path_order` measures how hard the games are, and sorts them in `path.json`.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tenphases.coach.solo.setup import PERSON, Setup
from tenphases.engine.game import Game
from tenphases.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Step:
    """One game of the path."""

    key: str
    """The step's id. Stored games hold it, so it never changes. Its title is `page.path.KEY`."""
    setup: Setup
    wins: float
    """How easy the step is: the share of games that the `normal` bot wins in the person's seat."""


@cache
def path() -> dict[str, Step]:
    """Return the path's steps by key, the easiest first."""
    rows = json.loads((files(__package__) / "path.json").read_bytes())
    return {
        row["key"]: Step(
            row["key"], Setup(Rules.from_json(row["rules"]), tuple(row["rivals"])), row["wins"]
        )
        for row in rows
    }


def stars(game: Game, is_helped: bool) -> list[bool]:
    """Return whether the person has earned each of the three stars of a finished game of the path.

    The stars are for a win, a win with an opening in every round, and a win with no help.
    """
    won = game.winner == PERSON
    opened = all(PERSON in result.openers for result in game.results if not result.tie_break)
    return [won, won and opened, won and not is_helped]
