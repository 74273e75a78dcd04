"""A table's entries. An `id` is a seat's id, a `seat` is its number, and `by` a person."""

from dataclasses import dataclass

from tenphases.engine.rules import Rules
from tenphases.rooms.base.entries import Entry, Unlimited
from tenphases.rooms.games.solo import SoloGame
from tenphases.rooms.tables.settings import Settings


@dataclass(frozen=True, slots=True)
class TableMade(Entry):
    kind = "table"
    circle: str
    rules: Rules
    settings: Settings
    maker: int | None = None
    """A member who has made it for others, and hosts it with no seat."""
    absent: tuple[int, ...] | None = None
    """In a rematch, the ids of those who had long been away, so that its lobby has a host."""
    screen: bool | None = None
    """True if the maker is a big screen, which also stays the owner."""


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
    look: int | None = None
    person: int | None = None
    bot: str | None = None
    companion: int | None = None
    awaited: bool | None = None
    """True if another has seated this person, who has yet to come to the table."""
    head_start: int | None = None
    points: int | None = None
    """With the fields below, for a latecomer."""
    replaces: int | None = None
    """The id of the bot's seat whose number and standing this one takes."""
    by: int | None = None

    @property
    def counted_for(self) -> int | None:
        return 0 if self.bot else None  # the host's bots apart from whoever comes and goes


@dataclass(frozen=True, slots=True)
class PersonArrived(Unlimited):
    """The person of a seat that was awaited has come."""

    kind = "arrived"
    id: int


@dataclass(frozen=True, slots=True)
class SeatRenamed(Entry):
    kind = "name"
    id: int
    name: str

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class LookChosen(Entry):
    kind = "look"
    id: int
    look: int

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class HeadStartChanged(Entry):
    kind = "head_start"
    id: int
    phases: int


@dataclass(frozen=True, slots=True)
class JoinAsked(Entry):
    kind = "join_asked"
    person: int
    replaces: int | None = None
    """The id of a bot's seat that they would like."""

    @property
    def counted_for(self) -> int:
        return self.person


@dataclass(frozen=True, slots=True)
class JoinClosed(Unlimited):
    kind = "join_closed"
    person: int
    by: int | None = None
    """Who turned them down. None if they withdrew."""


@dataclass(frozen=True, slots=True)
class PlayingChanged(Entry):
    """A seat is left out from the next deal, or is dealt in again and is its person's again."""

    kind = "playing"
    id: int
    playing: bool
    by: int | None = None
    """None if there is nobody to tell."""

    @property
    def is_limited(self) -> bool:
        # The others can always go on without someone, and taking a person back always works.
        return self.playing and self.by is not None

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class SeatLeft(Unlimited):
    """In a lobby the seat goes, and in play a bot takes it."""

    kind = "leave"
    id: int
    by: int | None = None
    """None if it is the seat's own wish."""
    holding: int | None = None
    """The person's, if taking them back can undo this."""
    no_bot: bool | None = None
    """True if the bot only finishes the round, and the seat is not dealt in again."""


@dataclass(frozen=True, slots=True)
class SeatsOrdered(Entry):
    kind = "order"
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class GameStarted(Entry):
    kind = "start"
    deck: str
    step: int
    """The circle's, at the deal."""
    ids: tuple[int, ...] | None = None
    """Who is dealt in, since someone may have been removed from the circle."""


@dataclass(frozen=True, slots=True)
class MoveMade(Unlimited):
    kind = "move"
    ply: int
    seat: int
    move: str
    shuffles: tuple[str, ...] | None = None
    """The deal or the reshuffle that it caused, so that a replay needs no seed."""
    bot: str | None = None
    timer: bool | None = None
    """True if the bot moved because a person's time had run out."""
    step: int | None = None
    """The circle's, if there are `shuffles`."""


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
    by: int | None = None


@dataclass(frozen=True, slots=True)
class GameResumed(Unlimited):
    """Undoes an ending."""

    kind = "end_undone"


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
class CompanionChanged(Entry):
    kind = "companion"
    id: int
    companion: int
    covers: bool
    """Whether this round's hand is hidden from them, as it was from whoever named them."""


@dataclass(frozen=True, slots=True)
class TimerResumed(Entry):
    kind = "resume"


@dataclass(frozen=True, slots=True)
class TimerSet(Unlimited):
    """The present turn has more time than would follow from its start."""

    kind = "time_left"
    seconds: float


@dataclass(frozen=True, slots=True)
class ProgramChanged(Entry):
    kind = "program"
    id: int
    holding: int | None
    """The person's, for which a program plays. None if they play in person again."""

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
    GameResumed,
    CompanionChanged,
    TimerResumed,
    ProgramChanged,
    HintsChanged,
    SoloChosen,
    HintUsed,
    PersonArrived,
    TimerSet,
    LookChosen,
    HeadStartChanged,
    JoinAsked,
    JoinClosed,
    PlayingChanged,
)
