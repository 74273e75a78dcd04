"""Splitting a numbered list into entries. The numbers give each phase's start and its order."""

import re
from itertools import groupby, pairwise

from tenphases.engine.refusals import BadPhase
from tenphases.text.lists.asides import (
    is_illustration,
    is_talk,
    may_be_a_phase,
    names_a_group,
    speaks_of_cards,
)
from tenphases.text.lists.entries import Entry, aside, is_heading, is_joined, says_more
from tenphases.text.lists.pieces import Piece


def numbered_entries(pieces: list[Piece]) -> list[Entry]:
    """Group the lines of a numbered list into entries, each one phase or some text to ignore.

    Return the entries in the order in which they were written.
    """
    entries: list[Entry] = []
    above: list[Entry] = []  # the entries that the next line may continue: one for each column
    numbered = [place for place, piece in enumerate(pieces) if piece.number is not None]
    for place, piece in enumerate(pieces):
        if piece.number is not None:
            entries.append(Entry([piece], piece.number))
            is_beside = bool(above) and above[-1].pieces[0].line == piece.line
            above = [*above, entries[-1]] if is_beside else entries[-1:]
        elif _is_aside(piece, above[-1] if above else None, is_inside=place < numbered[-1]):
            entries.append(aside(piece))
            above = [entry for entry in above if not entry.lines()]
        elif not _go_on(above, piece):
            cause = {"cause": "rule"} if says_more(piece) or not names_a_group(piece.senses) else {}
            entries.append(Entry([piece], problem=BadPhase("phase_not_numbered", **cause)))
            above = []
    _check_columns(entries)
    _check_numbers([entry for entry in entries if not entry.is_passed_over])
    return entries


def _is_aside(piece: Piece, above: Entry | None, is_inside: bool) -> bool:
    """Return whether an unnumbered line of a numbered list of phases is a title, remark or example.

    Such a line is neither a phase nor a continuation of the phase `above` it. `is_inside` says that
    a numbered line comes later in the list.
    """
    senses = piece.senses
    if not above:
        return is_talk(senses) or not may_be_a_phase(senses)
    if is_joined(above.pieces[-1], piece):
        return False
    if is_talk(senses):
        # Between two phases, "No Wilds allowed." may be a condition of the first.
        return not (is_inside and speaks_of_cards(senses) and senses.endswith("."))
    is_among_groups = piece.bullet.strip("#") or (above.lines() and not above.pieces[0].words)
    return is_illustration(senses) or (is_heading(piece) and not is_among_groups)


def _go_on(above: list[Entry], piece: Piece) -> bool:
    """Append an unnumbered line to the listed phase above it, if it plainly continues that phase.

    `above` has several entries if phases stand side by side, as in a table's columns. Return
    whether the line was appended.
    """
    if not above or (says_more(piece) and not is_joined(above[-1].pieces[-1], piece)):
        return False
    by_bars = groupby(piece.words, lambda word: word.sense == "|")
    cells = [list(cell) for is_bar, cell in by_bars if not is_bar]
    if len(above) > 1 and len(cells) == len(above):
        for entry, cell in zip(above, cells, strict=True):
            entry.pieces.append(piece.within(cell[0].start, cell[-1].end))
        return True
    numbers = [entry.number or 0 for entry in above]
    is_running_text = all(after == one + 1 for one, after in pairwise(numbers))
    entry = above[-1]
    is_apart = piece.follows_blank and entry.pieces[0].is_phase and not piece.bullet
    if not is_running_text or (is_apart and not is_joined(entry.pieces[-1], piece)):
        return False
    entry.pieces.append(piece)
    return True


def _check_columns(entries: list[Entry]) -> None:
    """Record an error on each row of a pasted table that has phases under two headings.

    With headings like "Adults" and "Children", it is unclear which column to play.
    """
    headers = [entry.pieces[0].senses for entry in entries if entry.is_passed_over]
    if any(len(re.findall(r"\|[^|gt]*[?w]", header)) > 1 for header in headers):
        for entry in entries:
            if entry.number and sum(map(names_a_group, entry.senses().split("|"))) > 1:
                entry.problem = BadPhase("ambiguous_phase", cause="columns")


def _check_numbers(entries: list[Entry]) -> None:
    """Record an error on each listed phase that is empty, or repeats or skips a phase number."""
    first, *others = entries
    lowest = min(entry.number for entry in entries if entry.number is not None)
    # Copying from a page often misses the first number.
    if first.number is None and first.pieces[0].is_phase and others[0].number == lowest == 2:
        first.number, first.problem = 1, None
    by_number: dict[int, Entry] = {}
    for entry in entries:
        if entry.number is None:
            continue
        if by_number.setdefault(entry.number, entry) is not entry:
            entry.problem = BadPhase("phase_number_repeated", number=entry.number)
        elif not entry.lines():
            entry.problem = BadPhase("phase_empty", number=entry.number)
    numbers = sorted(by_number)
    # "1, 3, 5" is a selection. With uneven gaps, a line is more likely lost.
    steps = [after - one for one, after in pairwise(by_number)]
    if len(steps) == 1 or len(set(steps)) > 1:
        for one, after in pairwise(numbers):
            if after > one + 1 and not by_number[after].problem:
                by_number[after].problem = BadPhase("phase_number_missing", number=one + 1)
