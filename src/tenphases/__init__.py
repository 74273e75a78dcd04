"""Ten Phases: a rules engine, bots, a server and a web page for the card game Phase 10.

Start with `Game`. `make_bot` builds a bot to play a seat, `hint` and `review` give advice, and
`simulate` plays many games between bots.
"""

from functools import partial
from typing import TYPE_CHECKING

from tenphases.bots import make_bot
from tenphases.coach.hints import hint
from tenphases.coach.luck import luck
from tenphases.coach.nearest import cards_missing
from tenphases.coach.review import review
from tenphases.coach.values import move_values
from tenphases.engine.best_opening import best_opening
from tenphases.engine.cards import Card
from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.openings import openings
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import BadRecord, IllegalMove, Refusal
from tenphases.engine.rules import Rules
from tenphases.engine.view import View
from tenphases.text import explain
from tenphases.version import __version__

if TYPE_CHECKING:
    from tenphases.lab.simulating import simulate

__all__ = [
    "BadRecord",
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "Phase",
    "Refusal",
    "Rules",
    "View",
    "__version__",
    "best_opening",
    "cards_missing",
    "hint",
    "luck",
    "make_bot",
    "move_values",
    "openings",
    "review",
    "simulate",
]

Refusal.wording = partial(explain, "en")


def __getattr__(name: str) -> object:
    """Import `simulate` at its first use: it needs processes, which a browser's Python lacks."""
    if name != "simulate":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tenphases.lab.simulating import simulate

    return simulate
