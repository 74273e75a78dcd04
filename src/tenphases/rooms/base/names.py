"""Validating and tidying players' names, in any alphabet, and numbering those that look alike."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits

# These marks would reverse the direction of the text that follows the name.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Unicode's default-ignorable code points, the blank Braille cell, and the non-characters.
_DRAWN_AS_NOTHING = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    "\u3164\ufdd0-\ufdef\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\ufffe\uffff"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def distinct_name(typed: str, taken: Iterable[str]) -> str:
    """Return the typed name, tidied, with a number added if it looks like a `taken` name.

    Raise a `Refusal` if the name is invisible, is too long or has control characters.
    """
    name = " ".join(unicodedata.normalize("NFC", typed).translate(_DIRECTION_MARKS).split())
    kinds = set(map(unicodedata.category, _DRAWN_AS_NOTHING.sub("", name)))
    visible = any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds)  # Cn: the newest emoji
    if not visible or kinds & {"Cc", "Cs"} or len(name) > limits.NAME_LENGTH:
        raise Refusal("bad_player_name", most=limits.NAME_LENGTH)
    others = set(map(_appearance, taken))
    numbered = (name if number == 1 else _numbered(name, number) for number in count(1))
    return next(each for each in numbered if _appearance(each) not in others)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix


def _appearance(name: str) -> str:
    drawn = unicodedata.normalize("NFKC", _DRAWN_AS_NOTHING.sub("", name))
    return " ".join(drawn.casefold().split())
