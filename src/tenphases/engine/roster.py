"""Who plays. That changes only between rounds, so a change waits here for the next deal."""

from typing import NamedTuple

MOST_SEATS = 12
"""In one game, counting those who have left."""


class Roster(NamedTuple):
    """The seats that are out of the game, and those that come or go at the next deal."""

    absent: tuple[int, ...] = ()
    """Those who have left, or are still to be dealt in for the first time."""
    joining: tuple[int, ...] = ()
    """Those of the absent who will be dealt in."""
    leaving: tuple[int, ...] = ()
    """Those who will not be dealt in again, in the order in which they asked."""

    def stays(self, seat: int) -> bool:
        """Return whether the seat is in the game once the waiting changes are made."""
        return seat in self.joining if seat in self.absent else seat not in self.leaving

    def asking(self, seat: int, playing: bool) -> "Roster":
        """Return the roster with that seat to play, or not to, from the next deal."""
        if self.stays(seat) == playing:
            return self
        if seat in self.absent:
            return self._replace(joining=(*sorted({*self.joining} ^ {seat}),))
        others = tuple(each for each in self.leaving if each != seat)
        return self._replace(leaving=others if playing else (*others, seat))


EVERYONE = Roster()
