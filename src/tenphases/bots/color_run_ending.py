"""The expected turns to go out when a run of one colour is on the table.

So few cards fit such a run that a card two or three steps from its end is worth collecting. The
usual estimate looks only one card ahead and would see no use in that card. This module instead
simulates the rest of the round thousands of times, and counts how often the hand goes out.
"""

from collections.abc import Sequence

from tenphases.bots.counting import without
from tenphases.bots.futures import EVERY_FUTURE, USUALLY_UNSEEN, coming, having_wilds, turns_for
from tenphases.engine.cards import NUMBERED, WILD, Card
from tenphases.engine.chains import ends_of
from tenphases.engine.melds import Meld

_MOST_ENDS = 6  # with more, hits are so easy that looking one card ahead will do
_MOST_WILDS_AWAITED = 3
# The chance that one turn brings an unseen card. Rivals keep back those that plainly fit.
_A_FITTING_CARD, _A_FURTHER_CARD = 1.1 / USUALLY_UNSEEN, 1.7 / USUALLY_UNSEEN


def is_slow_to_grow(melds: Sequence[Meld]) -> bool:
    """Return whether the table has a run of one colour, and few enough runs that hits are hard."""
    runs = [meld for meld in melds if meld.rises]
    return any(run.color for run in runs) and 2 * len(runs) <= _MOST_ENDS


class ColorRunEnding:
    def __init__(self, melds: Sequence[Meld], unseen: Sequence[int]) -> None:
        self._unseen = unseen
        self._piled = {card for meld in melds if not meld.rises for card in meld.places} - {WILD}
        self._ends = [end.steps for end in sorted(ends_of(melds))]
        self._reached = [
            [self._coming(f"{n} {step}", faces, step == 0) for step, faces in enumerate(steps)]
            for n, steps in enumerate(self._ends)
        ]
        piled_copies = sum(unseen[card.index] for card in self._piled)
        self._for_piles = coming("piles", piled_copies, _A_FITTING_CARD)
        self._known: dict[tuple[object, ...], float] = {}

    def gain_of_taking(self, hand: tuple[Card, ...], top: Card) -> float:
        """Return the turns saved by taking `top` and discarding the hand's least useful card."""
        taken = min(self.turns(without((*hand, top), card)) for card in hand)
        return self.turns(hand) - taken

    def turns(self, hand: Sequence[Card]) -> float:
        """Return the expected turns until this hand, as held between turns, goes out.

        It goes out once as many cards can be hit as it now holds.
        """
        left = [card for card in hand if card.number and card not in self._piled]
        wilds, piled = hand.count(WILD), sum(card in self._piled for card in hand)
        held = set()
        for step in range(len(hand)):
            for end, steps in enumerate(self._ends):
                faces = steps[step] if step < len(steps) else 0
                if card := next((card for card in left if faces >> card.index & 1), None):
                    left.remove(card)
                    held.add((end, step))
        key = len(hand) - piled, wilds, *sorted(held)
        if key not in self._known:
            self._known[key] = turns_for(self._futures(len(hand) - piled, wilds, held))
        return self._known[key]

    def _futures(self, needed: int, wilds: int, held: set[tuple[int, int]]) -> int:
        having = having_wilds(wilds, self._unseen, _MOST_WILDS_AWAITED)
        # `hits[count][used]` is the futures that allow `count` hits with at most `used` Wilds.
        hits = [
            [
                self._for_piles[more]
                if (more := max(count - used, 0)) < len(self._for_piles)
                else 0
                for used in range(len(having))
            ]
            for count in range(needed + 1)
        ]
        for end, reached in enumerate(self._reached):
            longer = hits
            for step, futures in enumerate(reached[:needed]):
                filled = EVERY_FUTURE if (end, step) in held else futures
                longer = [
                    [now & filled | fewer for now, fewer in zip(row, (0, *row), strict=False)]
                    for row in longer[:-1]
                ]
                hits = hits[: step + 1] + [
                    [one | other for one, other in zip(old, new, strict=True)]
                    for old, new in zip(hits[step + 1 :], longer, strict=True)
                ]
        futures = 0
        for allowed, enough_wilds in zip(hits[needed], having, strict=True):
            futures |= allowed & enough_wilds
        return futures

    def _coming(self, name: str, faces: int, fits: bool) -> int:
        cards = [card for card in NUMBERED if faces >> card.index & 1 and card not in self._piled]
        copies = sum(self._unseen[card.index] for card in cards)
        return (
            coming(name, copies, _A_FITTING_CARD if fits else _A_FURTHER_CARD)[1] if copies else 0
        )
