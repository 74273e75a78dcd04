"""The `beginner` bot, for children. It plays like `easy`, but often overlooks a useful discard."""

from tenphases.bots.easy import Easy
from tenphases.engine.cards import WILD
from tenphases.engine.view import View

_OVERLOOKS = 0.65
"""The chance that the bot draws blind though the top discard would bring its phase nearer."""


class Beginner(Easy):
    def takes(self, view: View) -> bool:
        top = view.discards[-1]
        if top is WILD:
            return True
        # Anyone can see whether a card fits the table, so it never misses one that does.
        is_plain = view.players[view.turn].opened
        return super().takes(view) and (is_plain or self.chance(view, top.index) >= _OVERLOOKS)

    def threat(self, view: View, seat: int) -> float:
        """Rate highest, as a Skip's target, the seat skipped least in this round.

        Ties are settled at random, whatever the players' standings.
        """
        skipped = sum(event.kind == "skip" and event.target == seat for event in view.events)
        return self.chance(view, seat) - skipped
