"""The requests and answers that several operations share."""

from dataclasses import dataclass, field, replace

from tenphases.engine.rules import MOST_PHASES, Rules
from tenphases.rooms import limits
from tenphases.rooms.json_types import NoOtherFields, to_json
from tenphases.rooms.tables.settings import DEFAULT_SETTINGS, Pace, Settings
from tenphases.text.phase_lists import read_line, read_phases

WRITTEN_RULES = {
    "description": "A preset's name, or an object of a preset and switches. Its `phases` are "
    "a list, a text in the notation or in words, or a ready list's name.",
    "examples": ["home", {"preset": "classic", "phases": ["set3+set3", "run7"]}],
}
WRITTEN_CARDS = {"examples": ["R5 B5 W"]}


def read_rules(written: object) -> Rules:
    """As a record has them, except that the phases may be in people's words."""
    if isinstance(written, dict):
        written = {
            key: _worded_phases(value) if key.strip().lower() == "phases" else value
            for key, value in written.items()
        }
    return Rules.from_json({} if written is None else written)


def _worded_phases(written: object) -> object:
    if isinstance(written, str):
        return read_phases(written)
    if not isinstance(written, list) or len(written) > MOST_PHASES:
        return written
    numbered = enumerate(written, 1)
    return [read_line(each, line) if isinstance(each, str) else each for line, each in numbered]


def as_text(cards: str | list[str] | None) -> str | None:
    return " ".join(cards) if isinstance(cards, list) else cards


@dataclass
class NewRoom:
    code: str
    token: str


@dataclass
class SettingsChange(NoOtherFields):
    pace: Pace | None = None
    timer: int | None = field(default=None, metadata={"ge": 0, "le": limits.LONGEST_TIMER_SECONDS})
    hints: bool | None = None
    undo: bool | None = None


def read_settings(changes: SettingsChange | None) -> Settings:
    return replace(DEFAULT_SETTINGS, **to_json(changes) or {})
