"""What the solver for each shape of phase offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tenphases.bots.odds import HAZARD, Supply
from tenphases.engine.cards import DECK, HAND_SIZE, NUMBERED, WILD, Card
from tenphases.engine.phases import Phase

Cards = tuple[Card, ...]

_OUTSIDE = len(DECK) - HAND_SIZE
WILDS = DECK.count(WILD)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a plan assumes. The defaults are those of one player alone with a fresh deck."""

    at_a_table: bool = False
    """Players discard no Wilds and fewer useful cards than a deck turns up, and rounds end."""
    going_out: int = 0
    """The turns that an opening is charged if it leaves no hope of going out."""

    @property
    def hazard(self) -> float:
        return HAZARD if self.at_a_table else 0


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
        if self.terms.at_a_table:
            return Supply(blind, [*[0.8 * chance for chance in blind[:-1]], 0], HAZARD)
        return Supply(blind, blind)

    def charge(self, live: int) -> float:
        """The cost of an opening after which this many of the hand's cards are laid or fit."""
        return self.terms.going_out * (1 - 0.7 ** max(HAND_SIZE - live, 0))
