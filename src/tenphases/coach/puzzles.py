"""Puzzles: positions in which a player plainly went wrong, kept for them to try again later."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tenphases.bots.counting import without
from tenphases.coach.remarks import JudgedDecision, Mistake
from tenphases.coach.review import PlayerReview, most_telling
from tenphases.coach.verdicts import Outcome, judge
from tenphases.engine.cards import format_cards
from tenphases.engine.entrants import checked_names
from tenphases.engine.game import Game
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import Rules
from tenphases.engine.view import Stage, View


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position in which a player made a mistake, kept for them to try again.

    Browsers store puzzles, so the names and meanings of these fields must never change.
    """

    rules: Any
    """The game's rules as JSON, in the form that a game record uses."""
    players: list[str]
    """The names of the round's players, the one on turn first.

    `phases` and `melds` have an entry for each player, in this order.
    """
    phases: list[int]
    melds: list[str]
    hand: str
    """The hand of the player on turn, as text, without any card that they have just picked up."""
    drawn: str | None
    discard: str | None

    @classmethod
    def of(cls, view: View) -> "Puzzle":
        order = [*range(view.turn, len(view.players)), *range(view.turn)]
        seats = [seat for seat in order if view.players[seat].playing]
        players = [view.players[seat] for seat in seats]
        laid = ([format_cards(m.cards) for m in view.melds if m.owner == seat] for seat in seats)
        return cls(
            rules=view.rules.to_json(),
            players=[each.name for each in players],
            phases=[each.goal or each.earliest for each in players],
            melds=list(map(" / ".join, laid)),
            hand=format_cards(without(view.hand, view.drawn) if view.drawn else view.hand),
            drawn=view.drawn.text if view.drawn else None,
            discard=format_cards(view.discards[-1:]) or None,
        )

    def view(self) -> View:
        """Return the position as its player sees it, or raise `Refusal` if it cannot arise."""
        names = checked_names(self.players)
        hands, rules = [self.hand, *[""] * (len(names) - 1)], Rules.from_json(self.rules)
        view = Game.from_position(
            hands, rules, self.discard, self.phases, seed=0, melds=self.melds, drawn=self.drawn
        ).view(0)
        players = (replace(p, name=name) for p, name in zip(view.players, names, strict=True))
        return replace(view, players=tuple(players))


def puzzles(reviewed: PlayerReview) -> Iterator[Puzzle]:
    """Yield a puzzle for each of the player's plain mistakes, the most instructive first.

    A puzzle is the position just before the mistake. One is left out if it cannot be solved without
    knowing the round's earlier moves.
    """
    decisions = {
        each.remark: each
        for each in reviewed.judged
        if isinstance(each.remark, Mistake) and each.remark.clear
    }
    for mistake in most_telling(decisions):
        puzzle = Puzzle.of(decisions[mistake].view)
        # A puzzle omits which phases are completed. Where they go in any order, it may then take
        # the list's last phase for a player's last, and be refused.
        with suppress(Refusal):
            if _is_fair(puzzle.view(), decisions[mistake]):
                yield puzzle


def _is_fair(view: View, decision: JudgedDecision) -> bool:
    """Return whether a mistake makes a fair puzzle: one solvable from the visible cards alone.

    `view` is the puzzle's position, which lacks the round's earlier moves. Only the choice between
    drawing and taking the discard can depend on those, so only that choice is judged again.
    """
    played = decision.played_moves
    return view.stage is Stage.PLAY or judge(view, (), played).outcome is Outcome.MISSED
