"""A list of phases as people type or paste it. `wording.py` reads each phase."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

from tenphases.engine.kinds import Kind
from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import BadPhase, Refusal, excerpt
from tenphases.engine.rules import MOST_PHASES
from tenphases.text.sentences import LANGUAGES, say
from tenphases.text.wording import is_countable, is_qualifier, plain, read_phase, words_for

LONGEST_LIST = 10_000
LONGEST_PHASE = 300
"""Both are in characters."""

_ONE_TOO_MANY = MOST_PHASES + 1
_KIND = "|".join(Kind).replace("color", "colou?r")
_NOTATION = re.compile(rf"\s*+(?:(?:{_KIND})\s*+[0-9]++[\s+,;]*+)++", re.IGNORECASE)
_BETWEEN_NOTATION = re.compile(r"[,;]|(?<=[0-9])\s(?=\w)")
_BULLET = re.compile(r"^(?:[\s|*•·>\-–—]|#(?![0-9]))*+")
_PLACE = re.compile(r"([0-9]{1,2})[\s-](?=\S)")
_STARTS_PLAINLY = re.compile(rf"[0-9]|(?:{_KIND})[0-9]", re.IGNORECASE)


def read_phases(text: str) -> tuple[Phase, ...]:
    """A ready list's name, or phases in English, Russian or the notation, numbered or not.

    They stand one a line, or on a single line parted by commas or semicolons.
    """
    if len(text) > LONGEST_LIST or len(plain(text)) > LONGEST_LIST:
        raise Refusal("phases_too_long", most=LONGEST_LIST)
    typed = plain(text).strip()
    for name, phases in PHASE_LISTS.items():
        printed = [plain(say(language, f"phase_list.{name}")) for language in LANGUAGES]
        if typed in printed or typed.replace("-", "_") == name:
            return phases
    if _NOTATION.fullmatch(text):
        text = "+".join(part.strip() for part in text.split("+"))
    lines = enumerate(map(_spaced_singly, text.replace("\ufeff", "").splitlines()), 1)
    filled = list(islice(((n, line) for n, line in lines if _says_something(line)), _ONE_TOO_MANY))
    found = (
        (number, item.strip(" ,"))
        for number, line in filled
        for item in _items(line, is_alone=len(filled) == 1)
        if _says_something(item)
    )
    items = list(islice(found, _ONE_TOO_MANY))
    if not 1 <= len(items) <= MOST_PHASES:
        raise Refusal("phase_count", most=MOST_PHASES)
    bare_place = _is_numbered_bare([item for _, item in items])
    return tuple(read_line(item, number, bare_place=bare_place) for number, item in items)


def read_line(text: str, line: int, *, bare_place: bool = False) -> Phase:
    """One phase, perhaps after its number in the list."""
    text = _spaced_singly(text)
    try:
        return _read(_PLACE.sub("", text, count=1) if bare_place else text)
    except Refusal as refusal:
        quoted = excerpt(text.replace("\t", " "), LONGEST_PHASE)
        key = "phase" if "phase" in refusal.details else "text"
        raise BadPhase(refusal.code, **refusal.details | {key: quoted, "line": line}) from None


def _read(text: str) -> Phase:
    if len(text) > LONGEST_PHASE or len(plain(text)) > LONGEST_PHASE:
        raise Refusal("unreadable_phase")
    return read_phase(_unlabelled(text))


def _is_readable(text: str) -> bool:
    try:
        return bool(_read(text))
    except Refusal:
        return False


def _spaced_singly(text: str) -> str:
    """A tab stays, since it parts a spreadsheet's columns."""
    return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", text.strip())


def _items(line: str, *, is_alone: bool) -> list[str]:
    """A comma parts phases only where nothing else does. Elsewhere it parts groups."""
    if _NOTATION.fullmatch(line):
        return _BETWEEN_NOTATION.split(line)
    if len(labelled := _labelled_items(line)) > 1:
        return [item.rstrip(" ,;") for item in labelled]
    if ";" in line.rstrip(";") or not is_alone or _patterns()["label"].match(plain(line)):
        return line.split(";")
    items: list[str] = []
    for piece in line.rstrip(";").split(",", maxsplit=4 * MOST_PHASES):
        if items and len(piece) <= LONGEST_PHASE and is_qualifier(piece):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
    return items


def _labelled_items(line: str) -> list[str]:
    """Cut before each "Phase 3", and each "3." that is the next in its count."""
    first = _patterns()["place"].match(line)
    cuts, expected = [0], int(first["place"]) + 1 if first else None
    for found in _patterns()["next"].finditer(line):
        if found["place"] is None or int(found["place"]) == expected:
            cuts.append(found.start())
            expected = expected and expected + 1
    return [line[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _says_something(text: str) -> bool:
    """Not a blank, a rule across the page, or a heading like "Phases:" or "Phase 1"."""
    if not any(map(str.isalnum, text)):
        return False
    if len(text) > LONGEST_PHASE:
        return True
    if text.rstrip("* ").endswith(":") and not any(map(str.isdigit, text)):
        return _is_readable(text)
    return bool(_unlabelled(text)) and not _patterns()["title"].fullmatch(_unlabelled(text))


def _unlabelled(text: str) -> str:
    bare = _BULLET.sub("", plain(text))
    label = _patterns()["label"].match(bare)
    return bare[label.end() if label else 0 :].strip("|*, \t")


def _is_numbered_bare(items: Sequence[str]) -> bool:
    """Whether "2 run of 7" is the second phase, and not two runs."""
    matches = [_PLACE.match(item) for item in items]
    places = [int(match[1]) for match in matches if match]
    if not 1 < len(items) == len(places) or places[0] != 1 or places != sorted(set(places)):
        return False
    rests = [_PLACE.sub("", item, count=1)[:LONGEST_PHASE] for item in items]
    if any(map(_STARTS_PLAINLY.match, rests)):
        return True
    return all(map(_is_readable, rests)) and not any(map(is_countable, rests))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    """For text that is spaced singly, so that none of them backtracks far."""
    phase, ordinal = f"(?:{words_for('phase')})", f"(?:{words_for('ordinal')})"
    number = rf"(?:[0-9]{{1,2}}|(?:{'|'.join(words_for(str(n)) for n in range(1, 12))})\b)"
    suffixed = r"[0-9]{1,2}-?[^\W\d]{0,2}"
    named = rf"{phase}\s?(?:no\.?|#|№)?\s?{number}|(?:{suffixed}|{ordinal})\s{phase}\b"
    marked = rf"{suffixed}\s?[.):]|\([0-9]{{1,2}}\)|(?:#|no\.?)\s?[0-9]{{1,2}}"
    apart = r"[0-9]{1,2}(?:\s?[\t|]|\s[-–—]\s|\s?[–—](?![0-9]))"
    place = r"\(?(?P<place>[0-9]{1,2})[.):]"
    patterns = {
        "label": rf"(?:{named}|{marked}|{apart})[\s.):|*\-–—]*+",
        "title": phase,
        "place": place,
        "next": rf"(?<=[\s,;])(?:{phase}\s?[0-9]++|{place}(?=\s?\w))",
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
