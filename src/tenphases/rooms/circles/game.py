"""The base class of a circle's tables and score pads: their seats, rematch and deletion."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tenphases.rooms.base.entries import Entry, Unlimited
from tenphases.rooms.base.json_types import to_json, write_json
from tenphases.rooms.base.refusals import Forbidden, NotFound, UnknownToken
from tenphases.rooms.base.room import Caller, Room
from tenphases.rooms.base.store import ListedGame, Listing, Stage
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import HeadStartKept, PersonChanged, PlayedWith
from tenphases.rooms.circles.lineup import Ending, Lineup, TakenSeat
from tenphases.rooms.circles.person import Notice, NoticeKind, Notices
from tenphases.rooms.circles.results import WonGame, result_of
from tenphases.rooms.circles.seating import Power, Seat, Seating
from tenphases.rooms.circles.summaries import Brief, Outline


@dataclass(frozen=True, slots=True)
class RematchLinked(Entry):
    kind = "rematch"
    code: str


@dataclass(frozen=True, slots=True)
class GameDeleted(Entry):
    kind = "deleted"
    by: int


@dataclass(frozen=True, slots=True)
class GameRestored(Unlimited):
    """An entry that undoes the deletion of a game."""

    kind = "restored"


GAME_ENTRIES = (RematchLinked, GameDeleted, GameRestored)


class GameRoom(Room):
    """A table or a score pad: a room whose seats refer to the people of its circle."""

    circle: Circle

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.lineup = Lineup()
        self.rematch: str | None = None
        self.notices: Notices = {}
        self.outlined_in = 0
        """The latest version of the room that may have changed its seats or its listed summary."""
        self._read_with: tuple[Circle, int] | None = None

    @abstractmethod
    def rematch_entries(self, caller: Caller) -> list[Entry]:
        """Return the first changes to store for a rematch: a new game for the same people."""

    @abstractmethod
    def undo_ending(self) -> list[Entry]:
        """Return the entries that resume a game that was ended early, or none if it was not."""

    @abstractmethod
    def outline(self) -> Outline: ...

    @abstractmethod
    def won_game(self) -> WonGame | None:
        """Return the game's rounds and outcome, for its circle's statistics.

        Return None if the game has no winner, or does not count in the statistics.
        """

    @abstractmethod
    def refusal_of(self, caller: Caller, person: int) -> Exception:
        """Return the error to raise when `person` tries something here without the permission."""

    def read_with(self, circle: Circle) -> None:
        if self._read_with != (circle, circle.step):
            self.circle, self._read_with = circle, (circle, circle.step)
            self._forget_seating()

    @cached_property
    def seating(self) -> Seating:
        """Who now holds each seat and what they may do, cached until the seats or circle change."""
        return Seating(self.lineup, self.circle)

    @cached_property
    def seats(self) -> list[Seat]:
        return self.seating.seats

    @property
    def is_hidden(self) -> bool:
        return self.seating.is_hidden

    def number_of(self, seat_id: int) -> int:
        for number, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return number
        raise NotFound("no_such_seat")

    def seat_with(self, seat_id: int) -> Seat:
        return self.seats[self.number_of(seat_id)]

    def check_power(self, caller: Caller, power: Power) -> int:
        """Return the id of the person for whom the caller acts. Raise if they lack `power`."""
        if (person := self.seating.actor(caller.token_hash)) is None:
            raise UnknownToken("bad_token")
        if power not in self.seating.powers(person, caller.now):
            is_restoring = power is Power.RESTORE
            raise Forbidden("cannot_restore") if is_restoring else self.refusal_of(caller, person)
        return person

    def played_with(self, caller: Caller) -> list[Entry]:
        """Return the entry that records that the caller has played with this game's people.

        That lets those people approve the caller's move to a new phone. The list is empty if it is
        already recorded, or if the caller is acting for someone who has no token.
        """
        person, people = self.circle.asker(caller), self.seating.people
        others = people - person.played_with - {person.id}
        is_themself = person.token_hash == caller.token_hash  # and not playing for someone else
        return [PlayedWith(person.id, (*sorted(others),))] if others and is_themself else []

    def renamed_guest(self, seat: Seat, name: str) -> list[Entry]:
        """Return the entry that gives a guest the new `name` of their seat; none for a member.

        A guest is not a member of the circle, so their seat is the only place to rename them.
        """
        person = self.circle.current(seat.person)
        return (
            [PersonChanged(person.id, name, person.look)] if person and seat.member is None else []
        )

    def kept_head_start(self, seat: Seat, phases: int) -> list[Entry]:
        """Return the entry that saves a head start of `phases` for the seat's person's next games.

        The list is empty if the seat has no person, or that head start is already saved.
        """
        person = self.circle.current(seat.person)
        return [HeadStartKept(person.id, phases)] if person and person.head_start != phases else []

    def brief(self) -> Brief:
        outline, (_, _, turn, moved_at) = write_json(to_json(self.outline())), self.index_row()
        listed = ListedGame(self.code, self.circle.code, outline, turn, moved_at or 0)
        return Brief(listed, self.circle)

    def listing(self, changed_since: int) -> Listing | None:
        if self.outlined_in < changed_since:
            return None
        outline = self.outline()
        stage = Stage.OVER if outline.lineup.status.is_over else Stage.UNFINISHED
        if self.lineup.deletion:
            stage = Stage.DELETED
        won = None if self.lineup.deletion else self.won_game()
        written = write_json(to_json(outline)), won and write_json(result_of(won))
        return Listing(self.circle_id or "", self.made_at, stage, *written)

    def _apply(self, entry: Entry) -> None:
        match entry:
            case RematchLinked(code):
                self.rematch = code
            case GameDeleted(by):
                self.lineup.deletion = Ending(self.changed_at, by)
            case GameRestored():
                self.lineup.deletion = None
            case _:
                raise TypeError(entry)

    def _note_new_outline(self) -> None:
        self.outlined_in = self.version
        self._forget_seating()

    def _forget_seating(self) -> None:
        vars(self).pop("seating", None)
        vars(self).pop("seats", None)

    def _taken(self, seat_id: int) -> TakenSeat:
        return next(each for each in self.lineup.seats if each.id == seat_id)

    def _change_seat(self, seat_id: int, **changes: Any) -> None:
        seats, old = self.lineup.seats, self._taken(seat_id)
        if (new := replace(old, **changes)) != old:
            seats[seats.index(old)] = new
            self._note_new_outline()

    def _tell(self, kind: NoticeKind, person: int, by: int | None) -> None:
        self.notices[kind, person, by] = Notice(kind, self.changed_at, person, by)
