"""Reading one phase from its words: "2 sets of 3", «порядок из 4 одного цвета + пара».

The words come encoded as "senses", one character for each word's meaning: "2 sets of 3" is `2Tf3`.
`wording.py` lists the characters. Each group in the phase has a size, perhaps a count, and words
like "set" or "of one colour" that give its kind.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from tenphases.engine.kinds import Kind
from tenphases.engine.kinds.shape import Trait
from tenphases.engine.phases import MOST_GROUPS, Group, Phase
from tenphases.engine.refusals import BadPhase, Refusal
from tenphases.text.wording import (
    ALIKE,
    ALIKE_PLURAL,
    NUMBER,
    NUMBERS,
    TRAITS,
    UNKNOWN,
    UNPLAYABLE,
)

MOST_WORDS = 100
"""The most words and punctuation signs that one phase may have."""

_WHOLE_SET = ALIKE + ALIKE_PLURAL
_NOUN = "[gGtTrR]"
_WORD = "[gGtTrRuNcCKpPkfx]"
_QUALIFIER = "[uNKPpkf]+"
"""A pattern for words that add a condition to the group before them, like ", same colour".

It is applied to text encoded with one character for each word's meaning.
"""
_JOINT = "[+&,;|]"
_REPEATED_BRACKET = re.compile(
    rf"(?:^|{_JOINT}){NUMBER}x?\([^)]*{_JOINT}|\([^)]*{_JOINT}[^)]*\)(?:x|{NUMBER})"
)

# Rewrites of the senses, applied in order. Afterwards `N` stands for "of one number", `K` for "of
# one colour", and `P` for "all even or all odd".
_PHRASES = [
    (re.compile(pattern), sense)
    for pattern, sense in (
        (r"\((?=ry)", ","),
        ("[-_().:]|h(?![cCvp])", ""),  # "each colour" keeps its `h`, which no group has
        ("[;|]", ","),
        (f"f?yf?[cCvuR](?!{_NOUN})", ""),  # "in any colour"
        ("(?:(?<![1saf])[cCv]|(?<=,)r)y(?=,|$)", ""),  # «цвет не важен»
        ("^[&,]+|^y|y(?=1)|(?<=1)&(?=[scCv])|,+$", ""),  # "any one colour", "one and the same"
        ("e[kv/~]*o|o[kv/~]*e", "p"),
        ("[1a]?(?:sf?|[1a])p", "P"),
        ("[1a]?(?:sf?|[1a])[cC]", "K"),
        ("[1a]?(?:sf?|[1a])v|s", "N"),
        ("v", "k"),
        ("a", ""),
        (f"(?<=[gGtTrRcCKpP])/(?={NUMBER}k?(?:[+&]|$))", "f"),
        (f"[,&]+(?={_QUALIFIER}(?:[,+&]|$))", ""),
        (f"^([^+&,]*),(?=(?:{NUMBER}x|x{NUMBER})$)", r"\1"),  # "run of 4, twice"
        ("[+&,]{2,}|[/,]", "+"),
    )
]
_TRAITS = TRAITS | {"p": Trait.PARITY} | dict.fromkeys("cC", Trait.COLOR)
_TRAITS |= dict.fromkeys(_WHOLE_SET, Trait.NUMBER)
_KINDS = {(frozenset(kind.shape.traits), kind.shape.rises): kind for kind in Kind}

_SMALL_SET = 4
_COUNT_LAST = re.compile(
    f"(?P<group>[{_WHOLE_SET}]k?|{_WORD}+{NUMBER}{_WORD}*?|{NUMBER}[kfuNKPp]{_WORD}*?)"
    f"(?:x(?P<count>{NUMBER})|(?<!f)(?P<times>{NUMBER})x)"
)
_UP_TO_SIZE = f"x{_WORD}*|{_WORD}*(?:[GTRC]{_WORD}*|[gtr](?!x){_WORD}*)|[cKpPu]*f|[cp]*"
_FORMS = [
    re.compile(form)
    for form in (
        f"(?:(?P<count>{NUMBER})x?)?(?P<size>[{_WHOLE_SET}])k?N?",  # 3 pairs
        # 2 sets of 3
        f"(?P<count>{NUMBER})(?![kN])(?:{_UP_TO_SIZE})(?P<size>{NUMBER})(?![CGT]$){_WORD}*",
        f"{_WORD}*(?P<size>{NUMBER}){_WORD}*",  # run of 7; 7 in a row
    )
]
_SIZE_ALONE = re.compile(f"(?:(?P<count>{NUMBER})f|f?)(?P<size>{NUMBER})x?k?")


def read_phase(senses: str) -> Phase:
    """Return the phase that typed words describe. Raise `Refusal` if it is not a playable one.

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`. So the caller must
    add the typed text to the refusal.
    """
    if any(sense in senses for sense in UNPLAYABLE):
        raise BadPhase("unreadable_phase", cause="unplayable")
    if len(senses) > MOST_WORDS or any(sense in senses for sense in UNKNOWN):
        raise BadPhase("unreadable_phase")
    if "!" in senses:
        raise BadPhase("phase_of_special_cards")
    if _REPEATED_BRACKET.search(senses):
        raise BadPhase("ambiguous_phase")
    pieces = re.split("([+&])", _in_phrases(senses))
    parts, joints = list(map(_part, pieces[::2])), pieces[1::2]
    groups: list[Group] = []
    for place, part in enumerate(parts):
        kind = part.kind or _borrowed_kind(parts, joints, place)
        is_listing = place + 1 < len(parts) and not parts[place + 1].kind
        if not part.count and part.is_plural and not is_listing:
            raise BadPhase("ambiguous_phase")
        groups += [Group(kind, part.size)] * min(part.count or 1, MOST_GROUPS + 1)
    return Phase(tuple(groups))


@lru_cache(maxsize=1024)
def phase_or_none(senses: str) -> Phase | None:
    try:
        return read_phase(senses)
    except Refusal:
        return None


@lru_cache(maxsize=1024)
def is_qualifier(senses: str) -> bool:
    """Return whether the words only add a condition to the group before, like "same colour".

    `senses` has one character for each word's meaning: "2 sets of 3" is `2Tf3`.
    """
    return re.fullmatch(f"(?:{_QUALIFIER})?", _in_phrases(f",{senses[:MOST_WORDS]}")) is not None


def _in_phrases(senses: str) -> str:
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
        raise BadPhase("unreadable_phase")
    if re.search("[eoh]", senses):  # "8 even", "2 of each colour"
        raise BadPhase("unreadable_phase", cause="unplayable")
    if re.search("u[GT]|T.*fu$", senses):  # "2 consecutive sets of 3"
        raise BadPhase("ambiguous_phase")
    if alone := _SIZE_ALONE.fullmatch(senses):
        return _Part(_value(alone["size"]), count=_value(alone["count"] or "0") or None)
    if repeated := _COUNT_LAST.fullmatch(senses):  # 3 of a kind x 2
        senses = f"{repeated['count'] or repeated['times']}x{repeated['group']}"
    found = next(filter(None, (form.fullmatch(senses) for form in _FORMS)), None)
    traits = {_TRAITS[sense] for sense in senses if sense in _TRAITS}
    rises = any(sense in "rRu" for sense in senses)
    nouns = [sense for sense in senses.lower() if sense in "gtr"]
    if nouns and not traits and not rises:
        traits = {Trait.NUMBER}
    kind = _KINDS.get((frozenset(traits), rises))
    if not found or not kind or len(nouns) > 1:
        raise BadPhase("unreadable_phase")
    # Some lists mean one number as well, which only a small set could be.
    if nouns == ["t"] and kind is Kind.COLOR and _value(found["size"]) <= _SMALL_SET:
        raise BadPhase("ambiguous_phase")
    is_plural = any(sense in "GTRC" + ALIKE_PLURAL for sense in senses)
    part = _Part(_value(found["size"]), kind, is_plural=is_plural)
    if count := found.groupdict().get("count"):
        return replace(part, count=_value(count))
    return replace(part, size_comes_first=found.start("size") == 0)


def _borrowed_kind(parts: list[_Part], joints: list[str], place: int) -> Kind:
    """Return the kind of group meant by a size typed with no kind, like the 2 in "sets of 5 and 2".

    `parts` are the phase's groups as typed, `joints` the "and" or "plus" signs between them, and
    `place` the index of that size. The kind is taken from the part before or after it. Raise
    `BadPhase` unless exactly one of those can supply it.
    """
    before = next((part for part in reversed(parts[:place]) if part.kind), None)
    after = next((part for part in parts[place:] if part.kind), None)
    lenders = [after] if after and after.size_comes_first and not parts[place].count else []
    if before and not before.size_comes_first and (before.is_plural or joints[place - 1] == "&"):
        lenders.append(before)
    if not before and not after:
        raise BadPhase("unreadable_phase")
    if len(lenders) != 1 or (lenders[0].count or 1) > 1 or lenders[0].kind is None:
        raise BadPhase("ambiguous_phase")
    return lenders[0].kind


def _value(sense: str) -> int:
    return _WHOLE_SET.index(sense) % len(ALIKE) + 2 if sense in _WHOLE_SET else NUMBERS.index(sense)
