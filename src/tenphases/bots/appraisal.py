"""What each move of a position costs, in expected turns, on one seat's view.

A cost adds the turns to collect the phase or to go out, and the turns that the discard saves
the next player. Only the differences between the moves of one position mean anything.
"""

from collections.abc import Sequence
from functools import cached_property

from tenphases.bots.aim_reading import AimReading
from tenphases.bots.collecting import ByForecast, ByPlan, Collecting
from tenphases.bots.counting import Count, next_to_play, steps_from_a_run, without
from tenphases.bots.going_out import HitTargets
from tenphases.bots.layouts import layouts
from tenphases.bots.missing import prospect
from tenphases.bots.odds import Supply, comparable, gain_over_a_draw
from tenphases.bots.plans import Terms, plan_for
from tenphases.bots.reading import Reading, is_fitted
from tenphases.bots.stakes import Stakes
from tenphases.bots.way_out import WayOut, is_slow_to_grow
from tenphases.engine.cards import NUMBERED, SKIP, WILD, Card, points_of
from tenphases.engine.melds import Meld, read_opening
from tenphases.engine.moves import Hit, Open
from tenphases.engine.view import View

Cards = tuple[Card, ...]

_MOST_OPENINGS_WEIGHED = 8
_MOST_STRANDED_WEIGHED = 5  # with more, going out is too far off to repay the work

# Prices in turns.
_SHOWING_A_SET = 0.4  # the table stops discarding a number that it has seen taken
_GIVING_A_WILD = 3.0
_A_WILD_AS_A_HIT = 1.0  # any other card that fits does as well
_A_STEP_FROM_A_RUN = 0.08

_FACE_UP_SHARE = 0.74  # discards lean towards cards that help nobody
_TRUST_IN_OFFERS = 0.6  # an exponent: the reading foresees one discard, and a plan spans many
_NEVER_QUITE_GONE = 0.02  # in copies, since a reshuffle brings any discard back


class Appraisal:
    def __init__(self, view: View, stakes: Stakes | None = None) -> None:
        self._view = view
        self.count = Count(view)
        self._opened = view.players[view.turn].opened
        self._stakes = stakes or Stakes.of(view)
        self._readings: dict[int, Reading | AimReading] = {}

    def takes(self) -> bool:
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
        """The turns that the top discard saves against a blind draw; below 0 if it loses."""
        view, top = self._view, self._view.discards[-1]
        if not self._opened:
            gain = self._collecting(self._stakes.going_out).gain_of_taking(top)
            return gain - _SHOWING_A_SET * (gain > 0 and self._shows_a_set(top))
        targets = HitTargets(view.melds)
        if is_slow_to_grow(view.melds) and targets.stranded((*view.hand, top)) > 1:
            return WayOut(view.melds, self.count.unseen).gain_of_taking(view.hand, top)
        supply = targets.supply(self._faces)
        outcomes = targets.outcomes(view.hand, supply)
        return gain_over_a_draw(outcomes[targets.category(top)], outcomes, supply)

    @cached_property
    def discards(self) -> dict[Card, float]:
        """The cost of ending the turn with each card of the hand."""
        view = self._view
        if self._opened:
            return self._after_opening(view.hand, view.melds)
        turns = self._collecting(self._stakes.going_out).turns_without_each()
        fewest = min(turns.values())
        return {
            card: turns[card]
            + self._gift(card)
            - (self._stakes.haste * fewest if self.hastens(card) else 0)
            - self._stakes.point * card.points
            for card in turns
        }

    def hastens(self, card: Card) -> bool:
        """Whether the next player can hit this card, and an earlier end has its use for us."""
        is_spared = card is WILD and not self._opened
        fits = any(meld.fits(card) for meld in self._view.melds)
        return self._stakes.haste > 0 and fits and not is_spared

    def opening(self, listed: Open) -> Open:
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
        """The cost of an opening or a hit, with the rest of the turn played well."""
        hand, melds = self._after(move)
        if not hand or (self._may_hit_at_once and HitTargets(melds).stranded(hand) <= 1):
            return 0
        return min(self._after_opening(hand, melds).values())

    def turns_to_open_without(self, card: Card) -> float:
        return self._collecting(going_out=0).turns_without_each()[card]

    def _collecting(self, going_out: int) -> Collecting:
        view = self._view
        plan = plan_for(view.phase, Terms(at_a_table=True, going_out=going_out))
        return ByPlan(view.hand, plan, self._faces) if plan else ByForecast(view, self.count.unseen)

    def _after(self, move: Open | Hit) -> tuple[Cards, list[Meld]]:
        view, melds = self._view, list(self._view.melds)
        if isinstance(move, Open):
            return without(view.hand, *move.cards), melds + read_opening(move.groups, view.phase)
        melds[move.meld] = melds[move.meld].extended(move.card, move.end)
        return without(view.hand, move.card), melds

    def _after_opening(self, hand: Cards, melds: Sequence[Meld]) -> dict[Card, float]:
        if len(hand) == 1:
            return {hand[0]: 0}
        targets = HitTargets(melds)
        supply = targets.supply(self._faces)
        way_out = WayOut(melds, self.count.unseen) if is_slow_to_grow(melds) else None
        costs = {}
        for card in dict.fromkeys(hand):
            kept = without(hand, card)
            turns = way_out.turns(kept) if way_out else targets.turns(kept, supply)
            if self._stakes.haste and any(meld.fits(card) for meld in melds):
                turns = turns * (1 - self._stakes.haste) + _A_WILD_AS_A_HIT * (card is WILD)
            else:
                turns += self._gift(card)
            costs[card] = (
                turns
                + self._stakes.point * points_of(kept)
                - _A_STEP_FROM_A_RUN * steps_from_a_run(card, melds)
            )
        return costs

    def _gift(self, card: Card) -> float:
        view, seat = self._view, self._next
        if card is SKIP or seat == view.turn:
            return 0
        if card is WILD:
            return _GIVING_A_WILD
        if not view.players[seat].opened:
            return self._stakes.gift * self._reading(seat).gift(card)
        return self._stakes.hit * any(meld.fits(card) for meld in view.melds)

    def _shows_a_set(self, top: Card) -> bool:
        view = self._view
        if self._opened or top is WILD or len(view.phase.sets) < len(view.phase.groups):
            return False
        shown = any(
            event.kind == "take" and event.seat == view.turn and event.cards[0].number == top.number
            for event in view.events
        )
        return not shown and prospect((*view.hand, top), view.phase).missing > 0

    def _reading(self, seat: int) -> Reading | AimReading:
        if seat not in self._readings:
            reader = Reading if is_fitted(self._view.phase_of(seat)) else AimReading
            self._readings[seat] = reader(self._view, self.count, seat)
        return self._readings[seat]

    @property
    def _may_hit_at_once(self) -> bool:
        return bool(self._view.melds) or self._view.rules.first_opener_hits

    @cached_property
    def _next(self) -> int:
        return next_to_play(self._view)

    @cached_property
    def _faces(self) -> Supply:
        """The chance of each face but the Skip, by `Card.index`."""
        view = self._view
        copies = [unseen + _NEVER_QUITE_GONE for unseen in self.count.unseen]
        order = [(view.turn - step) % len(view.players) for step in range(1, len(view.players))]
        feeder = next(seat for seat in order if view.players[seat].playing)
        if view.players[feeder].opened:
            fitting = {card for meld in view.melds for card in meld.places}
            offered = [copies[card.index] * (0.01 if card in fitting else 1) for card in NUMBERED]
        else:
            offers = self._reading(feeder).offers()
            offered = [copies[i] * offer**_TRUST_IN_OFFERS for i, offer in enumerate(offers)]
        blind, face_up = 1 / sum(copies), _FACE_UP_SHARE / sum(offered)
        return Supply([n * blind for n in copies[:-1]], [*[n * face_up for n in offered], 0])
