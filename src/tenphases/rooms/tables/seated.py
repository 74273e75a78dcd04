"""The part of a table that is its seats: who holds each, and what each holder may do."""

from dataclasses import replace

from tenphases.rooms.claimable import Claimable
from tenphases.rooms.entries import Entry, TokenReplaced
from tenphases.rooms.game_room import GameRoom
from tenphases.rooms.refusals import Forbidden, NotFound
from tenphases.rooms.room import Caller
from tenphases.rooms.status import Status
from tenphases.rooms.tables.entries import (
    HintsChanged,
    ProgramChanged,
    SeatGivenUp,
    SeatLeft,
    SeatRenamed,
    SeatsOrdered,
    SeatTaken,
    StandInChanged,
)
from tenphases.rooms.tables.seat import PROGRAM, Seat
from tenphases.rooms.tokens import is_held

ORGANISER = -1
"""As a device's holder: a member who has made a table for others."""


class Seated(Claimable, GameRoom):
    def __init__(self) -> None:
        super().__init__()
        self.status = Status.LOBBY
        self.seats: list[Seat] = []
        self.next_id = 0
        self.people_ever = 0
        self.stand_ins: set[int] = set()
        self.programs: set[int] = set()
        self.hinted: set[int] = set()

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def is_over(self) -> bool:
        return self.status.is_over

    @property
    def owner(self) -> int:
        """The id of the earliest person to have joined. They are the host unless they are away."""
        hashes = self.token_hashes
        if is_held(hashes[first := min(hashes)]) and first not in self.programs:
            return first
        held = [id_ for id_, each in hashes.items() if is_held(each)]
        return min(held, key=lambda id_: (id_ in self.programs, id_), default=first)

    @property
    def organiser(self) -> str | None:
        """Their token hash. They can do what a host does, though they have no seat."""
        devices = self.in_circle.devices if self.in_circle else ()
        return next((each.token_hash for each in devices if each.holder == ORGANISER), None)

    def number_of(self, seat_id: int) -> int:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        raise NotFound("no_such_seat")

    def shown_bot(self, seat: Seat) -> str | None:
        return seat.bot or (PROGRAM if seat.id in self.programs else None)

    def name_of(self, holder: int) -> str:
        return self.seats[self.number_of(holder)].name

    def check_host(self, caller: Caller) -> None:
        if caller.token_hash is not None and caller.token_hash == self.organiser:
            return
        if self.holder_of(caller) not in (self.owner, caller.acting_host):
            raise Forbidden("host_only")

    def check_may_delete(self, caller: Caller) -> None:
        self.check_host(caller)
        if caller.token_hash == self.organiser and self.status is Status.LOBBY:
            return
        if caller.token_hash != self.token_hashes[self.owner]:
            raise Forbidden("owner_only")
        is_claimed = any(handover.id == self.owner for handover in self.handovers)
        if is_claimed or self.has_claimed_membership(self.owner, caller.now):
            raise Forbidden("claimed_seat")

    def check_may_leave(self, caller: Caller) -> None:
        """Not while an old token can take the seat back, which it then could not."""
        holder, now = self.holder_of(caller), caller.now
        if self.is_reclaimable(holder, now) or self.has_claimed_membership(holder, now):
            raise Forbidden("claimed_seat")

    def _apply(self, entry: Entry) -> None:
        match entry:
            case SeatTaken(seat_id, name, bot, token_hash, look):
                self.seats.append(Seat(seat_id, name, bot))
                self.next_id = max(self.next_id, seat_id + 1)
                self._add_look(seat_id, look)
                if token_hash:
                    self.token_hashes[seat_id] = token_hash
                    self.people_ever += 1
            case SeatRenamed(seat_id, name):
                number = self.number_of(seat_id)
                self.seats[number] = replace(self.seats[number], name=name)
            case SeatLeft(seat_id):
                self._remove_seat(seat_id)
            case SeatGivenUp(seat_id, bot):
                number = self.number_of(seat_id)
                self.seats[number] = replace(self.seats[number], bot=bot, has_left=True)
                self._vacate(seat_id)
            case SeatsOrdered(ids):
                self.seats = [self.seats[self.number_of(seat_id)] for seat_id in ids]
            case ProgramChanged(seat_id, playing):
                self.programs = self.programs | {seat_id} if playing else self.programs - {seat_id}
            case HintsChanged(seat_id, allowed):
                self.hinted = self.hinted | {seat_id} if allowed else self.hinted - {seat_id}
            case TokenReplaced(seat_id):
                self.programs.discard(seat_id)
                super()._apply(entry)
            case StandInChanged(seat_id, playing=True):
                self.stand_ins.add(seat_id)
            case _:
                super()._apply(entry)

    def _remove_seat(self, seat_id: int) -> None:
        del self.seats[self.number_of(seat_id)], self.looks[seat_id]
        self._vacate(seat_id)
        if old := self.in_circle:
            self.in_circle = replace(old, seats=(*[s for s in old.seats if s.id != seat_id],))

    def _vacate(self, holder: int) -> None:
        super()._vacate(holder)
        self.stand_ins.discard(holder)
        self.hinted.discard(holder)
        self.programs.discard(holder)
        self._drop_device(holder)

    def _give_place(self, holder: int, token_hash: str) -> None:
        super()._give_place(holder, token_hash)
        self.programs.discard(holder)

    def _move_with_member(self, holder: int, token_hash: str) -> None:
        """The member's old token must not be able to take the seat back."""
        self.handovers = [each for each in self.handovers if each.id != holder]
        if holder != ORGANISER:
            super()._move_with_member(holder, token_hash)
