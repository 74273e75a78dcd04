"""The `easy` bot. It keeps the hand that lacks the fewest cards for its phase.

It does not track which cards have been played.
"""

from tenphases.bots.bot import Level
from tenphases.bots.choosing import usual
from tenphases.bots.counting import points_saved
from tenphases.bots.missing import cards_missing, prospect
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.melds import fits_any
from tenphases.engine.moves import Open
from tenphases.engine.phases import Phase
from tenphases.engine.view import View


class Easy(Level):
    def phase_cost(self, view: View, phase: Phase) -> float:
        return cards_missing(view.hand, phase) - usual(cards_missing, phase)

    def takes(self, view: View) -> bool:
        top = view.discards[-1]
        if view.players[view.turn].opened:
            return fits_any(top, view.melds)
        return prospect(view.hand, view.phase).wants(top)

    def opening(self, view: View, listed: Open) -> Open:
        return listed

    def discard(self, view: View) -> Card:
        if SKIP in view.hand:
            return SKIP
        numbered = [card for card in view.hand if card is not WILD]
        if view.players[view.turn].opened:
            spare = [card for card in numbered if not fits_any(card, view.melds)]
            spare = spare or numbered
        else:
            spare = list(filter(prospect(view.hand, view.phase).spares, numbered))
        return max(
            spare, key=lambda c: (points_saved(view, c), self.tie_breaker(view, c)), default=WILD
        )

    def threat(self, view: View, seat: int) -> float:
        return -view.players[seat].cards
