"""The state of a solo game's table: which game it is, what help was used, and the result."""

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
    """A bot made a move in the person's place."""


@dataclass
class SoloView:
    game: SoloGame
    key: str
    helps: list[Help]
    score: Score | None = None
    """The result of a deal of the day, once it is finished. None for other games."""
    stars: list[bool] | None = None
    """Whether each of the three stars was earned, once a game of the path is finished."""


@dataclass
class Solo:
    game: SoloGame
    key: str
    """Which game of its kind this is: a deal of the day's date, or the key of a path's step."""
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
        """The setup whose fixed decks and seed the table must use, or None for a game of the path.

        A game of the path is shuffled like any other.
        """
        return None if self.game is SoloGame.PATH else self.setup

    def view(self, game: Game) -> SoloView:
        view = SoloView(self.game, self.key, [each for each in Help if each in self.helps])
        if game.winner is not None and self.game is SoloGame.DAILY:
            view.score = Score.of(game)
        if game.winner is not None and self.game is SoloGame.PATH:
            is_own = Help.BOT not in self.helps
            view.stars = [is_own and each for each in stars(game, bool(self.helps))]
        return view
