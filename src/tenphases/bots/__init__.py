"""The computer players. A bot sees its own seat's `View` and nothing else."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from tenphases.bots.beginner import Beginner
from tenphases.bots.bot import Bot
from tenphases.bots.easy import Easy
from tenphases.bots.expert import Expert
from tenphases.bots.normal import Normal

__all__ = ["LEVELS", "Bot", "make_bot"]

LEVELS: Mapping[str, Callable[[int | None], Bot]] = MappingProxyType(
    {"beginner": Beginner, "easy": Easy, "normal": Normal, "expert": Expert}
)
"""The class of each built-in bot, by the name of its level, from the weakest to the strongest."""


def make_bot(level: str, seed: int | None = None) -> Bot:
    """Return a bot of the level "beginner", "easy", "normal" or "expert".

    Its `choose(view)` returns a move for the seat on turn. `seed` settles ties between equally good
    moves, and which useful discards a beginner overlooks. Raise `ValueError` for an unknown level.
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}. The levels are: {', '.join(LEVELS)}.")
    return LEVELS[level](seed)
