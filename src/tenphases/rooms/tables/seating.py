"""Who sits at a table, and the host's choices."""

from dataclasses import dataclass
from enum import StrEnum


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


SECONDS_PER_ACTION = {Pace.SLOW: 1.2, Pace.NORMAL: 0.6, Pace.FAST: 0.25, Pace.INSTANT: 0.0}


@dataclass(frozen=True, slots=True)
class Settings:
    pace: Pace
    timer: int
    """Seconds for a turn, or 0 for no limit."""
    hints: bool
    undo: bool = True
    """Whether people may take back a move among other people."""


STAND_IN_LEVEL = "normal"
PROGRAM = "program"
"""Shown as the level of a seat whose token is held by someone's own bot."""
DEFAULT_SETTINGS = Settings(Pace.NORMAL, timer=0, hints=False)


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    """It rises in the order of joining, and stays when the seats are reordered."""
    name: str
    bot: str | None
    has_left: bool = False
    """Whether it was a person's, who left the game to the bot."""
