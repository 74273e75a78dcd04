"""Hints for the start of a turn: whether to take the top discard, or draw.

To say what taking the discard would gain, a hint plays out the turn that would follow.
"""

from tenphases.bots.counting import without
from tenphases.bots.missing import prospect
from tenphases.coach import facts
from tenphases.coach.facts import Hint
from tenphases.coach.memo import appraisal_of, per_view
from tenphases.coach.turns import after, rest_of_turn
from tenphases.engine.cards import SKIP, WILD
from tenphases.engine.moves import DRAW, TAKE, Move
from tenphases.engine.view import View

_CLEAR_GAIN = 0.25  # the expected turns to gain before a less obvious move is advised


def advised_pick_up(view: View) -> Move:
    """Return the advised pick-up: `TAKE` for the top discard, or `DRAW`."""
    top, hand = view.discards[-1], view.hand
    if top is SKIP:
        return DRAW
    if view.players[view.turn].opened:
        before = facts.stranded(hand, view.melds)
        return TAKE if before and facts.stranded((*hand, top), view.melds) <= before else DRAW
    is_natural = top is WILD or prospect(hand, view.phase).wants(top)
    return TAKE if is_natural or _take_all_the_same(view) else DRAW


def pick_up_hint(view: View) -> Hint:
    """Return a hint on whether to draw or to take the top discard, with the reason."""
    if view.discards[-1] is SKIP:
        return Hint(DRAW, "draw_skip_on_top", {})
    is_taken, has_opened = advised_pick_up(view) is TAKE, view.players[view.turn].opened
    if is_taken:
        return _take_to_go_out(view) if has_opened else _take_to_open(view)
    return _draw_to_go_out(view) if has_opened else _draw_to_open(view)


def _take_to_go_out(view: View) -> Hint:
    top, named = view.discards[-1], {"card": view.discards[-1].text}
    if facts.stranded((*view.hand, top), view.melds) <= 1:
        return Hint(TAKE, "take_out", named)
    return Hint(TAKE, "take_wild", {}) if top is WILD else Hint(TAKE, "take_to_hit", named)


def _draw_to_go_out(view: View) -> Hint:
    top, named = view.discards[-1], {"card": view.discards[-1].text}
    if not facts.stranded(view.hand, view.melds):
        return Hint(DRAW, "draw_out", {})
    if wanted := facts.some_names(view, facts.wanted_for_hits(view.hand, view.melds)):
        is_hittable = facts.hittable(view.hand, view.melds) >> top.index & 1
        code = "draw_for_more_hits" if is_hittable else "draw_for_hit"
        return Hint(DRAW, code, named | {"wanted": wanted})
    return Hint(DRAW, "draw_no_hit", named)


def _take_to_open(view: View) -> Hint:
    top, named = view.discards[-1], {"card": view.discards[-1].text}
    before, then = facts.missing(view, view.hand), facts.missing(view, (*view.hand, top))
    if before > then == 0:
        return Hint(TAKE, "take_completes", named)
    if top is WILD:
        return Hint(TAKE, "take_wild", {})
    return (then == before and _take_all_the_same(view)) or _take_nearer(view, then)


def _draw_to_open(view: View) -> Hint:
    named = {"card": view.discards[-1].text}
    if not facts.missing(view, view.hand):
        return Hint(DRAW, "draw_phase_ready", {})
    if wanted := facts.some_names(view, facts.wanted_for_phase(view, view.hand)):
        return Hint(DRAW, "draw_for_phase", named | {"wanted": wanted})
    return Hint(DRAW, "draw_no_help", named)


@per_view
def _take_all_the_same(view: View) -> Hint | None:
    """Return a hint to take the top discard although it brings the phase no nearer, or None.

    Taking it is advised if that clearly saves time: the card can be laid down with or after a phase
    that the hand already holds, or it makes more cards useful for the phase.
    """
    hands, is_ready = (
        (view.hand, (*view.hand, view.discards[-1])),
        not facts.missing(view, view.hand),
    )
    now, then = (facts.wanted_for_phase(view, hand) for hand in hands)
    if (is_ready or then & ~now) and appraisal_of(view).plain.gain_of_taking() > _CLEAR_GAIN:
        return _take_extra(view) if is_ready else _take_for_later(view)
    return None


def _take_nearer(view: View, count: int) -> Hint:
    named = {"card": view.discards[-1].text}
    if count == 1:
        kept = rest_of_turn(after(view, TAKE)).hand
        wanted = facts.names(view, facts.wanted_for_phase(view, kept))
        if 0 < len(wanted) <= facts.MOST_NAMED:
            return Hint(TAKE, "take_lacks_only", named | {"wanted": wanted})
    return Hint(TAKE, "take_nearer", named | {"count": count})


def _take_for_later(view: View) -> Hint | None:
    kept = rest_of_turn(after(view, TAKE)).hand
    now, then = (facts.wanted_for_phase(view, hand) for hand in (view.hand, kept))
    if now & ~then or not (wanted := facts.some_names(view, then & ~now)):
        return None
    return Hint(TAKE, "take_widens", {"card": view.discards[-1].text, "wanted": wanted})


def _take_extra(view: View) -> Hint | None:
    top, turn = view.discards[-1], rest_of_turn(after(view, TAKE))
    if turn.discard is top:
        return None
    if top in turn.hand:
        others = facts.stranded(without(turn.hand, top), turn.melds)
        if facts.stranded(turn.hand, turn.melds) > others:
            return None
    return Hint(TAKE, "take_extra", {"card": top.text})
