"""The entries of a score pad: the stored events from which its state is rebuilt."""

from dataclasses import dataclass

from tenphases.engine.rules import Rules
from tenphases.rooms.base.entries import Entry, Unlimited
from tenphases.rooms.circles.lineup import Holding
from tenphases.rooms.pads.scoring import PadResult


@dataclass(frozen=True, slots=True)
class PadMade(Entry):
    kind = "pad"
    circle: str
    rules: Rules
    players: tuple[str, ...]
    people: tuple[int, ...]
    """The person id of each player, in the same order as `players`."""
    owner: int
    looks: tuple[int, ...] | None = None
    head_starts: tuple[int, ...] | None = None
    """How many phases each player begins with completed, or None if that is 0 for all."""


@dataclass(frozen=True, slots=True)
class KeeperChanged(Unlimited):
    kind = "keeper"
    person: int
    by: int | None = None
    """The id of the person who changed the scorekeeper, or None if the pad began with this one."""
    passed_by: tuple[Holding, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundEntered(Entry):
    kind = "round"
    number: int
    results: tuple[PadResult | None, ...]
    first: int | None
    out: int | None
    is_put_back: bool | None = None
    """True if this restores a removed round. Any round that it overwrites counts as removed."""


@dataclass(frozen=True, slots=True)
class RoundRemoved(Unlimited):
    kind = "round_removed"
    number: int


@dataclass(frozen=True, slots=True)
class PlayerAdded(Entry):
    kind = "player"
    name: str
    person: int
    phase: int = 1
    points: int = 0


@dataclass(frozen=True, slots=True)
class PlayerRenamed(Entry):
    kind = "name"
    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class PlayingChanged(Entry):
    kind = "playing"
    seat: int
    playing: bool


@dataclass(frozen=True, slots=True)
class StartChanged(Entry):
    kind = "player_start"
    seat: int
    phase: int
    points: int


@dataclass(frozen=True, slots=True)
class PlayerRemoved(Entry):
    kind = "player_removed"
    seat: int


@dataclass(frozen=True, slots=True)
class OrderChanged(Entry):
    kind = "order"
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class DealerChosen(Entry):
    kind = "dealer"
    seat: int


@dataclass(frozen=True, slots=True)
class EndedChanged(Entry):
    kind = "ended"
    ended: bool
    by: int | None = None


PAD_ENTRIES = (
    *(PadMade, RoundEntered, RoundRemoved, OrderChanged, DealerChosen, EndedChanged),
    *(PlayerAdded, PlayerRenamed, PlayingChanged, StartChanged, PlayerRemoved, KeeperChanged),
)
