"""Reading a typed list of phases, into the phases themselves or a report on each line."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from math import inf

from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import BadPhase, Refusal, excerpt
from tenphases.engine.rules import MOST_PHASES
from tenphases.text.lists.entries import Entry
from tenphases.text.lists.grammar import read_phase
from tenphases.text.lists.numbered import numbered_entries
from tenphases.text.lists.numbers import pieces_of
from tenphases.text.lists.pieces import Cutter
from tenphases.text.lists.unnumbered import unnumbered_entries
from tenphases.text.sentences import LANGUAGES, say
from tenphases.text.wording import UNKNOWN, plain

_LONGEST_QUOTE = 300
_MOST_QUOTED_WORDS = 5


class Mark(StrEnum):
    """How a part of the text was treated: read, ignored, or not recognised."""

    READ = "read"
    PASSED_OVER = "passed_over"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part of a line's text, with a `mark` for whether it was read, ignored or not recognised."""

    text: str
    mark: Mark


@dataclass(frozen=True, slots=True)
class Line:
    """The result of reading one entry of a list: its text, and its phase or its problem.

    Text that is ignored, such as a title, has neither.
    """

    stretches: list[Stretch]
    phase: Phase | None = None
    problem: BadPhase | None = None


def read_phases(text: str) -> tuple[Phase, ...]:
    """Return the phases that a text lists, in English, Russian or the notation.

    The text may be like "1. Two sets of three" or "set3+set3, run7", or the name of a ready-made
    list, like "gentle". Raise `BadPhase` for the first line that cannot be played, or a plain
    `Refusal` if the text is too long, or has no phases or too many.
    """
    lines = read_lines(text)
    if problems := [line.problem for line in lines if line.problem]:
        raise min(problems, key=lambda problem: problem.details["line"])
    return tuple(line.phase for line in lines if line.phase)


def read_lines(text: str) -> list[Line]:
    """Return the result of reading each entry of a typed list of phases, in the order of play.

    A bad phase is reported in its `Line`. Raise `Refusal` only if the text is too long, or has no
    phases or too many.
    """
    cutter = Cutter(text)
    if ready := _ready_list(text):
        return [Line([], phase) for phase in ready]
    pieces = pieces_of(cutter)
    if any(piece.number is not None for piece in pieces):
        entries = _in_order_of_play(numbered_entries(pieces))
    else:
        entries = unnumbered_entries(cutter.text, pieces)
    if not 1 <= sum(not entry.is_passed_over for entry in entries) <= MOST_PHASES:
        raise Refusal("phase_count", most=MOST_PHASES)
    return [_line(cutter.typed, entry) for entry in entries]


def read_one_phase(text: str, line: int) -> Phase:
    """Return the one phase that the whole text describes.

    Raise `BadPhase` if it cannot be played, giving `line` as its place in a list, or a plain
    `Refusal` if the text is too long.
    """
    cutter = Cutter(text)
    read = _line(cutter.typed, Entry([cutter.whole(line)]))
    if read.problem:
        raise read.problem
    assert read.phase
    return read.phase


def _ready_list(text: str) -> tuple[Phase, ...] | None:
    typed = plain(text).strip()
    for name, phases in PHASE_LISTS.items():
        printed = [plain(say(language, f"phase_list.{name}")) for language in LANGUAGES]
        if typed in printed or typed.replace("-", "_") == name:
            return phases
    return None


def _in_order_of_play(entries: list[Entry]) -> list[Entry]:
    """Return the entries sorted by their numbers.

    An entry with no number stays first, or last, or just above the phase that it stood above.
    """
    first = next(place for place, entry in enumerate(entries) if entry.number is not None)
    number, numbers = inf, []
    for entry in reversed(entries[first:]):
        number = number if entry.number is None else entry.number
        numbers.append(number)
    rest = sorted(zip(reversed(numbers), entries[first:], strict=True), key=lambda each: each[0])
    return entries[:first] + [entry for _, entry in rest]


def _line(typed: str, entry: Entry) -> Line:
    stretches = [stretch for stretch in _stretches(typed, entry) if stretch.text]
    if entry.is_passed_over:
        return Line(stretches)
    try:
        if entry.problem:
            raise entry.problem
        return Line(stretches, read_phase(entry.senses()))
    except Refusal as refusal:
        whole = " ".join("".join(stretch.text for stretch in stretches).split()).strip(" ,;|")
        quoted = {"phase" if "phase" in refusal.details else "text": excerpt(whole, _LONGEST_QUOTE)}
        details = refusal.details | quoted | {"line": entry.pieces[0].line}
        unknown = [word for s in stretches if s.mark is Mark.UNKNOWN for word in s.text.split()]
        if unknown and not entry.problem:
            words = list(map(excerpt, dict.fromkeys(unknown)))[:_MOST_QUOTED_WORDS]
            details = {"cause": "unknown_words", "words": words, "count": len(words)} | details
        return Line(stretches, problem=BadPhase(refusal.code, **details))


def _stretches(typed: str, entry: Entry) -> Iterator[Stretch]:
    """Yield the entry's text as it was typed, in parts marked as read, ignored or unknown."""
    said = {word for line in entry.lines() for word in line.words}
    other = Mark.PASSED_OVER if entry.is_passed_over else Mark.READ
    for place, piece in enumerate(entry.pieces):
        text = typed[piece.start : piece.end]
        at, end = piece.end - len(text.lstrip()), piece.start + len(text.rstrip())
        if place:
            yield Stretch("\n", other)
        for mark, run in groupby(piece.words, lambda word: _mark(word.sense, word in said)):
            words = list(run)
            if mark is not other:
                yield Stretch(typed[at : words[0].start], other)
                yield Stretch(typed[words[0].start : words[-1].end], mark)
                at = words[-1].end
        yield Stretch(typed[at:end], other)


def _mark(sense: str, is_said: bool) -> Mark:
    return Mark.PASSED_OVER if not is_said else Mark.UNKNOWN if sense in UNKNOWN else Mark.READ
