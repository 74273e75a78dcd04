"""The shapes of requests. Their meaning is checked by the table, the pad and the engine."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from tenphases.engine.rules import Rules
from tenphases.server.tables.seating import Pace

Number = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]
WrittenRules = Annotated[
    Any,
    Field(
        description="A preset's name, or an object of a preset and switches.",
        examples=["home", {"preset": "classic", "phases": ["set3+set3", "run7"]}],
    ),
]
WrittenCards = Annotated[str | list[str] | None, Field(examples=["R5 B5 W"])]


def read_rules(written: object) -> Rules:
    return Rules.from_json({} if written is None else written)


def as_text(cards: str | list[str] | None) -> str | None:
    return " ".join(cards) if isinstance(cards, list) else cards


class Error(BaseModel):
    code: str
    message: str
    details: dict[str, Any]


class SettingsChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pace: Pace | None = None
    timer: Annotated[StrictInt, Field(ge=0, le=3_600)] | None = None
    hints: StrictBool | None = None

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class NewTable(BaseModel):
    name: str
    rules: WrittenRules = None
    settings: SettingsChange | None = None


class TableChange(BaseModel):
    rules: WrittenRules = None
    settings: SettingsChange | None = None
    order: list[Number] | None = None


class NewSeat(BaseModel):
    name: str | None = None
    bot: str | None = None


class SeatChange(BaseModel):
    name: str


class NewMove(BaseModel):
    move: str = Field(examples=["draw"])
    ply: Number


class ChosenCards(BaseModel):
    cards: WrittenCards = None


class Ticket(BaseModel):
    ticket: str


class NewClaim(BaseModel):
    seat: Number


class Verdict(BaseModel):
    approve: StrictBool


class NewPad(BaseModel):
    players: list[str] = Field(examples=[["Аня", "Boris"]])
    rules: WrittenRules = None


class PlayerResult(BaseModel):
    opened: StrictBool
    points: Number | None = None
    cards: WrittenCards = None


class RoundResults(BaseModel):
    results: list[PlayerResult | None]
    first: Number | None = None
    out: Number | None = None


class NewPlayer(BaseModel):
    name: str
    phase: Number = 1
    points: Number = 0


class PlayerChange(BaseModel):
    playing: StrictBool | None = None
    name: str | None = None


class RulesToCheck(BaseModel):
    rules: WrittenRules


class Link(BaseModel):
    text: str = Field(max_length=400)


class SocketMessage(BaseModel):
    type: str | None = None
    token: str | None = None
    seen: Number | None = None
    round: Number | None = None
