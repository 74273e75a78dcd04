"""Hints for a player who has picked up: open, hit, and end the turn."""

from collections.abc import Sequence

from tenphases.bots.adjustments import discard_adjustments
from tenphases.bots.aims import is_by_numbers
from tenphases.bots.appraisal import Appraisal
from tenphases.bots.counting import Count, next_to_play, without
from tenphases.bots.expert import Expert, just_taken, may_wait_to_hit
from tenphases.bots.odds import comparable
from tenphases.bots.prices import PRICES
from tenphases.bots.stakes import Stakes
from tenphases.coach import facts
from tenphases.coach.facts import Hint
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import Meld, fits_any
from tenphases.engine.moves import DISCARDS, Hit, Open
from tenphases.engine.view import View

_WORTH_KEEPING_A_WILD = 0.25  # in expected turns


def plain_appraisal(view: View) -> Appraisal:
    """Without the play of one rival against another, which is no advice for a learner."""
    return Appraisal(view, Stakes.of(view).plain())


def laying_hint(view: View) -> Hint:
    first = view.legal[0]  # the engine lists an opening or the hits first
    if isinstance(first, Open):
        return _open(view, Appraisal(view).opening(first))
    if not isinstance(first, Hit):
        return _end_turn(view)
    chain = longest_chain(view.hand, view.melds)
    if len(view.hand) - len(chain) <= 1:
        return Hint(chain[0], "hit_out", {"card": chain[0].card.text})
    is_spare_wild = all(hit.card is WILD for hit in chain)
    return (is_spare_wild and _keep_wild(view, chain[0])) or _hit(view, chain)


def _open(view: View, move: Open) -> Hint:
    groups = [[card.text for card in group] for group in move.groups]
    details = {"cards": [card.text for card in move.cards], "groups": groups}
    if view.players[view.turn].wins_by_opening(view.rules):
        return Hint(move, "open_wins", details)
    return Hint(move, "open", details | {"count": len(view.hand) - len(move.cards)})


def _hit(view: View, chain: list[Hit]) -> Hint:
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


def _keep_wild(view: View, hit: Hit) -> Hint | None:
    """In the hand it can still fill any gap. That is not worth being caught with its points."""
    if not may_wait_to_hit(view):
        return None
    ending = _end_turn(view).move
    card = ending.cards[0]
    appraisal = plain_appraisal(view)
    if card is WILD or appraisal.laying(hit) - appraisal.discards[card] < _WORTH_KEEPING_A_WILD:
        return None
    kept = without(view.hand, card)
    gained = facts.wanted_for_hits(kept, view.melds)
    gained &= ~facts.hittable(without(kept, WILD), _extended(view.melds, hit))
    if not (wanted := facts.some_names(view, gained)):
        return None
    if card is SKIP:
        return Hint(ending, "skip_keep_wild", {"wanted": wanted})
    return Hint(ending, "discard_keep_wild", {"card": card.text, "wanted": wanted})


def _extended(melds: Sequence[Meld], hit: Hit) -> list[Meld]:
    return [m.extended(hit.card, hit.end) if n == hit.meld else m for n, m in enumerate(melds)]


def _end_turn(view: View) -> Hint:
    if SKIP in view.hand:
        skip = Expert(seed=0).skip(view)
        if len(view.hand) == 1:
            return Hint(skip, "skip_out", {})
        return Hint(skip, "skip", {"name": view.players[skip.target].name})
    if len(view.hand) == 1:
        return Hint(DISCARDS[view.hand[0]], "discard_out", {"card": view.hand[0].text})
    return _discard_after_opening(view) if view.players[view.turn].opened else _discard(view)


def _discard(view: View) -> Hint:
    now = facts.missing(view, view.hand)
    spare = [c for c in view.hand if c.number and facts.missing(view, without(view.hand, c)) == now]
    card = _cheapest(view, spare or [WILD])
    move, named = DISCARDS[card], {"card": card.text}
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
    """Whether the next player, who collects by number, has discarded this number and took none."""
    seat = next_to_play(view)
    if seat == view.turn or view.players[seat].opened or not is_by_numbers(view.phase_of(seat)):
        return False
    if any(held.number == card.number for held in Count(view).known[seat]):
        return False
    return any(
        event.kind == "discard" and event.seat == seat and event.cards[0].number == card.number
        for event in view.events
    )


def _discard_after_opening(view: View) -> Hint:
    hand, melds = view.hand, view.melds
    now = facts.stranded(hand, melds)
    spare = [card for card in hand if facts.stranded(without(hand, card), melds) < now]
    unfit = [card for card in spare if not fits_any(card, melds)]
    # If every card can be hit, one must go whose loss leaves that so.
    loose = [card for card in hand if not facts.stranded(without(hand, card), melds)]
    card = _cheapest(view, unfit or spare or loose)
    code = "discard_no_hit" if unfit else "discard_twin" if spare else "discard_all_fit"
    return Hint(DISCARDS[card], code, {"card": card.text})


def _cheapest(view: View, cards: Sequence[Card]) -> Card:
    appraisal = plain_appraisal(view)
    adjustments = discard_adjustments(view, appraisal.count, PRICES)
    taken = just_taken(view)

    def rank(card: Card) -> tuple[bool, bool, float]:
        cost = comparable(appraisal.discards[card] + adjustments.get(card, 0))
        return card is WILD, card is taken, cost

    return min(cards, key=rank)
