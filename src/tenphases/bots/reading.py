"""Guessing which cards a rival wants, from the discards that they took, passed over and made.

For each number (each colour, if the rival collects a colour), a few facts are noted, such as how
long ago the rival discarded it. Each value of each fact has a multiplier, which `fit_reading.py`
learns from games between bots. An estimate is the product of the multipliers that apply.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import prod
from operator import getitem
from typing import NamedTuple

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.categories import BY_NUMBER, categories_for
from tenphases.bots.counting import Count, copies_by, neighbour
from tenphases.engine.cards import NUMBERS, Card
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.phases import Phase
from tenphases.engine.view import View

Factors = dict[str, dict[str, list[list[float]]]]
"""The learnt multipliers whose product estimates how a rival values a card.

They are indexed as `[phase][estimate][feature][value]`. The estimate is "gift" (turns that the card
saves the rival) or "offer" (how readily they discard it). A feature is one observed fact, such as
how long ago the rival discarded that number.
"""


class Features(NamedTuple):
    """The facts from which a model guesses whether one rival wants one number (or one colour).

    Each field is a small integer that picks one of the model's learnt multipliers, and most combine
    two facts. The rival's "stance" on the number is 0 if nothing is known, 1 if they have refused
    it (discarded it or passed it over), and 2 if they hold it.
    """

    stance_and_stage: int
    """What the rival has done with this number or colour, and when, as `6 * stance + stage`.

    `stance` is 2 if the rival holds it, 1 if they discarded it or passed it over, and else 0.
    `stage` is how far the round has gone, from 0 to 5.
    """
    held_and_others_held: int
    """What the rival took from the discard pile and still holds, as `4 * cards + others`.

    `cards` (at most 2) counts those of this number or colour. `others` (at most 3) counts the other
    numbers or colours among them.
    """
    refusal_ages: int
    """How long ago the rival turned down this number or colour, as `4 * discarded + passed`.

    `discarded` is for their last discard of it, and `passed` for when they last left it on the
    pile. Each is 0 for never, or from 1 (just now) to 3 (four or more turns ago).
    """
    unseen: int
    """How many cards of this number are unseen, from 0 to 8; for a colour, a third of its count."""
    known_and_centre: int
    """What is known of this number or colour, and how central it is, as `6 * known + distance`.

    `known` is 1 if the rival holds it, discarded it or passed it over. `distance` is from the
    nearer of 1 and 12, since runs use the middle numbers most. It is 0 for a colour.
    """
    receiver_and_stance: int
    """What the rival and the player after them did with this number or colour: `3 * did + stance`.

    `did` is that next player's last act: 0 nothing, 1 took it, 2 discarded it, 3 only passed it
    over. The rival may keep back cards which that player wants. `stance` is 2 if the rival holds
    it, 1 if they discarded it or passed it over, and else 0.
    """
    stance_and_refusals: int
    """What the rival did with this number or colour and with others: `10 * stance + refusals`.

    `stance` is 2 if the rival holds it, 1 if they discarded it or passed it over, and else 0.
    `refusals` is how many numbers or colours they have discarded or passed over, at most 9: the
    more, the fewer are left that they may be collecting.
    """


FEATURE_VALUES = Features(18, 12, 16, 9, 12, 12, 30)
"""For each fact that the model of a rival observes, how many different values it can take."""

_STAGES = (0, 1, 2, 3, 3, 4, 4, 4, 5)
"""The round's stage, from 0 to 5, indexed by how many turns the rival has played."""
_AGES = (1, 1, 2, 2, 3)
"""How long ago a rival discarded or passed over a card, as a class indexed by the turns since.

The class is 1 for up to one turn, 2 for two or three, and 3 for more. 0 is kept for "never".
"""
_FROM_THE_EDGE = [min(place, len(NUMBERS) - 1 - place) for place in range(len(NUMBERS))]
_UNKNOWN, _REFUSED, _HELD = range(3)
_TOOK, _DISCARDED, _ONLY_PASSED = 1, 2, 3
_DID = {"take": _TOOK, "discard": _DISCARDED}


class Reading:
    """An estimate of which cards the rival at `seat`, who has not opened, wants and will discard.

    It applies the fitted model in `reading.json` to what the view shows.
    """

    def __init__(self, view: View, count: Count, seat: int) -> None:
        phase = view.phase_of(seat)
        self.model = _likest_standard(phase)
        self.category_of = categories_for(phase)
        """Each numbered card's category (its number or its colour), indexed by `Card.index`."""
        self._by_number = self.category_of == BY_NUMBER
        self.unseen = copies_by(self.category_of, count.unseen)
        self.features = self._features(view, count, seat)

    def gift(self, card: Card) -> float:
        """Return the turns that this card would save the rival on average, over a blind draw."""
        return estimate(self.model, "gift", self.features[self.category_of[card.index]])

    def offers(self) -> list[float]:
        """Return how readily the rival would discard each numbered card, by `Card.index`."""
        offers = [estimate(self.model, "offer", features) for features in self.features]
        return [offers[category] for category in self.category_of]

    def _features(self, view: View, count: Count, seat: int) -> Sequence[tuple[int, ...]]:
        category_of, categories = self.category_of, len(self.unseen)
        receiver = neighbour(view, seat, 1)
        # By category, the turn in which the rival last discarded it, and last passed it over.
        discarded: dict[int, int] = {}
        passed: dict[int, int] = {}
        by_receiver = [0] * categories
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
                by_receiver[category] = _DID.get(kind) or by_receiver[category] or _ONLY_PASSED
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

        features = []
        for category, unseen in enumerate(self.unseen):
            copies = held[category]
            stance = _HELD if copies else _REFUSED if category in refused else _UNKNOWN
            # A plain tuple in the order of `Features`, which is several times quicker to build.
            features.append(
                (
                    6 * stance + stage,
                    4 * min(copies, 2) + min(collected - 1, 3) if copies else min(collected, 3),
                    ages[category],
                    unseen * categories // len(NUMBERS),
                    6 * (stance != _UNKNOWN) + _FROM_THE_EDGE[category] * self._by_number,
                    3 * by_receiver[category] + stance,
                    10 * stance + refusals,
                )
            )
        return features


def is_fitted(phase: Phase) -> bool:
    """Return whether the phase is enough like a standard one for the trained model of a rival.

    That model guesses which cards the rival wants. For any other phase, use an `AimReading`.
    """
    return is_by_numbers(phase) or any(phase.sizes.keys() == each.sizes.keys() for each in STANDARD)


@cache
def factors() -> Factors:
    loaded: Factors = json.loads(files(__package__).joinpath("reading.json").read_text("utf-8"))
    return loaded


def estimate(model: str, what: str, features: tuple[int, ...]) -> float:
    return prod(map(getitem, factors()[model][what], features))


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
