"""Finding the ways in which a hand can lay a phase."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, islice, product

from tenphases.engine.cards import HAND_SIZE, NUMBERS, SKIP, WILD, Card, points_of
from tenphases.engine.chains import distance_from_runs, longest_chain
from tenphases.engine.hand import Hand
from tenphases.engine.melds import Meld, read_meld
from tenphases.engine.moves import Open
from tenphases.engine.phases import MOST_GROUPS, Group, Kind, Phase
from tenphases.engine.subsets import EVERY_SUBSET, MOST_CARDS, Subsets

Cards = tuple[Card, ...]
Laid = tuple[tuple[Kind, Cards], ...]

_HELD_OR_NOT = bytes([0] + [1] * 255)


def openings(cards: Iterable[Card], phase: Phase) -> Iterator[Open]:
    """Every distinct opening that the cards hold, lazily, with the groups in the phase's order."""
    hand = _hand_of(Counter(cards))
    return _Search(hand, phase, _faces).openings(hand.wilds)


def best_opening(cards: Iterable[Card], phase: Phase, melds: Sequence[Meld] = ()) -> Open | None:
    """The opening that leaves the fewest cards once all that fits it or `melds` is hit.

    Ties go to the opening that spends fewer Wilds, then to the one whose leftovers lie nearer to
    the ends of runs, then to the one that leaves fewer points.
    """
    return best_of_first(None, cards, phase, melds)


def best_of_first(
    most: int | None, cards: Iterable[Card], phase: Phase, melds: Sequence[Meld]
) -> Open | None:
    """As `best_opening`, but it weighs only so many, those with the fewest Wilds first."""
    held = Counter(cards)
    hand = _hand_of(held)
    by_color = bool(phase.colors) or any(meld.kind is Kind.COLOR for meld in melds)
    search = _Search(hand, phase, partial(_outcome, by_color))
    candidates = (
        opening
        for wilds in range(_fewest_wilds(hand, phase), hand.wilds + 1)
        for opening in search.openings(wilds)
        if opening.cards.count(WILD) == wilds
    )
    kinds = [group.kind for group in phase.groups]
    best, least = None, None
    for opening in islice(candidates, most):
        rest, wilds = list(held.elements()), opening.cards.count(WILD)
        table = [*melds, *filter(None, map(read_meld, opening.groups, kinds))]
        for card in opening.cards:
            rest.remove(card)
        for move in longest_chain(rest, table):
            rest.remove(move.card)
        if len(rest) == held[SKIP]:
            return opening
        cost = len(rest), wilds, distance_from_runs(rest, table), points_of(rest)
        if least is None or cost < least:
            best, least = opening, cost
    return best


def any_opening(hand: Hand, phase: Phase) -> Open | None:
    """The hot path: most hands are turned away by their counts, with no search."""
    if _fewest_wilds(hand, phase) > hand.wilds:
        return None
    # Most of the rest need none either: the first way to lay each group works.
    left, groups = hand.copy(), []
    for group in phase.groups:
        if (cards := next(_ways(left, group, left.wilds), None)) is None:
            return next(_Search(hand.copy(), phase, tuple).openings(hand.wilds), None)
        groups.append(cards)
        for card in cards:
            left.remove(card)
    return Open(tuple(groups))


def _hand_of(held: Counter[Card]) -> Hand:
    # No opening uses more than ten of a card, and the hand's counts are single bytes.
    return Hand(card for card, copies in held.items() for _ in range(min(copies, HAND_SIZE)))


def _faces(laid: Laid) -> Hashable:
    return tuple(sorted((kind, *[card.index for card in cards]) for kind, cards in laid))


def _outcome(by_color: bool, laid: Laid) -> Hashable:
    """The cards spent, and what each group will take: all that tells a better opening."""
    spent = sorted([c.index if by_color else c.number for _, cards in laid for c in cards])
    return *spent, *sorted([_takes(kind, cards) for kind, cards in laid])


def _takes(kind: Kind, cards: Cards) -> tuple[Kind, int, int]:
    place = next(place for place, card in enumerate(cards) if card is not WILD)
    if kind is Kind.RUN:
        return kind, cards[place].number - place, len(cards)
    return kind, cards[place].number if kind is Kind.SET else cards[place].index % 4, 0


class _Search:
    """Lays group after group. Of the beginnings with the same `likeness` it follows the first."""

    def __init__(self, hand: Hand, phase: Phase, likeness: Callable[[Laid], Hashable]) -> None:
        self._hand, self._phase, self._likeness = hand, phase, likeness
        numbered = [card for card in hand.cards() if card.number]
        # Counts alone judge a single group exactly, and a pile of cards that is no hand roughly.
        is_needed = phase.rest is not None and len(numbered) <= MOST_CARDS
        self._subsets = Subsets(numbered, phase) if is_needed else None

    def openings(self, wilds: int) -> Iterator[Open]:
        """Those that spend at most so many Wilds."""
        if self._subsets and not self._subsets.can_lay(0, EVERY_SUBSET, wilds):
            return iter(())
        return self._complete((), self._phase, wilds, EVERY_SUBSET, set())

    def _complete(
        self, laid: Laid, phase: Phase, wilds: int, unspent: int, seen: set[Hashable]
    ) -> Iterator[Open]:
        hand, subsets, group, rest = self._hand, self._subsets, phase.groups[0], phase.rest
        for cards in _ways(hand, group, wilds):
            longer, spare, left = (*laid, (group.kind, cards)), wilds - cards.count(WILD), unspent
            if rest and subsets:
                for place, card in enumerate(cards):
                    if card is not WILD:
                        copy = hand.copies[card] - 1 - cards[:place].count(card)
                        left = subsets.without(left, card, copy)
                if not subsets.can_lay(len(longer), left, spare):
                    continue
            if (mark := self._likeness(longer)) in seen:
                continue
            seen.add(mark)
            if rest is None:
                yield Open(tuple([cards for _, cards in longer]))
                continue
            for card in cards:
                hand.remove(card)
            if subsets or _fewest_wilds(hand, rest) <= spare:
                yield from self._complete(longer, rest, spare, left, seen)
            for card in cards:
                hand.add(card)


def _ways(hand: Hand, group: Group, most_wilds: int) -> Iterator[Cards]:
    """Each way to lay one group, those with the fewest Wilds first."""
    piles: dict[object, list[Card]] = {}
    for card in hand.cards():
        if card.number:
            piles.setdefault(card.color if group.kind is Kind.COLOR else card.number, []).append(
                card
            )
    for wilds in range(min(most_wilds, group.size - 1) + 1):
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
