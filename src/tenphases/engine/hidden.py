"""Dealing at random the cards that a view hides, in a way that agrees with all that it shows."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from random import Random
from typing import NamedTuple

from tenphases.engine.cards import COPIES, FACES, Card
from tenphases.engine.events import discard_pile, latest_turn, taken_and_held
from tenphases.engine.moves import Discard
from tenphases.engine.refusals import Refusal
from tenphases.engine.view import Stage, View


class Hidden(NamedTuple):
    """The cards that a view may hide: the hands, the draw pile and the card just picked up."""

    hands: list[list[Card]]
    """Each seat's cards."""
    draw_pile: list[Card]
    """The draw pile, with its top card last."""
    drawn: Card | None


def rest_of_deck(cards: Sequence[Card], random: Random) -> list[Card]:
    """Return the deck without `cards`, shuffled. Raise `Refusal` if it has too few of a card."""
    copies = list(COPIES)
    for card in cards:
        copies[card.index] -= 1
    if min(copies) < 0:
        card = FACES[copies.index(min(copies))]
        raise Refusal("too_many_copies", card=card.text, most=COPIES[card.index])
    chance = random.random  # sorting by it takes a third of the time of `shuffle`
    return sorted(chain.from_iterable(map(repeat, FACES, copies)), key=lambda _: chance())


def deal_hidden(view: View, random: Random) -> Hidden:
    hands = _known_hands(view)
    laid = [card for meld in view.melds for card in meld.cards]
    unseen = rest_of_deck([*chain.from_iterable(hands), *laid, *view.discards], random)
    lacking = [player.cards - len(hand) for player, hand in zip(view.players, hands, strict=True)]
    if min(lacking) < 0 or sum(lacking) + view.draw_pile != len(unseen):
        raise Refusal("impossible_view")

    known = len(hands[view.turn])
    if "reshuffle" in [each.kind for each in view.events]:
        pile, unseen = _after_reshuffle(view, unseen, hands, random)
    else:
        pile, unseen = unseen[: view.draw_pile], unseen[view.draw_pile :]
    for player, hand in zip(view.players, hands, strict=True):
        count = player.cards - len(hand)
        hand += unseen[:count]
        del unseen[:count]
    return Hidden(hands, pile, _drawn(view, hands[view.turn][known:], random))


def _known_hands(view: View) -> list[list[Card]]:
    if view.stage is Stage.OVER and view.last_round:
        return list(map(list, view.last_round.hands))
    hands = taken_and_held(view.events, len(view.players))
    if view.seat is not None:
        # Legal moves are listed in the order in which the hand got its cards.
        listed = {move.card: n for n, move in enumerate(view.legal) if type(move) is Discard}
        hands[view.seat] = sorted(view.hand, key=lambda card: listed.get(card, 0))
    return hands


def _drawn(view: View, unknown: list[Card], random: Random) -> Card | None:
    if view.stage is not Stage.PLAY or view.seat == view.turn:
        return view.drawn
    pick_up, *since = latest_turn(view.events)
    if pick_up.cards:
        return pick_up.cards[0]
    return random.choice([*unknown, *(card for each in since for card in each.cards)])


def _after_reshuffle(
    view: View, unseen: list[Card], hands: list[list[Card]], random: Random
) -> tuple[list[Card], list[Card]]:
    """Return a draw pile for a round that had a reshuffle, and the unseen cards left to deal.

    Everyone saw which discards were reshuffled, so the pile is made only of those. Any of them that
    have left the pile unseen are added to the `hands` of the seats that have drawn since.
    """
    last = max(place for place, each in enumerate(view.events) if each.kind == "reshuffle")
    reshuffled, since = Counter(discard_pile(view.events[:last])[:-1]), view.events[last:]
    may_remain = reshuffled.copy()
    if view.drawn and latest_turn(view.events)[0].kind == "draw":
        may_remain[view.drawn] -= 1
    copies = Counter(unseen)
    # The unseen copies of each card that must have been reshuffled: the deck has too few others.
    sure = Counter({c: n - COPIES[c.index] + reshuffled[c] for c, n in copies.items()})
    possible = copies & may_remain
    others = list((copies - possible).elements())
    candidates = [(card, n < sure[card]) for card in possible for n in range(possible[card])]
    if (surplus := len(candidates) - view.draw_pile) < 0:
        raise Refusal("impossible_view")

    draws = Counter(each.seat for each in since if each.kind == "draw")
    places = [
        seat
        for seat, player in enumerate(view.players)
        for _ in range(min(draws[seat], player.cards - len(hands[seat])))
    ]
    random.shuffle(candidates)
    random.shuffle(places)
    pile: list[Card] = []
    gone: list[tuple[Card, bool]] = []
    room = len(places)
    for card, is_sure in candidates:
        if len(gone) < surplus and (room or not is_sure):
            gone.append((card, is_sure))
            room -= is_sure
        else:
            pile.append(card)
    for card, _ in sorted(gone, key=lambda each: not each[1]):
        (hands[places.pop()] if places else others).append(card)
    random.shuffle(pile)
    random.shuffle(others)
    return pile, others
