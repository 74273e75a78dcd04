"""Who is in each seat at one moment of a game, and whether they play."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tenphases.engine.game import Game
from tenphases.engine.view import Player, View
from tenphases.terminal.screen import Screen

StandIns = Callable[[int], Collection[int]]
"""A function from a round's number to the people's seats that a bot had taken over by its end."""


class Presence(Enum):
    """Whether a seat's player is in the current round, and whether they will be in the next."""

    PLAYING = auto()
    SITTING_OUT = auto()
    """The player is still in the game, but takes no part in its tie-break round."""
    JOINING = auto()
    LEAVING = auto()
    """The player leaves at the next deal. Their hand is played until then."""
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
    """An id for whoever has the seat. It changes when a newcomer takes the seat over."""
    player: Player
    presence: Presence
    head_start: int
    is_late: bool
    bot: str | None
    """The bot's level, if the seat was a bot's from the start. None for a person's seat."""
    has_stand_in: bool
    """Whether the seat's person has handed it to a bot until they return."""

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
        """Return the name to print for the seat, which says so if a bot has taken it over."""
        own = self.player.name
        return screen.words("terminal.stand_in", name=own) if self.is_taken_over else own


Occupants = tuple[Occupant, ...]


def occupants_of(game: Game, stand_ins: StandIns) -> Occupants:
    view = game.view()
    taken_over = {*stand_ins(view.round)}
    # If all the tied players have left, the engine keeps the last one as the winner. Count that
    # win as a bot's.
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
    """Return who was in each seat at the first deal, before anyone joined or left."""
    return tuple(
        replace(each, presence=Presence.ABSENT if each.is_late else Presence.PLAYING)
        for each in occupants_of(game.rewound(), lambda _: ())
    )


def occupants_by_round(game: Game, stand_ins: StandIns) -> Iterator[Occupants]:
    """Yield, for each round, who is in each seat, and who is about to join or leave.

    `stand_ins` gives, for a round's number, the people's seats that a bot had taken over.
    """
    replay = game.rewound()
    for played in game.rounds:
        yield occupants_of(replay, stand_ins)
        for move in played.moves:
            replay.play(move)
