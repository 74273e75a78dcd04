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
"""The sense characters for the numbers 0 to 10, indexed by value, then `#` for any larger one."""
NUMBER = f"[{NUMBERS}]"
ALIKE, ALIKE_PLURAL = "ⅡⅢⅣⅤ", "ⅱⅲⅳⅴ"
"""The sense characters for words that name a whole set of 2 to 5 cards, like "pair" and "pairs"."""
TRAITS = {"N": Trait.NUMBER, "K": Trait.COLOR, "P": Trait.PARITY}
UNPLAYABLE = "zm"
"""The sense characters for words that ask for something the game cannot play.

`z` is a demand on the cards, like "red", and `m` is a change of the rules, like "no Wilds".
"""
UNKNOWN = f"?w{UNPLAYABLE}"
"""The sense characters that a readable phase never contains.

`?` is an unrecognised word, and `w` a word of a title or remark, like "phase".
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
"""Each punctuation sign's sense character. Signs that mean the same share the first one's."""
_EMPHASIS = re.compile(r"(?<![^\W_])(?<!\*)(\*++)(?=\S)([^*\n]++)(?<=\S)(\*++)(?![^\W_])")
_QUOTE = "\"'`«»“”„‘’"
_BETWEEN_QUOTED = re.compile(rf"(?<=[\w.)])[{_QUOTE}](?= *+,? *+[{_QUOTE}]\w)")
_DATE_OR_TIME = r"\b\d\d?(?:[./]\d\d?[./]\d{2,4}|:\d\d(?::\d\d)?)\b"
_UNMEANT = re.compile(rf"{_DATE_OR_TIME}|[-=~—.·]{{4,}}|[{_QUOTE}_\\]|[^\S\t\n ]")


class Word(NamedTuple):
    """A word or a sign: where it starts and ends in the whole text, and its sense character."""

    start: int
    end: int
    sense: str


def plain(text: str) -> str:
    """Return the text normalised for matching: lower case, Unicode NFKC, and е in place of ё."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def folded(text: str) -> str:
    """Return the text normalised as by `plain`, but with every character kept at its index.

    Quotes, bold marks, rows of dashes, and a chat's dates and times become spaces. A semicolon is
    put between two quoted entries.
    """
    text = "".join(map(_folded_character, text))
    text = _EMPHASIS.sub(lambda bold: " " * len(bold[1]) + bold[2] + " " * len(bold[3]), text)
    return _UNMEANT.sub(lambda found: " " * len(found[0]), _BETWEEN_QUOTED.sub(";", text))


def words_in(text: str) -> Iterator[Word]:
    """Yield the words and signs of a text that `folded` returned, each with its sense.

    An emoji yields nothing. A word with several senses, like "twice" (2, times), yields each.
    """
    for token in _token().finditer(text):
        for sense in "=" if token["range"] else _senses_of_token(token[0]):
            yield Word(token.start(), token.end(), sense)


def senses_of(words: Iterable[Word]) -> str:
    """Return the words' senses as one string, with a character for each word."""
    return "".join([word.sense for word in words])


def words_for(sense: str) -> str:
    """Return a regular expression for the words listed under `wording.<sense>` in any language."""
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
