"""The expert's move, with a reason that is true of the position.

Word one with `say(language, f"hint.{hint.code}", **hint.details)`. A reason states only what
was checked here on the seat's own view, never the bot's estimates.
"""

from dataclasses import dataclass
from typing import Any

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.appraisal import Appraisal
from tenphases.bots.counting import Count, next_to_play, without
from tenphases.bots.expert import Expert
from tenphases.bots.missing import Prospect, cards_missing, prospect
from tenphases.engine.cards import NUMBERED, SKIP, WILD, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.moves import Choose, Discard, Draw, Hit, Move, Open, Skip, Take
from tenphases.engine.rules import Winner
from tenphases.engine.view import View

MOST_NUMBERS_NAMED = 4

Reason = tuple[str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    code: str
    details: dict[str, Any]


def hint(view: View) -> Hint:
    """Advice for the seat on turn. Any other view raises `ValueError`."""
    move = Expert(seed=0).choose(view)
    return Hint(move, *_reason(view, move))


def _reason(view: View, move: Move) -> Reason:
    opened = view.players[view.turn].opened
    match move:
        case Choose():
            return _choose(view, move)
        case Take():
            return _take_to_hit(view) if opened else _take_to_collect(view)
        case Draw():
            return _draw(view, opened)
        case Open():
            return _open(view, move)
        case Hit():
            return _hit(view, move)
        case Skip(target):
            if len(view.hand) == 1:
                return "skip_out", {}
            return "skip", {"name": view.players[target].name}
        case Discard(card):
            if len(view.hand) > 1 and Appraisal(view).hastens(card):
                name = view.players[next_to_play(view)].name
                return "discard_hastens", {"card": card.text, "name": name}
            return _discard_after_opening(view, card) if opened else _discard(view, card)
    raise TypeError(move)


def _choose(view: View, move: Choose) -> Reason:
    phases = view.rules.phases
    missing = {n: cards_missing(view.hand, phases[n - 1]) for n in view.players[view.turn].left}
    count = missing[move.phase]
    details = {"number": move.phase, "count": count}
    if not count:
        return "choose_ready", details
    return ("choose_nearest" if count == min(missing.values()) else "choose_for_later"), details


def _take_to_collect(view: View) -> Reason:
    top = view.discards[-1]
    named = {"card": top.text}
    before = prospect(view.hand, view.phase)
    after = prospect((*view.hand, top), view.phase)
    if after.missing == before.missing:
        return ("take_for_later" if before.missing else "take_extra"), named
    if after.missing == 0:
        return "take_completes", named
    if after.missing == 1 and (numbers := _numbers_wanted(view, after)):
        return "take_lacks_only", named | {"numbers": numbers}
    return "take_nearer", named | {"count": after.missing}


def _numbers_wanted(view: View, ahead: Prospect) -> list[int]:
    """The numbers that would help, if they are few and colour plays no part."""
    numbers = sorted({card.number for card in NUMBERED if ahead.wants(card)})
    return numbers if is_by_numbers(view.phase) and len(numbers) <= MOST_NUMBERS_NAMED else []


def _take_to_hit(view: View) -> Reason:
    top = view.discards[-1]
    stranded = _stranded(view, (*view.hand, top))
    if stranded <= 1:
        return "take_out", {"card": top.text}
    fits = stranded <= _stranded(view, view.hand)
    return ("take_to_hit" if fits else "take_for_later"), {"card": top.text}


def _draw(view: View, opened: bool) -> Reason:
    top = view.discards[-1]
    if top is SKIP:
        return "draw_skip_on_top", {}
    named = {"card": top.text}
    if opened:
        stranded = _stranded(view, view.hand)
        if stranded == 0:
            return "draw_out", {}
        useless = _stranded(view, (*view.hand, top)) > stranded
        return ("draw_no_hit" if useless else "draw_better"), named
    missing = prospect(view.hand, view.phase).missing
    if missing == 0:
        return "draw_phase_ready", {}
    useless = prospect((*view.hand, top), view.phase).missing == missing
    return ("draw_no_help" if useless else "draw_better"), named


def _open(view: View, move: Open) -> Reason:
    wins = view.players[view.turn].on_last_phase and view.rules.decided_by is Winner.FIRST_TO_OPEN
    details = {"cards": [card.text for card in move.cards]}
    if wins:
        return "open_wins", details
    return "open", details | {"count": len(view.hand) - len(move.cards)}


def _hit(view: View, move: Hit) -> Reason:
    melds = list(view.melds)
    melds[move.meld] = melds[move.meld].extended(move.card, move.end)
    left = without(view.hand, move.card)
    details: dict[str, Any] = {"card": move.card.text}
    if len(left) - len(longest_chain(left, melds)) <= 1:
        return "hit_out", details
    for card in left:
        if melds[move.meld].fits(card) and not any(meld.fits(card) for meld in view.melds):
            return "hit_bridge", details | {"then": card.text}
    return "hit", details | {"count": len(left)}


def _discard(view: View, card: Card) -> Reason:
    details: dict[str, Any] = {"card": card.text}
    after = prospect(without(view.hand, card), view.phase)
    if after.missing > prospect(view.hand, view.phase).missing:
        return "discard_least", details
    if _refused_by_next(view, card):
        return "discard_safe", details | {"name": view.players[next_to_play(view)].name}
    count = Count(view)
    outs = count.outs(after.wanted()) + count.unseen[WILD.index]
    if after.missing and outs and after.wanted() and view.draw_pile:
        return "discard_spare", details | {"count": outs}
    return "discard_least", details


def _refused_by_next(view: View, card: Card) -> bool:
    """Whether the next player, who collects by number, has discarded this number."""
    seat = next_to_play(view)
    if seat == view.turn or view.players[seat].opened or not is_by_numbers(view.phase_of(seat)):
        return False
    return any(
        event.kind == "discard" and event.seat == seat and event.cards[0].number == card.number
        for event in view.events
    )


def _discard_after_opening(view: View, card: Card) -> Reason:
    details = {"card": card.text}
    if len(view.hand) == 1:
        return "discard_out", details
    left = without(view.hand, card)
    could_hit = {move.card for move in view.legal if isinstance(move, Hit)}
    if kept := could_hit.intersection(left):
        return ("discard_keep_wild" if WILD in kept else "discard_keep_hits"), details
    fits = any(meld.fits(card) for meld in view.melds)
    return ("discard_least" if fits else "discard_no_hit"), details


def _stranded(view: View, cards: tuple[Card, ...]) -> int:
    return len(cards) - len(longest_chain(cards, view.melds))
