"""What matters in this round, as prices in turns. The figures were tuned on paired deals."""

from dataclasses import dataclass, replace
from math import exp

from tenphases.bots.counting import next_to_play
from tenphases.engine.rules import Winner
from tenphases.engine.view import View

_A_PHASE_AHEAD = 0.8  # in log odds of winning


@dataclass(frozen=True, slots=True)
class Stakes:
    going_out: int
    """The charge for an opening that leaves no hope of going out."""
    gift: float
    """The price of each turn that a discard saves a next player who has not opened.

    It is below 0 for a straggler, whose opening would hasten the end before the leaders open.
    """
    hit: float
    """The price of a discard that the next player can hit."""
    haste: float
    """What such a discard wins back, for each turn that we still need: the round ends sooner."""
    point: float
    """The price of each point kept in the hand."""

    @classmethod
    def of(cls, view: View) -> "Stakes":
        me, seat, last = view.players[view.turn], next_to_play(view), len(view.rules.phases)
        dangers = _dangers(view)
        opened = [view.players[rival] for rival in dangers if view.players[rival].opened]
        unopened = {rival: d for rival, d in dangers.items() if not view.players[rival].opened}
        # A round's end is worth the phases that it denies.
        denied, danger = sum(unopened.values()), unopened.get(seat, 0)
        scored = view.rules.scored and not view.tie_break
        next_may_win = view.players[seat].phase == last

        if me.phase == last and view.rules.decided_by is Winner.FIRST_TO_OPEN:
            going_out = 0
        elif unopened:
            going_out = round((1 + 3 / len(dangers)) * denied) + scored
        else:
            going_out = 2 if scored or me.phase == last else 0

        if not me.opened:
            gift = (0.4 + 1.7 * danger if opened else 0.9 * danger) * (1.4 if next_may_win else 1)
        elif len(dangers) == 1 or not unopened or view.rules.always_advance:
            gift = 1.25
        else:
            # Any rival may end the round, so our own turns weigh far less than in a duel.
            hastening = 0 if next_may_win else (denied - danger) / len(dangers)
            gift = (4 if scored else 7) * (danger - hastening) / denied

        cards = view.players[seat].cards
        hit = 0 if me.opened and not view.tie_break else 4 / cards
        haste = 0.0
        # Another's going out costs nothing, unless points count or it settles the game.
        is_harmless = not view.rules.scored and all(rival.phase < last for rival in opened)
        if unopened and is_harmless and seat in dangers.keys() - unopened.keys():
            haste = min(1.5 / cards, 1) if me.opened else 0.8 * denied / cards

        point = 0.0
        if scored:
            end_is_near = max((1 / max(rival.cards, 1) for rival in opened), default=0)
            point = (0.1 if me.opened else 0.07) * (0.3 + end_is_near)
        return cls(going_out, gift, hit, haste, point)

    def plain(self) -> "Stakes":
        """Without the play of one rival against another, which nobody is at fault for missing."""
        return replace(self, gift=min(max(self.gift, 0), 1), haste=0)


def _dangers(view: View) -> dict[int, float]:
    """For each rival's seat, their chance of being the one who wins if we do not."""
    odds = {
        seat: exp(_A_PHASE_AHEAD * (player.phase + player.opened))
        for seat, player in enumerate(view.players)
        if player.playing and seat != view.turn
    }
    total = sum(odds.values())
    return {seat: each / total for seat, each in odds.items()}
