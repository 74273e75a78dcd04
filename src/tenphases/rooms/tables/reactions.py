"""Players' quick reactions, such as "bravo", which are shown for a moment and never stored."""

from dataclasses import dataclass
from enum import StrEnum

from tenphases.rooms import limits
from tenphases.rooms.base.refusals import TooOften


class Reaction(StrEnum):
    BRAVO = "bravo"
    LAUGH = "laugh"
    WOW = "wow"
    OUCH = "ouch"
    THANKS = "thanks"
    THINKING = "thinking"


@dataclass(frozen=True, slots=True)
class Reacted:
    seat_id: int
    reaction: Reaction
    at: float


class Reactions:
    def __init__(self) -> None:
        self._recent: list[Reacted] = []

    def check_rate(self, seat_id: int, now: float) -> None:
        most, seconds = limits.REACTIONS
        own = [each.at for each in self._within(seconds, now) if each.seat_id == seat_id]
        if len(own) >= most:
            raise TooOften("too_many_reactions", retry_after=int(own[-most] + seconds - now) + 1)

    def add(self, reacted: Reacted) -> None:
        self._recent = [*self._within(limits.REACTIONS[1], reacted.at), reacted]

    def showing(self, now: float) -> tuple[Reacted, ...]:
        """Return the reactions that are on screen at `now`: at most the latest one of each seat."""
        if not self._recent:
            return ()
        return (*{e.seat_id: e for e in self._within(limits.REACTION_SECONDS, now)}.values(),)

    def _within(self, seconds: float, now: float) -> list[Reacted]:
        return [each for each in self._recent if each.at <= now < each.at + seconds]
