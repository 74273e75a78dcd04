"""Which seats are in the game. That changes only between rounds, so changes wait for the deal."""

from typing import NamedTuple

MOST_SEATS = 12
"""The most seats that one game can have, counting players who have left."""


class Roster(NamedTuple):
    """The seats that are out of the game, and those that come or go at the next deal."""

    absent: tuple[int, ...] = ()
    """The seats that have left, or are still to be dealt in for the first time."""
    joining: tuple[int, ...] = ()
    """The absent seats that will be dealt in at the next deal."""
    leaving: tuple[int, ...] = ()
    """The seats that will drop out at the next deal, in the order in which they asked."""

    def stays(self, seat: int) -> bool:
        """Return whether the seat will be in the game after the next deal's joins and leaves."""
        return seat in self.joining if seat in self.absent else seat not in self.leaving

    def asking(self, seat: int, playing: bool) -> "Roster":
        """Return a roster in which the seat is, or is not, `playing` from the next deal."""
        if self.stays(seat) == playing:
            return self
        if seat in self.absent:
            return self._replace(joining=(*sorted({*self.joining} ^ {seat}),))
        others = tuple(each for each in self.leaving if each != seat)
        return self._replace(leaving=others if playing else (*others, seat))


EVERYONE = Roster()
