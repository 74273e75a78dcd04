"""What a table and a pad share: a rematch, their players' looks, and a place in a circle."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from tenphases.rooms import limits
from tenphases.rooms.entries import STORED_AS_KEY, Entry, RematchLinked
from tenphases.rooms.json_types import to_json, write_json
from tenphases.rooms.looks import free_look
from tenphases.rooms.room import Caller, Room
from tenphases.rooms.summaries import GameSummary, Listing, Result


@dataclass(frozen=True, slots=True)
class MemberSeat:
    id: int
    """A table's seat id, or a pad's seat."""
    member: int
    look: int


@dataclass(frozen=True, slots=True)
class Device:
    """A seat, or the keeping of a pad, that goes with a member's token."""

    holder: int
    member: int
    token_hash: str = field(metadata=STORED_AS_KEY)
    suffix: str = ""
    """What that hash adds to the member's own, for the seat of someone with no phone."""
    claimed_until: float = 0.0
    """Until then the member's former token can take the membership back."""


@dataclass(frozen=True, slots=True)
class InCircle(Entry):
    """Who the players are in a circle, as of that `version` of it. A later one replaces it."""

    kind = "in_circle"
    circle: str
    version: int
    seats: tuple[MemberSeat, ...]
    devices: tuple[Device, ...]

    @property
    def is_limited(self) -> bool:
        return False


class GameRoom(Room):
    def __init__(self) -> None:
        super().__init__()
        self.rematch: str | None = None
        self.in_circle: InCircle | None = None
        self.looks: dict[int, int] = {}
        """By a table's seat id, or a pad's seat."""

    @abstractmethod
    def rematch_entries(self, caller: Caller) -> list[Entry]:
        """Those of a new room for the same people, whose tokens go on working."""

    @abstractmethod
    def summary(self, code: str) -> GameSummary: ...

    @abstractmethod
    def result(self) -> Result | None:
        """None unless the game counts in a tally."""

    @property
    def circle(self) -> str | None:
        return self.in_circle.circle if self.in_circle else None

    @property
    def members(self) -> dict[int, int]:
        """By a table's seat id, or a pad's seat."""
        return {each.id: each.member for each in self.in_circle.seats} if self.in_circle else {}

    @property
    def devices(self) -> dict[int, Device]:
        """By holder, leaving out a seat that has moved to another device for this game."""
        named = self.in_circle.devices if self.in_circle else ()
        return {d.holder: d for d in named if self.token_hashes.get(d.holder) == d.token_hash}

    def listing(self) -> Listing | None:
        if self.circle is None:
            return None
        summary, result = self.summary(""), self.result()
        written = write_json(to_json(summary)), write_json(result) if result else None
        return Listing(self.circle, self.made_at, summary.status.is_over, *written)

    def has_claimed_membership(self, holder: int, now: float) -> bool:
        """Not in a game made since the claim: the former device has nothing to lose there."""
        named = self.in_circle.devices if self.in_circle else ()
        until = max((each.claimed_until for each in named if each.holder == holder), default=0)
        return now < until and self.made_at + limits.RECLAIM_SECONDS <= until

    def _apply(self, entry: Entry) -> None:
        match entry:
            case RematchLinked(code):
                self.rematch = code
            case InCircle():
                self._follow_circle(entry)
            case _:
                super()._apply(entry)

    def _follow_circle(self, entry: InCircle) -> None:
        before = self.in_circle.devices if self.in_circle else ()
        known = {each.holder: each.token_hash for each in before}
        for each in entry.devices:
            if known.get(each.holder, each.token_hash) != each.token_hash:
                self._move_with_member(each.holder, each.token_hash)
        self.in_circle = entry
        looks = {each.id: each.look for each in entry.seats}
        for seat, look in self.looks.items():
            if seat not in looks:  # a guest makes way for a member who has the same look
                others = [*looks.values(), *self.looks.values()]
                looks[seat] = free_look(others) if look in looks.values() else look
        self.looks = looks

    def _move_with_member(self, holder: int, token_hash: str) -> None:
        self._give_place(holder, token_hash)

    def _add_look(self, seat: int, wished: int | None = None) -> None:
        self.looks[seat] = free_look(self.looks.values()) if wished is None else wished

    def _drop_device(self, holder: int) -> None:
        if self.in_circle:
            kept = tuple(each for each in self.in_circle.devices if each.holder != holder)
            self.in_circle = replace(self.in_circle, devices=kept)
