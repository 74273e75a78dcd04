"""A game's lineup: its seats, owner and status, with people named by their id in the circle.

It holds no token, so it never needs updating when a person changes phones.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.games.status import Status


@dataclass(frozen=True, slots=True)
class TakenSeat:
    """A seat as the game records it, before its person is looked up in the circle."""

    id: int
    """The seat's id. Ids rise in the order of joining, and stay when the seats are reordered."""
    name: str
    look: int
    person: int | None = None
    bot: str | None = None
    companion: int | None = None
    has_left: bool = False
    left_in: int | None = None
    """The person's `Person.holding` (which token they had) when they left the seat.

    If an earlier token takes the person back, their leaving is undone. None if no token can.
    """
    program_in: int | None = None
    """The person's `Person.holding` (which token they had) when their own program took the seat.

    The program plays the seat only while they keep that token. None if no program plays it.
    """
    stood_in: bool = False
    """Whether a bot or a program has made any of the person's moves."""
    head_start: int = 0
    """How many phases the seat began with already completed. A latecomer may have some too."""
    is_late: bool = False
    """Whether the seat was taken after the table's game had started."""


@dataclass(frozen=True, slots=True)
class Holding:
    """A reference to one of a person's tokens, by the circle's `step` at which they got it."""

    person: int
    step: int


@dataclass(frozen=True, slots=True)
class Keeping:
    """A record that `person` became a score pad's keeper, who writes the scores.

    `passed_by` lists those who handed the pad on. The record is void if one of them has since been
    taken back by an earlier token.
    """

    person: int
    passed_by: tuple[Holding, ...] = ()


@dataclass(frozen=True, slots=True)
class Ending:
    """When a game was ended or deleted, and by which person."""

    at: float
    by: int | None = None


@dataclass
class Lineup:
    """The people in a game and the game's status, as the game itself records them."""

    status: Status = Status.LOBBY
    seats: list[TakenSeat] = field(default_factory=list)
    maker: int | None = None
    """The id of the person who made a score pad (its owner), or who made a table for others."""
    maker_owns: bool = False
    """Whether a table's maker also owns it, as a computer that opens it as a big screen does."""
    keepers: list[Keeping] = field(default_factory=list)
    """The successive keepers (scorers) of a score pad, the latest last. Empty for a table."""
    ending: Ending | None = None
    deletion: Ending | None = None


def told_apart(seats: Sequence[TakenSeat]) -> list[TakenSeat]:
    """Return the seats, with a number added to any name that an earlier seat also has.

    Names can clash when a seat is restored after someone else has taken its name.
    """
    names, firsts = [each.name for each in seats], set[str]()
    told = [*seats]
    for number, seat in sorted(enumerate(seats), key=lambda each: each[1].id):
        if seat.name in firsts:
            names.append(distinct_name(seat.name, names))
            told[number] = replace(seat, name=names[-1])
        firsts.add(seat.name)
    return told
