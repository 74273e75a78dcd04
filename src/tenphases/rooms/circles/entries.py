"""A circle's entries. An `id` is a member's. Its games are rooms of their own."""

from dataclasses import dataclass, field

from tenphases.rooms.entries import STORED_AS_KEY, Entry


@dataclass(frozen=True, slots=True)
class CircleMade(Entry):
    kind = "circle"
    name: str
    secret: str
    founder: int


@dataclass(frozen=True, slots=True)
class CircleRenamed(Entry):
    kind = "name"
    name: str


@dataclass(frozen=True, slots=True)
class LinkReplaced(Entry):
    kind = "link"
    secret: str


@dataclass(frozen=True, slots=True)
class FounderChanged(Entry):
    kind = "founder"
    id: int


@dataclass(frozen=True, slots=True)
class MemberJoined(Entry):
    kind = "member"
    id: int
    name: str
    look: int
    token_hash: str = field(metadata=STORED_AS_KEY)


@dataclass(frozen=True, slots=True)
class MemberChanged(Entry):
    kind = "member_changed"
    id: int
    name: str
    look: int

    @property
    def counted_for(self) -> int:
        return self.id


@dataclass(frozen=True, slots=True)
class MemberRemoved(Entry):
    kind = "member_removed"
    id: int
    into: int | None = None
    """The member who is the same person, and to whom this one's games now count."""

    @property
    def is_limited(self) -> bool:
        return False


CIRCLE_ENTRIES = (
    CircleMade,
    CircleRenamed,
    LinkReplaced,
    FounderChanged,
    MemberJoined,
    MemberChanged,
    MemberRemoved,
)
