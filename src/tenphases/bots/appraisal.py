"""The expert bot's estimate of what each move costs, in expected turns, from one seat's view.

A cost adds the turns needed to collect the phase or to go out, and the turns that the discard saves
the next player. Only the differences between the moves of one position mean anything.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from tenphases.bots.aim_reading import AimReading
from tenphases.bots.collecting import ByForecast, ByPlan, Collecting
from tenphases.bots.color_run_ending import ColorRunEnding, is_slow_to_grow
from tenphases.bots.counting import Count, neighbour, next_to_play, steps_from_a_run, without
from tenphases.bots.going_out import HitTargets
from tenphases.bots.layouts import layouts
from tenphases.bots.missing import prospect
from tenphases.bots.odds import Supply, comparable, gain_over_a_draw
from tenphases.bots.plans import Terms, plan_for
from tenphases.bots.prices import PRICES, Prices
from tenphases.bots.reading import Reading, is_fitted
from tenphases.bots.stakes import Stakes
from tenphases.engine.cards import NUMBERED, SKIP, WILD, Card, Cards
from tenphases.engine.melds import Meld, fits_any, read_opening
from tenphases.engine.moves import Hit, Open
from tenphases.engine.view import View

_MOST_OPENINGS_WEIGHED = 8
_MOST_STRANDED_WEIGHED = 5  # with more, going out is too far off to repay the work


class Appraisal:
    """The costs, in expected turns, of the moves open to the seat on turn. Lower is better."""

    def __init__(self, view: View, prices: Prices = PRICES) -> None:
        self._view, self._prices = view, prices
        self.count = Count(view)
        self._opened = view.players[view.turn].opened
        self._stakes = Stakes.of(view, prices)
        self._readings: dict[int, Reading | AimReading] = {}
        self._collectings: dict[int, Collecting] = {}
        self._discards: dict[Card, float] = {}

    @cached_property
    def plain(self) -> "Appraisal":
        """A copy of these move costs that gives no credit for helping one rival to hurt the others.

        An example is feeding a rival who will then go out before the rest can open. A learner is
        not expected to find such moves.
        """
        twin = copy(self)  # shallow, to share the caches that do not depend on the stakes
        if (stakes := self._stakes.plain()) != self._stakes:
            twin._stakes, twin._discards = stakes, {}
        return twin

    def takes(self) -> bool:
        """Return whether to take the top discard rather than draw blind."""
        hand, top = self._view.hand, self._view.discards[-1]
        if top is WILD:
            return True
        if self._opened:
            targets = HitTargets(self._view.melds)
            is_stranded = targets.stranded((*hand, top)) > targets.stranded(hand)
            if is_stranded and not is_slow_to_grow(self._view.melds):
                return False
            if targets.stranded((*hand, top)) <= 1:
                return True
        return comparable(self.gain_of_taking()) > 0

    def gain_of_taking(self) -> float:
        """Return the turns saved by taking the top discard over a blind draw; below 0 if worse."""
        view, top = self._view, self._view.discards[-1]
        if not self._opened:
            gain = self._collecting(self._stakes.going_out).gain_of_taking(top)
            return gain - self._prices.showing_a_set * (gain > 0 and self._shows_a_set(top))
        targets = HitTargets(view.melds)
        if is_slow_to_grow(view.melds) and targets.stranded((*view.hand, top)) > 1:
            return (
                ColorRunEnding(view.melds, self.count.unseen).gain_of_taking(view.hand, top)
                - self._prices.blind_draw_past_a_color_run
            )
        supply = targets.supply(self._faces, self._prices.careless_discards)
        outcomes = targets.outcomes(view.hand, supply)
        return gain_over_a_draw(
            outcomes[targets.category(top)], outcomes, supply, self._prices.drawing_a_skip
        )

    def discarding(self, card: Card) -> float:
        """Return the cost, in turns, of ending the turn by discarding that card."""
        view, stakes, known = self._view, self._stakes, self._discards
        if card in known:
            return known[card]
        if self._opened:
            known |= self._after_opening(view.hand, view.melds)
            return known[card]
        turns = self._collecting(stakes.going_out).turns_without
        known[card] = (
            turns(card)
            + self.gift(card)
            - (stakes.haste * min(map(turns, view.hand)) if self.hastens(card) else 0)
            - stakes.point * view.rules.card_points.by_index[card.index]
        )
        return known[card]

    def hastens(self, card: Card) -> bool:
        """Return whether discarding the card helps the next player go out, when that suits us.

        It suits us when rivals who have not opened would then miss their phase.
        """
        is_spared = card is WILD and not self._opened
        return self._stakes.haste > 0 and not is_spared and fits_any(card, self._view.melds)

    def opening(self, listed: Open) -> Open:
        """Return the opening that leaves the hand quickest to go out; `listed` is the fallback."""
        choices = layouts(self._view) or [listed]
        if len(choices) == 1:
            return choices[0]
        stranded = {}
        for move in choices:
            hand, melds = self._after(move)
            stranded[move] = HitTargets(melds).stranded(hand)
        choices.sort(key=stranded.__getitem__)
        fewest = stranded[choices[0]]
        if fewest > _MOST_STRANDED_WEIGHED or (fewest <= 1 and self._may_hit_at_once):
            return choices[0]
        near = [move for move in choices if stranded[move] <= fewest + 1]
        return min(near[:_MOST_OPENINGS_WEIGHED], key=lambda move: comparable(self.laying(move)))

    def laying(self, move: Open | Hit) -> float:
        """Return the cost, in turns, of an opening or a hit followed by the best discard."""
        hand, melds = self._after(move)
        if not hand or (self._may_hit_at_once and HitTargets(melds).stranded(hand) <= 1):
            return 0
        return min(self._after_opening(hand, melds).values())

    def turns_to_open_without(self, card: Card) -> float:
        return self._collecting(going_out=0).turns_without(card)

    def _collecting(self, going_out: int) -> Collecting:
        if going_out not in self._collectings:
            view, prices = self._view, self._prices
            terms = Terms(prices.useful_later_discards, going_out, prices.hope_per_stranded_card)
            self._collectings[going_out] = (
                ByPlan(view.hand, plan, self._faces, prices)
                if (plan := plan_for(view.phase, terms))
                else ByForecast(view, self.count.unseen, prices)
            )
        return self._collectings[going_out]

    def _after(self, move: Open | Hit) -> tuple[Cards, list[Meld]]:
        view, melds = self._view, list(self._view.melds)
        if isinstance(move, Open):
            return without(view.hand, *move.cards), melds + read_opening(move.groups, view.phase)
        melds[move.meld] = melds[move.meld].extended(move.card, move.end)
        return without(view.hand, move.card), melds

    def _after_opening(self, hand: Cards, melds: Sequence[Meld]) -> dict[Card, float]:
        """Return the cost of discarding each card of that hand, with those melds on the table."""
        if len(hand) == 1:
            return {hand[0]: 0}
        targets, stakes, prices = HitTargets(melds), self._stakes, self._prices
        supply = targets.supply(self._faces, prices.careless_discards)
        ending = ColorRunEnding(melds, self.count.unseen) if is_slow_to_grow(melds) else None

        def cost(card: Card) -> float:
            kept = without(hand, card)
            turns = ending.turns(kept) if ending else targets.turns(kept, supply)
            if stakes.haste and fits_any(card, melds):
                turns = turns * (1 - stakes.haste) + prices.wild_as_a_hit * (card is WILD)
            else:
                turns += self.gift(card)
            return (
                turns
                + stakes.point * self._view.rules.card_points.of(kept)
                - prices.step_from_a_run * steps_from_a_run(card, melds)
            )

        return {card: cost(card) for card in dict.fromkeys(hand)}

    def gift(self, card: Card) -> float:
        """Return the cost to us, in turns, of the help that this discard gives the next player."""
        view, seat = self._view, self._next
        if card is SKIP or seat == view.turn:
            return 0
        if card is WILD:
            return self._prices.giving_a_wild
        if not view.players[seat].opened:
            return self._stakes.gift * self._reading(seat).gift(card)
        return self._stakes.hit * fits_any(card, view.melds)

    def _shows_a_set(self, top: Card) -> bool:
        """Return whether taking `top` would be rivals' first sign that we collect its number.

        That counts only in a phase of sets alone, and only if cards would still be missing.
        """
        view = self._view
        if top is WILD or len(view.phase.sets) < len(view.phase.groups):
            return False
        shown = any(
            event.kind == "take" and event.seat == view.turn and event.cards[0].number == top.number
            for event in view.events
        )
        return not shown and prospect((*view.hand, top), view.phase).missing > 0

    def _reading(self, seat: int) -> Reading | AimReading:
        if seat not in self._readings:
            self._readings[seat] = (
                Reading(self._view, self.count, seat)
                if is_fitted(self._view.phase_of(seat))
                else AimReading(self._view, self.count, seat, self._prices)
            )
        return self._readings[seat]

    @property
    def _may_hit_at_once(self) -> bool:
        return bool(self._view.melds) or self._view.rules.first_opener_hits

    @cached_property
    def _next(self) -> int:
        return next_to_play(self._view)

    @cached_property
    def _faces(self) -> Supply:
        """The chance of getting each card but the Skip, by a draw and as the top discard.

        Both lists are indexed by `Card.index`.
        """
        view = self._view
        prices = self._prices
        copies = [unseen + prices.returning_copies for unseen in self.count.unseen]
        # Whoever plays before this seat chooses the discards that it is offered.
        feeder = neighbour(view, view.turn, -1)
        if view.players[feeder].opened:
            fitting = {card for meld in view.melds for card in meld.places}
            offered = [copies[card.index] * (0.01 if card in fitting else 1) for card in NUMBERED]
        else:
            offers, trust = self._reading(feeder).offers(), prices.trust_in_reading
            offered = [n * offer**trust for n, offer in zip(copies, offers, strict=False)]
        blind, face_up = 1 / sum(copies), prices.useful_discards / sum(offered)
        return Supply([n * blind for n in copies[:-1]], [*[n * face_up for n in offered], 0])
