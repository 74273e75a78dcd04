"""The part of a table that is its seats: who holds each, who hosts, and who may see a hand."""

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
    def __init__(
        self, lineup: Lineup, circle: Circle, dealt: int | None, covered: set[int], shut: set[int]
    ) -> None:
        """`dealt` is the circle's step at this deal.

        Hands at `covered` seats are hidden from a companion, and those at `shut` ones from anyone.
        """
        super().__init__(lineup, circle)
        is_among_people = sum(each.person is not None for each in lineup.seats) > 1
        self.hidden_hands = frozenset(seat.id for seat in self.held if seat.id in shut)
        """Also the seats whose hand was dealt before the word that brought them to their phone."""
        if dealt is not None and is_among_people:
            hidden = (s.id for s in self.held if not self._may_see(s, dealt, s.id in covered))
            self.hidden_hands = self.hidden_hands.union(hidden)
        self.unplayable = self.hidden_hands.union(
            seat.id for seat in self.held if not seat.token_hash
        )
        """Those, and the seats that no phone opens. A bot stands in for them."""

    def _may_see(self, seat: Seat, dealt: int, is_covered: bool) -> bool:
        circle, named = self.circle, seat.taken.person or 0
        person = circle.people[seat.person or 0]
        companion, is_since = companion_of(seat.taken, person), circle.word_step(named) > dealt
        if person.token_hash is None:
            return not (is_since or is_covered or circle.word_step(companion or 0) > dealt)
        # A companion's word shows a hand that they could see themselves.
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
        """The seats that others have taken for people, who are not known to have come."""
        self._dealt_step: int | None = None
        self._covered: set[int] = set()
        self._unseen: set[int] = set()
        """The seats that newcomers have taken from bots since the deal."""
        self._left_out: set[int] = set()
        """The seats that the host has left out since the deal, whose hands a bot plays out."""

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
        """The people's seats that a bot plays for now."""
        return self.seating.unplayable | self.asked_stand_ins

    def seat_of(self, caller: Caller) -> Seat:
        """Return the seat that the caller's token opens. Raise `UnknownToken`."""
        if seat := self.seating.by_token.get(caller.token_hash or ""):
            return seat
        raise UnknownToken("bad_token")

    def check_host(self, caller: Caller, power: Power = Power.HOST) -> int:
        """Return the caller's person, if they have that power or host for an absent owner."""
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
        """Note the circle's step at a deal. An earlier release's has none, and the last stands."""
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
        """Count a new seat in, and return it for the lineup."""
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
