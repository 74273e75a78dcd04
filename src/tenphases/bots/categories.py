"""What a player is taken to collect, for guessing at their hand: numbers, colours and the like."""

from functools import lru_cache

from tenphases.engine.cards import NUMBERED
from tenphases.engine.phases import Phase

BY_NUMBER = tuple(card.number - 1 for card in NUMBERED)


@lru_cache(maxsize=256)
def categories_for(phase: Phase) -> tuple[int, ...]:
    """By `Card.index`, what the cards of the largest group share; for a plain run, the number."""
    shape = max(phase.groups, key=lambda group: group.size).kind.shape
    return shape.family_of if shape.traits else BY_NUMBER
