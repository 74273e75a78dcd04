"""Estimates of the turns that a hand needs to collect its phase.

They come from a solver (a `Plan`) if the phase has one, and otherwise from simulation (a
`Forecast`).
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from tenphases.bots.counting import without
from tenphases.bots.forecast import Forecast
from tenphases.bots.missing import cards_missing
from tenphases.bots.odds import Supply, expected_turns, gain_over_a_draw
from tenphases.bots.plans import Plan
from tenphases.bots.prices import Prices
from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import WILD, Card
from tenphases.engine.melds import fits_any, read_opening
from tenphases.engine.view import View


class Collecting(Protocol):
    """An estimate of the turns that one hand needs to collect its phase."""

    def turns_without(self, card: Card) -> float:
        """Return the expected turns to collect the phase after discarding that card."""

    def gain_of_taking(self, top: Card) -> float:
        """Return the turns that the discard `top` saves over a blind draw; below 0 if worse."""


class ByPlan:
    def __init__(self, hand: tuple[Card, ...], plan: Plan, faces: Supply, prices: Prices) -> None:
        self._hand, self._plan, self._prices = hand, plan, prices
        self._supply = Supply(faces.blind, faces.face_up, plan.terms.hazard).summed(
            plan.category_of
        )
        self._turns: dict[int | Card, float] = {}
        """The expected turns to collect the phase after each discard worked out so far.

        Numbered cards that are alike for this phase, such as all the 5s, share one integer key.
        """

    def turns_without(self, card: Card) -> float:
        category = self._plan.category(card) if card.number else card
        if category not in self._turns:
            outcomes, supply = self._plan.outcomes(without(self._hand, card)), self._supply
            self._turns[category] = supply.uncut(expected_turns(outcomes, supply))
        return self._turns[category]

    def gain_of_taking(self, top: Card) -> float:
        outcomes = self._plan.outcomes(self._hand)
        taken = outcomes[-1 if top is WILD else self._plan.category(top)]
        return gain_over_a_draw(taken, outcomes, self._supply, self._prices.drawing_a_skip)


class ByForecast:
    def __init__(self, view: View, unseen: Sequence[int], prices: Prices) -> None:
        self._view, self._unseen, self._prices = view, unseen, prices

    def turns_without(self, card: Card) -> float:
        return self._forecast.turns(without=card)

    @cached_property
    def _forecast(self) -> Forecast:
        return Forecast(self._view.hand, self._view.phase, self._unseen)

    def gain_of_taking(self, top: Card) -> float:
        view, hand = self._view, (*self._view.hand, top)
        if not cards_missing(view.hand, view.phase):
            return 0.5 if self._will_fit(top) else -0.5  # the phase is held: only a hit is of use
        forecast = Forecast(hand, view.phase, self._unseen)
        taken = min(map(forecast.turns, hand)) if cards_missing(hand, view.phase) else 0
        return forecast.turns(without=top) - taken - self._prices.blind_draw_by_forecast

    def _will_fit(self, top: Card) -> bool:
        view = self._view
        opening = best_opening_in(view)
        own = read_opening(opening.groups, view.phase) if opening else []
        return fits_any(top, (*own, *view.melds))
