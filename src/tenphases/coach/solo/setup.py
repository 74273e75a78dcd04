"""The setup of a game for one person: its rules, its bots and any prepared decks."""

from dataclasses import dataclass

from tenphases.engine.game import Game
from tenphases.engine.rules import Rules
from tenphases.engine.shuffler import Shuffle, Shuffler

PERSON = 1
"""The person's seat in a solo game. Seat 0 deals, so the person plays first."""


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    rivals: tuple[str, ...]
    """The level of each bot that the person plays against."""
    decks: tuple[Shuffle, ...] = ()
    """Prepared decks for the first rounds, one a round. Later rounds are shuffled."""
    seed: int | None = None
    """The random seed for the bots, and for shuffling the rounds that have no prepared deck.

    It is set if everyone is to get the same game, and otherwise None.
    """

    def levels(self, person: str | None = None) -> list[str | None]:
        """Return each seat's bot level, such as "easy", in seat order.

        The human player's seat gets the value of `person`: None, or the level of a bot to play it.
        """
        return [*self.rivals[:PERSON], person, *self.rivals[PERSON:]]

    def game(self, seed: int | None = None) -> Game:
        names = [f"Seat {seat}" for seat in range(len(self.rivals) + 1)]
        return Game(names, self.rules, shuffler=Shuffler.seeded(seed, self.decks))
