"""What matters in this round, as prices in turns. The figures come from paired self-play."""

from dataclasses import dataclass

from tenphases.bots.counting import next_to_play
from tenphases.engine.rules import Winner
from tenphases.engine.view import View


@dataclass(frozen=True, slots=True)
class Stakes:
    going_out: float
    """The charge for an opening that leaves no hope of going out."""
    gift: float
    """The price of each turn that a discard saves a next player who has not opened."""
    hit: float
    """The price of a discard that the next player can hit."""
    near_hit: float
    """The price of one that misses a run by a number, which a hidden card may bridge."""
    point: float
    """The price of each point kept in the hand."""

    @classmethod
    def of(cls, view: View) -> "Stakes":
        me, last = view.players[view.turn], len(view.rules.phases)
        rivals = [player for player in view.players if player.playing and player is not me]
        opened = [player.cards for player in rivals if player.opened]
        duel = len(rivals) == 1
        scored = view.rules.scored and not view.tie_break

        # Going out is worth what it denies the others, and each rival is only a share of them.
        if me.phase == last and view.rules.decided_by is Winner.FIRST_TO_OPEN:
            going_out = 0.0
        elif len(opened) < len(rivals):
            going_out = (3.5 if duel else 1.5) + scored
        else:
            going_out = 2.0 if scored or me.phase == last else 0.0

        gift = 1.0 if me.opened else 0.8 if duel else 0.55
        if view.players[next_to_play(view)].phase == last:
            gift *= 1.5
        point = 0.0
        if scored:
            end_is_near = 1 / max(min(opened), 1) if opened else 0
            point = (0.1 if me.opened else 0.07) * (0.3 + end_is_near)
        hit = 0 if me.opened and not view.tie_break else 1.8
        return cls(going_out, gift, hit, hit / 4 if duel else 0, point)
