"""Undoing moves, at a table or in the terminal. Only the current round's moves can be undone."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple, Self

from tenphases.engine.game import Game
from tenphases.engine.moves import Draw, Move

_MOVES_BETWEEN_COPIES = 32


class Step(NamedTuple):
    seat: int
    move: Move
    by_person: bool


class UndoableGame:
    """A `Game` that keeps the current round's moves and earlier states, so as to undo moves."""

    def __init__(self, game: Game) -> None:
        self.game = game
        """The current game. An undo replaces this object, so do not keep a reference to it."""
        self._steps: list[Step] = []
        self._copies = [game.copy()]
        self._settled = 0
        """How many of the round's first moves can no longer be undone, if several people play."""

    @classmethod
    def resumed(cls, game: Game) -> Self:
        """Return an undoable replay of `game`, in which its current round's moves can be undone."""
        if game.winner is not None:
            return cls(game)
        again, (*past, present) = game.rewound(), game.rounds
        for move in (move for each in past for move in each.moves):
            again.play(move)
        undoable = cls(again)
        for move in present.moves:
            undoable.play(move, by_person=not game.bots[again.turn])
        for each in (again, *undoable._copies):
            each.shuffler.random = copy(game.shuffler.random)
            each.shuffler.prepared = game.shuffler.prepared.copy()
        return undoable

    @property
    def last_step(self) -> Step | None:
        return self._steps[-1] if self._steps else None

    def play(self, move: Move | str, by_person: bool) -> Move:
        """Make the move, and return it in the form in which the game's record has it."""
        game, steps = self.game, self._steps
        seat, rounds, shuffles = game.turn, len(game.results), len(game.shuffler.history)
        game.play(move)
        made = game.last_move
        assert made is not None
        if len(game.results) != rounds:
            self._steps, self._copies, self._settled = [], [game.copy()], 0
            return made
        if not by_person or type(made) is Draw:
            self._settled = len(steps) + 1
        elif steps and steps[-1].seat != seat:
            self._settled = len(steps)
        steps.append(Step(seat, made, by_person))
        # With a copy after each reshuffle, going back never has to repeat one.
        if len(game.shuffler.history) != shuffles or not len(steps) % _MOVES_BETWEEN_COPIES:
            self._copies.append(game.copy())
        return made

    def change(self, change: Callable[[Game], object]) -> None:
        """Apply `change`, a change of players, to the game and to its saved earlier states.

        That way no undo reverts the change.
        """
        for game in (self.game, *self._copies):
            change(game)

    def undoable(self, seat: int, is_alone: bool) -> int:
        """Return how many moves one undo by `seat` would take back, or 0 if it may not undo.

        A person who `is_alone` with bots goes back to before their last move. Among other people,
        an undo takes back only the very last move, and never a draw from the draw pile.
        """
        steps = self._steps
        if not is_alone:
            return int(len(steps) > self._settled and steps[-1].seat == seat)
        latest_first = enumerate(reversed(steps), 1)
        return next((n for n, step in latest_first if step.by_person and step.seat == seat), 0)

    def undo(self, count: int) -> list[Step]:
        """Undo this round's last `count` moves and return them. Raise `ValueError` if too few."""
        if not 0 < count <= len(self._steps):
            raise ValueError(f"this round has not got {count} moves")
        self._steps, undone = self._steps[:-count], self._steps[-count:]
        ply = self.game.ply - count
        while self._copies[-1].ply > ply:
            self._copies.pop()
        self.game = self._copies[-1].copy()
        for step in self._steps[self.game.ply - self._copies[0].ply :]:
            self.game.play(step.move)
        self._settled = min(self._settled, len(self._steps))
        return undone


def shows_hidden_card(undone: list[Step]) -> bool:
    """Return whether the undone moves include a draw, which showed a card of the draw pile."""
    return any(type(step.move) is Draw for step in undone)
