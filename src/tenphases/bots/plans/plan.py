"""What the solver for each shape of phase offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tenphases.bots.odds import HAZARD, Supply
from tenphases.engine.cards import DECK, HAND_SIZE, NUMBERED, WILD, Card, Cards
from tenphases.engine.phases import Phase

_OUTSIDE = len(DECK) - HAND_SIZE
WILDS = DECK.count(WILD)


class Terms(NamedTuple):
    """What a plan assumes. The defaults are those of one player alone with a fresh deck."""

    useful_discards: float | None = None
    """As in `Prices`. It is set for a table, where nobody discards a Wild, and rounds end."""
    going_out: int = 0
    """The turns that an opening is charged if it leaves no hope of going out."""
    hope_per_stranded_card: float = 0

    @property
    def hazard(self) -> float:
        return 0 if self.useful_discards is None else HAZARD


class Plan(ABC):
    categories: int
    """Numbered cards are told apart only as far as the phase does: by number or colour."""

    def __init__(self, phase: Phase, terms: Terms) -> None:
        self.phase = phase
        self.terms = terms

    @abstractmethod
    def category(self, card: Card) -> int: ...

    @abstractmethod
    def outcomes(self, hand: Cards) -> Sequence[float]:
        """The turns left once ten cards gain each category of card, and last a Wild."""

    @cached_property
    def category_of(self) -> list[int]:
        """By `Card.index`, up to the Wild."""
        return [*map(self.category, NUMBERED), self.categories]

    def supply(self, copies: Sequence[int], wilds: int) -> Supply:
        blind = [n / _OUTSIDE for n in (*copies, WILDS - wilds)]
        if (share := self.terms.useful_discards) is not None:
            return Supply(blind, [*[share * chance for chance in blind[:-1]], 0], HAZARD)
        return Supply(blind, blind)

    def charge(self, live: int) -> float:
        """The cost of an opening after which this many of the hand's cards are laid or fit."""
        hope = self.terms.hope_per_stranded_card ** max(HAND_SIZE - live, 0)
        return self.terms.going_out * (1 - hope)
