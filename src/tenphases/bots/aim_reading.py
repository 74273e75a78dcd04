"""What a player's takes, passes and discards say about their aim, for a phase of any kinds.

Each group is read apart: Bayes' rule weighs each position that it may have, like "red 4 to 7".
"""

from math import sqrt

from tenphases.bots.counting import Count, copies_by
from tenphases.engine.cards import NUMBERED, Card
from tenphases.engine.phases import Group
from tenphases.engine.view import View

# How often a card that lies in the aim is taken, and how readily it is discarded.
_TAKEN_FOR_A_RUN, _TAKEN_FOR_A_PILE = 0.55, 0.85
_DISCARDED = 0.1
_TAKEN_FOR_NOTHING = 0.04
_TAKEN_FOR_ANOTHER_GROUP = 0.08
_REMEMBERED = 30
_CHANGE_OF_AIM = 0.08  # in a turn
_STILL_WANTED = 0.15  # a place in a run, once its card was taken, passed or discarded
_A_CARD_IN_TURNS = 0.5  # times the root of how many sorts of card the group tells apart


class AimReading:
    """One player who has not opened, as the view's seat sees them."""

    def __init__(self, view: View, count: Count, seat: int) -> None:
        groups = view.phase_of(seat).groups
        seen = _seen(view, seat)
        self._gifts, self._offers = [0.0] * len(NUMBERED), [1.0] * len(NUMBERED)
        for group in dict.fromkeys(groups):
            shape = group.kind.shape
            wanted = _wanted(group, len(groups) - 1, seen, count)
            worth = _A_CARD_IN_TURNS * sqrt(shape.cells) * groups.count(group)
            for index, cell in enumerate(shape.cell_of):
                self._gifts[index] += worth * wanted[cell]
                self._offers[index] *= 1 - wanted[cell]

    def gift(self, card: Card) -> float:
        """The turns that this card would save them, on average, against a blind draw."""
        return self._gifts[card.index]

    def offers(self) -> list[float]:
        """By `Card.index`, how readily they discard each unseen copy."""
        return self._offers


def _seen(view: View, seat: int) -> list[tuple[str, Card]]:
    """The numbered cards that they took, discarded, or passed over to draw."""
    seen, top = [], view.events[0].cards[0]
    for event in view.events:
        if event.kind in ("discard", "skip"):
            top = event.cards[0]
        if event.seat == seat and event.kind in ("draw", "take", "discard") and top.number:
            seen.append((str(event.kind), top))
    return seen[-_REMEMBERED:]


def _wanted(group: Group, others: int, seen: list[tuple[str, Card]], count: Count) -> list[float]:
    """By cell, the chance that they would take such a card for this group."""
    shape = group.kind.shape
    positions = [set(cells) for cells in shape.positions(group.size)]
    copies = [1 + each for each in copies_by(shape.cell_of, count.unseen)]
    prior = _normalized([sum([copies[cell] for cell in cells]) ** 2 for cells in positions])

    taken = _TAKEN_FOR_A_RUN if shape.rises else _TAKEN_FOR_A_PILE
    anyway = _TAKEN_FOR_NOTHING + _TAKEN_FOR_ANOTHER_GROUP * others
    odds = {"take": taken / anyway, "draw": (1 - taken) / (1 - anyway), "discard": _DISCARDED}
    chances = prior
    for kind, card in seen:
        cell, change = shape.cell_of[card.index], _CHANGE_OF_AIM * (kind != "discard")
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
        wanted[cell] *= _STILL_WANTED
    return wanted


def _normalized(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
