"""What a bot is, and the course of a turn that the built-in levels share."""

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
    """Any class built as `Class(seed)` that answers the view of the seat on turn with a move."""

    def choose(self, view: View) -> Move | str: ...


class Level(ABC):
    """A built-in bot. It remembers nothing, so a new one may be built for each move."""

    def __init__(self, seed: int | None = None) -> None:
        # NumPy's integers overflow in `_mixed`, and `Random` takes text and None as well.
        self.seed = int(seed) if isinstance(seed, Integral) else Random(seed).getrandbits(32)

    def choose(self, view: View) -> Move:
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
        """Where phases go in any order, the one for which this is lowest is chosen."""

    @abstractmethod
    def takes(self, view: View) -> bool:
        """Whether the top discard is better than a blind draw."""

    @abstractmethod
    def opening(self, view: View, listed: Open) -> Open:
        """How to lay the phase, which the hand holds."""

    def hit(self, view: View) -> Hit | None:
        """The next hit, or None to keep the cards that fit."""
        return longest_chain(view.hand, view.melds)[0]

    @abstractmethod
    def discard(self, view: View) -> Card:
        """The card that ends the turn, which may be a Skip."""

    @abstractmethod
    def threat(self, view: View, seat: int) -> float:
        """A Skip goes to the seat for which this is highest."""

    def tie_breaker(self, view: View, card: Card) -> int:
        """A number that settles ties, the same for the same seed and position on any machine."""
        return _mixed(self.seed, view.ply, card.index)

    def chance(self, view: View, about: int) -> float:
        """Likewise, a number from 0 up to 1."""
        return _mixed(self.seed, view.ply, about) / (1 << 64) + 0.5


def _mixed(*numbers: int) -> int:
    """What `hash()` makes of three numbers on 64 bits. In a browser's Python it has only 32."""
    mixed = 2870177450012600261
    for number in numbers:
        mixed = (mixed + number * 14029467366897019727) & _64_BITS
        mixed = (mixed << 31 | mixed >> 33) * 11400714785074694791 & _64_BITS
    mixed = (mixed + 2870177450013471925) & _64_BITS
    return mixed - (mixed >> 63 << 64)
