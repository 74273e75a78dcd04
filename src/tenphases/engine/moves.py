"""Moves and their notation. `str(move)` is the text, and `Move.parse` reads it back."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import ClassVar

from tenphases.engine.cards import FACES, SKIP, Card, format_cards, parse_cards
from tenphases.engine.refusals import IllegalMove, Refusal, excerpt
from tenphases.engine.roster import MOST_SEATS

LONGEST_MOVE_TEXT = 500

_HIT = re.compile(r"hit (\S+) ([0-9]{1,3})(?: (low|high))?")
_SKIP = re.compile(r"skip ([0-9]{1,3})")
_CHOOSE = re.compile(r"choose ([0-9]{1,3})")
_DISCARD = re.compile(r"discard (\S+)")


class End(StrEnum):
    LOW = "low"
    HIGH = "high"


class Move:
    """One step of a turn, such as drawing a card or discarding one.

    `str(move)` is its notation, like `hit R7 2`, and `Move.parse` reads that back. Each `kind` of
    move is a subclass: `Choose`, `Draw`, `Take`, `Open`, `Hit`, `Discard` or `Skip`.
    """

    __slots__ = ()

    kind: ClassVar[str]
    """The notation's first word: `choose`, `draw`, `take`, `open`, `hit`, `discard` or `skip`."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the move takes out of the hand."""
        return ()

    @staticmethod
    def parse(text: str) -> "Move":
        """Return the move written as `text`, in any letter case and spacing.

        The forms are "draw", "take", "open R5 B5 W / G2 G3 W Y5", "hit R7 2" (a card and a meld's
        index; "hit W 2 low" or "high" names a run's end), "discard R7", "skip 1" (a seat) and
        "choose 3" (a phase). Raise `IllegalMove` if the text is unreadable.
        """
        move = None
        if isinstance(text, str) and len(text) <= LONGEST_MOVE_TEXT:
            try:
                move = _read(" ".join(text.lower().split()))
            except Refusal as refusal:
                raise IllegalMove(refusal.code, **refusal.details) from None
        if move is None:
            raise IllegalMove("unreadable_move", text=excerpt(text))
        return move

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Choose(Move):
    """The move that picks the phase to attempt in this round, when phases go in any order."""

    kind = "choose"
    phase: int
    """The phase's place in the rules' list of phases, from 1."""

    def __str__(self) -> str:
        return f"choose {self.phase}"


@dataclass(frozen=True, slots=True, repr=False)
class Draw(Move):
    """The move that picks up the top card of the draw pile."""

    kind = "draw"

    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True, repr=False)
class Take(Move):
    """The move that picks up the top card of the discard pile."""

    kind = "take"

    def __str__(self) -> str:
        return "take"


@dataclass(frozen=True, slots=True, repr=False)
class Open(Move):
    """The move that lays the player's whole phase on the table, as `groups` of cards."""

    kind = "open"
    groups: tuple[tuple[Card, ...], ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of all the groups, in order."""
        return sum(self.groups, ())

    def __str__(self) -> str:
        return "open " + " / ".join(map(format_cards, self.groups))


@dataclass(frozen=True, slots=True, repr=False)
class Hit(Move):
    """The move that adds a card to the meld at index `meld`. A Wild on a run names its `end`."""

    kind = "hit"
    card: Card
    meld: int
    end: End | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card that is hit, as a tuple of one."""
        return (self.card,)

    def __str__(self) -> str:
        return f"hit {self.card} {self.meld}" + (f" {self.end}" if self.end else "")


@dataclass(frozen=True, slots=True, repr=False)
class Discard(Move):
    """The move that ends a turn by putting a card on the discard pile."""

    kind = "discard"
    card: Card

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card that is discarded, as a tuple of one."""
        return (self.card,)

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True, slots=True, repr=False)
class Skip(Move):
    """The move that ends a turn with a Skip card, which costs the seat `target` a turn."""

    kind = "skip"
    target: int

    @property
    def cards(self) -> tuple[Card, ...]:
        """The Skip card, as a tuple of one."""
        return (SKIP,)

    def __str__(self) -> str:
        return f"skip {self.target}"


# Built once, so that listing the legal moves allocates none.
DRAW = Draw()
TAKE = Take()
DISCARDS = {card: Discard(card) for card in FACES if card is not SKIP}
SKIPS = tuple(Skip(seat) for seat in range(MOST_SEATS))


@cache
def hit(card: Card, meld: int, end: End | None = None) -> Hit:
    return Hit(card, meld, end)


@lru_cache(maxsize=2048)
def _read(text: str) -> Move | None:
    if text in ("draw", "take"):
        return DRAW if text == "draw" else TAKE
    if found := _DISCARD.fullmatch(text):
        card = Card.parse(found[1])
        return DISCARDS.get(card) or Discard(card)
    if found := _HIT.fullmatch(text):
        return Hit(Card.parse(found[1]), int(found[2]), End(found[3]) if found[3] else None)
    if found := _SKIP.fullmatch(text):
        return Skip(int(found[1]))
    if found := _CHOOSE.fullmatch(text):
        return Choose(int(found[1]))
    if text.startswith("open "):
        groups = tuple(map(parse_cards, text.removeprefix("open ").split("/")))
        return Open(groups) if all(groups) else None
    return None
