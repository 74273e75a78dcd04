"""Who is in each seat at one moment of a game, and whether they play."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tenphases.engine.game import Game
from tenphases.engine.view import Player, View
from tenphases.terminal.screen import Screen

StandIns = Callable[[int], Collection[int]]
"""Gives, for a round's number, the people's seats that a bot had taken over by its end."""


class Presence(Enum):
    PLAYING = auto()
    SITTING_OUT = auto()
    """In the game, but not in its tie-break."""
    JOINING = auto()
    LEAVING = auto()
    """Their hand is still being played."""
    ABSENT = auto()

    @classmethod
    def of(cls, view: View, seat: int) -> "Presence":
        if view.players[seat].playing:
            return cls.PLAYING if view.roster.stays(seat) else cls.LEAVING
        if not view.roster.stays(seat):
            return cls.ABSENT
        return cls.JOINING if seat in view.roster.absent else cls.SITTING_OUT

    @property
    def stays(self) -> bool:
        return self not in (Presence.LEAVING, Presence.ABSENT)


@dataclass(frozen=True, slots=True)
class Occupant:
    id: int
    """It changes when a newcomer takes the seat."""
    player: Player
    presence: Presence
    head_start: int
    is_late: bool
    bot: str | None
    """The level, if the seat was a bot's from the start."""
    has_stand_in: bool
    """Whether its person has handed it to a bot until they return."""

    @property
    def is_taken_over(self) -> bool:
        """Whether a bot plays this person's seat, for good or to the end of the round."""
        if self.bot or self.presence is Presence.ABSENT:
            return False
        return self.has_stand_in or self.presence is Presence.LEAVING

    @property
    def is_person(self) -> bool:
        """Whether a person who is still in the game has the seat."""
        return self.presence.stays and not (self.bot or self.has_stand_in)

    def name(self, screen: Screen) -> str:
        """Return the name under which the seat's moves and results are told."""
        own = self.player.name
        return screen.words("terminal.stand_in", name=own) if self.is_taken_over else own


Occupants = tuple[Occupant, ...]


def occupants_of(game: Game, stand_ins: StandIns) -> Occupants:
    view = game.view()
    taken_over = {*stand_ins(view.round)}
    # If all who were tied have left, the engine keeps the last of them in the game, to win it.
    if game.winner is not None and game.winner in game.rounds[-1].leaving:
        taken_over.add(game.winner)
    return tuple(
        Occupant(
            id=seat,
            player=player,
            presence=Presence.of(view, seat),
            head_start=len(game.starts[seat].completed),
            is_late=seat >= len(game.players) - game.latecomers,
            bot=game.bots[seat],
            has_stand_in=seat in taken_over,
        )
        for seat, player in enumerate(view.players)
    )


def first_occupants(game: Game) -> Occupants:
    """Return the occupants at the first deal, before anyone came or went."""
    return tuple(
        replace(each, presence=Presence.ABSENT if each.is_late else Presence.PLAYING)
        for each in occupants_of(game.rewound(), lambda _: ())
    )


def occupants_by_round(game: Game, stand_ins: StandIns) -> Iterator[Occupants]:
    """Yield the occupants of each round dealt, with every change that was asked for during it."""
    replay = game.rewound()
    for played in game.rounds:
        yield occupants_of(replay, stand_ins)
        for move in played.moves:
            replay.play(move)
