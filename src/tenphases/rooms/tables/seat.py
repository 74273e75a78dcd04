"""Who sits at a table."""

from dataclasses import dataclass

STAND_IN_LEVEL = "normal"
PROGRAM = "program"
"""Shown as the level of a seat whose token is held by someone's own bot."""


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    """It rises in the order of joining, and stays when the seats are reordered."""
    name: str
    bot: str | None
    has_left: bool = False
    """Whether it was a person's, who left the game to the bot."""
