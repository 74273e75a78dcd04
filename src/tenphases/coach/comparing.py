"""Two ways to play one decision, set side by side on the player's own view.

A decision is a choice of phase, a pick-up, or all the rest of a turn. The expert's prices say how
much worse one way is. A difference is worth a remark only if a fact about the cards explains it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.appraisal import Appraisal
from tenphases.bots.counting import Count, next_to_play
from tenphases.bots.missing import Faces, cards_missing
from tenphases.bots.odds import comparable
from tenphases.coach import facts
from tenphases.coach.hints import hint
from tenphases.coach.laying import plain_appraisal
from tenphases.coach.turns import Turn, rest_of_turn
from tenphases.coach.values import regret
from tenphases.engine.cards import SKIP, WILD, Card, points_of
from tenphases.engine.melds import fits_any
from tenphases.engine.moves import Choose, Move
from tenphases.engine.view import Stage, View

Moves = tuple[Move, ...]

# In expected turns. The expert's prices are estimates, so a small gap proves nothing.
NOTABLE = 0.5
ALIKE = 0.2


class Reason(NamedTuple):
    """Its words are under `review.why.`."""

    code: str
    details: dict[str, Any]


class Difference(NamedTuple):
    cost: float
    """In expected turns; below 0 if the first way is in fact the better."""
    reason: Reason | None = None
    """Only for a notable cost."""


def advised(view: View) -> Moves:
    """The decision as the hints would play it."""
    return rest_of_turn(view).moves if view.stage is Stage.PLAY else (hint(view).move,)


def compare(view: View, worse: Sequence[Move], better: Sequence[Move]) -> Difference:
    if tuple(worse) == tuple(better):
        return Difference(0)
    if view.stage is Stage.PLAY:
        return _compare_turns(view, rest_of_turn(view, worse), rest_of_turn(view, better))
    cost = comparable(regret(view, plain_appraisal(view), worse[0], better[0]))
    return Difference(cost, _why_start(view, worse[0], better[0]) if cost >= NOTABLE else None)


def visibly_falls_short(view: View, worse: Sequence[Move], better: Sequence[Move]) -> bool:
    """Whether it leaves more cards missing, stranded or to pay for, whatever the prices say."""
    if view.stage is not Stage.PLAY:
        return False
    one, other = rest_of_turn(view, worse), rest_of_turn(view, better)
    if one.ends_round or one.opened != other.opened:
        return other.opened and not one.opened
    reason = (
        (_why_slower_out if one.opened else _why_slower_to_open)(view, one, other)
        if other.discard
        else None
    )
    return other.ends_round or bool(reason and reason.code in ("farther", "strands", "points"))


def _why_start(view: View, worse: Move, better: Move) -> Reason | None:
    if isinstance(worse, Choose) and isinstance(better, Choose):
        count, fewer = (
            cards_missing(view.hand, view.rules.phases[move.phase - 1]) for move in (worse, better)
        )
        details = {"number": worse.phase, "count": count, "other": better.phase, "fewer": fewer}
        return Reason("choice", details) if fewer < count else None
    advice = hint(view)
    return Reason(advice.code, advice.details) if advice.move == better else None


def _compare_turns(view: View, worse: Turn, better: Turn) -> Difference:
    if (worse.opened, worse.ends_round) > (better.opened, better.ends_round):
        return Difference(-_compare_turns(view, better, worse).cost)
    if worse.ends_round:
        return Difference(0)
    if better.opened and not worse.opened:
        turns = plain_appraisal(worse.views[-1]).turns_to_open_without(_discard(worse))
        code = "opens_for_points" if view.rules.always_advance else "opens"
        return Difference(comparable(max(turns, 1)), Reason("wins" if better.wins else code, {}))
    own, gift = _prices(worse)
    if better.ends_round:
        return Difference(comparable(max(own + gift, 1)), Reason("goes_out", {}))
    better_own, better_gift = _prices(better)
    own, gift = own - better_own, gift - better_gift
    if (cost := own + gift) > 0:
        # Nobody is at fault for playing one rival against another, nor for failing to.
        cost = min(cost, max(_full_price(worse) - _full_price(better), 0))
    if (cost := comparable(cost)) < NOTABLE:
        return Difference(cost)
    if worse.discard is WILD and better.discard is not WILD:
        return Difference(cost, Reason("wild_thrown", {}))
    why_own = _why_slower_out if worse.opened else _why_slower_to_open
    return Difference(cost, (_why_gift if gift > own else why_own)(view, worse, better))


def _prices(turn: Turn) -> tuple[float, float]:
    """What the turn leaves its player to do, and what its discard gives the next player."""
    appraisal, card = plain_appraisal(turn.views[-1]), _discard(turn)
    gift = appraisal.gift(card)
    return appraisal.discards[card] - gift, gift


def _full_price(turn: Turn) -> float:
    return Appraisal(turn.views[-1]).discards[_discard(turn)]


def _discard(turn: Turn) -> Card:
    assert turn.discard
    return turn.discard


def _why_gift(view: View, worse: Turn, better: Turn) -> Reason | None:
    card, instead, seat = _discard(worse), _discard(better), next_to_play(view)
    details = {"card": card.text, "name": facts.next_name(view)}
    if facts.next_can_hit(view, card, worse.melds):
        is_safer = instead is SKIP or not fits_any(instead, better.melds)
        return Reason("gives_hit", details) if is_safer else None
    phase = view.phase_of(seat)
    if view.players[seat].opened or not (phase.sets and is_by_numbers(phase)):
        return None
    taken = {each.number for each in Count(view).known[seat] if each.number}
    if card.number in taken and instead.number not in taken:
        return Reason("gives_wanted", details | {"number": card.number})
    return None


def _why_slower_to_open(view: View, worse: Turn, better: Turn) -> Reason | None:
    named = {"card": _discard(worse).text}
    count, fewer = (facts.missing(view, turn.hand) for turn in (worse, better))
    if count != fewer:
        details = named | {"count": count, "fewer": fewer}
        return Reason("farther", details) if fewer < count else None
    wanted = _lost(view, *(facts.wanted_for_phase(view, turn.hand) for turn in (worse, better)))
    return Reason("narrower", named | {"wanted": wanted}) if wanted else None


def _why_slower_out(view: View, worse: Turn, better: Turn) -> Reason | None:
    count, fewer = (facts.stranded(turn.hand, turn.melds) for turn in (worse, better))
    if count != fewer:
        return Reason("strands", {"count": count, "fewer": fewer}) if fewer < count else None
    points, less = points_of(worse.hand), points_of(better.hand)
    is_hurried = any(p.opened for seat, p in enumerate(view.players) if seat != view.turn)
    if view.rules.scored and not view.tie_break and is_hurried and less < points:
        return Reason("points", {"count": points, "fewer": less})
    wanted = _lost(view, *(facts.wanted_for_hits(t.hand, t.melds) for t in (worse, better)))
    code = "wild_spent" if worse.hand.count(WILD) < better.hand.count(WILD) else "fewer_hits"
    return Reason(code, {"wanted": wanted}) if wanted else None


def _lost(view: View, worse: Faces, better: Faces) -> list[str]:
    """The cards that help only the better way, if more cards help it in all."""
    count = Count(view)
    return facts.some_names(view, better & ~worse) if count.outs(better) > count.outs(worse) else []
