"""Finding the ways in which a hand can lay a phase."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from tenphases.engine.cards import HAND_SIZE, WILD, Card, Cards, Written, read_cards
from tenphases.engine.hand import Hand
from tenphases.engine.kinds.shape import Way
from tenphases.engine.moves import Open
from tenphases.engine.phases import Group, Phase, as_phase
from tenphases.engine.subsets import MOST_CARDS, Subsets


def openings(cards: Written, phase: Phase | str) -> Iterator[Open]:
    """Return a lazy iterator over every distinct way in which the cards can lay the phase.

    `cards` and `phase` may be text, like "R5 B5 W G9" and "set3". Each result is an `open` move for
    `Game.play`, with its groups in the phase's order. Raise `Refusal` for an unreadable card or
    phase.
    """
    hand = usable_hand(cards)
    return _Search(numbered_in(hand), as_phase(phase)).openings(hand.wilds)


def any_opening(hand: Hand, phase: Phase) -> Open | None:
    """Return one way for the hand to lay the phase, or None if there is none.

    This runs on most turns, so it rules most hands out by their counts, with no search.
    """
    wilds = hand.wilds
    if hand.fewest_wilds(phase) > wilds:
        return None
    # Most other hands need no search either: the first way to lay each group works.
    numbered, free, groups = numbered_in(hand), -1, []
    for group in phase.groups:
        if (way := next(_ways(group, numbered, free, wilds), None)) is None:
            return next(_Search(numbered, phase).openings(hand.wilds), None)
        groups.append(cards_of(way, numbered))
        free, wilds = free - sum(way), wilds - way.count(0)
    return Open(tuple(groups))


def usable_hand(cards: Written) -> Hand:
    # No opening uses more than ten of a card, and the hand's counts are single bytes.
    held = Counter(read_cards(cards)).items()
    return Hand(card for card, copies in held for _ in range(min(copies, HAND_SIZE)))


def numbered_in(hand: Hand) -> list[Card]:
    return [card for card in hand.cards() if card.number]


def cards_in(numbered: Sequence[Card], mask: int) -> list[Card]:
    """Return the cards of `numbered` whose places are set in the bit mask."""
    return [card for place, card in enumerate(numbered) if mask >> place & 1]


def cards_of(way: Way, numbered: Sequence[Card]) -> Cards:
    """Return the cards that `way` lists: `1 << n` stands for `numbered[n]`, and 0 for a Wild."""
    return tuple([numbered[bit.bit_length() - 1] if bit else WILD for bit in way])


class _Search:
    """A search for every opening, which lays a phase group by group.

    It does not follow a choice that leaves too few cards for the remaining groups.
    """

    def __init__(self, numbered: Sequence[Card], phase: Phase) -> None:
        self._numbered, self._groups = numbered, phase.groups
        is_needed = len(phase.groups) > 1 and len(numbered) <= MOST_CARDS
        self._subsets = Subsets(numbered, phase) if is_needed else None
        self._seen: set[Hashable] = set()

    def openings(self, wilds: int) -> Iterator[Open]:
        free = (1 << len(self._numbered)) - 1
        return self._complete((), free, wilds) if self._may_lay(0, free, wilds) else iter(())

    def _complete(self, laid: tuple[Cards, ...], free: int, wilds: int) -> Iterator[Open]:
        groups, numbered = self._groups, self._numbered
        for way in _ways(groups[len(laid)], numbered, free, wilds):
            left, spare = free - sum(way), wilds - way.count(0)
            if not self._may_lay(len(laid) + 1, left, spare):
                continue
            longer = (*laid, cards_of(way, numbered))
            mark = tuple(sorted(zip([group.kind for group in groups], longer, strict=False)))
            if mark in self._seen:
                continue
            self._seen.add(mark)
            if len(longer) == len(groups):
                yield Open(longer)
            else:
                yield from self._complete(longer, left, spare)

    def _may_lay(self, first_group: int, free: int, wilds: int) -> bool:
        if self._subsets:
            return bool(self._subsets.able(first_group, 0, wilds) >> free & 1)
        # Counting is exact for a single group. For more cards than a hand holds, it is a bound.
        if not (rest := self._groups[first_group:]):
            return True
        left = Hand(cards_in(self._numbered, free))
        return left.fewest_wilds(Phase(rest)) <= wilds


def _ways(group: Group, numbered: Sequence[Card], free: int, most_wilds: int) -> Iterator[Way]:
    """Yield each way to lay one group, those with fewest Wilds first.

    `free` is a bit mask of the `numbered` cards that may be used. A way lists each card laid as its
    bit in that mask, or as 0 for a Wild.
    """
    shape = group.kind.shape
    piles = shape.piles(numbered, free)
    for wilds in range(min(most_wilds, group.size - 1) + 1):
        for _, way in shape.ways(piles, group.size, wilds):
            yield way
