"""What sets a table for one person apart: which game it is, the help used, and the result."""

from dataclasses import dataclass, field
from enum import StrEnum

from tenphases.coach.solo.daily import Score, deal_of, read_day
from tenphases.coach.solo.guided import GUIDED
from tenphases.coach.solo.path import path, stars
from tenphases.coach.solo.setup import Setup
from tenphases.engine.game import Game
from tenphases.engine.refusals import Refusal


class SoloGame(StrEnum):
    GUIDED = "guided"
    DAILY = "daily"
    PATH = "path"


class Help(StrEnum):
    HINTS = "hints"
    UNDO = "undo"
    BOT = "bot"
    """One moved for the person."""


@dataclass
class SoloView:
    game: SoloGame
    key: str
    helps: list[Help]
    score: Score | None = None
    """Of a finished deal of the day."""
    stars: list[bool] | None = None
    """Of a finished game of the path."""


@dataclass
class Solo:
    game: SoloGame
    key: str
    """The date, or the path's step."""
    helps: set[Help] = field(default_factory=set)

    @property
    def setup(self) -> Setup:
        if self.game is SoloGame.GUIDED:
            return GUIDED
        if self.game is SoloGame.DAILY:
            return deal_of(read_day(self.key))
        if self.key not in path():
            raise Refusal("field_wrong", field="key")
        return path()[self.key].setup

    @property
    def prepared(self) -> Setup | None:
        """A game of the path is dealt like any other."""
        return None if self.game is SoloGame.PATH else self.setup

    def view(self, game: Game) -> SoloView:
        view = SoloView(self.game, self.key, [each for each in Help if each in self.helps])
        if game.winner is not None and self.game is SoloGame.DAILY:
            view.score = Score.of(game)
        if game.winner is not None and self.game is SoloGame.PATH:
            is_own = Help.BOT not in self.helps
            view.stars = [is_own and each for each in stars(game, bool(self.helps))]
        return view
