"""The people whom a game names. It holds no token, so nothing in it ever needs repair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.games.status import Status


@dataclass(frozen=True, slots=True)
class TakenSeat:
    id: int
    """It rises in the order of joining, and stays when the seats are reordered."""
    name: str
    look: int
    person: int | None = None
    bot: str | None = None
    companion: int | None = None
    has_left: bool = False
    left_in: int | None = None
    """The person's holding when they left, if taking them back can undo that."""
    program_in: int | None = None
    """The person's holding in which a program of their own plays the seat."""
    stood_in: bool = False
    """Whether a bot or a program has made any of the person's moves."""
    head_start: int = 0
    """How many phases the seat began with completed, as a latecomer's may have too."""
    is_late: bool = False
    """Whether it was taken at a table in play."""


@dataclass(frozen=True, slots=True)
class Holding:
    person: int
    step: int


@dataclass(frozen=True, slots=True)
class Keeping:
    """A pad's keeper. Taking back any of those who passed it on undoes it."""

    person: int
    passed_by: tuple[Holding, ...] = ()


@dataclass(frozen=True, slots=True)
class Ending:
    """The ending or the deletion of a game."""

    at: float
    by: int | None = None


@dataclass
class Lineup:
    status: Status = Status.LOBBY
    seats: list[TakenSeat] = field(default_factory=list)
    maker: int | None = None
    """A pad's owner, or whoever has made a table for others."""
    maker_owns: bool = False
    """Whether a table's maker is its owner too, as a big screen is."""
    keepers: list[Keeping] = field(default_factory=list)
    """A pad's, the latest last. A table has none."""
    ending: Ending | None = None
    deletion: Ending | None = None


def told_apart(seats: Sequence[TakenSeat]) -> list[TakenSeat]:
    """Return the seats, with a number added to a name that was taken while its seat was gone."""
    names, firsts = [each.name for each in seats], set[str]()
    told = [*seats]
    for number, seat in sorted(enumerate(seats), key=lambda each: each[1].id):
        if seat.name in firsts:
            names.append(distinct_name(seat.name, names))
            told[number] = replace(seat, name=names[-1])
        firsts.add(seat.name)
    return told
