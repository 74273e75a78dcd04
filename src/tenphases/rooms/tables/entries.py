"""A table's entries. An `id` is a seat's id, and a `seat` is its number."""

from dataclasses import dataclass, field

from tenphases.engine.rules import Rules
from tenphases.rooms.entries import STORED_AS_KEY, Entry
from tenphases.rooms.solo import SoloGame
from tenphases.rooms.tables.settings import Settings


@dataclass(frozen=True, slots=True)
class TableMade(Entry):
    kind = "table"
    rules: Rules
    settings: Settings
    absent: tuple[int, ...] | None = None
    """In a rematch, the ids of those who had long been away, so that its lobby has a host."""


@dataclass(frozen=True, slots=True)
class RulesChanged(Entry):
    kind = "rules"
    rules: Rules


@dataclass(frozen=True, slots=True)
class SettingsChanged(Entry):
    kind = "settings"
    settings: Settings


@dataclass(frozen=True, slots=True)
class SeatTaken(Entry):
    kind = "sit"
    id: int
    name: str
    bot: str | None
    token_hash: str | None = field(metadata=STORED_AS_KEY)
    look: int | None = None

    @property
    def counted_for(self) -> int | None:
        return 0 if self.bot else None  # the host's bots apart from whoever comes and goes


@dataclass(frozen=True, slots=True)
class SeatRenamed(Entry):
    kind = "name"
    id: int
    name: str

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class SeatLeft(Entry):
    kind = "leave"
    id: int

    @property
    def is_limited(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class SeatsOrdered(Entry):
    kind = "order"
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class GameStarted(Entry):
    kind = "start"
    deck: str


@dataclass(frozen=True, slots=True)
class MoveMade(Entry):
    kind = "move"
    is_play = True
    ply: int
    seat: int
    move: str
    shuffles: tuple[str, ...] | None = None
    """The deal or the reshuffle that it caused, so that a replay needs no seed."""
    bot: str | None = None
    timer: bool | None = None
    """True if the bot moved because a person's time had run out."""


@dataclass(frozen=True, slots=True)
class MovesUndone(Entry):
    kind = "undo"
    ply: int
    seat: int
    moves: int

    @property
    def counted_for(self) -> int:
        return self.seat


@dataclass(frozen=True, slots=True)
class GameEnded(Entry):
    kind = "end"


@dataclass(frozen=True, slots=True)
class StandInChanged(Entry):
    kind = "stand_in"
    id: int
    playing: bool

    @property
    def is_limited(self) -> bool:
        return not self.playing  # the others can always have a bot play for someone who has gone

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class SeatGivenUp(Entry):
    kind = "given_up"
    id: int
    bot: str


@dataclass(frozen=True, slots=True)
class TimerResumed(Entry):
    kind = "resume"


@dataclass(frozen=True, slots=True)
class ProgramChanged(Entry):
    kind = "program"
    id: int
    playing: bool

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class HintsChanged(Entry):
    kind = "seat_hints"
    id: int
    allowed: bool


@dataclass(frozen=True, slots=True)
class SoloChosen(Entry):
    kind = "solo"
    game: SoloGame
    key: str


@dataclass(frozen=True, slots=True)
class HintUsed(Entry):
    """Noted once, and only at a table for one."""

    kind = "hint"


TABLE_ENTRIES = (
    TableMade,
    RulesChanged,
    SettingsChanged,
    SeatTaken,
    SeatRenamed,
    SeatLeft,
    SeatsOrdered,
    GameStarted,
    MoveMade,
    GameEnded,
    StandInChanged,
    MovesUndone,
    SeatGivenUp,
    TimerResumed,
    ProgramChanged,
    HintsChanged,
    SoloChosen,
    HintUsed,
)
