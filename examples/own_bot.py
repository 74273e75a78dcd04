"""A bot of one's own. From this folder: tenphases simulate own_bot:Collector easy"""

from random import Random

from tenphases import Card, Move, View


class Collector:
    """Keeps the cards that look like its phase, and lays down all that it can."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)  # all of a bot's chance comes from its seed

    def choose(self, view: View) -> Move | str:
        kinds = {move.kind for move in view.legal}
        if "draw" in kinds:
            return "take" if "take" in kinds and self.wants(view) else "draw"
        for kind in ("choose", "open", "hit", "skip"):
            if kind in kinds:
                return self.rng.choice([move for move in view.legal if move.kind == kind])
        hand = self.rng.sample(view.hand, len(view.hand))
        return f"discard {min(hand, key=lambda card: worth(card, view.hand, view))}"

    def wants(self, view: View) -> bool:
        top = view.discards[-1]
        if view.players[view.turn].opened:
            return any(meld.fits(top) for meld in view.melds)
        hand = (*view.hand, top)
        return worth(top, hand, view) > min(worth(card, hand, view) for card in view.hand)


def worth(card: Card, hand: tuple[Card, ...], view: View) -> float:
    if str(card) == "W":
        return 100
    alike = sum(other.number == card.number for other in hand)
    if view.phase.colors:
        return sum(other.color is card.color for other in hand)
    if not view.phase.runs:
        return alike
    near = len({other.number for other in hand if abs(other.number - card.number) <= 3})
    return near + 2 * alike if view.phase.sets else near - 10 * alike
