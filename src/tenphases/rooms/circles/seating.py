"""A game's seats, looked up in its circle: who holds each seat now, and what each person may do."""

from dataclasses import dataclass
from enum import StrEnum

from tenphases.engine.rules import MOST_PLAYERS
from tenphases.rooms import limits
from tenphases.rooms.base.tokens import SUFFIX_MARK
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.lineup import Keeping, Lineup, TakenSeat, told_apart
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.person import Person
from tenphases.rooms.games.status import Status

STAND_IN_LEVEL = "normal"
PROGRAM = "program"
"""The bot level that is shown for a seat that a person's own program plays through the API."""


class Power(StrEnum):
    """A permission that a person may have over a game, apart from playing in it."""

    HOST = "host"
    END = "end"
    DELETE = "delete"
    RESTORE = "restore"
    TAKE_OVER = "take_over"


@dataclass(slots=True)
class Seat:
    """A seat as it is now, with its person and their token looked up in the circle."""

    taken: TakenSeat
    id: int
    name: str
    look: int
    bot: str | None = None
    has_left: bool = False
    """Whether the seat's person has left or been removed, so that a bot now plays it."""
    person: int | None = None
    """The id of the person who holds the seat now, or None for a bot."""
    member: int | None = None
    phone: int | None = None
    """The id of the person whose phone plays the seat: its holder, or one who plays for them."""
    token_hash: str | None = None
    """The hash of the token that gives access to the seat.

    If the seat is played on someone else's phone, it is that phone's, followed by `~<person id>`.
    """
    is_program: bool = False

    @property
    def shown_bot(self) -> str | None:
        return PROGRAM if self.is_program else self.bot


class Seating:
    """A game's current seats, owner and permissions.

    They are computed from the person ids that the game records, and from those people's current
    state in its circle.
    """

    def __init__(self, lineup: Lineup, circle: Circle) -> None:
        self.lineup, self.circle = lineup, circle
        self.seats = self._resolved()
        self.by_token = {s.token_hash: s for s in self.seats if s.token_hash}
        self.people = frozenset(s.person for s in self.seats if s.person is not None)
        self.keeping = next(filter(self._stands, reversed(lineup.keepers)), None)
        self.held = held = [seat for seat in self.seats if seat.person is not None]
        self.first_seat = min(held, key=lambda seat: (not seat.token_hash, seat.id), default=None)
        """The seat of the person who joined first, preferring seats that some phone can play.

        That person hosts the table unless they are offline.
        """
        # A game with all its people removed only reads as abandoned, since removals can be undone.
        is_stopped = not held and not lineup.keepers and lineup.status is Status.PLAYING
        self.status = Status.ABANDONED if is_stopped else lineup.status

    @property
    def is_hidden(self) -> bool:
        return self.lineup.deletion is not None

    @property
    def maker(self) -> int | None:
        return person.id if (person := self.circle.current(self.lineup.maker)) else None

    @property
    def owner(self) -> int | None:
        """The id of the person who owns the game, or None.

        A score pad belongs to whoever made it. A table belongs to the computer that opened it as a
        shared big screen, or else to the player who joined first.
        """
        if self.keeping or (self.lineup.maker_owns and self.maker is not None):
            return self.maker
        return self.first_seat.person if self.first_seat else None

    @property
    def owner_seat(self) -> Seat | None:
        first = self.first_seat
        return first if first and first.person == self.owner else None

    @property
    def keeper(self) -> Person | None:
        """The person who writes the scores on a pad, or None for a table.

        If the person recorded for that job is no longer in the circle, or has no token, the
        circle's founder does it.
        """
        if self.keeping is None:
            return None
        person = self.circle.current(self.keeping.person)
        return person if person and person.token_hash else self.circle.people[self.circle.founder]

    def actor(self, token_hash: str | None) -> int | None:
        """Return the id of the person for whom that token acts in this game, or None."""
        if seat := self.by_token.get(token_hash or ""):
            return seat.person
        person = None if SUFFIX_MARK in (token_hash or "") else self.circle.holder(token_hash)
        return person.id if person else None

    def powers(self, person: int | None, now: float) -> list[Power]:
        """Return the permissions that the person has over this game.

        They do not include hosting temporarily while the usual host is away.
        """
        if person is None:
            return []
        lineup, keeper = self.lineup, self.keeper
        is_owner, is_founder = person == self.owner, person == self.circle.founder
        oversees = is_founder and self.circle.naming is not None
        if keeper:
            runs = may_delete = person == keeper.id
        else:
            runs = is_owner or person == self.maker
            may_delete = is_owner or (runs and lineup.status is Status.LOBBY)
        harm = lineup.deletion or (lineup.ending if lineup.status is Status.ABANDONED else None)
        is_undoable = harm and limits.is_undoable(harm.at, now)
        powers = {
            Power.HOST: runs,
            Power.END: runs or oversees,
            Power.DELETE: may_delete or oversees,
            Power.RESTORE: harm and is_undoable and (is_owner or is_founder or person == harm.by),
            Power.TAKE_OVER: keeper and is_founder and not runs,
        }
        return [power for power, has in powers.items() if has]

    def _stands(self, keeping: Keeping) -> bool:
        people = self.circle.people
        return not any(people[each.person].has_undone(each.step) for each in keeping.passed_by)

    def _resolved(self) -> list[Seat]:
        seats = [self._seat(each) for each in self.lineup.seats]
        if self.lineup.status is Status.LOBBY:
            # Someone whose leaving is undone gets the seat back only while there is room.
            present = sorted((s for s in seats if not s.has_left), key=lambda s: s.taken.has_left)
            kept = {seat.id for seat in present[:MOST_PLAYERS]}
            seats = [*map(self._seat, told_apart([s.taken for s in seats if s.id in kept]))]
        tokens, looks = set[str | None](), set[int]()
        # Settle clashes of looks and tokens. Members go first, so they keep their looks. If a merge
        # has given one person two seats, the seat that was their own keeps the token.
        for seat in sorted(seats, key=lambda s: (s.member is None, s.person != s.taken.person)):
            if seat.look in looks:
                seat.look = free_look([*looks, *[each.look for each in seats]])
            if seat.token_hash in tokens:
                seat.token_hash = seat.phone = None
            tokens.add(seat.token_hash)
            looks.add(seat.look)
        return seats

    def _seat(self, taken: TakenSeat) -> Seat:
        seat, circle, lineup = (
            Seat(taken, taken.id, taken.name, taken.look),
            self.circle,
            self.lineup,
        )
        if taken.person is None:
            seat.bot = taken.bot
            return seat
        named, person = circle.people[taken.person], circle.current(taken.person)
        if person and circle.is_member(person.id):
            seat.member, seat.look = person.id, person.look
        has_left = taken.has_left and not named.has_undone(taken.left_in)
        if person is None or has_left:
            was_over = lineup.ending and named.departure and named.departure.at >= lineup.ending.at
            if has_left or not (was_over or lineup.keepers):
                seat.bot, seat.has_left = STAND_IN_LEVEL, True
            return seat
        seat.person = person.id
        if lineup.keepers:  # a pad's players do nothing on it
            return seat
        seat.is_program = taken.program_in == person.holding
        if person.token_hash:
            seat.phone, seat.token_hash = person.id, person.token_hash
        elif (companion := circle.current(companion_of(taken, person))) and companion.token_hash:
            seat.phone = companion.id
            seat.token_hash = f"{companion.token_hash}{SUFFIX_MARK}{person.id}"
        return seat


def companion_of(taken: TakenSeat, person: Person) -> int | None:
    """Return the id of the person whose phone plays that seat while `person` has no token."""
    return person.companion if taken.companion is None else taken.companion
