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
    """Which token the person had when they left the seat, if their leaving might be undone.

    It is undone if their move to that token's phone is. A token is identified by how many entries
    (stored events) the circle had when they got it. None if there is no move to undo.
    """
    program_in: int | None = None
    """Which token the person had when their own program began to play the seat through the API.

    A token is identified by how many entries (stored events) the circle had when they got it. The
    program plays only while they keep that token. None if no program plays the seat.
    """
    stood_in: bool = False
    """Whether a bot or a program has made any of the person's moves."""
    head_start: int = 0
    """How many phases the seat began with already completed. A latecomer may have some too."""
    is_late: bool = False
    """Whether the seat was taken after the table's game had started."""


@dataclass(frozen=True, slots=True)
class Holding:
    """A reference to one of a person's tokens, by when they got it.

    `step` is the number of entries (stored events) that their circle had at that moment.
    """

    person: int
    step: int


@dataclass(frozen=True, slots=True)
class Keeping:
    """A record that `person` became a score pad's scorekeeper.

    `passed_by` lists those who handed the pad on, and which token each used. The record is void if
    one of those tokens has since been revoked, by undoing its person's move to a new phone.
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
    """Whether the person who made the table owns it, rather than the first player to join.

    That is so when a computer opens the table as a shared big screen.
    """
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
