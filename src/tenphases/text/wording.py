"""Splitting a typed list of phases into words, and giving each word its "sense".

A sense is one character that stands for a word's meaning: "2 sets of 3" becomes `2Tf3`. So the
grammar can be written as regular expressions over senses. `_SENSES` and `_SIGNS` list them.

A language's file lists the words of each sense under the keys `wording.…`. There `*` stands for any
ending, and `_` for a space that may be left out.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from tenphases.engine.kinds import KINDS
from tenphases.engine.kinds.shape import Trait
from tenphases.text.sentences import LANGUAGES, say

NUMBERS = "0123456789@#"
"""The characters that encode the numbers 0 to 10 when a phase is parsed, then `#` for any larger.

Each number gets a single character, so 10 is `@`.
"""
NUMBER = f"[{NUMBERS}]"
ALIKE, ALIKE_PLURAL = "ⅡⅢⅣⅤ", "ⅱⅲⅳⅴ"
"""The characters that encode words for a whole set of 2 to 5 cards, when a phase is parsed.

`Ⅱ` stands for "pair" and `ⅱ` for "pairs", and so on up to a set of five.
"""
TRAITS = {"N": Trait.NUMBER, "K": Trait.COLOR, "P": Trait.PARITY}
UNPLAYABLE = "zm"
"""The characters that encode typed words which ask for something the game cannot play.

`z` is a demand on the cards, like "red", and `m` is a change of the rules, like "no Wilds".
"""
UNKNOWN = f"?w{UNPLAYABLE}"
"""The characters that encode words which make a typed phase unreadable.

`?` is an unrecognised word, and `w` a word of a title or remark, like "phase". `z` is a demand that
cannot be played, like "red", and `m` a change of the rules, like "no Wilds".
"""

_SENSES = {
    **{str(value): sense for value, sense in enumerate(NUMBERS[1:], 1)},
    **{f"alike{size}": sense for size, sense in enumerate(ALIKE, 2)},
    **{f"alikes{size}": sense for size, sense in enumerate(ALIKE_PLURAL, 2)},
    "twice": "2x",
    "thrice": "3x",
    "group": "g",
    "groups": "G",
    "set": "t",
    "sets": "T",
    "run": "r",
    "runs": "R",
    "rising": "u",
    "same": "s",
    "number": "v",
    "color": "c",
    "colors": "C",
    "even": "e",
    "odd": "o",
    "parity": "p",
    "cards": "k",
    "of": "f",
    "times": "x",
    "a": "a",
    "any": "y",
    "each": "h",
    "and": "&",
    "or": "~",
    "plus": "+",
    "filler": "_",
    "special": "!",
    "example": "E",
    "unplayable": "z",
    "rule": "m",
    "phase": "w",
    "talk": "w",
}
_SIGNS = {
    sign: signs[0]
    for signs in ("+➕", "&", ",", "/", "x*×✖", ";•·", "|\t", "([{", ")]}", ":", "-–—−", ".!?…")
    for sign in signs
}
"""The character that encodes each punctuation sign when a phase is parsed.

Signs that mean the same share one: "(", "[" and "{" all become "(".
"""
_EMPHASIS = re.compile(r"(?<![^\W_])(?<!\*)(\*++)(?=\S)([^*\n]++)(?<=\S)(\*++)(?![^\W_])")
_QUOTE = "\"'`«»“”„‘’"
_BETWEEN_QUOTED = re.compile(rf"(?<=[\w.)])[{_QUOTE}](?= *+,? *+[{_QUOTE}]\w)")
_DATE_OR_TIME = r"\b\d\d?(?:[./]\d\d?[./]\d{2,4}|:\d\d(?::\d\d)?)\b"
_UNMEANT = re.compile(rf"{_DATE_OR_TIME}|[-=~—.·]{{4,}}|[{_QUOTE}_\\]|[^\S\t\n ]")


class Word(NamedTuple):
    """A word or a punctuation sign in a typed list of phases.

    `start` and `end` are indexes into the whole text. `sense` is one character that encodes its
    meaning, like `T` for "sets".
    """

    start: int
    end: int
    sense: str


def plain(text: str) -> str:
    """Return the text normalised for matching: lower case, Unicode NFKC, and е in place of ё."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def folded(text: str) -> str:
    """Return a typed list of phases in lower case and normalised, with each character at its index.

    Normalising is by Unicode NFKC, with е in place of ё. Quotes, bold marks, rows of dashes, and a
    chat's dates and times become spaces, but a semicolon is put between two quoted entries.
    """
    text = "".join(map(_folded_character, text))
    text = _EMPHASIS.sub(lambda bold: " " * len(bold[1]) + bold[2] + " " * len(bold[3]), text)
    return _UNMEANT.sub(lambda found: " " * len(found[0]), _BETWEEN_QUOTED.sub(";", text))


def words_in(text: str) -> Iterator[Word]:
    """Yield each word and punctuation sign of the text, with a character that encodes its meaning.

    `text` must already be normalised by `folded`. An emoji yields nothing. A word with two meanings
    in a row, like "twice" ("2" and "times"), is yielded once for each.
    """
    for token in _token().finditer(text):
        for sense in "=" if token["range"] else _senses_of_token(token[0]):
            yield Word(token.start(), token.end(), sense)


def senses_of(words: Iterable[Word]) -> str:
    """Return the words as a string with one character for each word's meaning (its "sense").

    "2 sets of 3" gives `2Tf3`.
    """
    return "".join([word.sense for word in words])


def words_for(sense: str) -> str:
    """Return a regular expression that matches the words with one meaning, in any language.

    `sense` names the meaning, like "run" or "same". Each language's message file lists its words
    under the key `wording.<sense>`.
    """
    return "|".join(map(_pattern, _listed(sense)))


def _listed(sense: str) -> list[str]:
    return plain(" ".join(say(language, f"wording.{sense}") for language in LANGUAGES)).split()


def _pattern(listed: str) -> str:
    return re.escape(listed).replace(r"\*", r"[^\W\d]*").replace("_", " *")


@lru_cache(maxsize=1024)
def _folded_character(character: str) -> str:
    if character.splitlines() != [character]:
        return "\n"
    if unicodedata.category(character) == "Cf":  # invisible, like a byte order mark
        return " "
    is_circled = unicodedata.category(character) == "No"
    return character if is_circled or len(plain(character)) != 1 else plain(character)


@cache
def _token() -> re.Pattern[str]:
    phrases = [word for sense in _SENSES for word in _listed(sense) if re.search("[_.]", word)]
    longest_first = "|".join(map(_pattern, sorted(phrases, key=len, reverse=True)))
    # A hyphen inside a word only joins, as in "4-card". Between numbers it makes a range.
    return re.compile(
        rf"(?:{longest_first})(?![^\W\d])|"
        r"\d+|(?P<range>(?<=\d)[-–](?=\d))|[^\W\d]+|(?<!\w)-|-(?!\w)|[^ \n-]"
    )


@lru_cache(maxsize=4096)
def _senses_of_token(token: str) -> str:
    if token.isdecimal():
        return NUMBERS[min(int(token), 11) if len(token) < 9 else -1]
    if token in _SIGNS:
        return _SIGNS[token]
    if len(token) == 1 and unicodedata.category(token) in ("So", "Sk", "Mn", "Me", "Co"):
        return ""
    token = plain(token)
    if known := _vocabulary().fullmatch(token):
        return _SENSES[str(known.lastgroup)[1:]]
    if kind := KINDS.get(token.replace("colour", "color")):  # the notation joins its words
        senses = {trait: sense for sense, trait in TRAITS.items()}
        return "".join(senses[trait] for trait in kind.shape.traits) + "r" * kind.shape.rises
    return "?"


@cache
def _vocabulary() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<_{name}>{words_for(name)})" for name in _SENSES))
