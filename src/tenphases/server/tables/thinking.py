"""Jobs for a worker process that need one seat's view and nothing else."""

import secrets
from collections import Counter
from itertools import islice

from tenphases.bots import make_bot
from tenphases.coach.hints import hint
from tenphases.engine.cards import parse_cards
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import read_opening
from tenphases.engine.moves import Move, Open
from tenphases.engine.openings import best_opening, openings
from tenphases.engine.refusals import Refusal
from tenphases.engine.view import View
from tenphases.server import limits
from tenphases.server.game_json import Json, melds_json
from tenphases.text import say

_WEIGHED_OPENINGS = 500


def bot_move(level: str, view: View) -> Move | str:
    """A bot keeps nothing between moves, so any process can make the next one."""
    return make_bot(level, secrets.randbits(32)).choose(view)


def worded_hint(view: View, language: str) -> Json:
    advice = hint(view)
    reason = say(language, f"hint.{advice.code}", **advice.details)
    return {"move": str(advice.move), "reason": reason}


def arrangements(view: View, chosen: str | None) -> Json:
    """The ways to lay exactly the chosen cards, or with none chosen, the hand's best opening."""
    if chosen is None:
        best = best_opening(view.hand, view.phase, view.melds)
        found = [best] if best else []
    else:
        cards = parse_cards(chosen)
        if lacking := Counter(cards) - Counter(view.hand):
            raise Refusal("not_in_hand", card=next(iter(lacking)).text)
        if len(cards) != view.phase.size:
            raise Refusal("opening_size", count=view.phase.size, phase=str(view.phase))
        ways = list(islice(openings(cards, view.phase), _WEIGHED_OPENINGS))
        if not ways:
            raise Refusal("not_the_phase", phase=str(view.phase))
        rest = list((Counter(view.hand) - Counter(cards)).elements())

        def hits(way: Open) -> int:
            return len(longest_chain(rest, [*view.melds, *read_opening(way.groups, view.phase)]))

        found = sorted(ways, key=hits, reverse=True)[: limits.LISTED_OPENINGS]
    laid = [(way, read_opening(way.groups, view.phase, view.seat or 0)) for way in found]
    return {"openings": [{"move": str(way), "melds": melds_json(melds)} for way, melds in laid]}
