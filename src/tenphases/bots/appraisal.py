"""What each move of a position costs, in expected turns, on one seat's view."""

from collections.abc import Sequence

from tenphases.bots.collecting import Terms, plan_for
from tenphases.bots.counting import Count, without
from tenphases.bots.going_out import Table
from tenphases.bots.normal import _gift
from tenphases.bots.odds import Supply, after_blind_draw, expected_turns
from tenphases.engine.cards import NUMBERED, SKIP, Card
from tenphases.engine.melds import Meld, read_opening
from tenphases.engine.moves import DRAW, Discard, Draw, Hit, Move, Open, Take
from tenphases.engine.openings import best_opening
from tenphases.engine.view import View


class Appraisal:
    def __init__(self, view: View) -> None:
        self.view = view
        self.count = Count(view)
        total = sum(self.count.unseen) + 1
        blind = [(copies + 0.02) / total for copies in self.count.unseen[:-1]]
        self.faces = Supply(blind, [*blind[:-1], 0])
        self.opened = view.players[view.turn].opened

    def regret(self, played: Move) -> tuple[Move, float]:
        """The best move, and how much more than it `played` costs."""
        view = self.view
        moves = list(view.legal)
        if isinstance(moves[0], Open):
            moves[0] = best_opening(view.hand, view.phase, view.melds) or moves[0]
        costs = {move: self.cost(move) for move in (*moves, played)}
        best = min(costs, key=costs.__getitem__)
        return best, costs[played] - costs[best]

    def cost(self, move: Move) -> float:
        view = self.view
        match move:
            case Draw() | Take():
                outcomes, supply, sort = self._outcomes(view.hand, view.melds, self.opened)
                now = expected_turns(outcomes, supply)
                if move == DRAW:
                    return after_blind_draw(outcomes, supply, now)
                return min(now, outcomes[-1 if not view.discards[-1].number else sort])
            case Open():
                melds = [*view.melds, *read_opening(move.groups, view.phase)]
                return self._ending(without(view.hand, *move.cards), melds)
            case Hit():
                melds = list(view.melds)
                melds[move.meld] = melds[move.meld].extended(move.card, move.end)
                return self._ending(without(view.hand, move.card), melds)
            case Discard(card):
                return self._parting(view.hand, card, view.melds, self.opened)
        return self._parting(view.hand, SKIP, view.melds, self.opened)

    def _ending(self, hand: tuple[Card, ...], melds: Sequence[Meld]) -> float:
        if Table(melds).stranded(hand) <= 1:
            return 0
        return min(self._parting(hand, card, melds, True) for card in hand)

    def _parting(
        self, hand: tuple[Card, ...], card: Card, melds: Sequence[Meld], opened: bool
    ) -> float:
        if len(hand) == 1:
            return 0
        outcomes, supply, _ = self._outcomes(without(hand, card), melds, opened)
        turns = expected_turns(outcomes, supply)
        if not opened and isinstance(self.view.legal[0], Open):
            return 1 + self.cost(self.view.legal[0])
        return turns + (0 if card is SKIP else _gift(self.view, self.count, card))

    def _outcomes(
        self, hand: tuple[Card, ...], melds: Sequence[Meld], opened: bool
    ) -> tuple[Sequence[float], Supply, int]:
        top = self.view.discards[-1] if self.view.discards else NUMBERED[0]
        if opened:
            table = Table(melds)
            supply = table.supply(self.faces)
            return table.outcomes(hand, supply), supply, table.sort(top)
        plan = plan_for(self.view.phase, Terms(False, 0))
        blind, face_up = [0.0] * (plan.sorts + 1), [0.0] * (plan.sorts + 1)
        for card in NUMBERED:
            blind[plan.sort(card)] += self.faces.blind[card.index]
            face_up[plan.sort(card)] += self.faces.face_up[card.index]
        blind[-1] = self.faces.blind[-1]
        return plan.outcomes(hand), Supply(blind, face_up), plan.sort(top)
