"""A person in a circle, with the history of their moves between phones.

A *step* is a count of the circle's entries. Steps tell reliably whether a change of phone came
before or after a deal, which clock times cannot.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Word:
    """A record that someone else approved moving a person to a new phone, at the circle's `step`.

    Hands that were dealt before that step are hidden from the new phone.
    """

    step: int = 0
    by: int | None = None
    """The id of the person who approved the move, or None for the server's operator."""
    floor: int = 0
    """The first step whose hands stay visible, if the approver `by` was already playing them.

    That is the case when the person had no token, and played on the approver's phone.
    """


@dataclass(frozen=True, slots=True)
class Departure:
    """A record that a person left the circle, was removed, or was merged `into` someone else."""

    step: int
    at: float
    into: "Person | None"
    """The person whom they were merged into, as that person was before the merge, or None."""
    is_removal: bool


@dataclass(frozen=True, slots=True)
class Former:
    """An old token that lost its person on someone else's approval, and can take them back.

    It keeps that right until the time `until`.
    """

    person: "Person"
    """The person as they were while they had the old token."""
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
    """The id of the person whose phone this person plays on while they have no token.

    A seat may name a different companion.
    """
    rank: int
    """The key that orders people in lists: their id, or an earlier person's after a merge."""
    holding: int = 0
    """The circle's step at which the person got their current token, or lost their last one."""
    word: Word = Word()
    played_with: frozenset[int] = frozenset()
    """The ids of those in a game when this person started it, moved in it or entered a round."""
    formers: tuple[Former, ...] = ()
    """The person's old tokens that were given the right to take them back, the earliest first."""
    undone: tuple[range, ...] = ()
    """The ranges of steps in which the person was held by tokens that a take-back has revoked."""
    departure: Departure | None = None
    has_undone_removal: bool = False
    """Whether an old token has already undone this person's removal, which is allowed only once."""
    head_start: int = 0
    """The head start, in phases, that the person was last given. Their next game uses it too."""

    @property
    def undoable_holding(self) -> int | None:
        """The person's `holding` if an old token could take them back, or else None.

        A game's entry stores this value so that taking the person back also undoes that entry.
        """
        return self.holding if self.formers else None

    def has_undone(self, holding: int | None) -> bool:
        """Return whether the token that the person got at step `holding` has been revoked.

        That happens when an earlier token takes the person back.
        """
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
    """A record of something that happened to a person, to be shown to the people concerned."""

    kind: NoticeKind
    at: float
    person: int
    by: int | None
    """The id of the person who did it, or None for the server's operator."""


Notices = dict[tuple[NoticeKind, int, int | None], Notice]
"""A room's notices, keeping only the latest for each (kind, person id, id of who did it).

That way a flood of one notice cannot push the others out.
"""
