"""The strongest level: the move with the lowest cost in expected turns."""

from tenphases.bots.appraisal import Appraisal
from tenphases.bots.bot import Level
from tenphases.bots.going_out import Table
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.moves import Hit, Open
from tenphases.engine.view import View


class Expert(Level):
    def takes(self, view: View) -> bool:
        return Appraisal(view).takes()

    def opening(self, view: View, listed: Open) -> Open:
        return Appraisal(view).opening(listed)

    def hit(self, view: View) -> Hit | None:
        """A card that fits is as good as gone, so it can wait until the whole hand goes.

        Until then a Wild can still bridge any gap, and the others guard the wrong run ends.
        """
        rivals = [p for seat, p in enumerate(view.players) if p.playing and seat != view.turn]
        opened = [rival.opened for rival in rivals]
        # Waiting is dear if a rival can go out on our points, and idle once all have opened.
        worth_waiting = not any(opened) if view.rules.scored else not all(opened)
        if worth_waiting and Table(view.melds).stranded(view.hand) > 1:
            return None
        return super().hit(view)

    def discard(self, view: View) -> Card:
        if SKIP in view.hand:
            return SKIP
        costs = Appraisal(view).discards()
        # Throwing back the card just taken could pass it to and fro for ever.
        taken = view.drawn if view.events[-1].kind == "take" else None
        return min(costs, key=lambda c: (c is WILD, c is taken, costs[c], self.lot(view, c)))

    def threat(self, view: View, seat: int) -> float:
        """A lost turn may cost a leader their phase, which one who has opened has already."""
        player = view.players[seat]
        return player.phase - 2 * player.opened - player.skips / 2
