"""Finding the asides in a typed list of phases: titles, names, examples and remarks.

Only text that plainly says nothing of a phase is an aside, and is ignored. Anything in doubt is
kept, so that it gets refused. `senses` has one character for each word's meaning: "2 sets of 3" is
`2Tf3`.
"""

import re

from tenphases.text.lists.examples import examples_in
from tenphases.text.wording import ALIKE, ALIKE_PLURAL, NUMBER, NUMBERS, Word, senses_of

_OF_A_KIND = "gGtTrRuscCeopNKPz"
_OF_CARDS = f"{_OF_A_KIND}{ALIKE}{ALIKE_PLURAL}k!"
_CARD_SENSES = frozenset(_OF_CARDS)
_GROUP = re.compile(
    f"{NUMBER}[kfxah_]*[{_OF_A_KIND}]|[{_OF_A_KIND}][kf/]*{NUMBER}|[{ALIKE}{ALIKE_PLURAL}]"
)
_CARDS_OF_A_KIND = re.compile(f"{NUMBER}k.{{0,9}}[{_OF_A_KIND}]")
_GROUP_WITH_A_SLIP = re.compile(rf"{NUMBER}\?{{0,2}}k|{NUMBER}?\?f{NUMBER}")
_NAME = re.compile(rf"[^{_OF_CARDS}?wm]{{0,9}}[?w][^{_OF_CARDS}m]{{0,20}}?(?:[-:|]|(?=\())")
_HEADER = re.compile(r"v?\|?w\|.*|[kGTRC][kGTRC&,|]*")
_DEFINITION = re.compile(rf"a?[gtrGTR][-:_]++(?!{NUMBER}[^~]).{{4,}}")
_RESTRICTION = re.compile("[cCeoz]")
_SCOPE = re.compile("[_s1rGTRk!]|^[^w]*:$")
_TITLE_WORDS = 4
_BEFORE_A_REMARK = re.compile("[-.(|,]")
_SENTENCE_WORDS = 3
_UNPUNCTUATED_WORDS = 4


def names_a_group(senses: str) -> bool:
    """Return whether a typed line has a size next to a kind of group, as "run of 7" does.

    Every phase has that, even one that cannot be read. `senses` has one character for each word's
    meaning: "2 sets of 3" is `2Tf3`.
    """
    return _GROUP.search(senses) is not None


def speaks_of_cards(senses: str) -> bool:
    return not _CARD_SENSES.isdisjoint(senses)


def may_be_a_phase(senses: str) -> bool:
    """Return whether typed words name a group, however loosely: "2 stes of 3", "7 cards, all red".

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    has_a_slip = "w" not in senses and _GROUP_WITH_A_SLIP.match(senses)
    return names_a_group(senses) or bool(has_a_slip or _CARDS_OF_A_KIND.search(senses))


def is_talk(senses: str) -> bool:
    """Return whether a line is plainly a heading, a table's header or a sentence about the game.

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    if _HEADER.fullmatch(senses) or _DEFINITION.fullmatch(senses):
        return True
    if may_be_a_phase(senses):
        return False
    others = senses.count("?")
    words = len(re.sub(r"[-,;|().:]", "", senses))
    is_sentence = words >= (_SENTENCE_WORDS if senses.endswith(".") else _UNPUNCTUATED_WORDS)
    is_mostly_other = others >= max(1, sum(sense in _OF_CARDS for sense in senses))
    return "w" in senses or senses.endswith(":") or (is_sentence and is_mostly_other)


def is_a_rule(senses: str) -> bool:
    """Return whether a line that is not a phase sets a condition on phases, like "No Wilds".

    A heading like "Same colour:" does so too. `senses` has one character for each word's meaning:
    "2 sets of 3" is `2Tf3`.
    """
    is_title = "w" in senses and len(senses) <= _TITLE_WORDS
    restricts = _RESTRICTION.search(senses) and _SCOPE.search(senses) and "y" not in senses
    return "m" in senses or bool(restricts and not is_title and not _HEADER.fullmatch(senses))


def is_illustration(senses: str) -> bool:
    """Return whether a line only shows example cards, like "3 4 5 6".

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    return re.fullmatch(f"[-,+|{NUMBERS}=]{{3,}}", senses) is not None


def without_asides(words: list[Word]) -> list[Word]:
    """Return the words of a phase's line without its name, its examples and any closing remark."""
    words = words[_name_length(senses_of(words)) :]
    left_out = examples_in(senses_of(words))
    words = [word for place, word in enumerate(words) if place not in left_out]
    return words[: _remark_start(senses_of(words))]


def _name_length(senses: str) -> int:
    """Return how many words of a name come before the phase, as in "Warm-up: 2 pairs", or 0.

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    name = _NAME.match(senses)
    is_name = name and not may_be_a_phase(name[0]) and names_a_group(senses[name.end() :])
    return name.end() if name and is_name else 0


def _remark_start(senses: str) -> int | None:
    """Return the index of the word that starts a remark after the phase, or None.

    Examples are "run of 9 (hard!)" and "run of 9. Good luck!". `senses` has one character for each
    word's meaning: "2 sets of 3" is `2Tf3`.
    """
    phase = senses.rstrip("?w_yhaf&~-,;|():.")
    if sign := _BEFORE_A_REMARK.search(senses, len(phase)):
        remark = senses[sign.end() :]
        if "w" in remark or (sign[0] == "." and is_talk(remark)):
            return sign.start() + (sign[0] == ".")
    return None
