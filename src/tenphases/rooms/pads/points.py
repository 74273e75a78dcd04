"""Checks that the points entered on a pad are possible with the card values in its rules."""

from collections import Counter
from math import gcd

from tenphases.engine.card_points import CardPoints
from tenphases.engine.cards import DECK, HAND_SIZE, parse_cards
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import MOST_PLAYERS


def decks_for(players: int) -> int:
    return 1 if players <= MOST_PLAYERS else 2


def has_free_cards(values: CardPoints) -> bool:
    """Return whether some card is worth 0 points, so that a hand worth 0 need not be empty."""
    return 0 in values.values()


def hand_points(
    points: int | None, cards: str | None, values: CardPoints, decks: int
) -> int | None:
    """Return a hand's points: the sum of `cards` if given, or else `points`, which may be None.

    Raise `Refusal` if no hand could have those cards or those points, or if the two disagree.
    """
    deck = DECK * decks
    if cards is not None:
        hand = parse_cards(cards)
        if len(hand) > HAND_SIZE:
            raise Refusal("too_many_cards", most=HAND_SIZE)
        if extra := Counter(hand) - Counter(deck):
            card = next(iter(extra))
            raise Refusal("too_many_copies", card=card.text, most=deck.count(card))
        if points not in (None, values.of(hand)):
            raise Refusal("points_disagree", points=values.of(hand))
        return values.of(hand)
    if points is not None:
        most = sum(sorted(values.of([card]) for card in deck)[-HAND_SIZE:])
        if points > most:
            raise Refusal("points_too_high", most=most)
        check_total(points, values)
    return points


def check_total(points: int, values: CardPoints) -> None:
    """Check that `points` is a possible score with those card `values`, or raise `Refusal`.

    It must not be negative, and must be a multiple of the values' greatest common divisor, which is
    5 in the standard game.
    """
    if points < 0:
        raise Refusal("points_negative")
    step = gcd(*values.values()) or 1
    if points % step:
        raise Refusal("points_step", step=step)
