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
    """What the seat on turn must do next: choose a phase, pick up, or play its cards."""

    CHOOSE = "choose"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Player(Standing):
    """What everyone may know about one seat: its standing, and its state in this round."""

    name: str
    goal: int | None
    """The phase attempted in this round, by its place in the list; None until it is chosen."""
    cards: int
    """How many cards the hand holds: 0 for someone who is not `playing`."""
    opened: bool
    skips: int
    """How many turns the player has still to lose to Skips."""
    playing: bool
    """Whether the player is in this round: False if absent, or sitting out a tie-break."""


@dataclass(frozen=True, slots=True)
class RoundResult:
    """How a round ended: who opened and went out, the cards left, and the standings."""

    round: int
    goals: tuple[int | None, ...]
    """The phase that each seat attempted; None if it sat out or had no turn to choose in."""
    out: int | None
    openers: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    """The cards left in each seat's hand."""
    melds: tuple[Meld, ...]
    last_turn: tuple[Event, ...]
    """The events of the round's last turn, from its draw or take onwards."""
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
        """Return whether the seat was dealt into this round."""
        return bool(self.hands[seat]) or seat == self.out


class OwnCards(NamedTuple):
    """The private part of a `View`, which only its own seat may see."""

    hand: tuple[Card, ...]
    legal: tuple[Move, ...]
    drawn: Card | None


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A read-only snapshot of a game, holding only what one seat or a spectator may know.

    Get one from `Game.view`. The seat's own `hand`, `legal` moves and `drawn` card are private. The
    rest is public: `players` by seat, the `melds` on the table, the `discards`, the size of the
    `draw_pile`, this round's `events`, and whose `turn` it is.

    `print` draws the view as text, and a notebook shows it as a picture.
    """

    seat: int | None
    """The seat whose view this is, or None for a spectator, whose `hand` and `legal` are empty."""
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
        """Return the phase that the seat has to open; until it chooses one, its earliest left."""
        player = self.players[seat]
        chosen = self.rules.in_any_order and player.goal
        return self.rules.phases[(chosen or player.earliest) - 1]

    @property
    def phase(self) -> Phase:
        """The phase that this seat has to open; for a spectator, that of the seat on turn.

        Where phases go in any order and none is chosen yet, it is the earliest phase left.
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
