"""What the expert bot has to gain or lose in this round, as costs in turns."""

from math import exp
from typing import NamedTuple

from tenphases.bots.counting import next_to_play, phase_to_fear
from tenphases.bots.prices import PRICES, Prices
from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.view import View


class Stakes(NamedTuple):
    """How much the seat on turn cares about going out, helping the next player and keeping points.

    Each is a cost measured in turns, so that it can be added to the turns that a hand needs.
    """

    going_out: int
    """The cost, in turns, of an opening that leaves no hope of going out.

    It is rounded to a whole number because it is part of a cache's key.
    """
    gift: float
    """The cost to the bot, in turns, of each turn that its discard saves the next player.

    It applies while that player has not opened. It is below 0 if they are far behind, since their
    opening may end the round before the leaders open.
    """
    hit: float
    """The cost, in turns, of a discard that the next player can hit."""
    haste: float
    """The share by which the bot's cost in turns is cut if it discards a card that fits a meld.

    This rewards helping the next player go out. It is above 0 only when the bot wants the round to
    end before other rivals open.
    """
    point: float
    """The cost, in turns, of each point kept in the hand."""

    @classmethod
    def of(cls, view: View, prices: Prices = PRICES) -> "Stakes":
        field = _Field(view, prices)
        hit = (
            0 if field.me.opened and not view.tie_break else prices.giving_a_hit / field.next.cards
        )
        return cls(
            _going_out(field, prices),
            _gift(field, prices),
            hit,
            _haste(field, prices),
            _point(field, prices),
        )

    def plain(self) -> "Stakes":
        """Return these costs with no reward for helping one rival in order to hurt the others.

        An example is feeding a rival who will then go out before the rest can open. A player is not
        to be faulted for missing such a move.
        """
        return Stakes(self.going_out, min(max(self.gift, 0), 1), self.hit, 0, self.point)


class _Field:
    """The facts about a bot's rivals that decide how much it costs to help or to hinder them.

    A rival's "danger" is their chance of winning the game, given that this bot does not.
    """

    def __init__(self, view: View, prices: Prices) -> None:
        players, next_seat = view.players, next_to_play(view)
        odds = {
            seat: exp(prices.phase_ahead * (phase_to_fear(view, seat) + player.opened))
            for seat, player in enumerate(players)
            if player.playing and seat != view.turn
        }
        total = sum(odds.values())
        dangers = {seat: each / total for seat, each in odds.items() if not players[seat].opened}

        self.rules = view.rules
        self.scored = view.rules.scored and not view.tie_break
        self.me, self.next = players[view.turn], players[next_seat]
        self.rivals = len(odds)
        self.opened = [players[seat] for seat in odds if players[seat].opened]
        self.next_has_opened = next_seat in odds and self.next.opened
        self.next_danger = dangers.get(next_seat, 0)
        self.denied = sum(dangers.values())
        """The chance that a rival who has not yet opened wins the game, if this bot does not.

        Those rivals would miss their phase if the round ended now.
        """


def _going_out(field: _Field, prices: Prices) -> int:
    if field.me.wins_by_opening(field.rules):
        return 0
    if field.denied:
        return round((1 + prices.going_out / field.rivals) * field.denied) + field.scored
    return 2 if field.scored or field.me.on_last_phase else 0


def _gift(field: _Field, prices: Prices) -> float:
    danger, may_win = field.next_danger, field.next.on_last_phase
    if not field.me.opened:
        gift = prices.gift_per_danger * danger
        if field.opened:
            gift = (
                prices.gift_once_anyone_opened + prices.gift_per_danger_once_anyone_opened * danger
            )
        return gift * (prices.gift_to_a_possible_winner if may_win else 1)
    if field.rivals == 1 or not field.denied or field.rules.always_advance:
        return prices.gift_after_opening_in_a_duel
    # Any rival may end the round, so our own turns weigh far less than in a duel. A gift also
    # brings that end nearer for the others who have not opened, which is to our good.
    hastening = 0 if may_win else (field.denied - danger) / field.rivals
    gift = prices.gift_after_opening_if_scored if field.scored else prices.gift_after_opening
    return gift * (danger - hastening) / field.denied


def _haste(field: _Field, prices: Prices) -> float:
    # Another's going out costs us nothing, unless points count or it settles the game.
    is_costly = field.rules.scored or any(p.on_last_phase for p in field.opened)
    if is_costly or not field.denied or not field.next_has_opened:
        return 0
    cards = field.next.cards
    if field.me.opened:
        return min(prices.haste_after_opening / cards, 1)
    return prices.haste_before_opening * field.denied / cards


def _point(field: _Field, prices: Prices) -> float:
    deck = field.rules.card_points.of_the_deck
    if not field.scored or not deck:
        return 0
    end_is_near = max((1 / max(rival.cards, 1) for rival in field.opened), default=0)
    point = prices.point_after_opening if field.me.opened else prices.point_before_opening
    # Doubling every card's value changes no game, so it must halve the price of a point.
    scale = USUAL_POINTS.of_the_deck / deck
    return point * scale * (prices.point_far_from_the_end + end_is_near)
