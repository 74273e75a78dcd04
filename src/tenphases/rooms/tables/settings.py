"""The host's choices for a table, other than its rules."""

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


DEFAULT_SETTINGS = Settings(Pace.NORMAL, timer=0, hints=False)
