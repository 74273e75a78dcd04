"""Cutting a typed list of phases into pieces, at each line's end and each phase's number."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from operator import attrgetter

from tenphases.engine.phases import Phase
from tenphases.engine.refusals import Refusal
from tenphases.text.lists import labels
from tenphases.text.lists.asides import (
    may_be_a_phase,
    names_a_group,
    speaks_of_cards,
    without_asides,
)
from tenphases.text.lists.grammar import MOST_WORDS, phase_or_none
from tenphases.text.wording import Word, folded, senses_of, words_in

LONGEST_TEXT = 10_000
"""The most characters that a typed list of phases may have."""
MOST_LINES = 150
"""The most lines that a typed list may have. Each numbered phase on a shared line counts as one."""
MOST_TEXT_WORDS = 1_500
"""The most words and punctuation signs that a typed list may have."""

_LINE = re.compile(r"[^\n]*+\n?")
_BULLET = re.compile(  # "- ", "◊ ", "a) ", or a word processor's "o"
    rf"(?:[^\W\d][.)](?= )|\[x\]|o(?=\s)|(?![(\[#№] ?\d|{labels.CIRCLED}|\(\w\w)\W)*+"
)
_AFTER_LABEL = re.compile(r"[\s.):,;|=>→\-–—]*+")
_LEAD_IN = re.compile(r"[^:]{1,80}:(?=\s)")
_MOST_SIZES = 6
"""How many numbers in a line are tested for starting the next phase, before the search gives up.

A number that fails the test is a group's size, like the 7 of "run of 7.".
"""
_ROMAN_TWO = re.compile(r"\bii\b")


@dataclass(frozen=True)
class Piece:
    """One line of a typed list, or the part of a line from one phase's number to the next."""

    line: int
    start: int
    end: int
    words: list[Word]
    """The piece's words, without any bullet or phase number at its start."""
    number: int | None = None
    bullet: str = ""
    follows_blank: bool = False
    is_capitalised: bool = False

    @cached_property
    def senses(self) -> str:
        return senses_of(self.words)

    @cached_property
    def is_unfinished(self) -> bool:
        return self.senses.endswith(("f", "+", "&", "~", "E")) and not self.is_phase

    @cached_property
    def phase(self) -> Phase | None:
        return phase_or_none(senses_of(without_asides(self.words)))

    @property
    def is_phase(self) -> bool:
        return self.phase is not None

    def within(self, start: int, end: int) -> "Piece":
        words = _between(self.words, start, end)
        return replace(self, start=max(start, self.start), end=min(end, self.end), words=words)


class Cutter:
    """Cuts a typed list of phases into pieces, at each line's end and before each phase's number.

    A number inside a line starts a new piece only if it is in the style, like "3." or "3)", of the
    last number that began a line. Raises `Refusal` if the text is too long.
    """

    def __init__(self, typed: str) -> None:
        if len(typed) > LONGEST_TEXT:
            raise _too_long()
        self.typed = unicodedata.normalize("NFC", typed).replace("\r\n", "\n")
        self.text = folded(self.typed)
        self._words = list(islice(words_in(self.text), MOST_TEXT_WORDS + 1))
        if len(self._words) > MOST_TEXT_WORDS:
            raise _too_long()
        self._styles = labels.styles(has_roman=bool(_ROMAN_TWO.search(self.text)))
        self._style: re.Pattern[str] | None = None
        self._number = 0

    def words(self, start: int, end: int) -> list[Word]:
        """Return the words that begin between the indexes `start` and `end` of the text."""
        return _between(self._words, start, end)

    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        for line, found in enumerate(_LINE.finditer(self.text), 1):
            if not any(map(str.isalnum, found[0])) and "🔟" not in found[0]:
                continue  # a blank, or a rule across the page
            is_awaited = bool(pieces) and pieces[-1].is_unfinished
            end = found.start() + len(found[0].rstrip("\n"))
            for piece in self._cut(Piece(line, found.start(), end, []), is_awaited):
                if len(pieces) == MOST_LINES:
                    raise _too_long()
                follows_blank = bool(pieces) and pieces[-1].line < line - 1
                is_capitalised = bool(piece.words) and self.typed[piece.words[0].start].isupper()
                pieces.append(
                    replace(piece, follows_blank=follows_blank, is_capitalised=is_capitalised)
                )
        return pieces

    def whole(self, line: int) -> Piece:
        """Return the whole text as a single phase's words, without any leading number or bullet.

        `line` is the line number to report for it.
        """
        piece = Piece(line, 0, len(self.text), [])
        label = self._first_label(piece)
        body = self._body(label, piece.end) if label else self._past(_BULLET, 0, piece.end)
        return replace(piece, words=self.words(body, piece.end))

    def _cut(self, piece: Piece, is_awaited: bool) -> Iterator[Piece]:
        text, end = self.text, piece.end
        label = self._first_label(piece)
        if is_awaited and text[piece.start : end].strip(" .").isdecimal():
            label = None  # "a run of", and on the next line "7"
        if not label and (lead_in := self._lead_in(piece)):
            yield lead_in
            piece = replace(piece, start=lead_in.end)
            label = self._first_label(piece)
        body = self._past(_BULLET, piece.start, end)
        piece = replace(piece, bullet=text[piece.start : body].strip(" \t|(["))
        while True:
            if label:
                self._style, self._number = label.re, labels.value_of(label)
                piece, body = replace(piece, number=self._number), self._body(label, end)
            piece = replace(piece, words=self.words(body, end))
            if not (label := self._next_label(piece, body)):
                yield piece
                return
            yield piece.within(piece.start, label.start())
            piece = Piece(piece.line, label.start(), end, [])

    def _first_label(self, piece: Piece) -> re.Match[str] | None:
        # A Roman number looks like a letter used as a bullet, so it is tried before the bullet too.
        places = (piece.start, self._past(_BULLET, piece.start, piece.end))
        found = (style.match(self.text, at, piece.end) for at in places for style in self._styles)
        return next(filter(None, found), None)

    def _lead_in(self, line: Piece) -> Piece | None:
        """Return the introduction before a phase on this line, like "Our phases:", or None.

        The sender's name in a pasted chat is one too.
        """
        if not (found := _LEAD_IN.match(self.text, line.start, line.end)):
            return None
        lead_in = replace(line, end=found.end(), words=self.words(*found.span()))
        rest = senses_of(self.words(found.end(), line.end))
        is_name = re.search("[?w]", lead_in.senses) and "E" not in lead_in.senses
        is_lead_in = is_name and not speaks_of_cards(lead_in.senses) and names_a_group(rest)
        return lead_in if is_lead_in else None

    def _body(self, label: re.Match[str], end: int) -> int:
        """Return the index where a phase's words begin, after its `label`, like "3", in the text.

        Punctuation and any second label, as in "3. Phase 3:", are skipped.
        """
        start = self._past(_AFTER_LABEL, label.end(), end)
        again = labels.second_label().match(self.text, start, end)
        if again and not label.re.match(self.text, start, end):
            rest = Piece(0, again.end(), end, self.words(again.end(), end))
            is_label = again["mark"] or (again["number"] == str(self._number) and rest.is_phase)
            start = again.end() if is_label else again.end("word")
        return self._past(_AFTER_LABEL, start, end)

    def _next_label(self, piece: Piece, body: int) -> re.Match[str] | None:
        """Return the match for the next phase's number later on the same line, or None.

        In "1. run of 7 2. set of 4", that is "2.". The search starts at the text index `body`, and
        passes over numbers that are a group's size.
        """
        if not self._style:
            return None
        reach = piece.words[MOST_WORDS].start if len(piece.words) > MOST_WORDS else piece.end
        found = islice(self._style.finditer(self.text, body, reach), _MOST_SIZES)
        return next((label for label in found if self._begins_a_phase(label, piece)), None)

    def _begins_a_phase(self, label: re.Match[str], piece: Piece) -> bool:
        ahead = self.text[piece.start : label.start()]
        before = piece.within(piece.start, label.start())
        after = senses_of(self.words(label.end(), piece.end)[:MOST_WORDS])
        if ahead.rstrip(" ").endswith(("\t", "|")):
            size = before.phase and before.phase.size
            counts_cards = size == labels.value_of(label) and not may_be_a_phase(after)
            return label.start() > piece.start and not counts_cards
        is_bracketed = before.senses.count("(") > before.senses.count(")")
        ends_a_sentence = not after or label.re.match(self.text, label.end() + 1, piece.end)
        if not ahead.endswith((" ", ",", ";")) or is_bracketed or ends_a_sentence:
            return False
        is_of_the_list = piece.number is not None or "?" not in before.senses
        is_next = is_of_the_list and labels.value_of(label) == self._number + 1
        if before.is_phase:
            return is_next or names_a_group(after)
        return is_next and not before.is_unfinished and not before.senses.endswith((*"gGtTrRcCpx",))

    def _past(self, pattern: re.Pattern[str], start: int, end: int) -> int:
        found = pattern.match(self.text, start, end)
        return found.end() if found else start


def _between(words: list[Word], start: int, end: int) -> list[Word]:
    first, last = (bisect_left(words, at, key=attrgetter("start")) for at in (start, end))
    return words[first:last]


def _too_long() -> Refusal:
    return Refusal("phases_too_long", most=LONGEST_TEXT, words=MOST_TEXT_WORDS, lines=MOST_LINES)
