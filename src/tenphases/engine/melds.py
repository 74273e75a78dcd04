"""Melds, the groups laid on the table: reading cards as a meld, and what may be hit on one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from types import MappingProxyType
from typing import Any

from tenphases.engine.cards import NUMBERED, SKIP, WILD, Card, Color, Parity, format_cards
from tenphases.engine.kinds import Kind
from tenphases.engine.kinds.shape import Trait
from tenphases.engine.moves import End
from tenphases.engine.phases import Group, Phase
from tenphases.engine.refusals import IllegalMove

Places = Mapping[Card, tuple[End | None, ...]]


@dataclass(frozen=True, slots=True)
class Meld:
    """A group of cards on the table, laid by the seat `owner`.

    A run goes from the number `low` to `high`. A set has its number in both, and other kinds have
    0.
    """

    kind: Kind
    cards: tuple[Card, ...]
    owner: int = 0
    low: int = 0
    high: int = 0
    color: Color | None = None
    """The colour that all its cards share, or None if its kind does not ask for one."""
    parity: Parity | None = None
    """Whether its cards are all even or all odd, or None if its kind does not ask for that."""
    places: Places = field(init=False, repr=False, compare=False)
    """Each card that may be hit here, mapped to the ends that the hit may name.

    Only a Wild on a run names an end. Any other card maps to `(None,)`.
    """

    def __post_init__(self) -> None:
        places = _places(self.kind, self.low, self.high, self.color, self.parity)
        object.__setattr__(self, "places", places)

    def __reduce__(self) -> tuple[type["Meld"], tuple[object, ...]]:
        marks = self.low, self.high, self.color, self.parity
        return Meld, (self.kind, self.cards, self.owner, *marks)

    @property
    def rises(self) -> bool:
        """Whether the meld is a run, of any colours or of one."""
        return self.kind.shape.rises

    @property
    def needs(self) -> dict[str, Any]:
        """The numbers, colour or parity that a hit must have, as arguments for a message."""
        needs: dict[str, Any] = {}
        if self.rises:
            needs["numbers"] = list(self.kind.shape.numbers_taken(self.low, self.high))
        marks = {"number": self.low, "color": str(self.color), "parity": str(self.parity)}
        return needs | {str(trait): marks[trait] for trait in self.kind.shape.traits}

    @property
    def wilds(self) -> list[int]:
        """The number that each Wild in it stands for, or 0 if it is neither a set nor a run."""
        return [self.low + n * self.rises for n, card in enumerate(self.cards) if card is WILD]

    def fits(self, card: Card | str) -> bool:
        """Return whether the card, a `Card` or text like "R5", may be hit on this meld."""
        return (card if isinstance(card, Card) else Card.parse(card)) in self.places

    def end_for(self, card: Card, asked: End | None) -> End | None:
        """Check a hit of `card` at the end `asked`, and return the end to record for it.

        That is None except for a Wild on a run. Raise `IllegalMove` if the card does not fit there,
        or if a Wild fits both ends and none is asked for.
        """
        ends = self.places.get(card)
        if ends is None:
            raise self._refusal(card)
        if not self.rises:
            return None
        if card is not WILD:
            if asked is not None and asked is not self._end_of(card):
                raise IllegalMove("wrong_end", card=card.text)
            return None
        if asked is None and len(ends) > 1:
            raise IllegalMove("which_end", numbers=[self.low - 1, self.high + 1])
        if asked is not None and asked not in ends:
            raise IllegalMove("run_ends_there", number=self.low if asked is End.LOW else self.high)
        return asked or ends[0]

    def extended(self, card: Card, end: End | None = None) -> "Meld":
        """Return this meld with `card` added, which must fit. A Wild on a run goes at `end`."""
        cards, low, high = (*self.cards, card), self.low, self.high
        if self.rises:
            if (end or self._end_of(card)) is End.LOW:
                cards, low = (card, *self.cards), low - 1
            else:
                high += 1
        return Meld(self.kind, cards, self.owner, low, high, self.color, self.parity)

    def _end_of(self, card: Card) -> End:
        return End.LOW if card.number < self.low else End.HIGH

    def _refusal(self, card: Card) -> IllegalMove:
        if card is SKIP:
            return IllegalMove("skip_in_group")
        if not self.places:
            return IllegalMove("run_is_full")
        return IllegalMove(f"{self.kind}_needs", **self.needs)

    def __str__(self) -> str:
        return format_cards(self.cards)


@cache
def _places(kind: Kind, low: int, high: int, color: Color | None, parity: Parity | None) -> Places:
    numbers = kind.shape.numbers_taken(low, high)
    places: dict[Card, tuple[End | None, ...]] = {
        card: (None,)
        for card in NUMBERED
        if card.number in numbers
        and color in (None, card.color)
        and parity in (None, Parity.of(card.number))
    }
    if places:
        ends = tuple(End.LOW if number < low else End.HIGH for number in numbers)
        places[WILD] = ends if kind.shape.rises else (None,)
    return MappingProxyType(places)  # every game in the process shares it


def read_meld(cards: Sequence[Card], kind: Kind, owner: int = 0) -> Meld | None:
    """Return the cards as a meld of that kind, or None if they do not form one."""
    shape, numbered = kind.shape, [card for card in cards if card is not WILD]
    if SKIP in numbered or len({shape.family_of[card.index] for card in numbered}) != 1:
        return None
    first = numbered[0]
    if (read := shape.read(tuple(cards))) is None:
        return None
    laid, low, high = read
    color = first.color if Trait.COLOR in shape.traits else None
    parity = Parity.of(first.number) if Trait.PARITY in shape.traits else None
    return Meld(kind, laid, owner, low, high, color, parity)


def read_opening(written: Sequence[Sequence[Card]], phase: Phase, owner: int = 0) -> list[Meld]:
    """Return the melds that the `written` groups of cards form as an opening of the phase.

    Raise `IllegalMove` if they are not the phase, naming the group at fault where there is one.
    """
    if any(SKIP in cards for cards in written):
        raise IllegalMove("skip_in_group")
    if sorted(map(len, written)) != sorted(group.size for group in phase.groups):
        raise IllegalMove("wrong_groups", phase=str(phase))
    if any(all(card is WILD for card in cards) for cards in written):
        raise IllegalMove("only_wilds")

    nearest_misfits: list[tuple[Sequence[Card], Group]] = []
    # Permutations come in the order that gives each written group the earliest unused group.
    for groups in dict.fromkeys(permutations(phase.groups)):
        pairs = list(zip(written, groups, strict=True))
        if any(len(cards) != group.size for cards, group in pairs):
            continue
        melds = [read_meld(cards, group.kind, owner) for cards, group in pairs]
        misfits = [pair for pair, meld in zip(pairs, melds, strict=True) if meld is None]
        if not misfits:
            return [meld for meld in melds if meld]
        if not nearest_misfits or len(misfits) < len(nearest_misfits):
            nearest_misfits = misfits
    cards, group = nearest_misfits[0]
    raise IllegalMove(f"not_a_{group.kind}", cards=[card.text for card in cards])


def fits_any(card: Card, melds: Iterable[Meld]) -> bool:
    return any(card in meld.places for meld in melds)
