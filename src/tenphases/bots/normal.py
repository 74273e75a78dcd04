"""The counting player: fewest cards missing, most outs, and no gifts to the next seat."""

from tenphases.bots.bot import Level
from tenphases.bots.counting import Count, next_to_play
from tenphases.bots.missing import prospect
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Open
from tenphases.engine.openings import best_opening
from tenphases.engine.phases import Kind
from tenphases.engine.view import View

# What a sure gift to the next player weighs: in outs before opening, and afterwards in steps
# from the end of a run.
_GIFT_IN_OUTS = 8
_GIFT_IN_STEPS = 8
_FAR = 5


class Normal(Level):
    def takes(self, view: View) -> bool:
        top = view.discards[-1]
        if view.players[view.turn].opened:
            hits = len(longest_chain(view.hand, view.melds))
            if hits == len(view.hand):
                return any(meld.fits(top) for meld in view.melds)
            return len(longest_chain((*view.hand, top), view.melds)) > hits
        return top is WILD or prospect(view.hand, view.phase).wants(top)

    def opening(self, view: View, listed: Open) -> Open:
        return best_opening(view.hand, view.phase, view.melds) or listed

    def discard(self, view: View) -> Card:
        if SKIP in view.hand:
            return SKIP
        count = Count(view)
        numbered = [card for card in view.hand if card is not WILD]
        if view.players[view.turn].opened:
            hits = [hit.card for hit in longest_chain(view.hand, view.melds)]
            dead = [card for card in numbered if numbered.count(card) > hits.count(card)]
            worth = {
                card: _steps_from_a_run(card, view.melds)
                - _GIFT_IN_STEPS * _gift(view, count, card)
                for card in dead or numbered
            }
        else:
            ahead = prospect(view.hand, view.phase)
            worth = {
                card: count.outs(ahead.wanted(without=card))
                - _GIFT_IN_OUTS * _gift(view, count, card)
                for card in filter(ahead.spares, numbered)
            }

        def rank(card: Card) -> tuple[float, int, int, int]:
            alike = sum(other.number == card.number for other in numbered)
            # Sets grow from numbers that repeat, and runs from numbers that do not.
            shape = 0 if view.phase.colors else -alike if view.phase.sets else alike
            return worth[card], shape, card.points * view.rules.scored, self.lot(view, card)

        return max(worth, key=rank, default=WILD)

    def threat(self, view: View, seat: int) -> float:
        player = view.players[seat]
        about_to_win = player.phase == len(view.rules.phases) and not player.opened
        return 2 * player.phase - player.cards + 10 * about_to_win - 3 * player.skips


def _steps_from_a_run(card: Card, melds: tuple[Meld, ...]) -> int:
    steps = [max(m.low - card.number, card.number - m.high) for m in melds if m.kind is Kind.RUN]
    return min([_FAR, *(step for step in steps if step > 0)])


def _gift(view: View, count: Count, card: Card) -> float:
    """From 0 to 1, how likely the next player is to be glad of this card."""
    seat = next_to_play(view)
    if seat == view.turn:
        return 0
    if view.players[seat].opened:
        return any(meld.fits(card) for meld in view.melds)
    phase = view.phase_of(seat)
    taken = count.known[seat]
    thrown = [e.cards[0] for e in view.events if e.seat == seat and e.kind == "discard"]
    if phase.colors and any(other.color is card.color for other in taken):
        return 1
    if any(other.number == card.number for other in taken) and (phase.sets or phase.runs):
        # A set wants more of a number that it took, and a run has had its fill.
        return 1 if phase.sets else 0
    if phase.sets or phase.runs:
        return 0 if any(other.number == card.number for other in thrown) else 0.25
    return 0 if any(other.color is card.color for other in thrown) else 0.25
