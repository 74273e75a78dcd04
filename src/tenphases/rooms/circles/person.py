"""A person in a circle, with the history of their moves between phones.

A *step* is a point in the circle's history: the number of entries (stored events) that it had by
then. Steps tell reliably whether a change of phone came before or after a deal, which clock times
cannot.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Word:
    """A record that someone else approved moving a person to a new phone.

    `step` says when, as the number of entries (stored events) that the circle had by then. Hands
    that were dealt before that are hidden from the new phone.
    """

    step: int = 0
    by: int | None = None
    """The id of the person who approved the move to a new phone. None for the server's operator."""
    floor: int = 0
    """The earliest point from which dealt hands stay visible on the person's new phone.

    It applies if the person had no token and played on the approver's phone, which could already
    see those hands. It is given as the number of entries (stored events) that the circle had.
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
    """A person's old token, which was replaced when someone else approved their change of phone.

    Until the time `until`, it can undo that change and become their current token again.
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

    A game may record a different person's phone for this person's seat, which overrides this.
    """
    rank: int
    """The key that orders people in lists.

    It is their id or, if someone who joined earlier was merged into them, that person's key.
    """
    holding: int = 0
    """When the person got their current token, or lost their last one.

    It is not a clock time, but the number of entries (stored events) that the circle had by then.
    """
    word: Word = Word()
    played_with: frozenset[int] = frozenset()
    """The ids of the people whom this person has played with.

    A game's people are added when this person starts it, makes a move in it or enters a round.
    """
    formers: tuple[Former, ...] = ()
    """The person's old tokens that were given the right to undo a move to a new phone.

    The earliest is first. Some of those rights may have expired.
    """
    undone: tuple[range, ...] = ()
    """The periods of the person's moves to new phones that were later undone.

    Any token that they got in such a period is revoked. A period is measured not in clock time, but
    by the number of entries (stored events) that the circle had.
    """
    departure: Departure | None = None
    has_undone_removal: bool = False
    """Whether this person has already used an old token to undo their removal from the circle.

    That is allowed only once.
    """
    head_start: int = 0
    """How many phases the person was last allowed to skip at the start of a game.

    Their next game uses the same number.
    """

    @property
    def undoable_holding(self) -> int | None:
        """A number for the person's current token, if their move to its phone might be undone.

        Otherwise None. The number is how many entries (stored events) the circle had when they got
        the token. A game stores it with the person's action, so that undoing the move undoes the
        action too.
        """
        return self.holding if self.formers else None

    def has_undone(self, holding: int | None) -> bool:
        """Return whether a token of this person's was revoked by undoing their move to a new phone.

        `holding` says which token: it is the number of entries (stored events) that the circle had
        when the person got it. For None, return False.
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
"""The type of a room's notices: records of what happened to people, such as a removal.

Only the latest is kept for each (kind, person id, id of who did it), so that a flood of one notice
cannot push the others out.
"""
