"""Groups on the table: how written cards are read as one, and what may be hit on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from types import MappingProxyType

from tenphases.engine.cards import NUMBERED, NUMBERS, SKIP, WILD, Card, Color, format_cards
from tenphases.engine.moves import End
from tenphases.engine.phases import Group, Kind, Phase
from tenphases.engine.refusals import IllegalMove

Places = Mapping[Card, tuple[End | None, ...]]


@dataclass(frozen=True, slots=True)
class Meld:
    """A run rises from `low` to `high`, a set is all `low`, and a colour group has `color`."""

    kind: Kind
    cards: tuple[Card, ...]
    owner: int = 0
    low: int = 0
    high: int = 0
    color: Color | None = None
    places: Places = field(init=False, repr=False, compare=False)
    """Each card that fits, with the ends that a hit may name: only a Wild on a run names one."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "places", _places(self.kind, self.low, self.high, self.color))

    def __reduce__(self) -> tuple[type["Meld"], tuple[object, ...]]:
        return Meld, (self.kind, self.cards, self.owner, self.low, self.high, self.color)

    def fits(self, card: Card) -> bool:
        return card in self.places

    def end_for(self, card: Card, asked: End | None) -> End | None:
        """The end as the notation prints it, or a refusal that says what this meld takes."""
        ends = self.places.get(card)
        if ends is None:
            raise self._refusal(card)
        if self.kind is not Kind.RUN:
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
        """This meld with a card that fits it."""
        kind, cards, owner, low, high = self.kind, self.cards, self.owner, self.low, self.high
        if kind is not Kind.RUN:
            return Meld(kind, (*cards, card), owner, low, high, self.color)
        if (end or self._end_of(card)) is End.LOW:
            return Meld(kind, (card, *cards), owner, low - 1, high)
        return Meld(kind, (*cards, card), owner, low, high + 1)

    def _end_of(self, card: Card) -> End:
        return End.LOW if card.number < self.low else End.HIGH

    def _refusal(self, card: Card) -> IllegalMove:
        if card is SKIP:
            return IllegalMove("skip_in_group")
        if self.kind is Kind.SET:
            return IllegalMove("set_needs", number=self.low)
        if self.kind is Kind.COLOR:
            return IllegalMove("color_needs", color=str(self.color))
        numbers = [number for number in (self.low - 1, self.high + 1) if number in NUMBERS]
        return IllegalMove("run_needs", numbers=numbers) if numbers else IllegalMove("run_is_full")

    def __str__(self) -> str:
        return format_cards(self.cards)


@cache
def _places(kind: Kind, low: int, high: int, color: Color | None) -> Places:
    numbers = {low - 1: End.LOW, high + 1: End.HIGH} if kind is Kind.RUN else {low: None}
    places: dict[Card, tuple[End | None, ...]] = {
        card: (None,) for card in NUMBERED if card.number in numbers or card.color is color
    }
    if places:
        ends = tuple(end for number, end in numbers.items() if number in NUMBERS)
        places[WILD] = ends or (None,)
    return MappingProxyType(places)  # every game in the process shares it


def read_meld(cards: Sequence[Card], kind: Kind, owner: int = 0) -> Meld | None:
    """The cards as a meld of that kind, or None if they are not one."""
    numbered = [card for card in cards if card is not WILD]
    if not numbered or SKIP in numbered:
        return None
    first = numbered[0]
    if kind is Kind.RUN:
        return _read_run(tuple(cards), owner) or _read_run(tuple(reversed(cards)), owner)
    if kind is Kind.SET and all(card.number == first.number for card in numbered):
        return Meld(kind, tuple(cards), owner, first.number, first.number)
    if kind is Kind.COLOR and all(card.color is first.color for card in numbered):
        return Meld(kind, tuple(cards), owner, color=first.color)
    return None


def _read_run(cards: tuple[Card, ...], owner: int) -> Meld | None:
    lows = {card.number - place for place, card in enumerate(cards) if card is not WILD}
    low = lows.pop()
    high = low + len(cards) - 1
    if lows or low not in NUMBERS or high not in NUMBERS:
        return None
    return Meld(Kind.RUN, cards, owner, low, high)


def read_opening(written: Sequence[Sequence[Card]], phase: Phase, owner: int = 0) -> list[Meld]:
    """The melds that the written groups lay, or a refusal that names the group at fault."""
    if any(SKIP in cards for cards in written):
        raise IllegalMove("skip_in_group")
    if sorted(map(len, written)) != sorted(group.size for group in phase.groups):
        raise IllegalMove("wrong_groups", phase=str(phase))
    if any(all(card is WILD for card in cards) for cards in written):
        raise IllegalMove("only_wilds")

    nearest_misfits: list[tuple[Sequence[Card], Group]] = []
    # Permutations come in the order that gives each written group the earliest unused group.
    for groups in permutations(phase.groups):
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
