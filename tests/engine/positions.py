"""Positions drawn in a test: the cards that matter are named, and the rest are filler."""

from collections import Counter

import pytest

from tenphases import Game, IllegalMove, Rules
from tenphases.engine.cards import DECK, HAND_SIZE, format_cards, parse_cards
from tenphases.engine.shuffler import Shuffler

# No two alike and no four in a row, so filler alone makes no phase.
FILLER = parse_cards("Y12 G1 B11 Y2 G10 B4 R8 Y5 G7 R12 B1 Y11 G2 R10 Y4 B8 G5 R1 B12 G11 R2")


def deck_of(hands, up="", draws=""):
    """A deck that deals these hands, the first to the player who starts."""
    named = [list(parse_cards(hand)) for hand in hands]
    top = [list(parse_cards(up)), list(parse_cards(draws))]
    spare = Counter(DECK)
    spare.subtract(card for cards in named + top for card in cards)
    assert min(spare.values()) >= 0, "the deck has too few of a named card"

    def fill(cards, size):
        for card in (*FILLER, *DECK):
            is_new = all(card.number != held.number for held in cards)
            if len(cards) < size and spare[card] > 0 and is_new:
                spare[card] -= 1
                cards.append(card)
        return cards

    dealt = zip(*(fill(cards, HAND_SIZE) for cards in named), strict=True)
    order = [card for lap in dealt for card in lap] + fill(top[0], 1) + top[1]
    return (*order, *spare.elements())


def dealt(*hands, up="", draws="", moves="", preset="home", then=(), **switches):
    """A game in which seat 0 holds the first hand and starts. `then` lists the later decks."""
    hands = [*hands, ""] if len(hands) == 1 else hands
    game = Game(
        ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"][: len(hands)],
        Rules.preset(preset, **switches),
        dealer=len(hands) - 1,
        shuffler=Shuffler.seeded(0, [deck_of(hands, up, draws), *then]),
    )
    return played(game, moves)


def played(game, moves):
    """Besides the notation, `pass` draws a card and discards a numbered one, that one if it can."""
    for move in filter(None, map(str.strip, moves.split(","))):
        if move == "pass":
            game.play("draw")
            view = game.view(game.turn)
            move = f"discard {view.drawn if view.drawn.number else view.hand[0]}"
        game.play(move)
    return game


def snapshot(game):
    return game.to_record(), [game.view(seat) for seat in range(len(game.players))]


def refused(game, move):
    before = snapshot(game)
    with pytest.raises(IllegalMove) as raised:
        game.play(move)
    assert snapshot(game) == before
    return raised.value


def refusal(game, move):
    return refused(game, move).code


def legal(game, verb=""):
    return sorted(str(move) for move in game.legal_moves() if str(move).startswith(verb))


def hand(game, seat):
    return format_cards(game.view(seat).hand)


def table(game):
    return [str(meld) for meld in game.view().melds]


def phases(game):
    return [standing.phase for standing in game.standings]


def points(game):
    return [standing.points for standing in game.standings]
