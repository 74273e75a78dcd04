"""A person of a circle, and what the circle remembers of how they came to their phone.

A *step* counts a circle's entries. It orders a change of phone against a deal, as no clock can.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Word:
    """Someone else's word, on which a person changed phone. It hides the hands dealt before it."""

    step: int = 0
    by: int | None = None
    """None for the operator."""
    floor: int = 0
    """A hand dealt from this step on stays in sight, if `by` was playing it as a companion."""


@dataclass(frozen=True, slots=True)
class Departure:
    """A person's leaving, removal, or merge `into` someone else."""

    step: int
    at: float
    into: "Person | None"
    """As they were before the merge."""
    is_removal: bool


@dataclass(frozen=True, slots=True)
class Former:
    """A token that lost its person on another's word, and can take them back `until` then."""

    person: "Person"
    """As they were with that token."""
    was_founder: bool
    word: Word
    until: float


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    look: int
    token_hash: str | None
    added_by: int | None
    companion: int | None
    """Whose phone plays them while they have no token, at a seat that names nobody else."""
    rank: int
    """Their position in lists."""
    holding: int = 0
    """The step at which they got this token, or lost their last."""
    word: Word = Word()
    played_with: frozenset[int] = frozenset()
    """Those who were in a game when this person started it, moved in it or entered a round."""
    formers: tuple[Former, ...] = ()
    """The earliest first."""
    undone: tuple[range, ...] = ()
    """The holdings that were ended by taking this person back."""
    departure: Departure | None = None
    has_undone_removal: bool = False
    """Whether they have been taken back after the founder removed them, which works once."""
    head_start: int = 0
    """The one that they were last given, which their next game keeps."""

    @property
    def undoable_holding(self) -> int | None:
        """What an entry notes, if taking this person back is to undo it."""
        return self.holding if self.formers else None

    def has_undone(self, holding: int | None) -> bool:
        return holding is not None and any(holding in each for each in self.undone)

    def open_formers(self, now: float) -> list[Former]:
        return [each for each in self.formers if each.until > now]


class NoticeKind(StrEnum):
    LET_IN = "let_in"
    TAKEN_BACK = "taken_back"
    NO_PHONE = "no_phone"
    LEFT = "left"
    REMOVED = "removed"
    MERGED = "merged"
    RETURNED = "returned"
    LEFT_GAME = "left_game"
    LEFT_NO_BOT = "left_no_bot"
    UNSEATED = "unseated"
    LEFT_OUT = "left_out"
    BACK = "back"
    JOINED = "joined"
    NOT_LET_IN = "not_let_in"
    KEEPS_PAD = "keeps_pad"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that happened to a person, of which those concerned are told."""

    kind: NoticeKind
    at: float
    person: int
    by: int | None
    """None for the operator."""


Notices = dict[tuple[NoticeKind, int, int | None], Notice]
"""The latest of each kind, person and doer, so that no flood of them pushes another out."""
