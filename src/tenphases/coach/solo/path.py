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
    """One game of the solo campaign, a series of ever harder games against bots."""

    key: str
    """The id of this campaign game. Stored games refer to it, so it must never change.

    The game's title is the message with the key `page.path.<id>`.
    """
    setup: Setup
    wins: float
    """How easy this campaign game is: the `normal` bot's win rate when it plays for the person."""


@cache
def path() -> dict[str, Step]:
    """Return the games of the solo campaign against bots, by their ids, the easiest first."""
    rows = json.loads((files(__package__) / "path.json").read_bytes())
    return {
        row["key"]: Step(
            row["key"], Setup(Rules.from_json(row["rules"]), tuple(row["rivals"])), row["wins"]
        )
        for row in rows
    }


def stars(game: Game, is_helped: bool) -> list[bool]:
    """Return whether the person earned each of three stars in a finished game of the solo campaign.

    The first is for winning. The second is for winning and laying down the phase in every round.
    The third is for winning without help, such as hints or undo.
    """
    won = game.winner == PERSON
    opened = all(PERSON in result.openers for result in game.results if not result.tie_break)
    return [won, won and opened, won and not is_helped]
