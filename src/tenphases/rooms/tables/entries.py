"""The entries of a table: the stored events from which its state is rebuilt.

In their fields, `id` is a seat's permanent id, `seat` is a seat's number in the order of play, and
`by` is the id of the person who acted.
"""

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
    """The id of the person who made the table for friends, and hosts it without a seat."""
    absent: tuple[int, ...] | None = None
    """In a rematch, the ids of the seats whose people had long been away from the last game.

    They are passed over when the new lobby's host is chosen.
    """
    screen: bool | None = None
    """True if a shared big screen, such as a TV, made the table. It stays owner once people sit."""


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
    """True if someone else seated this person, who has not opened the table yet."""
    head_start: int | None = None
    points: int | None = None
    """The points that a player who joins mid-game starts with. None for any other player."""
    replaces: int | None = None
    """The id of the bot's seat that the latecomer takes over, with its number, phase and points."""
    by: int | None = None
    """The id of the host who let the latecomer in."""

    @property
    def counted_for(self) -> int | None:
        return 0 if self.bot else None  # bots and people have separate daily limits


@dataclass(frozen=True, slots=True)
class PersonArrived(Unlimited):
    """Records that a person whom someone else seated has now opened the table."""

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
    """Records that a person has asked the host for a seat in a game in play."""

    kind = "join_asked"
    person: int
    replaces: int | None = None
    """The id of the bot's seat that the person wants to take over, or None for a new seat."""

    @property
    def counted_for(self) -> int:
        return self.person


@dataclass(frozen=True, slots=True)
class JoinClosed(Unlimited):
    """Records that a request to join the game was refused or withdrawn."""

    kind = "join_closed"
    person: int
    by: int | None = None
    """The id of the host who refused the request, or None if the person withdrew it."""


@dataclass(frozen=True, slots=True)
class PlayingChanged(Entry):
    """Records whether a seat is dealt in from the next round on.

    With `playing` true, a person who had left the seat also gets it back.
    """

    kind = "playing"
    id: int
    playing: bool
    by: int | None = None
    """The id of the person who made the change, or None if no notice is to be shown about it."""

    @property
    def is_limited(self) -> bool:
        # No daily limit may stop the others from going on without someone, or stop the automatic
        # return (`by` is None) of a person whose leaving was undone.
        return self.playing and self.by is not None

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class SeatLeft(Unlimited):
    """Records that a person or bot left a seat. A lobby drops the seat; in play a bot takes it."""

    kind = "leave"
    id: int
    by: int | None = None
    """The id of the person who removed the player, or None if the player chose to leave."""
    holding: int | None = None
    """A number that identifies the secret token that the person had when they left the seat.

    It is set only if the person had moved to a new phone, and the old phone can still undo that
    move. Doing so undoes this leaving too.
    """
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
    """How many stored changes the table's circle (its group of players) had at the deal.

    This tells whether a person moved to another phone before the deal or after it.
    """
    ids: tuple[int, ...] | None = None
    """The ids of the seats that are dealt in, or None for all of the lobby's seats.

    They are listed because a seated person may have been removed from the table's group of players.
    """


@dataclass(frozen=True, slots=True)
class MoveMade(Unlimited):
    kind = "move"
    ply: int
    seat: int
    move: str
    shuffles: tuple[str, ...] | None = None
    """The card order of each deal or reshuffle that the move caused, so a replay needs no seed."""
    bot: str | None = None
    timer: bool | None = None
    """True if the bot moved because a person's time had run out."""
    step: int | None = None
    """How many stored changes the table's circle (its group of players) had at this move.

    This tells whether a person moved to another phone before a deal or after it. It is set only if
    the move caused a deal or a reshuffle.
    """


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
    """Records that a game that was ended early is in play again."""

    kind = "end_undone"


@dataclass(frozen=True, slots=True)
class StandInChanged(Entry):
    """Records that a bot starts (`playing`) or stops playing a person's seat for them."""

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
    """Records a new companion for a seat: the person whose phone plays for one who has none."""

    kind = "companion"
    id: int
    companion: int
    covers: bool
    """Whether the seat's hand is hidden from the new companion until the next deal.

    It is hidden if the person who chose the companion could not see that hand either.
    """


@dataclass(frozen=True, slots=True)
class TimerResumed(Entry):
    kind = "resume"


@dataclass(frozen=True, slots=True)
class TimerSet(Unlimited):
    """Records that the current turn has `seconds` left, because its timer was started again."""

    kind = "time_left"
    seconds: float


@dataclass(frozen=True, slots=True)
class ProgramChanged(Entry):
    """Records that a person's own program starts or stops playing their seat."""

    kind = "program"
    id: int
    holding: int | None
    """A number that identifies the secret token with which the person's own program plays.

    None if the person plays the seat themself again.
    """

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
    """Records that the player of a solo game asked for a hint. Only the first hint is recorded."""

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
