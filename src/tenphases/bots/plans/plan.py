"""The base class of the solvers that work out the expected turns to collect a phase."""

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
    """The assumptions of a `Plan`. The defaults are for solo play with a fresh deck."""

    useful_discards: float | None = None
    """How often the top discard is useful, relative to a blind draw; None for solo play.

    Setting it also assumes that nobody discards a Wild, and that the round may end at any turn.
    """
    going_out: int = 0
    """The cost, in turns, of an opening that leaves no hope of going out."""
    hope_per_stranded_card: float = 0

    @property
    def hazard(self) -> float:
        return 0 if self.useful_discards is None else HAZARD


class Plan(ABC):
    """A solver for the expected turns that a hand needs to collect one phase."""

    categories: int
    """How many sorts of numbered card the phase tells apart, such as 12 numbers or 4 colours."""

    def __init__(self, phase: Phase, terms: Terms) -> None:
        self.phase = phase
        self.terms = terms

    @abstractmethod
    def category(self, card: Card) -> int: ...

    @abstractmethod
    def outcomes(self, hand: Cards) -> Sequence[float]:
        """Return the turns still needed after the ten-card hand gains each category of card.

        The last item is for gaining a Wild.
        """

    @cached_property
    def category_of(self) -> list[int]:
        """The category of each numbered card and of the Wild, indexed by `Card.index`."""
        return [*map(self.category, NUMBERED), self.categories]

    def supply(self, copies: Sequence[int], wilds: int) -> Supply:
        """Return the chance of each category, given its `copies` left and the `wilds` in hand."""
        blind = [n / _OUTSIDE for n in (*copies, WILDS - wilds)]
        if (share := self.terms.useful_discards) is not None:
            return Supply(blind, [*[share * chance for chance in blind[:-1]], 0], HAZARD)
        return Supply(blind, blind)

    def charge(self, live: int) -> float:
        """Return the cost, in turns, of the cards left stuck in hand by an opening.

        `live` is how many of the hand's cards the opening lays or leaves ready to hit.
        """
        hope = self.terms.hope_per_stranded_card ** max(HAND_SIZE - live, 0)
        return self.terms.going_out * (1 - hope)
