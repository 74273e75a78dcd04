"""The kinds of mistake as a player would name them, each with several of the review's reasons."""

from enum import StrEnum


class Lesson(StrEnum):
    """Its words are under `page.lesson.`."""

    TAKE = "take"
    """Passing over a useful discard."""
    DRAW = "draw"
    """Taking a discard that is of no use."""
    OPEN = "open"
    KEEP = "keep"
    """Discarding a card that the phase could use."""
    WILD = "wild"
    GO_OUT = "go_out"
    GIFT = "gift"
    POINTS = "points"
    CHOICE = "choice"

    @staticmethod
    def of(reason: str) -> "Lesson":
        """Return the lesson of a reason's code."""
        return _BY_FIRST_WORD[reason.partition("_")[0]]


_BY_FIRST_WORD = {
    "take": Lesson.TAKE,
    "draw": Lesson.DRAW,
    "wild": Lesson.WILD,
    "gives": Lesson.GIFT,
    "points": Lesson.POINTS,
    "choice": Lesson.CHOICE,
    **dict.fromkeys(["opens", "wins"], Lesson.OPEN),
    **dict.fromkeys(["farther", "narrower"], Lesson.KEEP),
    **dict.fromkeys(["goes", "strands", "fewer"], Lesson.GO_OUT),
}
