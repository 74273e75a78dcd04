"""A game as entries: each move with the shuffles that it caused, so a replay needs no seed."""

from collections.abc import Sequence
from typing import Any

from tenphases.engine.cards import DECK, format_cards, parse_cards
from tenphases.engine.game import Game
from tenphases.engine.moves import Hit, Move
from tenphases.engine.rules import Rules
from tenphases.engine.shuffler import Shuffler
from tenphases.server.tables.seating import Seat


def first_deck() -> str:
    return format_cards(Shuffler().shuffle(DECK))


class Match:
    def __init__(self, seats: Sequence[Seat], rules: Rules, deck: str) -> None:
        cards = parse_cards(deck)
        names, bots = [seat.name for seat in seats], [seat.bot for seat in seats]
        self.game = Game(names, rules, bots=bots, shuffler=Shuffler(prepared=[cards]))
        if self.game.shuffler.history != [cards]:
            raise ValueError("the deck is not whole")
        self._moves: list[Move] = []
        self._movers = bytearray()

    def play(self, move: Move | str) -> dict[str, Any]:
        """Make the move, and return the fields of its entry."""
        game = self.game
        seat, ply, known = game.turn, game.ply, len(game.shuffler.history)
        game.play(move)
        made = game.last_move
        assert made is not None
        self._moves.append(made)
        self._movers.append(seat)
        fields: dict[str, Any] = {"ply": ply, "seat": seat, "move": str(made)}
        if shuffles := game.shuffler.history[known:]:
            fields["shuffles"] = [format_cards(pile) for pile in shuffles]
        return fields

    def replay(self, stored: dict[str, Any]) -> None:
        """A missing shuffle must not be quietly replaced by a new one."""
        self.game.shuffler.prepared.extend(map(parse_cards, stored.get("shuffles", ())))
        made = self.play(stored["move"])
        if any(made.get(field) != stored.get(field) for field in ("ply", "seat", "shuffles")):
            raise ValueError(f"ply {made['ply']} does not replay as it was stored")

    def has(self, ply: int, seat: int, sent: Move) -> bool:
        """Whether that seat made that move at that ply."""
        if not 0 <= ply < len(self._moves) or self._movers[ply] != seat:
            return False
        made = self._moves[ply]
        # A hit's end may be left out where only one fits, and is not kept for a numbered card.
        if isinstance(made, Hit) and isinstance(sent, Hit) and None in (made.end, sent.end):
            return (made.card, made.meld) == (sent.card, sent.meld)
        return made == sent
