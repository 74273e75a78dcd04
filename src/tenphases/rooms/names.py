"""Players' names: any script, tidied, and told apart when equal."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits

# These would turn round the text that follows the name.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Letters and symbols by their category, yet drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def distinct_name(typed: str, taken: Iterable[str]) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).translate(_DIRECTION_MARKS).split())
    kinds = {unicodedata.category(char) for char in name if char not in _BLANKS}
    visible = any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds)  # Cn: the newest emoji
    if not visible or kinds & {"Cc", "Cs"} or len(name) > limits.NAME_LENGTH:
        raise Refusal("bad_player_name", most=limits.NAME_LENGTH)
    others = {other.casefold() for other in taken}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in others)
