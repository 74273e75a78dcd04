"""Deciding, from the whole list, which numbers in it are the numbers of phases.

"Phase 10" may be the game's title, and the 2 of "2 run of 7" may be a phase's number or a count.
"""

import re
from dataclasses import replace
from itertools import count

from tenphases.text.lists.asides import is_talk, may_be_a_phase
from tenphases.text.lists.pieces import Cutter, Piece
from tenphases.text.wording import ALIKE

_BARE_NUMBER = re.compile(r"(\d\d?)[ ,;\-–—]++(?=\w)")


def pieces_of(cutter: Cutter) -> list[Piece]:
    """Return a typed list of phases as pieces: its lines, split where a new phase is numbered.

    A piece's `number` is set only if it begins a numbered phase, and so not for a title like "Phase
    10".
    """
    pieces = cutter.pieces()
    numbered = [piece for piece in pieces if piece.number is not None]
    if all(cutter.text.startswith("1. ", piece.start) for piece in numbered):  # as in Markdown
        places = count(1)
        pieces = [
            replace(piece, number=next(places)) if piece.number else piece for piece in pieces
        ]
    numbers = [piece.number for piece in numbered]
    outer = numbered[:1] if numbers[1:2] != [9] else []
    if numbered and is_talk(numbered[-1].senses) and (9 not in numbers or numbers.count(10) > 1):
        outer.append(numbered[-1])

    def settled(piece: Piece) -> Piece:
        if piece not in outer or may_be_a_phase(piece.senses):
            return piece
        whole = replace(piece, number=None, words=cutter.words(piece.start, piece.end))
        is_stray = len(whole.words) == len(numbered) == 1 and piece is not pieces[0]
        return whole if is_stray or "w@" in whole.senses else piece  # "Phase 10" names the game

    return _with_bare_numbers(cutter, list(map(settled, pieces)))


def _with_bare_numbers(cutter: Cutter, pieces: list[Piece]) -> list[Piece]:
    """Return a list's lines, with `number` set on those numbered with no dot or bracket.

    "2 run of 7" may be phase 2, or two runs. The rest of the list decides which.
    """
    bare = {
        place: replace(piece, number=int(found[1]), words=cutter.words(found.end(), piece.end))
        for place, piece in enumerate(pieces)
        if piece.number is None and piece.words and not is_talk(piece.senses)
        if (found := _BARE_NUMBER.match(cutter.text, piece.words[0].start, piece.end))
    }
    settled = list(pieces)
    written = {piece.number for piece in pieces} - {None}
    is_numbering = not written and _is_numbering(bare, pieces)
    for place, piece in bare.items():
        if is_numbering or (written and _lacks_only_its_mark(piece, settled[:place], written)):
            settled[place] = piece
    return settled


def _lacks_only_its_mark(piece: Piece, before: list[Piece], written: set[int | None]) -> bool:
    """Return whether a line is the list's next phase, though no dot or bracket follows its number.

    An example is "3 run of 7" after a complete phase "2.", in a list with no "3.". `before` is the
    lines above it, and `written` the phase numbers that the list does punctuate.
    """
    number = next((each.number for each in reversed(before) if each.number is not None), 0)
    is_next = piece.number == number + 1 and piece.number not in written
    return is_next and (not number or before[-1].is_phase) and not piece.bullet and piece.is_phase


def _is_numbering(bare: dict[int, Piece], pieces: list[Piece]) -> bool:
    """Return whether the unpunctuated numbers that start a list's lines are the phases' numbers.

    They might instead count groups, like the 2 of "2 sets of 3". `pieces` is all the lines. `bare`
    maps the index of each such line to that line with its first number read as a phase's number.
    """
    numbers = [piece.number or 0 for piece in bare.values()]
    if min(numbers, default=0) != 1 or max(numbers) == 1:
        return False
    if any(piece.is_phase and not pieces[place].is_phase for place, piece in bare.items()):
        return True  # "1 2 sets of 3" can be read in no other way
    counts = any(
        pieces[place].is_phase and (not piece.is_phase or piece.senses[0] in ALIKE)
        for place, piece in bare.items()
    )
    others = [piece for place, piece in enumerate(pieces) if place not in bare]
    is_whole = not any(may_be_a_phase(piece.senses) for piece in others)
    in_order = list(range(1, len(numbers) + 1))
    return numbers in (in_order, in_order[::-1]) and is_whole and not counts
