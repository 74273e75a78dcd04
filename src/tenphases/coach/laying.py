"""Hints for the part of a turn after the draw: laying down the phase, hitting and discarding."""

from collections.abc import Sequence
from typing import NamedTuple

from tenphases.bots.adjustments import discard_adjustments
from tenphases.bots.aims import is_by_numbers
from tenphases.bots.counting import Count, next_to_play, without
from tenphases.bots.expert import Expert, just_taken, may_wait_to_hit
from tenphases.bots.missing import prospect
from tenphases.bots.odds import comparable
from tenphases.bots.prices import PRICES
from tenphases.coach import facts
from tenphases.coach.facts import Hint
from tenphases.coach.memo import appraisal_of, per_view
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import Meld, fits_any
from tenphases.engine.moves import DISCARDS, Hit, Move, Open, Skip
from tenphases.engine.view import View

_WORTH_KEEPING_A_WILD = 0.25  # in expected turns


class _Advice(NamedTuple):
    move: Move
    chain: Sequence[Hit] = ()
    """If the advised move is a hit: the longest series of hits possible, starting with it."""
    wanted: Sequence[str] = ()
    """If the advice is to keep a Wild instead of hitting it, the cards that it is kept for.

    These are the names of cards that, if picked up later, could be hit only with the Wild's help.
    """


def advised_laying(view: View) -> Move:
    """Return the move to advise once the player has picked up."""
    return _advice(view).move


def laying_hint(view: View) -> Hint:
    """Return a hint for a player who has drawn: lay down the phase, hit, discard or play a Skip."""
    move, chain, wanted = _advice(view)
    if isinstance(move, Open):
        return _open(view, move)
    if isinstance(move, Hit):
        goes_out = len(view.hand) - len(chain) <= 1
        return Hint(move, "hit_out", {"card": move.card.text}) if goes_out else _hit(view, chain)
    if not wanted:
        return _end_turn(view, move)
    if isinstance(move, Skip):
        return Hint(move, "skip_keep_wild", {"wanted": list(wanted)})
    return Hint(move, "discard_keep_wild", {"card": move.cards[0].text, "wanted": list(wanted)})


@per_view
def _advice(view: View) -> _Advice:
    first = view.legal[0]  # the engine lists an opening or the hits first
    if isinstance(first, Open):
        return _Advice(appraisal_of(view).opening(first))
    if not isinstance(first, Hit):
        return _Advice(_ending(view))
    chain = longest_chain(view.hand, view.melds)
    is_spare_wild = len(view.hand) - len(chain) > 1 and all(hit.card is WILD for hit in chain)
    if is_spare_wild and (wanted := _gained_by_keeping(view, chain[0])):
        return _Advice(_ending(view), wanted=wanted)
    return _Advice(chain[0], chain)


def _open(view: View, move: Open) -> Hint:
    groups = [[card.text for card in group] for group in move.groups]
    details = {"cards": [card.text for card in move.cards], "groups": groups}
    if view.players[view.turn].wins_by_opening(view.rules):
        return Hint(move, "open_wins", details)
    return Hint(move, "open", details | {"count": len(view.hand) - len(move.cards)})


def _hit(view: View, chain: Sequence[Hit]) -> Hint:
    move, named = chain[0], {"card": chain[0].card.text}
    meld = view.melds[move.meld]
    goes_down = meld.extended(move.card, move.end).low < meld.low
    for hit in chain:
        if hit.meld != move.meld:
            break
        before, meld = meld, meld.extended(hit.card, hit.end)
        if (meld.low < before.low) != goes_down:
            break
        if hit.card.number and not fits_any(hit.card, view.melds):
            return Hint(move, "hit_bridge", named | {"then": hit.card.text})
    return Hint(move, "hit", named | {"count": len(view.hand) - 1})


def _gained_by_keeping(view: View, hit: Hit) -> list[str]:
    """Return the names of the cards that could be hit later only if the Wild of `hit` were kept.

    A Wild in the hand can still fill any gap in a run. Return an empty list if the Wild is best hit
    now, as it is when a rival might go out and leave the player with its points.
    """
    if not may_wait_to_hit(view):
        return []
    (card,), appraisal = _ending(view).cards, appraisal_of(view).plain
    if card is WILD or appraisal.laying(hit) - appraisal.discarding(card) < _WORTH_KEEPING_A_WILD:
        return []
    kept = without(view.hand, card)
    gained = facts.wanted_for_hits(kept, view.melds)
    gained &= ~facts.hittable(without(kept, WILD), _extended(view.melds, hit))
    return facts.some_names(view, gained)


def _extended(melds: Sequence[Meld], hit: Hit) -> list[Meld]:
    return [m.extended(hit.card, hit.end) if n == hit.meld else m for n, m in enumerate(melds)]


def _ending(view: View) -> Move:
    """Return the Skip or the discard with which to end the turn."""
    if SKIP in view.hand:
        return Expert(seed=0).skip(view)
    cards = [*dict.fromkeys(spare_cards(view))]
    return DISCARDS[cards[0] if len(cards) == 1 else _cheapest(view, cards)]


def spare_cards(view: View) -> Sequence[Card]:
    """Return the cards that the hand can best do without: the obvious candidates for a discard."""
    hand, melds = view.hand, view.melds
    if not view.players[view.turn].opened:
        ahead = prospect(hand, view.phase)
        return [card for card in hand if card.number and ahead.spares(card)] or [WILD]
    if len(hand) == 1 or not any(fits_any(card, melds) for card in hand):
        return hand
    now, left = (
        facts.stranded(hand, melds),
        {c: facts.stranded(without(hand, c), melds) for c in hand},
    )
    spare = [card for card in hand if left[card] < now]
    unfit = [card for card in spare if not fits_any(card, melds)]
    # If every card can be hit, discard one without which all the others can still be hit.
    return unfit or spare or [card for card in hand if not left[card]]


def _end_turn(view: View, move: Move) -> Hint:
    is_last, (card,) = len(view.hand) == 1, move.cards
    if isinstance(move, Skip):
        named = {"name": view.players[move.target].name}
        return Hint(move, "skip_out", {}) if is_last else Hint(move, "skip", named)
    if is_last:
        return Hint(move, "discard_out", {"card": card.text})
    if not view.players[view.turn].opened:
        return _discard(view, card)
    code = "discard_twin" if fits_any(card, view.melds) else "discard_no_hit"
    is_stranded = facts.stranded(view.hand, view.melds)
    return Hint(move, code if is_stranded else "discard_all_fit", {"card": card.text})


def _discard(view: View, card: Card) -> Hint:
    move, named = DISCARDS[card], {"card": card.text}
    spare = [each for each in spare_cards(view) if each.number]
    guarded = [each for each in spare if facts.next_can_hit(view, each, view.melds)]
    if guarded and not fits_any(card, view.melds):
        details = {"kept": guarded[0].text, "name": facts.next_name(view)}
        return Hint(move, "discard_guard", named | details)
    if _refused_by_next(view, card):
        return Hint(move, "discard_safe", named | {"name": facts.next_name(view)})
    if wanted := facts.some_names(view, facts.wanted_for_phase(view, without(view.hand, card))):
        return Hint(move, "discard_wanting", named | {"wanted": wanted})
    return Hint(move, "discard_spare", named)


def _refused_by_next(view: View, card: Card) -> bool:
    """Return whether the next player seems not to want this card's number.

    That is so if they are collecting a phase in which only numbers matter, have discarded that
    number, and are not known to hold it.
    """
    seat = next_to_play(view)
    if seat == view.turn or view.players[seat].opened or not is_by_numbers(view.phase_of(seat)):
        return False
    if any(held.number == card.number for held in Count(view).known[seat]):
        return False
    return any(
        event.kind == "discard" and event.seat == seat and event.cards[0].number == card.number
        for event in view.events
    )


def _cheapest(view: View, cards: Sequence[Card]) -> Card:
    appraisal = appraisal_of(view).plain
    adjustments = discard_adjustments(view, appraisal.count, PRICES)
    taken = just_taken(view)

    def rank(card: Card) -> tuple[bool, bool, float]:
        cost = comparable(appraisal.discarding(card) + adjustments.get(card, 0))
        return card is WILD, card is taken, cost

    return min(cards, key=rank)
