"""API operations for solo games. A solo table is dealt as it is created, so nobody can join."""

from dataclasses import dataclass, field

from tenphases.coach.solo.daily import Score, par, read_day
from tenphases.coach.solo.path import path
from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Queue, Request
from tenphases.rooms.circles.game_steps import MadeGame, first_person, found_circle
from tenphases.rooms.games.solo import Solo, SoloGame
from tenphases.rooms.games.views import RulesView
from tenphases.rooms.tables import lobby
from tenphases.rooms.tables.settings import SettingsChange, read_settings
from tenphases.rooms.tables.table import Table

group = Group("Playing alone", "/api/solo")


@dataclass
class NewSoloGame(Repeatable):
    name: str
    game: SoloGame
    key: str = field(default="", metadata={"examples": ["2026-12-29", "first_sets"]})
    settings: SettingsChange | None = None


@dataclass
class StepView:
    key: str
    rules: RulesView
    rivals: list[str]
    wins: float


@dataclass
class PathView:
    steps: list[StepView]


@group.declare("POST", creates=True, cost=Cost.NEW_ROOM, needs_password=True)
async def make_solo_table(request: Request, body: NewSoloGame) -> MadeGame:
    """Start a solo game against bots, and return the table's `code` and the player's `token`.

    `game` is `guided` for the tutorial, `daily` for the deal of the date in `key`, or `path` for
    the step named by `key`, one of those that `GET /api/solo/path` lists.
    """
    token, language = request.new_token(), request.language
    person, settings = first_person(body.name, token), read_settings(body.settings)
    solo, random = Solo(body.game, body.key), request.backend.random

    def entries(circle_id: str) -> list[Entry]:
        return lobby.solo_entries(circle_id, solo, settings, person, language, random)

    return await found_circle(request, token, person, entries, Table)


@group.declare("GET", "/path")
async def show_path(_: Request) -> PathView:
    """List the steps of the path, a series of solo games against bots, from the easiest up."""
    return PathView(
        [
            StepView(key, RulesView.of(step.setup.rules), list(step.setup.rivals), step.wins)
            for key, step in path().items()
        ]
    )


@group.declare("GET", "/par/{day}", cost=Cost.LOOK_BACK)
async def show_par(request: Request, day: str) -> Encoded[Score]:
    """Return the score to beat in the solo game that everyone is dealt on `day`.

    It is the expert bot's result in the player's seat.
    """
    return await request.compute(Queue.RECORDS, par, read_day(day))
