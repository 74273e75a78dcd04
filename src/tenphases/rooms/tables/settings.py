"""The host's choices for a table, other than its rules."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from tenphases.rooms import limits
from tenphases.rooms.base.json_types import NoOtherFields, to_json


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
    """Whether a player may undo a move at a table with other people. A lone person always may."""

    @property
    def is_slow(self) -> bool:
        """Whether the turn timer is an hour or longer, and so runs with nobody connected."""
        return self.timer >= limits.LONG_TIMER_SECONDS


DEFAULT_SETTINGS = Settings(Pace.NORMAL, timer=0, hints=False)


@dataclass
class SettingsChange(NoOtherFields):
    pace: Pace | None = None
    timer: int | None = field(default=None, metadata={"ge": 0, "le": limits.LONGEST_TIMER_SECONDS})
    hints: bool | None = None
    undo: bool | None = None


def read_settings(changes: SettingsChange | None) -> Settings:
    """Return the default settings with `changes` applied."""
    return replace(DEFAULT_SETTINGS, **to_json(changes) or {})
