"""Guessing which cards a rival wants, from the discards that they took, passed over and made.

This works for a phase with any kinds of group. Each group is treated separately: Bayes' rule gives
the chance of each set of cards that the rival may be collecting for it, like "red 4 to 7".
"""

from math import sqrt

from tenphases.bots.counting import Count, copies_by
from tenphases.bots.prices import Prices
from tenphases.engine.cards import NUMBERED, Card
from tenphases.engine.phases import Group
from tenphases.engine.view import View

_REMEMBERED = 30
"""How many of a rival's latest takes, passes and discards are used as evidence."""


class AimReading:
    """An estimate of which cards the rival at `seat`, who has not opened, wants and will discard.

    It infers from the rival's takes and discards which numbers or colours they collect. It is used
    when their phase is too unlike the standard ones for the model trained on those.
    """

    def __init__(self, view: View, count: Count, seat: int, prices: Prices) -> None:
        groups = view.phase_of(seat).groups
        seen = _seen(view, seat)
        self._gifts, self._offers = [0.0] * len(NUMBERED), [1.0] * len(NUMBERED)
        for group in dict.fromkeys(groups):
            shape = group.kind.shape
            wanted = _wanted(group, len(groups) - 1, seen, count, prices)
            worth = prices.wanted_card * sqrt(shape.cells) * groups.count(group)
            for index, cell in enumerate(shape.cell_of):
                self._gifts[index] += worth * wanted[cell]
                self._offers[index] *= 1 - wanted[cell]

    def gift(self, card: Card) -> float:
        """Return the turns that this card would save the rival on average, over a blind draw."""
        return self._gifts[card.index]

    def offers(self) -> list[float]:
        """Return how readily the rival would discard each numbered card, by `Card.index`."""
        return self._offers


def _seen(view: View, seat: int) -> list[tuple[str, Card]]:
    """Return the seat's latest takes, discards and draws, each with the numbered card concerned.

    For a draw, that is the top discard which the seat passed over.
    """
    seen, top = [], view.events[0].cards[0]
    for event in view.events:
        if event.kind in ("discard", "skip"):
            top = event.cards[0]
        if event.seat == seat and event.kind in ("draw", "take", "discard") and top.number:
            seen.append((str(event.kind), top))
    return seen[-_REMEMBERED:]


def _wanted(
    group: Group, others: int, seen: list[tuple[str, Card]], count: Count, prices: Prices
) -> list[float]:
    """Return, for each class of card, the chance that a rival would take one for this group.

    A class is the cards that can fill the same slot of the group, such as all the 5s. `others`
    counts the phase's other groups. `seen` is the cards that the rival took, passed over and
    discarded, and `count` tells which cards are still unseen.
    """
    shape = group.kind.shape
    positions = [set(cells) for cells in shape.positions(group.size)]
    copies = [1 + each for each in copies_by(shape.cell_of, count.unseen)]
    prior = _normalized([sum([copies[cell] for cell in cells]) ** 2 for cells in positions])

    taken = prices.taken_for_a_run if shape.rises else prices.taken_for_a_pile
    anyway = prices.taken_for_nothing + prices.taken_for_another_group * others
    odds = {
        "take": taken / anyway,
        "draw": (1 - taken) / (1 - anyway),
        "discard": prices.discarded_though_wanted,
    }
    chances = prior
    for kind, card in seen:
        cell, change = shape.cell_of[card.index], prices.change_of_aim * (kind != "discard")
        chances = _normalized(
            [
                (chance + change * (first - chance)) * (odds[kind] if cell in cells else 1)
                for chance, first, cells in zip(chances, prior, positions, strict=True)
            ]
        )

    wanted = [0.0] * shape.cells
    for chance, cells in zip(chances, positions, strict=True):
        for cell in cells:
            wanted[cell] += chance * taken
    for cell in {shape.cell_of[card.index] for _, card in seen if shape.rises}:
        wanted[cell] *= prices.run_place_still_wanted
    return wanted


def _normalized(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
