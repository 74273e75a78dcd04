"""What one seat, or a spectator, may know. Bots and clients get this and nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tenphases.engine.cards import Card
from tenphases.engine.diagram import Row, as_svg, as_text
from tenphases.engine.events import Event
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Move
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import excerpt
from tenphases.engine.roster import EVERYONE, Roster
from tenphases.engine.rules import Rules
from tenphases.engine.standings import Standing


class Stage(StrEnum):
    CHOOSE = "choose"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Player(Standing):
    name: str
    goal: int | None
    """The place of the phase attempted in this round; None until it is chosen."""
    cards: int
    """How many cards the hand holds: 0 for someone who is not `playing`."""
    opened: bool
    skips: int
    """Turns still to lose."""
    playing: bool
    """False for someone who is absent, or sits out a tie-break."""


@dataclass(frozen=True, slots=True)
class RoundResult:
    round: int
    goals: tuple[int | None, ...]
    """By seat. None for someone who sat out, or had no turn in which to choose."""
    out: int | None
    openers: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    """The cards left, by seat."""
    melds: tuple[Meld, ...]
    last_turn: tuple[Event, ...]
    """How the round ended, from the last draw or take."""
    before: tuple[Standing, ...]
    after: tuple[Standing, ...]
    stalled: bool
    tie_break: bool

    def with_latecomer(self, before: Standing, after: Standing) -> "RoundResult":
        """Return the result with one more seat, which sat the round out."""
        return replace(
            self,
            goals=(*self.goals, None),
            hands=(*self.hands, ()),
            before=(*self.before, before),
            after=(*self.after, after),
        )

    def was_played_by(self, seat: int) -> bool:
        return bool(self.hands[seat]) or seat == self.out


class OwnCards(NamedTuple):
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    drawn: Card | None


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A position as one seat knows it. `print` draws it, and a notebook shows it as a picture."""

    seat: int | None
    """None for a spectator, whose `hand` and `legal` are empty."""
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    drawn: Card | None
    """The card that this seat picked up in the turn that it is playing."""
    rules: Rules
    players: tuple[Player, ...]
    round: int
    ply: int
    dealer: int
    turn: int
    stage: Stage
    melds: tuple[Meld, ...]
    discards: tuple[Card, ...]
    """The discard pile, with its top card last."""
    draw_pile: int
    events: tuple[Event, ...]
    tie_break: bool
    last_round: RoundResult | None
    winner: int | None
    roster: Roster = EVERYONE

    def phase_of(self, seat: int) -> Phase:
        player = self.players[seat]
        chosen = self.rules.in_any_order and player.goal
        return self.rules.phases[(chosen or player.earliest) - 1]

    @property
    def phase(self) -> Phase:
        """What this seat has to open, or, for a spectator, the seat on turn.

        Until it is chosen, it is the earliest phase left.
        """
        return self.phase_of(self.turn if self.seat is None else self.seat)

    def __str__(self) -> str:
        return as_text(list(self._rows()))

    def __repr__(self) -> str:
        return f"<View seat={self.seat} round={self.round} ply={self.ply} stage={self.stage}>"

    def _repr_svg_(self) -> str:
        return as_svg(list(self._rows()))

    def _rows(self) -> Iterator[Row]:
        names = [excerpt(player.name) for player in self.players]
        now = f"{names[self.turn]} to {self.stage}"
        if self.winner is not None:
            now = f"{names[self.winner]} has won"
        yield Row(f"round {self.round}{' (tie-break)' * self.tie_break}, {now}")
        for seat, name in enumerate(names):
            mark = ">" if seat == self.turn and self.winner is None else " "
            yield Row(f"{mark} {seat} {name:{max(map(len, names))}}  {self._facts(seat)}")
            melds = [(n, meld) for n, meld in enumerate(self.melds) if meld.owner == seat]
            yield from (Row(f"    group {n}", meld.cards) for n, meld in melds)
        yield Row(f"draw pile {self.draw_pile}")
        yield Row("discard", self.discards[-1:])
        if self.hand:
            yield Row(f"hand, seat {self.seat}", self.hand)

    def _facts(self, seat: int) -> str:
        player = self.players[seat]
        if not player.playing:
            return "not playing"
        facts = [
            f"phase {player.goal} {self.phase_of(seat)}" if player.goal else "no phase chosen",
            f"{player.cards} in hand",
            *[f"{player.points} points"] * self.rules.scored,
            *["skipped"] * player.skips,
        ]
        return ", ".join(facts)
