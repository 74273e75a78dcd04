"""Finding the ways in which a hand can lay a phase."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, islice, product
from typing import TypeVar

from tenphases.engine.cards import HAND_SIZE, NUMBERS, WILD, Card, points_of
from tenphases.engine.chains import distance_from_runs, longest_chain
from tenphases.engine.hand import Hand
from tenphases.engine.melds import Meld, read_opening
from tenphases.engine.moves import Open
from tenphases.engine.phases import MOST_GROUPS, Group, Kind, Phase

Cards = tuple[Card, ...]
Likeness = Callable[[Cards], tuple[int, ...]]
T = TypeVar("T")

_HELD_OR_NOT = bytes([0] + [1] * 255)


def openings(cards: Iterable[Card], phase: Phase) -> Iterator[Open]:
    """Every distinct opening that the cards hold, lazily, with the groups in the phase's order."""
    return _distinct_openings(Counter(cards), phase, _by_face)


def best_opening(cards: Iterable[Card], phase: Phase, melds: Sequence[Meld] = ()) -> Open | None:
    """The opening that leaves the fewest cards once all that fits it or `melds` is hit.

    Ties go to the opening that spends fewer Wilds, then to the one whose leftovers lie nearer to
    the ends of runs, then to the one that leaves fewer points.
    """
    held = Counter(cards)

    def cost(opening: Open) -> tuple[int, int, int, int]:
        left = held - Counter(opening.cards)
        table = [*melds, *read_opening(opening.groups, phase)]
        left -= Counter(move.card for move in longest_chain(left.elements(), table))
        wilds, rest = opening.cards.count(WILD), [*left.elements()]
        return len(rest), wilds, distance_from_runs(rest, table), points_of(rest)

    unbeatable = (0, _fewest_wilds(_hand_of(held), phase), 0, 0)
    best, least = None, None
    for opening in _worth_weighing(held, phase, melds):
        # Once an opening leaves nothing, only one with fewer Wilds is worth weighing.
        if least and not least[0] and opening.cards.count(WILD) >= least[1]:
            continue
        if (price := cost(opening)) == unbeatable:
            return opening
        if least is None or price < least:
            best, least = opening, price
    return best


def has_more_openings(
    most: int, cards: Iterable[Card], phase: Phase, melds: Sequence[Meld]
) -> bool:
    """Whether `best_opening` might have to weigh more than so many."""
    return any(islice(_worth_weighing(Counter(cards), phase, melds), most, None))


def _worth_weighing(held: Counter[Card], phase: Phase, melds: Sequence[Meld]) -> Iterator[Open]:
    colors_matter = bool(phase.colors) or any(meld.kind is Kind.COLOR for meld in melds)
    return _distinct_openings(held, phase, _by_face if colors_matter else _by_number)


def any_opening(hand: Hand, phase: Phase) -> Open | None:
    """The hot path: most hands are turned away by their counts, with no search."""
    if _fewest_wilds(hand, phase) > hand.wilds:
        return None
    groups = next(_search(Hand(hand.cards()), phase, _by_face), None)
    return Open(groups) if groups else None


def _by_face(cards: Cards) -> tuple[int, ...]:
    return tuple([card.index for card in cards])


def _by_number(cards: Cards) -> tuple[int, ...]:
    return tuple([card.number for card in cards])


def _hand_of(held: Counter[Card]) -> Hand:
    # No opening uses more than ten of a card, and the hand's counts are single bytes.
    return Hand(card for card, copies in held.items() for _ in range(min(copies, HAND_SIZE)))


def _distinct_openings(held: Counter[Card], phase: Phase, likeness: Likeness) -> Iterator[Open]:
    kinds = [group.kind for group in phase.groups]

    def in_any_order(groups: tuple[Cards, ...]) -> Hashable:
        return tuple(sorted(zip(kinds, map(likeness, groups), strict=True)))

    return map(Open, _unique(_search(_hand_of(held), phase, likeness), in_any_order))


def _search(hand: Hand, phase: Phase, likeness: Likeness) -> Iterator[tuple[Cards, ...]]:
    for cards in _unique(_ways(hand, phase.groups[0]), likeness):
        if phase.rest is None:
            yield (cards,)
            continue
        for card in cards:
            hand.remove(card)
        if _fewest_wilds(hand, phase.rest) <= hand.wilds:
            for others in _search(hand, phase.rest, likeness):
                yield (cards, *others)
        for card in cards:
            hand.add(card)


def _ways(hand: Hand, group: Group) -> Iterator[Cards]:
    """Each way to lay one group, those with the fewest Wilds first."""
    piles: dict[object, list[Card]] = {}
    for card in hand.cards():
        if card.number:
            piles.setdefault(card.color if group.kind is Kind.COLOR else card.number, []).append(
                card
            )
    for wilds in range(min(hand.wilds, group.size - 1) + 1):
        if group.kind is Kind.RUN:
            yield from _runs(piles, group.size, wilds)
            continue
        for pile in piles.values():
            for numbered in combinations(pile, group.size - wilds):
                yield numbered + (WILD,) * wilds


def _runs(piles: dict[object, list[Card]], size: int, wilds: int) -> Iterator[Cards]:
    for low in NUMBERS[: len(NUMBERS) - size + 1]:
        span = range(low, low + size)
        held = [number for number in span if number in piles]
        for numbered in combinations(held, size - wilds):
            yield from product(*(piles[n] if n in numbered else [WILD] for n in span))


def _unique(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[T]:
    seen = set()
    for item in items:
        if (mark := key(item)) not in seen:
            seen.add(mark)
            yield item


def _fewest_wilds(hand: Hand, phase: Phase) -> int:
    """No opening spends fewer. It may take more, where two groups want the same card."""
    gaps = 0
    for size in phase.runs:
        gaps += _gaps_in_run(size, bytes(hand.numbers).translate(_HELD_OR_NOT))
    if phase.sets:
        gaps += _gaps_in_piles(phase.sets, *sorted(hand.numbers)[-MOST_GROUPS:])
    if phase.colors:
        gaps += _gaps_in_piles(phase.colors, *hand.colors)
    return gaps


@cache
def _gaps_in_run(size: int, held: bytes) -> int:
    return size - max(sum(held[low : low + size]) for low in range(len(held) - size + 1))


@lru_cache(maxsize=1 << 15)
def _gaps_in_piles(sizes: tuple[int, ...], *piles: int) -> int:
    """The cards missing when each group draws on one pile, which groups may share."""
    if not sizes:
        return 0
    return min(
        max(sizes[0] - pile, 0)
        + _gaps_in_piles(sizes[1:], *piles[:place], max(pile - sizes[0], 0), *piles[place + 1 :])
        for place, pile in enumerate(piles)
    )
