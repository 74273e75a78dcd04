"""The API's JSON forms of the engine's rules, groups, events and results.

Cards and phases are written in the game's notation. Tables and replays share these forms.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from tenphases.engine.cards import Card, Color, Parity
from tenphases.engine.events import Event, EventKind
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import Meld
from tenphases.engine.rules import PhaseOrder, Rules, SkipTarget, Winner
from tenphases.engine.standings import Standing
from tenphases.engine.view import RoundResult


def card_texts(cards: Iterable[Card]) -> list[str]:
    return [card.text for card in cards]


def top_card(discards: Sequence[Card]) -> str | None:
    return discards[-1].text if discards else None


@dataclass
class CardPointsView:
    low: int
    high: int
    skip: int
    wild: int


@dataclass
class RulesView:
    preset: str
    first_opener_hits: bool
    first_must_open: bool
    skips_stack: bool
    winner: Winner
    skip_target: SkipTarget
    always_advance: bool
    phases: list[str]
    phase_order: PhaseOrder
    card_points: CardPointsView

    @classmethod
    def of(cls, rules: Rules) -> Self:
        switches = rules.to_json()
        switches["phase_order"] = rules.phase_order
        switches["card_points"] = CardPointsView(**rules.card_points)
        return cls(**switches)


@dataclass
class MeldView:
    owner: int
    kind: Kind
    cards: list[str]
    low: int
    high: int
    color: Color | None
    parity: Parity | None

    @classmethod
    def each(cls, melds: Iterable[Meld]) -> list[Self]:
        return [
            cls(m.owner, m.kind, card_texts(m.cards), m.low, m.high, m.color, m.parity)
            for m in melds
        ]


@dataclass
class TableEventView:
    kind: EventKind
    seat: int
    cards: list[str]
    target: int | None

    @staticmethod
    def of(event: Event) -> "TableEventView":
        fields = event.kind, event.seat, card_texts(event.cards), event.target
        return (
            WildsEventView(*fields, list(event.wilds)) if event.wilds else TableEventView(*fields)
        )

    @classmethod
    def each(cls, events: Iterable[Event]) -> list["TableEventView"]:
        return list(map(cls.of, events))


@dataclass
class WildsEventView(TableEventView):
    wilds: list[int]


@dataclass
class StandingView:
    phase: int
    points: int
    completed: list[int]
    left: list[int]

    @classmethod
    def each(cls, standings: Iterable[Standing]) -> list[Self]:
        return [cls(s.phase, s.points, list(s.completed), list(s.left)) for s in standings]


@dataclass
class RoundResultView:
    round: int
    goals: list[int | None]
    out: int | None
    openers: list[int]
    hands: list[list[str]]
    melds: list[MeldView]
    last_turn: list[TableEventView]
    before: list[StandingView]
    after: list[StandingView]
    stalled: bool
    tie_break: bool

    @classmethod
    def of(cls, result: RoundResult) -> Self:
        return cls(
            round=result.round,
            goals=list(result.goals),
            out=result.out,
            openers=list(result.openers),
            hands=[card_texts(hand) for hand in result.hands],
            melds=MeldView.each(result.melds),
            last_turn=TableEventView.each(result.last_turn),
            before=StandingView.each(result.before),
            after=StandingView.each(result.after),
            stalled=result.stalled,
            tie_break=result.tie_break,
        )
