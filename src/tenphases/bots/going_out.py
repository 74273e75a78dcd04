"""The expected turns to go out, for a player who has opened.

A turn draws one card and discards one, so a hand shrinks only by hits. What counts is how many
cards are stranded, meaning that no sequence of hits plays them. With at most one stranded card
after the draw, the player goes out.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from tenphases.bots.odds import NO_HELP, Supply, expected_turns
from tenphases.engine.cards import NUMBERED, NUMBERS, SKIP, WILD, Card, Cards, Color
from tenphases.engine.melds import Meld

_NUMBER = 0b1111
"""The bit mask that extracts a card's number from its "mark", this module's code for a card.

A mark is the card's number, plus a multiple of 16 that tells its colour if the table has a
one-colour run of that colour.
"""

_Marks = tuple[int, ...]
_End = tuple[int, int]
"""An open end of a run: the card that fits there, and the direction of growth, 1 or -1.

The card is written as its number, plus a multiple of 16 that tells the colour of a one-colour run.
"""


class HitTargets:
    """The melds on the table, reduced to which cards can be hit on them.

    Cards that are alike for hitting form a category. There is one for each number, and a separate
    one for that number in each colour that has a one-colour run. Then comes one for all the cards
    that fit a meld other than a run, and last one for the Wild.
    """

    def __init__(self, melds: Sequence[Meld]) -> None:
        runs = [meld for meld in melds if meld.rises]
        self._piled = set[Card]().union(*[meld.places for meld in melds if not meld.rises])
        self._fitting = self._piled.union(*[run.places for run in runs])
        colors = tuple(sorted({run.color for run in runs if run.color}))
        self._mark_of, self._marks, self._category_of = _marks(colors)
        ends = [
            (number + _offset(run.color, colors), -1 if number < run.low else 1)
            for run in runs
            for number in (run.low - 1, run.high + 1)
            if number in NUMBERS
        ]
        # Runs of one colour choose first, since any card of the number does for the others.
        self._ends = tuple(sorted(ends, reverse=True))

    def category(self, card: Card) -> int:
        if card is WILD or card in self._piled:
            return len(self._marks) + (card is WILD)
        return self._category_of[card.index]

    def supply(self, faces: Supply, careless: float) -> Supply:
        """Return the chance of getting each category of card, by a draw and as the top discard.

        A category is the cards that are alike for hitting on this table, such as all the 7s.
        `faces` gives those two chances for each single card. Rivals seldom discard a card that fits
        a meld, so its chance of being the top discard is multiplied by `careless`.
        """
        face_up = list(faces.face_up)
        for card in self._fitting:
            face_up[card.index] *= careless
        category_of = [*self._category_of, len(self._marks) + 1]
        for card in self._piled - {WILD}:
            category_of[card.index] = len(self._marks)
        return Supply(faces.blind, face_up).summed(category_of)

    def stranded(self, hand: Cards) -> int:
        """Return how many of the hand's cards are left after the longest sequence of hits."""
        return _stranded(self._ends, *self._reduced(hand)) + hand.count(SKIP)

    def outcomes(self, hand: Cards, supply: Supply) -> list[float]:
        """Return the turns still needed to go out after the hand gains each category of card.

        A category is the cards that are alike for hitting on this table, such as all the 7s.
        `supply` gives the chance of getting each category.
        """
        loose, spare, wilds = self._reduced(hand)
        ends, skips = self._ends, hand.count(SKIP)
        now = _stranded(ends, loose, spare, wilds) + skips
        if now == 0:
            return [0] * (len(self._marks) + 2)
        after = [skips + left for left in _after_each(ends, self._marks, loose, spare, wilds)]
        after += [now, skips + _stranded(ends, loose, spare, wilds + 1)]
        categories = zip(after, supply.blind, supply.face_up, strict=True)
        # Roughly the chance that a turn brings a card that can be hit.
        rate = sum([blind + face_up / 2 for left, blind, face_up in categories if left <= now])
        return [NO_HELP if left > now else max(left - 1, 0) / max(rate, 0.05) for left in after]

    def turns(self, hand: Cards, supply: Supply) -> float:
        return expected_turns(self.outcomes(hand, supply), supply)

    def _reduced(self, hand: Cards) -> tuple[tuple[int, ...], tuple[int, ...], int]:
        """Split the hand into cards that only runs can take, cards that fit other melds, and Wilds.

        The Wilds are given as a count. A card is written as its number, plus a multiple of 16 that
        tells its colour if a one-colour run has that colour.
        """
        mark_of, piled = self._mark_of, self._piled
        loose = [mark_of[card.index] for card in hand if card.number and card not in piled]
        spare = [mark_of[card.index] for card in hand if card.number and card in piled]
        return (*sorted(loose),), (*sorted(spare),), hand.count(WILD)


def _offset(color: Color | None, colors: tuple[Color, ...]) -> int:
    return (_NUMBER + 1) * (colors.index(color) + 1) if color in colors else 0


@cache
def _marks(colors: tuple[Color, ...]) -> tuple[list[int], _Marks, list[int]]:
    """Return each numbered card's code, the sorted distinct codes, and each card's index in those.

    The code, or "mark", is the card's number, plus a multiple of 16 that tells its colour if that
    is among `colors`, the colours that have a one-colour run on the table.
    """
    mark_of = [card.number + _offset(card.color, colors) for card in NUMBERED]
    marks = tuple(sorted(set(mark_of)))
    return mark_of, marks, list(map(marks.index, mark_of))


@lru_cache(maxsize=1 << 10)
def _after_each(
    ends: tuple[_End, ...], marks: _Marks, loose: _Marks, spare: _Marks, wilds: int
) -> _Marks:
    """Return, for each card in `marks`, how many cards could not be hit if the hand gained it.

    The hand has `loose` cards, which fit no meld but a run, `spare` cards, which fit other melds,
    and `wilds` Wilds. A card is written as its number, plus a multiple of 16 that tells its colour
    if a one-colour run has that colour. Each of the runs' `ends` is the card that fits there and
    its direction.
    """
    # No chain is longer than the hand, so a card beyond that can only be stranded too.
    reach = range(len(loose) + len(spare) + wilds + 1)
    near = {(mark & _NUMBER) + step * n for mark, step in ends for n in reach}
    no_help = _stranded(ends, loose, spare, wilds) + 1
    return tuple(
        _stranded(ends, (*sorted((*loose, mark)),), spare, wilds)
        if mark & _NUMBER in near
        else no_help
        for mark in marks
    )


@lru_cache(maxsize=1 << 12)
def _stranded(
    ends: tuple[_End, ...], loose: tuple[int, ...], spare: tuple[int, ...], wilds: int
) -> int:
    """Return the fewest `loose` cards that stay in hand after hitting on the runs' `ends`.

    `loose` cards fit no meld but a run. Wilds and `spare` cards, which fit other melds anyway, may
    fill gaps in the runs. A card is written as its number, plus a multiple of 16 that tells its
    colour if a one-colour run has that colour. Each end is the card that fits there and its
    direction, 1 or -1.
    """
    if not ends or not loose:
        return len(loose)
    (mark, step), others = ends[0], ends[1:]
    fewest = _stranded(others, loose, spare, wilds)
    while mark & _NUMBER in NUMBERS:
        if (fewer := _less(loose, mark)) is not None:
            loose = fewer
            fewest = min(fewest, _stranded(others, loose, spare, wilds))
        elif (fewer := _less(spare, mark)) is not None:
            spare = fewer
        elif wilds:
            wilds -= 1
        else:
            break
        mark += step
    return fewest


def _less(marks: tuple[int, ...], wanted: int) -> tuple[int, ...] | None:
    for place, mark in enumerate(marks):
        if mark == wanted or mark & _NUMBER == wanted:
            return marks[:place] + marks[place + 1 :]
    return None
