"""The state of one person's game against bots: which game, the help they used, and the result.

The game is the tutorial, a daily challenge or a game of the campaign.
"""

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
    """The result of a finished daily challenge: turns taken and points left. Otherwise None."""
    stars: list[bool] | None = None
    """For a finished game of the solo campaign, whether each of its three stars was earned.

    They are for winning, for winning with the phase laid down in every round, and for winning with
    no help. A game in which a bot moved for the person earns none. None for any other game.
    """


@dataclass
class Solo:
    game: SoloGame
    key: str
    """Which solo game this is: the date of a daily challenge, or the id of a campaign game."""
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
        """The setup whose fixed decks and seed this game must use, or None if dealt at random.

        The tutorial and the daily challenge have fixed decks. Games of the campaign do not.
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
