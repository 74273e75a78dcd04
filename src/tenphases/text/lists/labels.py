"""Patterns for the label that numbers a phase in a list: "3.", "Phase 3", «3-я фаза» and so on.

A keycap emoji or a table's cell can be a label too.
"""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from tenphases.text.wording import words_for

CIRCLED = "[①-⒛⓫-⓾❶-➓🔟]"

_ROMAN = {"i": 1, "v": 5, "x": 10}


@cache
def styles(has_roman: bool) -> list[re.Pattern[str]]:
    """Return a pattern for each style of numbering a phase, like "3." or "Phase 3".

    The patterns expect lower-case text. With `has_roman` they match Roman numerals too.
    """
    ordinal = "|".join(words_for(f"ordinal{n}") for n in range(1, 11))
    roman = r"|[ivx]{1,6}" * has_roman
    spelled = rf"({'|'.join(_number_words().values())}{roman})\b"
    digits = r"(?<!\d)(\d\d?)(?!\d)"
    ending = rf"(?:-?(?:{words_for('ordinal_ending')})\b)"
    sign = rf"(?:[#№]|no\.?|{words_for('number')})"
    patterns = [
        rf"{_phase()} *+{sign}? *+(?:{digits}|{spelled})",
        rf"(?:{digits}{ending}?[ .)\-–—]*+|(?:the )?({ordinal}) )(?={_phase()})",
        rf"((?:\d\ufe0f?\u20e3){{1,2}}|{CIRCLED})\ufe0f?",
        *(rf"{digits}{ending}? ?{mark}" for mark in (r"\.(?!\d\d?\.)", r"\)", ":")),
        rf"[(\[]{digits}[)\]]",
        rf"{sign} ?{digits}",
        rf"{digits}{ending}|({ordinal}) ?[:\-–—]",
        rf"{digits}(?= *+[\t|=→]| +[-–—]|[-–—][ >]| *+$)",
        *[r"\b([ivx]{1,6})[.)]"] * has_roman,
    ]
    return list(map(re.compile, patterns))


@cache
def second_label() -> re.Pattern[str]:
    """Return a pattern for the "Phase 1:" in a line that is numbered twice, like "1. Phase 1: …".

    The caller must check that the number matched is not a count of groups, as it is in "1. Phase 2
    sets of 3".
    """
    return re.compile(
        rf"(?P<word>{_phase()})(?: ?[#№]? ?(?P<number>\d\d?)\b(?P<mark> ?[:.)\t|]| [-–—] )?)?"
    )


def value_of(label: re.Match[str]) -> int:
    written = label[label.lastindex or 0]
    if digits := re.sub(r"\D", "", written):
        return int(digits)
    if re.fullmatch(CIRCLED, written):
        return int(unicodedata.numeric(written, 10))  # the keycap 10 has no value of its own
    if set(written) <= _ROMAN.keys():
        values = [_ROMAN[letter] for letter in written]
        return sum(-one if one < after else one for one, after in pairwise([*values, 0]))
    return next(value for value, words in _number_words().items() if re.fullmatch(words, written))


def _phase() -> str:
    return rf"(?:{words_for('phase')})(?![^\W\d])"


@cache
def _number_words() -> dict[int, str]:
    return {n: f"{words_for(str(n))}|{words_for(f'ordinal{n}')}" for n in range(1, 11)}
