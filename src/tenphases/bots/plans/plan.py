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
    """The assumptions made in working out the turns needed to collect a phase.

    The defaults are for play without rivals, from a fresh deck.
    """

    useful_discards: float | None = None
    """How often the top discard is useful, relative to a blind draw; None for play without rivals.

    With a number here, the estimate also assumes that nobody discards a Wild, and that the round
    may end at any turn.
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
        """Return the turns still needed to collect the phase after the ten-card hand gains a card.

        There is one item for each number, colour or parity, whichever the phase collects, and a
        last one for gaining a Wild.
        """

    @cached_property
    def category_of(self) -> list[int]:
        """Which number, colour or parity each numbered card counts as for this phase, from 0.

        The list is indexed by `Card.index`, and ends with one more value for the Wild.
        """
        return [*map(self.category, NUMBERED), self.categories]

    def supply(self, copies: Sequence[int], wilds: int) -> Supply:
        """Return the chance of getting each category of card, by a draw and as the top discard.

        A category is a number, a colour or a parity, whichever the phase collects, and the Wild
        comes last. `copies` is how many cards of each are left, and `wilds` the Wilds in hand.
        """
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
