"""Hints and possible openings for a hand.

These are slow to compute but need only one seat's view, so a server can run them in a worker
process.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from tenphases.coach.hints import hint
from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import parse_cards
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import read_opening
from tenphases.engine.moves import Open
from tenphases.engine.openings import openings
from tenphases.engine.refusals import Refusal
from tenphases.engine.view import View
from tenphases.rooms import limits
from tenphases.rooms.games.views import MeldView
from tenphases.text import say

_WEIGHED_ARRANGEMENTS = 500


@dataclass
class HintView:
    move: str
    reason: str


@dataclass
class Opening:
    move: str
    melds: list[MeldView]


@dataclass
class Openings:
    openings: list[Opening]


def worded_hint(view: View, language: str) -> HintView:
    advice = hint(view)
    return HintView(str(advice.move), say(language, f"hint.{advice.code}", **advice.details))


def arrangements(view: View, chosen: str | None) -> Openings:
    """Return the ways to lay the `chosen` cards as the seat's phase, or with None, the best way.

    With None, the best opening is sought in the whole hand. Otherwise, the ways that let the most
    other cards be hit afterwards come first. Raise `Refusal` if the phase is still to be chosen, or
    if the chosen cards are not in the hand or do not make the phase.
    """
    if view.seat is not None and view.players[view.seat].goal is None and view.hand:
        raise Refusal("choose_first")
    if chosen is None:
        best = best_opening_in(view)
        found = [best] if best else []
    else:
        cards = parse_cards(chosen)
        if lacking := Counter(cards) - Counter(view.hand):
            raise Refusal("not_in_hand", card=next(iter(lacking)).text)
        if len(cards) != view.phase.size:
            raise Refusal("opening_size", count=view.phase.size, phase=str(view.phase))
        ways = list(islice(openings(cards, view.phase), _WEIGHED_ARRANGEMENTS))
        if not ways:
            raise Refusal("not_the_phase", phase=str(view.phase))
        rest = list((Counter(view.hand) - Counter(cards)).elements())

        def hits(way: Open) -> int:
            return len(longest_chain(rest, [*view.melds, *read_opening(way.groups, view.phase)]))

        found = sorted(ways, key=hits, reverse=True)[: limits.LISTED_OPENINGS]
    laid = [(way, read_opening(way.groups, view.phase, view.seat or 0)) for way in found]
    return Openings([Opening(str(way), MeldView.each(melds)) for way, melds in laid])
