"""Drawbacks: facts, visible to the player, that make one way to play worse than another."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.counting import Count, next_to_play
from tenphases.bots.missing import Faces, cards_missing
from tenphases.coach import facts
from tenphases.coach.hints import hint
from tenphases.coach.memo import appraisal_of
from tenphases.coach.turns import Turn, rest_of_turn
from tenphases.engine.cards import WILD, Card
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Choose, Move
from tenphases.engine.view import Stage, View


class Reason(NamedTuple):
    """A fact about the cards that explains why one way to play is better than another.

    `code` names the fact, such as "wild_thrown". Its sentence is the message with the key
    `review.why.CODE`, and `details` holds the values that fill in that sentence.
    """

    code: str
    details: dict[str, Any]


class Drawback(IntEnum):
    """The kinds of fact that count against a way to play, the most serious first."""

    PROGRESS = auto()
    """The turn misses a chance to lay down the phase or to go out."""
    WILD_THROWN = auto()
    CARDS_LEFT = auto()
    """The play leaves more cards missing for the phase.

    Or, if the phase is already laid down, it leaves more cards in the hand that cannot be hit.
    """
    GIFT = auto()
    """The discard visibly helps the next player."""
    POINTS = auto()
    FEWER_HELP = auto()
    """Fewer of the unseen cards would help the hand that is kept."""
    FEWER_WAYS_OUT = auto()
    """Fewer of the unseen cards would let the player go out next turn."""
    PICK_UP = auto()
    CHOICE = auto()


Drawbacks = dict[Drawback, Reason]


def drawbacks(view: View, worse: Sequence[Move], better: Sequence[Move]) -> Drawbacks:
    """Return the facts about the cards that make the moves `worse` worse than the moves `better`.

    Both are played from `view`. The result maps each kind of fact to its details, the most serious
    first.
    """
    if view.stage is Stage.PLAY:
        return turn_drawbacks(view, rest_of_turn(view, worse), rest_of_turn(view, better))
    one, other = worse[0], better[0]
    if isinstance(one, Choose) and isinstance(other, Choose):
        count, fewer = (
            cards_missing(view.hand, view.rules.phases[move.phase - 1]) for move in (one, other)
        )
        details = {"number": one.phase, "count": count, "other": other.phase, "fewer": fewer}
        return {Drawback.CHOICE: Reason("choice", details)} if fewer < count else {}
    advice = hint(view)
    is_advised = advice.move == other != one
    return {Drawback.PICK_UP: Reason(advice.code, advice.details)} if is_advised else {}


def turn_drawbacks(view: View, worse: Turn, better: Turn) -> Drawbacks:
    """Return each fact that makes the turn `worse` worse than `better`, the most serious first."""
    if worse.progress < better.progress:
        opens = "opens_for_points" if view.rules.always_advance else "opens"
        code = "goes_out" if worse.opened else "wins" if better.wins else opens
        return {Drawback.PROGRESS: Reason(code, {})}
    if worse.progress > better.progress or not (worse.discard and better.discard and worse.hand):
        return {}
    found = (_slower_out if worse.opened else _slower_to_open)(view, worse, better)
    if worse.discard is WILD and better.discard is not WILD:
        found[Drawback.WILD_THROWN] = Reason("wild_thrown", {})
    given = gift(view, worse.discard, worse.melds)
    if given and not gift(view, better.discard, better.melds):
        found[Drawback.GIFT] = given
    return dict(sorted(found.items()))


def gift(view: View, card: Card, melds: Sequence[Meld]) -> Reason | None:
    """Return how discarding `card` would visibly help the next player, or None if it would not."""
    seat = next_to_play(view)
    details = {"card": card.text, "name": view.players[seat].name}
    if view.players[seat].opened:
        return Reason("gives_hit", details) if facts.next_can_hit(view, card, melds) else None
    phase, taken = view.phase_of(seat), appraisal_of(view).count.known[seat]
    is_taken = card.number and card.number in [each.number for each in taken]
    if is_taken and phase.sets and is_by_numbers(phase):
        return Reason("gives_wanted", details | {"number": card.number})
    return None


def _slower_to_open(view: View, worse: Turn, better: Turn) -> Drawbacks:
    named = {"card": str(worse.discard)}
    count, fewer = (facts.missing(view, turn.hand) for turn in (worse, better))
    if count != fewer:
        reason = Reason("farther", named | {"count": count, "fewer": fewer})
        return {Drawback.CARDS_LEFT: reason} if fewer < count else {}
    wanted = _lost(view, *(facts.wanted_for_phase(view, turn.hand) for turn in (worse, better)))
    return {Drawback.FEWER_HELP: Reason("narrower", named | {"wanted": wanted})} if wanted else {}


def _slower_out(view: View, worse: Turn, better: Turn) -> Drawbacks:
    count, fewer = (facts.stranded(turn.hand, turn.melds) for turn in (worse, better))
    if count != fewer:
        reason = Reason("strands", {"count": count, "fewer": fewer})
        return {Drawback.CARDS_LEFT: reason} if fewer < count else {}
    found: Drawbacks = {}
    points, less = (view.rules.card_points.of(turn.hand) for turn in (worse, better))
    is_hurried = any(p.opened for seat, p in enumerate(view.players) if seat != view.turn)
    if view.rules.scored and not view.tie_break and is_hurried and less < points:
        found[Drawback.POINTS] = Reason("points", {"count": points, "fewer": less})
    helping, more = (facts.wanted_for_hits(turn.hand, turn.melds) for turn in (worse, better))
    if wanted := _lost(view, helping, more, facts.hittable(worse.hand, worse.melds)):
        code = "wild_spent" if worse.hand.count(WILD) < better.hand.count(WILD) else "fewer_hits"
        found[Drawback.FEWER_HELP] = Reason(code, {"wanted": wanted})
    if wanted := _lost(view, *(facts.wanted_to_go_out(t.hand, t.melds) for t in (worse, better))):
        found[Drawback.FEWER_WAYS_OUT] = Reason("fewer_ways_out", {"wanted": wanted})
    return found


def _lost(view: View, worse: Faces, better: Faces, not_lost: Faces = 0) -> list[str]:
    """Return the names of the helpful cards that the worse of two plays gives up.

    `worse` and `better` are the sets of cards that would help the hand after each play. The result
    names those in `better` but in neither `worse` nor `not_lost`. It is empty unless more unseen
    cards would help after the better play than after the worse.
    """
    count = Count(view)
    if count.outs(better) <= count.outs(worse):
        return []
    return facts.some_names(view, better & ~worse & ~not_lost)
