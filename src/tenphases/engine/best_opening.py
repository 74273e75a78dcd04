"""The search for the best opening: the way to lay a phase that leaves a hand nearest to empty."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from tenphases.engine.card_points import USUAL_POINTS, CardPoints
from tenphases.engine.cards import WILD, Card, Written
from tenphases.engine.chains import (
    RunEnd,
    distance_from_runs,
    ends_of,
    faces_of,
    hits_along_runs,
    reach,
)
from tenphases.engine.kinds.shape import Trait, Way
from tenphases.engine.melds import Meld, read_meld
from tenphases.engine.moves import Open
from tenphases.engine.openings import cards_in, cards_of, numbered_in, usable_hand
from tenphases.engine.phases import Group, Phase, as_phase
from tenphases.engine.subsets import MOST_CARDS, Subsets
from tenphases.engine.view import View

_MOST_TIES_WEIGHED = 100  # a standard phase seldom has so many outcomes


def best_opening(
    cards: Written,
    phase: Phase | str,
    melds: Iterable[Meld] = (),
    card_points: Mapping[str, int] = USUAL_POINTS,
) -> Open | None:
    """Return the opening of `phase` that leaves the fewest `cards` in hand, or None if none exists.

    Cards that could then be hit, on the opening's own groups or on `melds` (a view's `melds`), do
    not count as left. `cards` and `phase` may be text, like "R5 B5 W G9" and "set3".

    A tie goes to the opening that spends fewer Wilds. Among the first hundred openings compared, it
    then goes to the one whose leftover cards lie nearer to the ends of runs, and then to the one
    that leaves fewer points by `card_points` (a game's `rules.card_points`).

    Raise `Refusal` for an unreadable card, phase or `card_points`, and `TypeError` if `melds` holds
    anything but `Meld` objects.
    """
    table = tuple(melds)
    if not all(isinstance(meld, Meld) for meld in table):
        raise TypeError(
            "Take `melds` from `view.melds`: cards alone do not say which kind of group they are. "
            "`Game.from_position(..., melds=...)` reads them from text."
        )
    return best_of_first(None, cards, as_phase(phase), table, CardPoints.read(card_points))


def best_opening_in(view: View, most: int | None = None) -> Open | None:
    """Return the opening that leaves the fewest cards in the view's hand, or None if it has none.

    Cards that could then be hit do not count as left. If `most` is given, compare no more than that
    many openings.
    """
    return best_of_first(most, view.hand, view.phase, view.melds, view.rules.card_points)


def best_of_first(
    most: int | None,
    cards: Written,
    phase: Phase,
    melds: Sequence[Meld],
    card_points: CardPoints = USUAL_POINTS,
) -> Open | None:
    """Return the opening that leaves the fewest `cards` in hand, among the first `most` found.

    Cards that could then be hit, on its own groups or on `melds`, do not count as left. Openings
    that spend fewer Wilds are found first and win ties, and `card_points` only settles later ties.
    If `most` is None, all are compared. Return None if the cards cannot lay the phase.
    """
    hand = usable_hand(cards)
    numbered = numbered_in(hand)
    search = _Outcomes(numbered, phase, melds)
    outcomes = (
        (wilds, outcome)
        for wilds in range(hand.fewest_wilds(phase), hand.wilds + 1)
        for outcome in search.spending(wilds)
    )
    table_ends = ends_of(melds)

    @cache
    def reached(steps: tuple[int, ...], free: int, wilds: int) -> int:
        faces = sum(reach(steps, faces_of(cards_in(numbered, free)), 0, wilds))
        return sum([1 << place for place, card in enumerate(numbered) if faces >> card.index & 1])

    best, least = None, (len(numbered) + 1, 0, 0, 0)
    for weighed, (wilds, (ways, free, loose, own_ends)) in enumerate(islice(outcomes, most)):
        may_tie = wilds == least[1] and weighed < _MOST_TIES_WEIGHED
        most_left = least[0] - (not may_tie)
        ends, spare, stuck = [*table_ends, *own_ends], hand.wilds - wilds, loose
        for end in ends:
            stuck &= ~reached(end.steps, free, spare)
        if stuck.bit_count() > most_left:
            continue
        left = cards_in(numbered, loose)
        if stuck != loose:
            bridges = [*cards_in(numbered, free ^ loose), *[WILD] * spare]
            for move in hits_along_runs(left, bridges, ends, max(len(left) - most_left - 1, 0)):
                if move.card in left:
                    left.remove(move.card)
        if len(left) > most_left:
            continue
        cost = len(left), wilds, distance_from_runs(left, ends), card_points.of(left)
        if cost < least:
            best, least = ways, cost
        if not left:
            break
    return Open(tuple(cards_of(way, numbered) for way in best)) if best else None


class _Outcome(NamedTuple):
    """An opening, or its first few groups, with the facts by which openings are compared."""

    ways: tuple[Way, ...]
    free: int
    """The hand's numbered cards that have not been laid, as a bit mask."""
    loose: int
    """A bit mask of the hand's unlaid cards that fit no meld, except perhaps a run."""
    ends: tuple[RunEnd, ...]


class _Laying(NamedTuple):
    """One way to lay one group, with the cards that it spends and the hits that it then allows."""

    way: Way
    spent: int
    piled: int
    """A bit mask of the hand's cards that fit this group, or 0 if the group is a run."""
    ends: tuple[RunEnd, ...]


class _Outcomes:
    """A search that lays a phase group by group, and yields each opening with the cards it leaves.

    Where two partial openings leave the same cards and allow the same hits, it follows the first.
    """

    def __init__(self, numbered: Sequence[Card], phase: Phase, melds: Sequence[Meld]) -> None:
        self._numbered, self._groups = numbered, phase.groups
        self._subsets = Subsets(numbered, phase) if len(numbered) <= MOST_CARDS else None
        by_color = Trait.COLOR in phase.traits or any(meld.color for meld in melds)
        faces = [card.index if by_color else card.number for card in numbered]
        self._twins = sum(1 << n for n in range(1, len(faces)) if faces[n] == faces[n - 1])
        """A bit for each card that is interchangeable with the card before it in `numbered`.

        Such a card is laid only if the one before it is, so that no opening is tried twice.
        """
        every = loose = (1 << len(numbered)) - 1
        for meld in melds:
            loose &= ~self._piled(meld)
        self._start = _Outcome((), every, loose, ())
        self._layings: dict[tuple[Group, int], list[_Laying]] = {}
        self._seen: set[Hashable] = set()

    def spending(self, wilds: int) -> Iterator[_Outcome]:
        return self._complete(self._start, wilds)

    def _complete(self, begun: _Outcome, wilds: int) -> Iterator[_Outcome]:
        ways, free, loose, ends = begun
        done, twins, seen = len(ways) + 1, self._twins, self._seen
        group, is_last, gone = self._groups[done - 1], done == len(self._groups), ~free
        for used in range(wilds if is_last else 0, min(wilds, group.size - 1) + 1):
            spare = wilds - used
            able = self._subsets.able(done, spare, spare) if self._subsets else -1
            for way, spent, piled, more_ends in self._ways(group, used) if able else ():
                if spent & gone:
                    continue
                left = free ^ spent
                if left << 1 & ~left & twins or not able >> left & 1:
                    continue
                still_loose = loose & left & ~piled
                all_ends = tuple(sorted(ends + more_ends)) if more_ends else ends
                if (mark := (done, left, spare, still_loose, all_ends)) in seen:
                    continue
                seen.add(mark)
                outcome = _Outcome((*ways, way), left, still_loose, all_ends)
                if is_last:
                    yield outcome
                else:
                    yield from self._complete(outcome, spare)

    def _ways(self, group: Group, wilds: int) -> list[_Laying]:
        if (found := self._layings.get((group, wilds))) is None:
            found = self._layings[group, wilds] = []
            shape, takes = group.kind.shape, {}
            for cell, way in shape.ways(shape.piles(self._numbered), group.size, wilds):
                if cell not in takes:
                    meld = read_meld(cards_of(way, self._numbered), group.kind)
                    assert meld is not None
                    takes[cell] = self._piled(meld), tuple(ends_of([meld]))
                found.append(_Laying(way, sum(way), *takes[cell]))
        return found

    def _piled(self, meld: Meld) -> int:
        """Return a bit mask of the hand's cards that fit the meld, or 0 if it is a run."""
        fitting = () if meld.rises else meld.places
        return sum(1 << place for place, card in enumerate(self._numbered) if card in fitting)
