"""The link between a table's entries and the engine's `Game`.

A move is first tried on a copy of the game, to build its entry. The real game changes only when
that entry is applied.
"""

from collections.abc import Sequence
from random import Random

from tenphases.coach.solo.setup import Setup
from tenphases.engine.cards import DECK, format_cards, parse_cards
from tenphases.engine.game import Game
from tenphases.engine.moves import Hit, Move
from tenphases.engine.rules import Rules
from tenphases.engine.shuffler import Shuffler
from tenphases.rooms import limits
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.circles.lineup import TakenSeat
from tenphases.rooms.tables.entries import MoveMade, MovesUndone
from tenphases.rooms.tables.undo import Step, UndoableGame


def first_deck(random: Random) -> str:
    return format_cards(Shuffler(random).shuffle(DECK))


class Match:
    """A table's game in play, with the history that undo and repeated requests need."""

    def __init__(
        self, seats: Sequence[TakenSeat], rules: Rules, deck: str, setup: Setup | None = None
    ) -> None:
        """Deal the first round from `deck`, the cards in order as text.

        A solo game has a `setup`, which may fix the decks of later rounds and the random seed.
        """
        self._setup = setup
        cards = parse_cards(deck)
        names, bots = [seat.name for seat in seats], [seat.bot for seat in seats]
        head_start, shuffler = [seat.head_start for seat in seats], Shuffler(prepared=[cards])
        game = Game(names, rules, head_start=head_start, bots=bots, shuffler=shuffler)
        if game.shuffler.history != (cards,):
            raise ValueError("the deck is not whole")
        self._played = UndoableGame(game)
        self.undoable, self.change = self._played.undoable, self._played.change
        self._moves: list[Move | None] = []
        """Every move made, indexed by ply, with None for an undo. An undone move stays listed."""
        self._movers = bytearray()

    @property
    def game(self) -> Game:
        return self._played.game

    @property
    def ply(self) -> int:
        """The number of moves and undos so far. Unlike `Game.ply`, an undo never lowers it."""
        return len(self._moves)

    def bot_seed(self, random: Random) -> int:
        seed = self._setup.seed if self._setup else None
        return random.getrandbits(32) if seed is None else seed

    def entry_for(
        self, move: Move | str, random: Random, step: int, bot: str | None = None
    ) -> MoveMade:
        """Return the event to store for this move. Raise `IllegalMove` if the engine refuses it.

        `step` is how many stored changes the table's group of players has. It is recorded if the
        move causes a shuffle, to tell later who changed phones after the deal. Raise `Conflict` if
        the table has reached its limit of moves.
        """
        if self.ply >= limits.MOVES_PER_TABLE:
            raise Conflict("too_many_changes", most=limits.MOVES_PER_TABLE)
        game, trial = self.game, self.game.copy()
        trial.shuffler.random = random
        if setup := self._setup:
            trial.shuffler.random = Random(f"{setup.seed} {len(game.shuffler.history)}")
            trial.shuffler.prepared.extend(setup.decks[game.round :])
        trial.play(move)
        trial.deal_if_due()
        shuffles = trial.shuffler.history[len(game.shuffler.history) :]
        written = tuple(map(format_cards, shuffles)) or None
        made = str(trial.last_move)
        return MoveMade(self.ply, game.turn, made, written, bot, step=step if written else None)

    def apply(self, entry: MoveMade) -> None:
        game, shuffles = self.game, tuple(map(parse_cards, entry.shuffles or ()))
        expected, known = (self.ply, game.turn), len(game.shuffler.history)
        game.shuffler.prepared.extend(shuffles)
        made = self._played.play(entry.move, by_person=entry.bot is None)
        # A missing shuffle must not be quietly replaced by a new one.
        if (entry.ply, entry.seat) != expected or game.shuffler.history[known:] != shuffles:
            raise ValueError(f"ply {entry.ply} does not replay as it was stored")
        self._moves.append(made)
        self._movers.append(entry.seat)

    def undo(self, entry: MovesUndone) -> list[Step]:
        if entry.ply != self.ply:
            raise ValueError(f"ply {entry.ply} does not replay as it was stored")
        self._moves.append(None)
        self._movers.append(entry.seat)
        return self._played.undo(entry.moves)

    def has(self, ply: int, seat: int, sent: Move | None) -> bool:
        """Return whether `seat` already made the move `sent` at `ply`. None stands for an undo."""
        if not 0 <= ply < len(self._moves) or self._movers[ply] != seat:
            return False
        made = self._moves[ply]
        # A hit's end may be left out where only one fits, and is not kept for a numbered card.
        if isinstance(made, Hit) and isinstance(sent, Hit) and None in (made.end, sent.end):
            return (made.card, made.meld) == (sent.card, sent.meld)
        return made == sent
