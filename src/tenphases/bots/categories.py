"""Sorting cards into the categories that a player collects for a phase, like numbers or colours."""

from functools import lru_cache

from tenphases.engine.cards import NUMBERED
from tenphases.engine.phases import Phase

BY_NUMBER = tuple(card.number - 1 for card in NUMBERED)


@lru_cache(maxsize=256)
def categories_for(phase: Phase) -> tuple[int, ...]:
    """Return the category of each numbered card for this phase, indexed by `Card.index`.

    A category is what the cards of the phase's largest group share, such as a colour. For a plain
    run it is the number.
    """
    shape = max(phase.groups, key=lambda group: group.size).kind.shape
    return shape.family_of if shape.traits else BY_NUMBER
