"""A pad's entries."""

from dataclasses import dataclass, field

from tenphases.engine.rules import Rules
from tenphases.rooms.entries import STORED_AS_KEY, Entry
from tenphases.rooms.pads.scoring import PadResult


@dataclass(frozen=True, slots=True)
class PadMade(Entry):
    kind = "pad"
    rules: Rules
    players: tuple[str, ...]
    token_hash: str = field(metadata=STORED_AS_KEY)
    former: tuple[int, ...] | None = None
    """In a rematch, each player's seat on the pad before, if it is another."""
    looks: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class RoundEntered(Entry):
    kind = "round"
    is_play = True
    number: int
    results: tuple[PadResult | None, ...]
    first: int | None
    out: int | None


@dataclass(frozen=True, slots=True)
class RoundRemoved(Entry):
    kind = "round_removed"
    number: int


@dataclass(frozen=True, slots=True)
class PlayerAdded(Entry):
    kind = "player"
    name: str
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


PAD_ENTRIES = (
    *(PadMade, RoundEntered, RoundRemoved, OrderChanged, DealerChosen, EndedChanged),
    *(PlayerAdded, PlayerRenamed, PlayingChanged, StartChanged, PlayerRemoved),
)
