"""Playing out the rest of a turn, after the draw, from what its player can see.

That is enough, since no hidden card affects the turn once the player has drawn or taken a card.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tenphases.bots.counting import without
from tenphases.coach.laying import advised_laying
from tenphases.coach.memo import per_view
from tenphases.engine.cards import Card, Cards
from tenphases.engine.game import Game
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Discard, Move, Open, Skip
from tenphases.engine.view import Stage, View


@dataclass(frozen=True, slots=True)
class Turn:
    """The moves of a turn from after its draw or take to its end, and the cards that they leave."""

    moves: tuple[Move, ...]
    views: tuple[View, ...]
    """The player's view before each of `moves`."""
    hand: Cards
    """The player's hand at the end of the turn."""
    melds: tuple[Meld, ...]
    """The groups on the table at the end of the turn."""

    @property
    def discard(self) -> Card | None:
        last = self.moves[-1]
        return last.cards[0] if isinstance(last, Discard | Skip) else None

    @property
    def wins(self) -> bool:
        """Whether the turn wins the game at once, by laying down the player's last phase."""
        return isinstance(self.moves[-1], Open)

    @property
    def ends_round(self) -> bool:
        return self.wins or not self.hand

    @property
    def progress(self) -> tuple[bool, bool]:
        """A sort key for how far the turn gets: (the phase is laid down, the round is over)."""
        return self.opened, self.ends_round

    @property
    def opened(self) -> bool:
        return any(meld.owner == self.views[0].turn for meld in self.melds)


def after(view: View, move: Move) -> View:
    """Return the view after `move`, which must not reveal a hidden card or end the round."""
    return _view_after(view, (move,))


@per_view
def _view_after(view: View, moves: tuple[Move, ...]) -> View:
    return _game_after(view, moves).view(view.turn)


@per_view
def _game_after(view: View, moves: tuple[Move, ...]) -> Game:
    """Return a game built from the view, with `moves` played. It is cached: do not change it."""
    if not moves:
        return Game.from_view(view, seed=0)
    game = _game_after(view, moves[:-1]).copy()
    game.play(moves[-1])
    return game


def rest_of_turn(
    view: View, begun: Sequence[Move] = (), choose: Callable[[View], Move] = advised_laying
) -> Turn:
    """Play out a turn whose player has already drawn, and return its moves and their result.

    Play the legal moves `begun` first, and then call `choose` for each further move until the turn
    is over. By default `choose` follows the coach's advice.
    """
    moves: tuple[Move, ...] = ()
    views: tuple[View, ...] = (view,)
    while True:
        now = views[-1]
        moves += (move := begun[len(moves)] if len(moves) < len(begun) else choose(now),)
        if isinstance(move, Discard | Skip):
            return Turn(moves, views, without(now.hand, *move.cards), now.melds)
        if (result := _game_after(view, moves).last_round) and result.round == view.round:
            return Turn(moves, views, result.hands[view.turn], result.melds)
        views += (_view_after(view, moves),)


def views_before(view: View, moves: Sequence[Move]) -> tuple[View, ...]:
    """Return what the player sees before each of `moves`, when they are played from `view`.

    `moves` are a single choice of phase, a single draw or take, or all the rest of a turn.
    """
    return rest_of_turn(view, moves).views if view.stage is Stage.PLAY else (view,)
