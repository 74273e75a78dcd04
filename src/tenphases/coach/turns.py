"""The rest of a turn, played out on one seat's view. After the pick-up, nothing hidden matters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tenphases.coach.laying import laying_hint
from tenphases.engine.cards import Card, Cards
from tenphases.engine.game import Game
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Discard, Move, Open, Skip
from tenphases.engine.view import Stage, View


@dataclass(frozen=True, slots=True)
class Turn:
    moves: tuple[Move, ...]
    views: tuple[View, ...]
    """Before each move."""
    hand: Cards
    melds: tuple[Meld, ...]
    """As the turn leaves them."""

    @property
    def discard(self) -> Card | None:
        last = self.moves[-1]
        return last.cards[0] if isinstance(last, Discard | Skip) else None

    @property
    def wins(self) -> bool:
        """By an opening that ends the game."""
        return isinstance(self.moves[-1], Open)

    @property
    def ends_round(self) -> bool:
        return self.wins or not self.hand

    @property
    def progress(self) -> tuple[bool, bool]:
        """Orders turns: no opening, then an opening, then the end of the round."""
        return self.opened, self.ends_round

    @property
    def opened(self) -> bool:
        return any(meld.owner == self.views[0].turn for meld in self.melds)


def after(view: View, move: Move) -> View:
    """For a move that shows no hidden card, and does not end the round."""
    game = Game.from_view(view, seed=0)
    game.play(move)
    return game.view(view.turn)


def rest_of_turn(
    view: View,
    begun: Sequence[Move] = (),
    choose: Callable[[View], Move] = lambda view: laying_hint(view).move,
) -> Turn:
    """These moves, and then the hints' until the turn is over."""
    game, seat = Game.from_view(view, seed=0), view.turn
    moves: list[Move] = []
    views = [view]
    while True:
        moves.append(move := begun[len(moves)] if len(moves) < len(begun) else choose(views[-1]))
        game.play(move)
        if (result := game.last_round) and result.round == view.round:
            return Turn(tuple(moves), tuple(views), result.hands[seat], result.melds)
        now = game.view(seat)
        if isinstance(move, Discard | Skip):
            return Turn(tuple(moves), tuple(views), now.hand, now.melds)
        views.append(now)


def views_before(view: View, moves: Sequence[Move]) -> tuple[View, ...]:
    """For each move of one decision: a choice of phase, a pick-up, or the rest of a turn."""
    return rest_of_turn(view, moves).views if view.stage is Stage.PLAY else (view,)
