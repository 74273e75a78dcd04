"""The base class of `Table` that tracks seats: who holds each, who hosts, who may see a hand."""

from functools import cached_property

from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import Forbidden, UnknownToken
from tenphases.rooms.base.room import Caller
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.game import GameRoom
from tenphases.rooms.circles.lineup import Lineup, TakenSeat
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.circles.person import NoticeKind
from tenphases.rooms.circles.seating import Power, Seat, Seating, companion_of
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables.entries import (
    CompanionChanged,
    HeadStartChanged,
    HintsChanged,
    LookChosen,
    PersonArrived,
    ProgramChanged,
    SeatLeft,
    SeatRenamed,
    SeatsOrdered,
    SeatTaken,
    StandInChanged,
)


class TableSeating(Seating):
    """Who holds each of a table's seats now, and which hands are hidden from their holders."""

    def __init__(
        self, lineup: Lineup, circle: Circle, dealt: int | None, covered: set[int], shut: set[int]
    ) -> None:
        """Look up each seat's person in `circle`, and work out which hands are hidden.

        `lineup` has the seats as stored, and `circle` is the table's group of players. `dealt` is
        how many stored changes the circle had at this round's deal, or None if that is unknown or
        no round is in play. `covered` has the ids of the seats whose hand is hidden from the person
        whose phone plays for them, and `shut` of those whose hand nobody may see.
        """
        super().__init__(lineup, circle)
        is_among_people = sum(each.person is not None for each in lineup.seats) > 1
        self.hidden_hands = frozenset(seat.id for seat in self.held if seat.id in shut)
        """The ids of the seats whose holder may not see this round's hand.

        These include the seats that moved to another phone after the deal on someone else's
        approval, so that such a move cannot be used to look at a hand.
        """
        if dealt is not None and is_among_people:
            hidden = (s.id for s in self.held if not self._may_see(s, dealt, s.id in covered))
            self.hidden_hands = self.hidden_hands.union(hidden)
        self.unplayable = self.hidden_hands.union(
            seat.id for seat in self.held if not seat.token_hash
        )
        """The ids of the people's seats that a bot must play.

        Either the hand is hidden from the seat's person, or no device has a token for the seat.
        """

    def _may_see(self, seat: Seat, dealt: int, is_covered: bool) -> bool:
        circle, named = self.circle, seat.taken.person or 0
        person = circle.people[seat.person or 0]
        companion, is_since = companion_of(seat.taken, person), circle.word_step(named) > dealt
        if person.token_hash is None:
            return not (is_since or is_covered or circle.word_step(companion or 0) > dealt)
        # If the seat's companion approved the new phone, the hand stays visible, provided that the
        # companion could see it.
        word = person.word
        was_seen = word.by == companion and word.floor <= dealt and not is_covered
        return not is_since or (was_seen and named == person.id)


class Seated(GameRoom):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.next_id = 0
        self.people_ever = 0
        self.hinted: set[int] = set()
        self.asked_stand_ins: set[int] = set()
        self.awaited: set[int] = set()
        """The ids of the seats whose person was seated by someone else, and has not come yet."""
        self._dealt_step: int | None = None
        self._covered: set[int] = set()
        self._unseen: set[int] = set()
        """The ids of the seats that latecomers have taken over from bots in this round."""
        self._left_out: set[int] = set()
        """The ids of the seats that the host dropped in this round. A bot finishes their hands."""

    @cached_property
    def seating(self) -> TableSeating:
        shut = self._unseen | self._left_out
        return TableSeating(self.lineup, self.circle, self._dealt_step, self._covered, shut)

    @property
    def status(self) -> Status:
        return self.seating.status

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def stand_ins(self) -> frozenset[int]:
        """The ids of the people's seats that a bot is playing for them at the moment."""
        return self.seating.unplayable | self.asked_stand_ins

    def seat_of(self, caller: Caller) -> Seat:
        """Return the seat that the caller's token plays. Raise `UnknownToken` if there is none."""
        if seat := self.seating.by_token.get(caller.token_hash or ""):
            return seat
        raise UnknownToken("bad_token")

    def check_host(self, caller: Caller, power: Power = Power.HOST) -> int:
        """Return the caller's person id, if they host the table or have the permission `power`.

        The host is the table's owner, or another player while the owner is absent. Raise
        `Forbidden` or `UnknownToken` for any other caller.
        """
        seat = self.seating.by_token.get(caller.token_hash or "")
        if seat and seat.person is not None and seat.id == caller.attendance.host:
            return seat.person
        return self.check_power(caller, power)

    def refusal_of(self, caller: Caller, person: int) -> Exception:
        seat = self.seating.by_token.get(caller.token_hash or "")
        if person == self.seating.maker or (seat and seat.id == caller.attendance.host):
            return Forbidden("owner_only")
        return Forbidden("host_only") if seat else UnknownToken("bad_token")

    def _note_deal(self, step: int | None, is_game_over: bool = False) -> None:
        """Record that a new round was dealt, and stop hiding the last round's hands.

        `step` is how many stored changes the table's group of players had at the deal, which tells
        who changed phones after it. Games stored by an earlier release have no `step`, and then the
        previous value is kept.
        """
        if step is not None or is_game_over:
            self._dealt_step = None if is_game_over else step
        self._covered, self._unseen, self._left_out = set(), set(), set()
        self._note_new_outline()

    def _apply(self, entry: Entry) -> None:
        lineup = self.lineup
        match entry:
            case SeatTaken():
                seats = [
                    s for s in lineup.seats if entry.person is None or s.person != entry.person
                ]
                lineup.seats = [*seats, self._new_seat(entry, seats)]
            case PersonArrived(seat_id):
                self.awaited.discard(seat_id)
            case SeatRenamed(seat_id, name):
                self._change_seat(seat_id, name=name)
            case LookChosen(seat_id, look):
                self._change_seat(seat_id, look=look)
            case HeadStartChanged(seat_id, phases):
                self._change_seat(seat_id, head_start=phases)
            case SeatLeft():
                self._leave(entry)
            case SeatsOrdered(ids):
                unlisted = [each for each in lineup.seats if each.id not in ids]
                lineup.seats = [*map(self._taken, ids), *unlisted]
            case ProgramChanged(seat_id, holding):
                self._change_seat(seat_id, program_in=holding)
            case CompanionChanged(seat_id, companion, covers):
                self._change_seat(seat_id, companion=companion)
                self._covered |= {seat_id} if covers else set()
            case HintsChanged(seat_id, allowed):
                self.hinted = self.hinted | {seat_id} if allowed else self.hinted - {seat_id}
            case StandInChanged(seat_id, playing=True):
                self.asked_stand_ins.add(seat_id)
            case _:
                super()._apply(entry)

    def _new_seat(self, new: SeatTaken, others: list[TakenSeat]) -> TakenSeat:
        """Build and return the seat that the event `new` adds, and update the table's counters."""
        self.next_id = max(self.next_id, new.id + 1)
        self.people_ever += new.person is not None
        self.awaited |= {new.id} if new.awaited else set()
        look = free_look([each.look for each in others]) if new.look is None else new.look
        who = new.person, new.bot, new.companion
        return TakenSeat(new.id, new.name, look, *who, head_start=new.head_start or 0)

    def _leave(self, left: SeatLeft) -> None:
        taken = self._taken(left.id)
        if self.lineup.status is Status.LOBBY and left.holding is None:
            self.lineup.seats.remove(taken)
        else:
            self._change_seat(left.id, has_left=True, left_in=left.holding)
        self.asked_stand_ins.discard(left.id)
        self.hinted.discard(left.id)
        if taken.person is not None:
            kind = NoticeKind.LEFT_GAME if left.by is None else NoticeKind.UNSEATED
            kind = NoticeKind.LEFT_NO_BOT if left.no_bot else kind
            self._tell(kind, taken.person, taken.person if left.by is None else left.by)
