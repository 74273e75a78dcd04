"""Splitting a list with no numbers into entries: by lines, by bullets, or at commas."""

import re
from dataclasses import replace
from itertools import pairwise

from tenphases.engine.kinds import Kind
from tenphases.engine.refusals import BadPhase
from tenphases.engine.rules import MOST_PHASES
from tenphases.text.lists.asides import is_illustration, is_talk, may_be_a_phase, speaks_of_cards
from tenphases.text.lists.entries import Entry, aside, is_heading, is_joined
from tenphases.text.lists.grammar import is_qualifier, phase_or_none
from tenphases.text.lists.pieces import Piece
from tenphases.text.wording import Word, senses_of

_GROUP = rf"(?:{'|'.join(Kind).replace('color', 'colou?r')})\s*+\d++"
_PHASE = re.compile(rf"{_GROUP}(?:\s*+\+\s*+{_GROUP})*+")
_SPACED = re.compile(r"[a-z] \d")
"""Matches a space before a size, as in "set 3, run 4".

In the compact notation ("set3, run4") a comma separates two phases. With such a space, it may
instead separate the groups of one phase.
"""
_NOTATION = re.compile(rf"(?:{_PHASE.pattern}[\s,;]*+)++")


def unnumbered_entries(text: str, pieces: list[Piece]) -> list[Entry]:
    """Group a list that has no phase numbers into entries, each one phase or some text to ignore.

    `text` is the whole list, normalised and in lower case, and `pieces` is its lines.
    """
    entries = _by_lines(pieces)
    phases = [entry for entry in entries if not entry.is_passed_over]
    _check_paragraphs(entries)
    return [each for entry in entries for each in _parted(text, entry, len(phases) == 1)]


def _by_lines(pieces: list[Piece]) -> list[Entry]:
    phases = [piece for piece in pieces if may_be_a_phase(piece.senses)]
    bullets = [piece.bullet for piece in phases if piece.bullet]
    entries: list[Entry] = []
    for piece in pieces:
        above = entries[-1].pieces if entries and not entries[-1].is_passed_over else None
        is_wrapped = above and len(bullets) > 1 and above[0].bullet and not piece.bullet
        if above and is_joined(above[-1], piece):
            above.append(piece)
        elif _is_aside(piece, phases, is_bulleted=piece.bullet in bullets):
            entries.append(aside(piece))
        elif above and is_wrapped and not piece.follows_blank:
            above.append(piece)
        else:
            entries.append(Entry([piece]))
    return entries


def _is_aside(piece: Piece, phases: list[Piece], is_bulleted: bool) -> bool:
    """Return whether a line of an unnumbered list is a title or remark rather than a phase.

    `phases` are the lines that look like phases, and `is_bulleted` says that this line has the same
    bullet as one of them. A short line between them counts as a phase, since it may be one in
    unknown words, and dropping it would go unnoticed.
    """
    senses = piece.senses
    is_first = bool(phases) and piece.start < phases[0].start
    is_last = bool(phases) and piece.start > phases[-1].start
    if is_bulleted or (speaks_of_cards(senses) and not is_first and not is_last):
        return is_talk(senses) and (senses.endswith(":") or len(senses) == 1)
    is_title = is_heading(piece) and (is_first or "#" in piece.bullet)
    is_inside = bool(phases) and not is_first and not is_last
    is_in_doubt = is_inside and "?" in senses and not senses.endswith(":")  # "player's choice"
    return (
        (is_talk(senses) and not is_in_doubt)
        or is_title
        or (is_illustration(senses) and bool(phases))
    )


def _check_paragraphs(entries: list[Entry]) -> None:
    """Record an error if it is unclear whether a list's phases are its lines or its paragraphs.

    That is so when every paragraph could be read as one phase, with a group on each line.
    """
    paragraphs: list[list[Entry]] = [[]]
    for entry in entries:
        if entry.is_passed_over or entry.pieces[0].follows_blank:
            paragraphs.append([])
        if not entry.is_passed_over:
            paragraphs[-1].append(entry)
    paragraphs = list(filter(None, paragraphs))
    as_phases = (phase_or_none(",".join(map(Entry.senses, each))) for each in paragraphs)
    if len(paragraphs) > 1 and all(as_phases):
        for _, second, *_ in (each for each in paragraphs if len(each) > 1):
            second.problem = BadPhase("ambiguous_phase", cause="line_or_phase")


def _parted(text: str, entry: Entry, is_alone: bool) -> list[Entry]:
    """Split an item of a typed list that holds several phases, and return one entry for each.

    `text` is the whole list, and `is_alone` says that no other item in it is a phase. An item that
    could be either one phase or several is left whole, with an error recorded on it.
    """
    words = [word for line in entry.lines() for word in line.words]
    if not words or entry.problem:
        return [entry]
    is_one = phase_or_none(entry.senses()) is not None
    start, end = words[0].start, words[-1].end
    if _NOTATION.fullmatch(text, start, end) and not (is_one and _SPACED.search(text, start, end)):
        return _cut_at(entry, [phase.start() for phase in _PHASE.finditer(text, start, end)][1:])
    has_semicolon = any(word.sense == ";" for word in words[:-1])
    is_running_text = is_alone or words[-1].sense == ","
    parts = _cut_at(entry, _cuts(words, ";" if has_semicolon else ",|" * is_running_text))
    if not is_one or len(parts) == 1 or (has_semicolon and is_alone):
        return parts
    is_bulleted = bool(entry.pieces[0].bullet) and not is_alone
    if not is_bulleted and all(phase_or_none(part.senses()) for part in parts):
        entry.problem = BadPhase("ambiguous_phase", cause="one_or_several")
    return [entry]


def _cuts(words: list[Word], signs: str) -> list[int]:
    """Return the text index at which each item after one of the separator `signs` begins.

    An item that only adds a condition, like "same colour", stays with the item before it.
    """
    starts = [place + 1 for place, word in enumerate(words) if word.sense in signs]
    items = [words[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
    return [item[0].start for item in items if not is_qualifier(senses_of(item))]


def _cut_at(entry: Entry, cuts: list[int]) -> list[Entry]:
    bounds = pairwise([entry.pieces[0].start, *cuts[:MOST_PHASES], entry.pieces[-1].end])
    parts = (
        [
            piece.within(start, end)
            for piece in entry.pieces
            if piece.start < end and start < piece.end
        ]
        for start, end in bounds
    )
    return [replace(entry, pieces=pieces) for pieces in parts]
