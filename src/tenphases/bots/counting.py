"""What a seat can work out from the cards that it has seen in this round."""

from collections.abc import Sequence

from tenphases.bots.missing import Faces
from tenphases.engine.cards import COPIES, FACES, Card
from tenphases.engine.events import taken_and_held
from tenphases.engine.melds import Meld
from tenphases.engine.view import View

_FAR = 5


def unseen_beside(hand: Sequence[Card]) -> list[int]:
    """Return how many copies of each card are outside the hand, indexed by `Card.index`."""
    return [copies - hand.count(card) for card, copies in zip(FACES, COPIES, strict=True)]


def copies_by(category_of: Sequence[int], unseen: Sequence[int]) -> list[int]:
    """Return how many unseen numbered cards there are in each category, such as of each colour.

    `category_of` gives each card's category and `unseen` its unseen copies, both by `Card.index`.
    """
    copies = [0] * (max(category_of) + 1)
    for category, each in zip(category_of, unseen, strict=False):
        copies[category] += each
    return copies


class Count:
    """One seat's card counting: the cards known to be in rivals' hands, and those still unseen."""

    def __init__(self, view: View) -> None:
        self.known = taken_and_held(view.events, len(view.players))
        """By seat, the cards that a rival took from the discard pile and still holds."""
        if view.seat is not None:
            self.known[view.seat] = []

        self.unseen = list(COPIES)
        """How many copies of each card may be in the draw pile or hidden in a hand.

        The list is indexed by `Card.index`.
        """
        # A draw from an empty pile brings the discards back.
        gone = view.discards if view.draw_pile else view.discards[-1:]
        for cards in (view.hand, gone, *self.known, *(meld.cards for meld in view.melds)):
            for card in cards:
                self.unseen[card.index] -= 1

    def outs(self, faces: Faces) -> int:
        """Return how many copies are unseen of the cards in `faces`, a bit mask by `Card.index`."""
        outs = 0
        while faces:
            index = faces.bit_length() - 1
            outs += self.unseen[index]
            faces ^= 1 << index
        return outs


def next_to_play(view: View) -> int:
    """Return the seat that plays next, and so may take this turn's discard.

    That is the seat on turn itself if all the others are skipped.
    """
    seat = neighbour(view, view.turn, 1)
    while view.players[seat].skips and seat != view.turn:
        seat = neighbour(view, seat, 1)
    return seat


def neighbour(view: View, seat: int, step: int) -> int:
    """Return the next seat after `seat` that is in the round; with `step` -1, the one before."""
    seats = len(view.players)
    seat = (seat + step) % seats
    while not view.players[seat].playing:
        seat = (seat + step) % seats
    return seat


def phase_to_fear(view: View, seat: int) -> int:
    """Return a rival's phase number as a measure of their threat.

    Return 0 for a rival who is leaving the game and cannot win it in this round.
    """
    player = view.players[seat]
    return 0 if seat in view.roster.leaving and not player.on_last_phase else player.phase


def points_saved(view: View, card: Card) -> int:
    """Return the points shed by discarding the card, or 0 if points do not decide the game."""
    return view.rules.card_points.by_index[card.index] * view.rules.scored


def steps_from_a_run(card: Card, melds: Sequence[Meld]) -> int:
    """Return how far the card's number lies beyond the nearest end of a run: 1 if it fits there.

    The result is at most `_FAR`, which also stands for a card that no run can reach.
    """
    runs = [meld for meld in melds if meld.rises and meld.color in (None, card.color)]
    steps = [max(run.low - card.number, card.number - run.high) for run in runs]
    return min([_FAR, *[step for step in steps if step > 0]]) if card.number else _FAR


def without(cards: tuple[Card, ...], *gone: Card) -> tuple[Card, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)
