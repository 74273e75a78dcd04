"""The kinds of mistake, as a player would name them, into which a review sorts its findings."""

from enum import StrEnum


class Lesson(StrEnum):
    """A kind of mistake, such as discarding a needed card.

    The text shown for each is among the messages whose keys begin with `page.lesson.`.
    """

    TAKE = "take"
    """The mistake of drawing when the top discard was useful."""
    DRAW = "draw"
    """The mistake of taking a discard that is of no use, instead of drawing."""
    OPEN = "open"
    KEEP = "keep"
    """The mistake of discarding a card that the phase could use."""
    WILD = "wild"
    GO_OUT = "go_out"
    GIFT = "gift"
    POINTS = "points"
    CHOICE = "choice"

    @staticmethod
    def of(reason: str) -> "Lesson":
        """Return the kind of mistake that a reason's code implies: `WILD` for "wild_thrown"."""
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
