"""The `Bot` interface, and the base class that takes the built-in bots through a turn."""

from abc import ABC, abstractmethod
from numbers import Integral
from random import Random
from typing import Protocol

from tenphases.bots.odds import comparable
from tenphases.engine.cards import SKIP, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.moves import DISCARDS, DRAW, TAKE, Choose, Hit, Move, Open, Skip
from tenphases.engine.phases import Phase
from tenphases.engine.view import Stage, View

_64_BITS = (1 << 64) - 1


class Bot(Protocol):
    """The interface of a bot: any class built as `Class(seed)` that has a `choose` method."""

    def choose(self, view: View) -> Move | str:
        """Return the move to make, or its notation, given the view of the seat on turn."""


class Level(ABC):
    """The base class of the built-in bots. Subclasses supply each decision of a turn.

    A bot remembers nothing between moves, so a new one may be built for each move.
    """

    def __init__(self, seed: int | None = None) -> None:
        # NumPy's integers overflow in `_mixed`, and `Random` takes text and None as well.
        self.seed = int(seed) if isinstance(seed, Integral) else Random(seed).getrandbits(32)

    def choose(self, view: View) -> Move:
        """Return the move to make. Raise `ValueError` if the view's seat has no move to make."""
        if not view.legal:
            raise ValueError("This view has no move to make: it is not that seat's turn.")
        if view.stage is Stage.DRAW:
            return TAKE if TAKE in view.legal and self.takes(view) else DRAW
        if view.stage is Stage.CHOOSE:
            phases = dict(enumerate(view.rules.phases, 1))
            left = view.players[view.turn].left
            return Choose(min(left, key=lambda n: comparable(self.phase_cost(view, phases[n]))))
        # The engine lists an opening or the hits first.
        first = view.legal[0]
        if isinstance(first, Open):
            return self.opening(view, first)
        if isinstance(first, Hit) and (hit := self.hit(view)):
            return hit
        card = self.discard(view)
        return self.skip(view) if card is SKIP else DISCARDS[card]

    def skip(self, view: View) -> Skip:
        skips = [move for move in view.legal if isinstance(move, Skip)]
        return max(skips, key=lambda skip: self.threat(view, skip.target))

    @abstractmethod
    def phase_cost(self, view: View, phase: Phase) -> float:
        """Return how bad a choice the phase is for this hand, when phases go in any order.

        The bot chooses the phase with the lowest cost.
        """

    @abstractmethod
    def takes(self, view: View) -> bool:
        """Return whether to take the top discard rather than draw blind."""

    @abstractmethod
    def opening(self, view: View, listed: Open) -> Open:
        """Return the opening to lay. `listed` is the one in the view's legal moves."""

    def hit(self, view: View) -> Hit | None:
        """Return the next hit to make, or None to keep the cards that fit in hand for now."""
        return longest_chain(view.hand, view.melds)[0]

    @abstractmethod
    def discard(self, view: View) -> Card:
        """Return the card with which to end the turn, which may be a Skip."""

    @abstractmethod
    def threat(self, view: View, seat: int) -> float:
        """Return how much the bot wants to skip that seat. Its Skip names the highest."""

    def tie_breaker(self, view: View, card: Card) -> int:
        """Return a pseudo-random number for the card, to settle ties between cards.

        It is the same on any machine for the same seed, move number and card.
        """
        return _mixed(self.seed, view.ply, card.index)

    def chance(self, view: View, about: int) -> float:
        """Return a pseudo-random number from 0 up to 1, fixed by the seed, the ply and `about`.

        `about` is any number that tells one decision from another, such as a seat.
        """
        return _mixed(self.seed, view.ply, about) / (1 << 64) + 0.5


def _mixed(*numbers: int) -> int:
    """Return a signed 64-bit hash of three numbers, as 64-bit CPython hashes their tuple.

    The built-in `hash()` will not do, since in a browser's Python it has only 32 bits.
    """
    mixed = 2870177450012600261
    for number in numbers:
        mixed = (mixed + number * 14029467366897019727) & _64_BITS
        mixed = (mixed << 31 | mixed >> 33) * 11400714785074694791 & _64_BITS
    mixed = (mixed + 2870177450013471925) & _64_BITS
    return mixed - (mixed >> 63 << 64)
