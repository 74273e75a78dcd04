"""The status of a game: in the lobby, being played, finished or abandoned."""

from enum import StrEnum


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.ABANDONED)
