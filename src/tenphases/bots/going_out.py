"""The expected turns to go out, for a player who has opened.

A turn draws one card and discards one, so a hand shrinks only by hits. What counts is how many
cards are stranded: with at most one after the draw, the player goes out.
"""

from collections.abc import Sequence
from functools import lru_cache

from tenphases.bots.odds import NO_HELP, Supply, expected_turns
from tenphases.engine.cards import NUMBERED, NUMBERS, SKIP, WILD, Card
from tenphases.engine.melds import Meld
from tenphases.engine.phases import Kind

Cards = tuple[Card, ...]

CATEGORIES = len(NUMBERS) + 2
"""Each number that no set or colour group takes, any card that one does, and the Wild."""

_BY_NUMBER = [*(card.number - 1 for card in NUMBERED), CATEGORIES - 1]
_CARELESS = 0.1
"""How often a card that plainly fits the table is discarded all the same."""


class HitTargets:
    """The melds, reduced to what they take."""

    def __init__(self, melds: Sequence[Meld]) -> None:
        self._piled = {c for m in melds if m.kind is not Kind.RUN for c in m.places}
        self._fitting = {card for meld in melds for card in meld.places}
        runs = [meld for meld in melds if meld.kind is Kind.RUN]
        self._ends = tuple(
            sorted([(m.low - 1, -1) for m in runs if m.low > 1])
            + sorted([(m.high + 1, 1) for m in runs if m.high < NUMBERS[-1]])
        )

    def category(self, card: Card) -> int:
        return (
            CATEGORIES - 1
            if card is WILD
            else CATEGORIES - 2
            if card in self._piled
            else card.number - 1
        )

    def supply(self, faces: Supply) -> Supply:
        """A supply by face, summed by category."""
        face_up = list(faces.face_up)
        for card in self._fitting:
            face_up[card.index] *= _CARELESS
        category_of = _BY_NUMBER.copy()
        for card in self._piled - {WILD}:
            category_of[card.index] = CATEGORIES - 2
        return Supply(faces.blind, face_up).summed(category_of)

    def stranded(self, hand: Cards) -> int:
        return _stranded(self._ends, *self._reduced(hand)) + hand.count(SKIP)

    def outcomes(self, hand: Cards, supply: Supply) -> list[float]:
        """The turns left after the turn that brings each category of card."""
        loose, spare, wilds = self._reduced(hand)
        ends, skips = self._ends, hand.count(SKIP)
        now = _stranded(ends, loose, spare, wilds) + skips
        if now == 0:
            return [0] * CATEGORIES
        after = [
            skips + _stranded(ends, (*sorted((*loose, number)),), spare, wilds)
            for number in NUMBERS
        ]
        after += [now, skips + _stranded(ends, loose, spare, wilds + 1)]
        categories = zip(after, supply.blind, supply.face_up, strict=True)
        rate = sum([blind + face_up / 2 for left, blind, face_up in categories if left <= now])
        return [NO_HELP if left > now else max(left - 1, 0) / max(rate, 0.05) for left in after]

    def turns(self, hand: Cards, supply: Supply) -> float:
        if not hand:
            return 0
        return expected_turns(self.outcomes(hand, supply), supply)

    def _reduced(self, hand: Cards) -> tuple[tuple[int, ...], tuple[int, ...], int]:
        loose = [card.number for card in hand if card.number and card not in self._piled]
        spare = [card.number for card in hand if card.number and card in self._piled]
        return (*sorted(loose),), (*sorted(spare),), hand.count(WILD)


@lru_cache(maxsize=1 << 16)
def _stranded(
    ends: tuple[tuple[int, int], ...], loose: tuple[int, ...], spare: tuple[int, ...], wilds: int
) -> int:
    """The fewest `loose` numbers left when `spare` numbers and Wilds may bridge the gaps."""
    if not ends or not loose:
        return len(loose)
    (number, step), others = ends[0], ends[1:]
    fewest = _stranded(others, loose, spare, wilds)
    while number in NUMBERS:
        if number in loose:
            loose = _less(loose, number)
            fewest = min(fewest, _stranded(others, loose, spare, wilds))
        elif number in spare:
            spare = _less(spare, number)
        elif wilds:
            wilds -= 1
        else:
            break
        number += step
    return fewest


def _less(numbers: tuple[int, ...], number: int) -> tuple[int, ...]:
    place = numbers.index(number)
    return numbers[:place] + numbers[place + 1 :]
