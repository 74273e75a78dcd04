"""Finding the examples in a phase's line: sample cards, or the same phase in other words."""

import re
from functools import lru_cache

from tenphases.engine.phases import MOST_GROUPS
from tenphases.text.lists.grammar import MOST_WORDS, phase_or_none
from tenphases.text.wording import ALIKE, ALIKE_PLURAL, NUMBER, NUMBERS

_BARE_CARDS = re.compile(rf"[(|](?:[-,+{NUMBERS}=]{{2,}}+|#)(?:\)|(?=\|)|$)")
"""Matches sample cards in brackets or a table's cell, like "555" or "3-4-5", in a typed phase.

It is applied to text encoded with one character for each word or number. A lone "3" does not match,
since it is a group's size.
"""
_CARDS = re.compile(
    rf"[-+&,;|.:]*+(?:[-:~/=?_afkvwz!{NUMBERS}]|(?<=[k{NUMBERS}])[{ALIKE}{ALIKE_PLURAL}])*"
)
"""Matches sample cards, like "5 5 Wild", "three red sevens" or «три карты пятёрок».

It is applied to text encoded with one character for each word's meaning.
"""
_COUNT = re.compile(rf"{NUMBER}(?=\||$)")
_START = re.compile(r"[(,]?E|[(|]")
_ITEM = re.compile(r"[+&,;|.]*+[^+&,;|.]*+")
_MOST_TRIED = 2 * MOST_GROUPS
"""How many brackets, table cells and "e.g."s in one line are checked for being examples.

Any later ones stay in the phase, which is then refused.
"""


@lru_cache(maxsize=256)
def examples_in(senses: str) -> frozenset[int]:
    """Return the indexes of the words in a phase's line that only give an example, like "(5 5 5)".

    Words after "e.g." count only if they are cards or repeat the phase. `senses` has one character
    for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    phase, end, places = "", 0, set[int]()
    for _ in range(_MOST_TRIED):
        if not (found := _START.search(senses, end, MOST_WORDS)):
            break
        phase, start = phase + senses[end : found.start()], found.start()
        if example_end := _end_of_example(phase, senses, found):
            end = example_end
            places.update(range(start, end))
        else:
            phase, end = phase + found[0], found.end()
    return frozenset(places)


def _end_of_example(phase: str, senses: str, start: re.Match[str]) -> int | None:
    if cards := _BARE_CARDS.match(senses, start.start()):
        return cards.end()
    rest = re.split("[(,]?E|[()]", senses[start.end() :], maxsplit=1)[0]
    if "E" in start[0]:
        length = _example_length(phase, rest)
    elif start[0] == "(" and _says_the_same(phase, rest):
        length = len(rest)
    elif (
        (count := _COUNT.match(rest)) and start[0] == "|" and _says_the_same(phase, count[0] + "k")
    ):
        length = count.end()
    else:
        return None
    end = start.end() + length
    return end + senses.startswith((")", ",&", ",+"), end)


def _example_length(phase: str, rest: str) -> int:
    """Return how many of the words that follow an "e.g." in a phase's line belong to the example.

    `phase` is the words before the "e.g." and `rest` those after it. Both are encoded with one
    character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    items = _ITEM.findall(rest)
    starts = ("".join(items[:count]) for count in range(MOST_GROUPS, 0, -1))
    if same := next((start for start in starts if _says_the_same(phase, start)), None):
        return len(same)
    goes_on = (not _CARDS.fullmatch(item) or "&+" in item for item in items)  # "and another"
    count = next((place for place, does in enumerate(goes_on) if does), len(items))
    return sum(map(len, items[:count]))


def _says_the_same(phase: str, words: str) -> bool:
    """Return whether `words` only repeat the last groups of `phase`, or count its cards.

    Both are typed text, encoded with one character for each word's meaning: "2 sets of 3" is
    `2Tf3`.
    """
    if not (read := phase_or_none(phase)):
        return False
    if re.fullmatch(f"{NUMBER}k", words):
        return NUMBERS.index(words[0]) in (read.size, read.groups[-1].size)
    again = phase_or_none(words)
    return again is not None and read.groups[-len(again.groups) :] == again.groups
