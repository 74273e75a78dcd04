"""A base class of `Table`: who joins or leaves a game, and in whose statistics it counts."""

from dataclasses import replace

from tenphases.engine.game import Game
from tenphases.engine.rules import MOST_PLAYERS, Rules
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.circles.lineup import TakenSeat
from tenphases.rooms.circles.person import NoticeKind
from tenphases.rooms.circles.seating import Seat
from tenphases.rooms.tables.entries import (
    JoinAsked,
    JoinClosed,
    PlayingChanged,
    SeatLeft,
    SeatTaken,
)
from tenphases.rooms.tables.match import Match
from tenphases.rooms.tables.seated import Seated


class Players(Seated):
    rules: Rules

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.match: Match | None = None
        self.join_requests: dict[int, JoinAsked] = {}
        """The unanswered requests to join the game in play, keyed by the id of who asked."""
        self.moved_in_person: set[int] = set()
        self.moved_by_bot: set[int] = set()
        self._replaced: list[tuple[int, TakenSeat]] = []
        """Each seat that someone took over mid-game, as (seat number, the seat as it was)."""
        self._out: set[int] = set()
        """The ids of the seats that are no longer dealt in, because they left or were dropped.

        The engine's own list of absent players cannot tell this. It also has those who sit out a
        tie-break, and it omits a player who left as the last one in a tie-break.
        """

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    def started(self) -> Match:
        """Return the table's match. Raise `Conflict` if the game has not started."""
        if self.match is None:
            raise Conflict("not_started")
        return self.match

    def seat_named(self, person_id: int) -> Seat | None:
        """Return the seat that the person holds, or else one that they have left, or else None."""
        held = (seat for seat in self.seats if seat.person == person_id)
        left = (seat for seat in self.seats if self.former(seat) == person_id)
        return next(held, None) or next(left, None)

    def former(self, seat: Seat) -> int | None:
        """Return the id of the person who left this seat and could return to it, or None.

        A person cannot return if they are no longer in the table's group of players. Nor can they
        if they were merged with a duplicate of themself who has another seat here.
        """
        person = self.circle.current(seat.taken.person) if seat.has_left else None
        return person.id if person and person.id not in self.seating.people else None

    def stays(self, seat: Seat) -> bool:
        """Return whether the seat will be dealt in next round, ignoring any tie-break."""
        return seat.id not in self._out

    @property
    def has_room(self) -> bool:
        """Whether the next deal can have one more player."""
        return len(self.lineup.seats) - len(self._out) < MOST_PLAYERS

    def seats_for_rematch(self, own: Seat) -> list[Seat]:
        """Return the seats of a rematch, in order: those still in the game, and the caller's `own`.

        If there are more than can play, people are kept before bots.
        """
        # A merge can leave one person with two seats. Keep the one that their token plays.
        staying = [seat for seat in self.seating.held if seat is own or self.stays(seat)]
        held = {s.person: s for s in sorted(staying, key=lambda s: bool(s.token_hash))}
        people = sorted(held.values(), key=lambda seat: not self.stays(seat))
        bots = [seat for seat in self.seats if seat.taken.bot and self.stays(seat)]
        kept = [*people, *bots][:MOST_PLAYERS]
        return [seat for seat in self.seats if seat in kept]

    def head_start_of(self, taken: TakenSeat) -> int:
        """Return the seat's head start in phases, capped at what the current rules allow."""
        return min(taken.head_start, self.rules.most_head_start)

    def people_counted(self) -> dict[int, tuple[int, bool]]:
        """Return `{person id: (seat number, has quit)}` for those whose statistics count this game.

        The game does not count for someone who joined mid-game and never moved, or if bots made all
        of a person's moves.
        """
        counted = {}
        present = [(n, s, self._is_given_up(n)) for n, s in enumerate(self.lineup.seats)]
        for number, seat, is_gone in [*[(*each, True) for each in self._replaced], *present]:
            is_unplayed = seat.is_late or seat.id in self.moved_by_bot
            if seat.person is not None and (seat.id in self.moved_in_person or not is_unplayed):
                counted[seat.person] = number, is_gone
        return counted

    def _apply(self, entry: Entry) -> None:
        match entry:
            case SeatTaken() if self.match:
                self._seat_latecomer(entry)
            case SeatLeft(seat_id, no_bot=True):
                super()._apply(entry)
                self._set_playing(seat_id, False)
            case PlayingChanged(seat_id, playing, by):
                self._set_playing(seat_id, playing)
                if playing:
                    self._left_out.discard(seat_id)
                    self._change_seat(seat_id, has_left=False, left_in=None)
                else:
                    self._left_out.add(seat_id)
                if (person := self._taken(seat_id).person) is not None and by is not None:
                    self._tell(NoticeKind.BACK if playing else NoticeKind.LEFT_OUT, person, by)
            case JoinAsked(person):
                self.join_requests[person] = entry
            case JoinClosed(person, by):
                del self.join_requests[person]
                if by is not None:
                    self._tell(NoticeKind.NOT_LET_IN, person, by)
            case _:
                super()._apply(entry)

    def _is_given_up(self, number: int) -> bool:
        """Return whether the person in seat `number` has left, or was dropped by the host."""
        seat = self.lineup.seats[number]
        return seat.person is not None and (seat.has_left or seat.id in self._out)

    def _number_taken(self, seat_id: int) -> int:
        return self.lineup.seats.index(self._taken(seat_id))

    def _set_playing(self, seat_id: int, playing: bool) -> None:
        number = self._number_taken(seat_id)
        self.started().change(lambda game: game.set_playing(number, playing))
        self._out = self._out - {seat_id} if playing else self._out | {seat_id}

    def _seat_latecomer(self, new: SeatTaken) -> None:
        seats, match = self.lineup.seats, self.started()
        taken = replace(self._new_seat(new, seats), is_late=True)
        if new.replaces is None:
            start = taken.head_start, new.points or 0
            match.change(lambda game: game.add_player(new.name, *start, bot=new.bot))
            seats.append(taken)
        else:
            number = self._number_taken(new.replaces)
            match.change(lambda game: game.reseat(number, new.name, new.bot))
            self._replaced.append((number, seats[number]))
            seats[number] = replace(taken, head_start=seats[number].head_start)
            self._unseen.add(new.id)
        if new.person is not None:
            self.join_requests.pop(new.person, None)
            self._tell(NoticeKind.JOINED, new.person, new.by)
