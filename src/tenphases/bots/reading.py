"""What another player's takes, passes and discards say about their hand.

Each number (each colour, against a colour phase) gets a few traits, and each trait a factor
fitted to self-play by `fit_reading`. An estimate is the product of its traits' factors.
"""

import json
from functools import cache, lru_cache
from importlib.resources import files
from math import prod

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.categories import BY_NUMBER, categories_for
from tenphases.bots.counting import Count, copies_by
from tenphases.engine.cards import NUMBERS, Card
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.phases import Phase
from tenphases.engine.view import View

Traits = tuple[int, ...]
Factors = dict[str, dict[str, list[list[float]]]]
"""By phase, then "gift" or "offer", then by trait and by its value."""

TRAIT_VALUES = (18, 12, 16, 9, 12, 12, 30)
"""How many values each trait has."""

_STAGES = (0, 1, 2, 3, 3, 4, 4, 4, 5)
_AGES = (1, 1, 2, 2, 3)


class Reading:
    """One player who has not opened, as the view's seat sees them."""

    def __init__(self, view: View, count: Count, seat: int) -> None:
        phase = view.phase_of(seat)
        self.model = _likest_standard(phase)
        self.category_of = categories_for(phase)
        """By `Card.index`."""
        self._by_number = self.category_of == BY_NUMBER
        self.unseen = copies_by(self.category_of, count.unseen)
        self.traits = self._traits(view, count, seat)
        self._estimates = [estimates(self.model, traits) for traits in self.traits]

    def gift(self, card: Card) -> float:
        """The turns that this card would save them, on average, against a blind draw."""
        return self._estimates[self.category_of[card.index]][0]

    def offers(self) -> list[float]:
        """By `Card.index`, how readily they discard each unseen copy."""
        return [self._estimates[category][1] for category in self.category_of]

    def _traits(self, view: View, count: Count, seat: int) -> list[Traits]:
        category_of, categories = self.category_of, len(self.unseen)
        receiver = (seat + 1) % len(view.players)
        discarded: dict[int, int] = {}
        passed: dict[int, int] = {}
        shown = [0] * categories  # the receiver last took (1), discarded (2) or only passed (3) it
        turns, top = 0, view.events[0].cards[0]
        for event in view.events:
            kind = event.kind
            if kind == "discard" or kind == "skip":
                top = event.cards[0]
            elif kind != "draw" and kind != "take":
                continue
            if not top.number:
                continue
            category = category_of[top.index]
            if event.seat == receiver:
                shown[category] = (
                    1 if kind == "take" else 2 if kind == "discard" else shown[category] or 3
                )
            elif event.seat != seat:
                continue
            elif kind == "take":
                discarded.pop(category, None)
                passed.pop(category, None)
            elif kind == "draw":
                passed[category] = turns
            else:
                discarded[category] = turns
                turns += 1

        held = [0] * categories
        for card in count.known[seat]:
            if card.number:
                held[category_of[card.index]] += 1
        collected = categories - held.count(0)
        refused = {category for category in (*discarded, *passed) if not held[category]}
        stage, refusals = _STAGES[min(turns, len(_STAGES) - 1)], min(len(refused), 9)
        ages = [0] * categories
        for weight, latest in ((4, discarded), (1, passed)):
            for category, turn in latest.items():
                ages[category] += weight * _AGES[min(turns - turn, len(_AGES) - 1)]

        traits: list[Traits] = []
        for category, unseen in enumerate(self.unseen):
            stance = 2 if held[category] else int(category in refused)
            from_the_edge = min(category, len(NUMBERS) - 1 - category) if self._by_number else 0
            traits.append(
                (
                    6 * stance + stage,
                    4 * min(held[category], 2) + min(collected - (stance == 2), 3),
                    ages[category],
                    unseen * categories // len(NUMBERS),
                    6 * (stance > 0) + from_the_edge,
                    3 * shown[category] + stance,
                    10 * stance + refusals,
                )
            )
        return traits


def is_fitted(phase: Phase) -> bool:
    """Whether the phase is enough like a standard one. An `AimReading` serves for the others."""
    return is_by_numbers(phase) or any(phase.sizes.keys() == each.sizes.keys() for each in STANDARD)


@cache
def factors() -> Factors:
    loaded: Factors = json.loads(files(__package__).joinpath("reading.json").read_text("utf-8"))
    return loaded


@lru_cache(maxsize=1 << 16)
def estimates(model: str, traits: Traits) -> tuple[float, float]:
    fitted = factors()[model]
    return (
        prod(map(list.__getitem__, fitted["gift"], traits)),
        prod(map(list.__getitem__, fitted["offer"], traits)),
    )


@lru_cache(maxsize=256)
def _likest_standard(phase: Phase) -> str:
    if phase in STANDARD:
        return str(phase)
    if categories_for(phase) != BY_NUMBER:
        return "color7"
    if not phase.sets:
        return "run7" if phase.size <= 7 else "run8"
    if not phase.runs:
        return "set3+set3" if max(phase.sets) <= 3 else "set4+set4"
    return "set4+run4"
