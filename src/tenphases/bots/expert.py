"""The `expert` bot, the strongest. It makes the move with the lowest cost in expected turns."""

from tenphases.bots.adjustments import discard_adjustments
from tenphases.bots.appraisal import Appraisal
from tenphases.bots.bot import Level
from tenphases.bots.choosing import cost_of_choosing
from tenphases.bots.counting import Count, phase_to_fear
from tenphases.bots.going_out import HitTargets
from tenphases.bots.odds import comparable
from tenphases.bots.prices import PRICES, Prices
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.moves import Hit, Open
from tenphases.engine.phases import Phase
from tenphases.engine.view import View


class Expert(Level):
    def __init__(self, seed: int | None = None, prices: Prices = PRICES) -> None:
        super().__init__(seed)
        self.prices = prices

    def phase_cost(self, view: View, phase: Phase) -> float:
        return cost_of_choosing(view.hand, phase, self.prices)

    def takes(self, view: View) -> bool:
        return Appraisal(view, prices=self.prices).takes()

    def opening(self, view: View, listed: Open) -> Open:
        return Appraisal(view, prices=self.prices).opening(listed)

    def hit(self, view: View) -> Hit | None:
        """Return the next hit, or None to hold all hits back until the hand can go out.

        A card that fits can be hit at any time, so waiting is often better. A Wild in hand can
        still fill any gap, rivals hold back cards for the wrong ends of runs, and the card can be
        discarded to a player whose going out would suit us.
        """
        if may_wait_to_hit(view) and HitTargets(view.melds).stranded(view.hand) > 1:
            return None
        return super().hit(view)

    def discard(self, view: View) -> Card:
        if SKIP in view.hand and not _is_early_for_a_skip(view):
            return SKIP
        appraisal = Appraisal(view, prices=self.prices)
        adjustments = discard_adjustments(view, appraisal.count, self.prices)
        adjustments[SKIP] = self.prices.early_skip
        taken = just_taken(view)

        def rank(card: Card) -> tuple[bool, bool, float, int]:
            is_kept = card is WILD and not appraisal.hastens(card)
            cost = comparable(appraisal.discarding(card) + adjustments.get(card, 0))
            return is_kept, card is taken, cost, self.tie_breaker(view, card)

        return min(dict.fromkeys(view.hand), key=rank)

    def threat(self, view: View, seat: int) -> float:
        """Rate a seat as a Skip's target: by its phase, and by how near it seems to opening.

        A lost turn may cost a leader their phase, the more surely the nearer they are to it.
        """
        phase = phase_to_fear(view, seat)
        if view.players[seat].opened:
            return phase + self.prices.skipping_an_opener
        return phase + self.prices.skipping_a_taker * min(len(Count(view).known[seat]), 3)


def may_wait_to_hit(view: View) -> bool:
    """Return whether the seat on turn may usefully keep cards that it could hit.

    Where points count, it may not once any rival has opened: that rival could go out and leave it
    with the points. Otherwise waiting gains nothing once every rival has opened.
    """
    opened = [p.opened for seat, p in enumerate(view.players) if p.playing and seat != view.turn]
    return not any(opened) if view.rules.scored else not all(opened)


def just_taken(view: View) -> Card | None:
    """Return the card that the seat has just taken from the discard pile, or None.

    The expert avoids discarding it again, since two bots could pass it to and fro for ever.
    """
    return view.drawn if view.events[-1].kind == "take" else None


def _is_early_for_a_skip(view: View) -> bool:
    """Return whether it is too early in the round to tell which rival is worth skipping.

    A Skip that is kept also serves later as a discard that helps nobody.
    """
    turns = sum(e.seat == view.turn and e.kind in ("draw", "take") for e in view.events)
    return turns <= 2 and not view.melds and sum(player.playing for player in view.players) > 2
