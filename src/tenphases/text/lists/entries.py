"""The entries of a typed list of phases. Each is the text of one phase, or text to be ignored."""

from dataclasses import dataclass, replace

from tenphases.engine.refusals import BadPhase
from tenphases.text.lists.asides import is_a_rule, may_be_a_phase, speaks_of_cards, without_asides
from tenphases.text.lists.grammar import is_qualifier, phase_or_none
from tenphases.text.lists.pieces import Piece
from tenphases.text.wording import senses_of


@dataclass(slots=True)
class Entry:
    pieces: list[Piece]
    number: int | None = None
    is_passed_over: bool = False
    problem: BadPhase | None = None
    """An error in how the entry sits in the list, such as a repeated number, or None."""

    def lines(self) -> list[Piece]:
        """Return the lines of one phase in a typed list, without any name, examples or remarks."""
        if self.is_passed_over:
            return []
        lines = [replace(piece, words=without_asides(piece.words)) for piece in self.pieces]
        lines = [line for line in lines if line.words]
        first = lines[0].senses if len(lines) > 1 and not lines[0].bullet else ""
        is_name = "?" in first and not speaks_of_cards(first) and not may_be_a_phase(first)
        return lines[1:] if is_name and lines[0].is_capitalised else lines

    def senses(self) -> str:
        """Return the words of this list entry, encoded with one character for each word's meaning.

        "2 sets of 3" is `2Tf3`. The entry's lines are joined: a line break becomes a comma between
        groups, unless it falls in the middle of a group.
        """
        senses = ""
        for line in self.lines():
            ends_a_group = senses and (line.bullet or phase_or_none(senses))
            senses += "," * bool(ends_a_group) + senses_of(line.words)
        return senses


def aside(piece: Piece) -> Entry:
    """Return the list entry for a line that is not a phase, such as a title, marked to be ignored.

    If the line sets a condition on phases, like "No Wilds", the entry carries an error instead.
    """
    if is_a_rule(piece.senses):
        return Entry([piece], problem=BadPhase("unreadable_phase", cause="rule"))
    return Entry([piece], is_passed_over=True)


def is_joined(before: Piece, piece: Piece) -> bool:
    """Return whether `piece` continues the line `before`, by a word like "and", "of" or "e.g."."""
    if before.is_unfinished or piece.senses.startswith(("E", "(E")):
        return True
    if piece.senses.startswith("f") and not (piece.is_phase or before.is_phase):
        return True
    if piece.bullet in ("+", "&"):
        return piece.bullet != before.bullet
    if piece.senses.startswith(("&", "+", "x")):
        return not before.senses.endswith((",", ";"))
    is_own_line = piece.is_capitalised or piece.follows_blank or piece.bullet not in before.bullet
    # "All one colour" below a whole phase may be about the whole list.
    is_general = piece.senses.lstrip("(").startswith("_") and not before.senses.endswith(",")
    is_apart = is_own_line or piece.senses.endswith(":") or (is_general and before.is_phase)
    return says_more(piece) and not is_apart


def says_more(piece: Piece) -> bool:
    """Return whether a line only adds a condition to a group, like "of one colour".

    Such a line may also be a heading for the phases below it.
    """
    return speaks_of_cards(piece.senses) and is_qualifier(piece.senses)


def is_heading(piece: Piece) -> bool:
    """Return whether a line looks like a title or a name, and says nothing of cards or groups."""
    is_name = piece.is_capitalised and not piece.senses.startswith("a")
    return (is_name or "#" in piece.bullet) and not (
        speaks_of_cards(piece.senses) or may_be_a_phase(piece.senses)
    )
