"""One phase as people say it: "2 sets of 3", «порядок из 4 одного цвета + пара».

A language's file sorts its words into senses, under `wording.`. The words become a string with a
character for each sense, and the grammar is patterns over that. A group is then a size, perhaps a
count, and what its cards share, which names the kind.
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

from tenphases.engine.kinds import KINDS, Kind
from tenphases.engine.kinds.shape import Trait
from tenphases.engine.phases import MOST_GROUPS, Group, Phase
from tenphases.engine.refusals import Refusal
from tenphases.text.sentences import LANGUAGES, say

_SENSES = {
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
    "and": "&",
    "or": "~",
    "plus": "+",
    "filler": "",
    "special": "!",
}
_SIGNS = {"+": "+", "&": "&", ",": ",", "/": "/", "*": "x", "×": "x"}
_NUMBERS = "0123456789@#"
"""By value, up to 10. The last is any that is larger."""
_NUMBER = f"[{_NUMBERS}]"
_ALIKE = {"2": "Ⅱ", "3": "Ⅲ", "4": "Ⅳ", "5": "Ⅴ"}
"""A word for a whole set, like "pair"."""

_QUALIFIER = "[uNKPpkf]+"
"""It says more of the group before it: "run of 4, same colour"."""

# In order. After them, `N` is one number, `K` one colour, and `P` even or odd.
_PHRASES = [
    (re.compile(pattern), sense)
    for pattern, sense in (
        ("^&|y[cCv]|y(?=1)|(?<=1)&(?=[scCv])", ""),  # "any colour", "one and the same"
        ("e[kv/~]*o|o[kv/~]*e", "p"),
        ("[1a]?(?:sf?|[1a])p", "P"),
        ("[1a]?(?:sf?|[1a])[cC]", "K"),
        ("[1a]?(?:sf?|[1a])v|s", "N"),
        ("v", "k"),
        ("a", ""),
        (f"(?<=[gGtTrRcCKpP])/(?={_NUMBER}k?(?:[+&]|$))", "f"),
        (f"[,&](?={_QUALIFIER}(?:[,+&]|$))", ""),
        ("[+&,]{2,}|[/,]", "+"),
    )
]
_TRAITS = {"N": Trait.NUMBER, **dict.fromkeys("cCK", Trait.COLOR), "p": Trait.PARITY}
_TRAITS |= {"P": Trait.PARITY, **dict.fromkeys(_ALIKE.values(), Trait.NUMBER)}
_KINDS = {(frozenset(kind.shape.traits), kind.shape.rises): kind for kind in Kind}

_SMALL_SET = 4
_WORD = "[gGtTrRuNcCKpPkfx]"
_FORMS = [
    re.compile(form)
    for form in (
        f"(?:(?P<count>{_NUMBER})x?)?(?P<size>[ⅡⅢⅣⅤ])k?N?",  # 3 pairs
        f"(?P<count>{_NUMBER})(?![kN]){_WORD}*(?P<size>{_NUMBER})(?![CGT]$){_WORD}*",  # 2 sets of 3
        f"{_WORD}+(?P<size>{_NUMBER})k?x(?P<count>{_NUMBER})",  # set of 3 x 2
        f"{_WORD}*(?P<size>{_NUMBER}){_WORD}*",  # run of 7; 7 in a row
    )
]
_SIZE_ALONE = re.compile(f"(?:(?P<count>{_NUMBER})f|f?)(?P<size>{_NUMBER})x?k?")
_NAMED = re.compile(r"(?P<name>[^0-9:(]+)[:(](?P<phase>[^:(]+)")
_TOKEN = re.compile(r"[0-9]+(?:[-–][0-9]+)?|[^\W\d_]+|[^\s\-–—().:!'’\"«»“”]")


def plain(text: str) -> str:
    """Without the differences that nobody means: letter case, width, and the dots on ё."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def words_for(sense: str) -> str:
    """A pattern for the words of that sense in every language. In a file, `*` is any ending."""
    listed = " ".join(say(language, f"wording.{sense}") for language in LANGUAGES)
    return "|".join(re.escape(word).replace(r"\*", r"[^\W\d]*") for word in plain(listed).split())


def read_phase(text: str) -> Phase:
    """A refusal quotes nothing: the caller knows what was typed, and where."""
    named = _NAMED.fullmatch(text)
    if named and set(_senses(named["name"])) == {"?"}:  # a name, like "Full house"
        text = named["phase"]
    senses = _senses(text)
    if "?" in senses or "!" in senses:
        raise Refusal("unreadable_phase" if "?" in senses else "phase_of_special_cards")
    pieces = re.split("([+&])", senses)
    parts, joints = list(map(_part, pieces[::2])), pieces[1::2]
    groups: list[Group] = []
    for place, part in enumerate(parts):
        kind = part.kind or _borrowed_kind(parts, joints, place)
        is_listing = place + 1 < len(parts) and not parts[place + 1].kind
        if not part.count and part.is_plural and not is_listing:
            raise Refusal("ambiguous_phase")
        groups += [Group(kind, part.size)] * min(part.count or 1, MOST_GROUPS + 1)
    return Phase(tuple(groups))


def is_qualifier(text: str) -> bool:
    return re.fullmatch(_QUALIFIER, _senses(text)) is not None


def is_countable(text: str) -> bool:
    """Whether a number before it can only be a count, as before "pairs"."""
    return _senses(text)[:1] in _ALIKE.values()


def _senses(text: str) -> str:
    senses = "".join(map(_sense_of, _TOKEN.findall(plain(text))))
    for pattern, sense in _PHRASES:
        senses = pattern.sub(sense, senses)
    return senses


@dataclass(frozen=True, slots=True)
class _Part:
    size: int
    kind: Kind | None = None
    count: int | None = None
    is_plural: bool = False
    size_comes_first: bool = False


def _part(senses: str) -> _Part:
    if "0" in senses:
        raise Refusal("unreadable_phase")
    if alone := _SIZE_ALONE.fullmatch(senses):
        return _Part(_value(alone["size"]), count=_value(alone["count"] or "0") or None)
    found = next(filter(None, (form.fullmatch(senses) for form in _FORMS)), None)
    traits = {_TRAITS[sense] for sense in senses if sense in _TRAITS}
    rises = any(sense in "rRu" for sense in senses)
    nouns = [sense for sense in senses.lower() if sense in "gtr"]
    if nouns and not traits and not rises:
        traits = {Trait.NUMBER}
    kind = _KINDS.get((frozenset(traits), rises))
    if not found or not kind or len(nouns) > 1:
        raise Refusal("unreadable_phase")
    # Some lists mean one number as well, which only a small set could be.
    if nouns == ["t"] and kind is Kind.COLOR and _value(found["size"]) <= _SMALL_SET:
        raise Refusal("ambiguous_phase")
    part = _Part(_value(found["size"]), kind, is_plural=any(sense in "GTRC" for sense in senses))
    if count := found.groupdict().get("count"):
        return replace(part, count=_value(count))
    return replace(part, size_comes_first=found.start("size") == 0)


def _borrowed_kind(parts: list[_Part], joints: list[str], place: int) -> Kind:
    """For a size alone: "sets of 5 and 2", «2 и 5 одинаковых»."""
    before = next((part for part in reversed(parts[:place]) if part.kind), None)
    after = next((part for part in parts[place:] if part.kind), None)
    lenders = [after] if after and after.size_comes_first and not parts[place].count else []
    if before and not before.size_comes_first and (before.is_plural or joints[place - 1] == "&"):
        lenders.append(before)
    if not before and not after:
        raise Refusal("unreadable_phase")
    if len(lenders) != 1 or (lenders[0].count or 1) > 1 or lenders[0].kind is None:
        raise Refusal("ambiguous_phase")
    return lenders[0].kind


def _value(sense: str) -> int:
    digits = {alike: digit for digit, alike in _ALIKE.items()}
    return _NUMBERS.index(digits.get(sense, sense))


def _sense_of(token: str) -> str:
    if token.isascii() and token.isdigit():
        return _NUMBERS[min(int(token), 11)]
    if token in _SIGNS:
        return _SIGNS[token]
    for sense, words in _vocabulary():
        if words.fullmatch(token):
            return sense
    if kind := KINDS.get(token.replace("colour", "color")):  # the notation joins its words
        senses = {trait: sense for sense, trait in _TRAITS.items() if sense in "NKP"}
        return "".join(senses[trait] for trait in kind.shape.traits) + "r" * kind.shape.rises
    return "?"


@cache
def _vocabulary() -> list[tuple[str, re.Pattern[str]]]:
    senses = {str(n): sense for n, sense in enumerate(_NUMBERS[1:], 1)}
    senses |= {f"alike{digit}": alike for digit, alike in _ALIKE.items()} | _SENSES
    return [(sense, re.compile(words_for(name))) for name, sense in senses.items()]
