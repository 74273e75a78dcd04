"""Parsing the flags whose value is a list of numbers: `--head-start` and `--card-points`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tenphases.engine.card_points import CARD_CLASSES
from tenphases.engine.entrants import checked_start
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.rules import Rules
from tenphases.terminal.vocabulary import seat_named, words
from tenphases.text.wording import plain

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_SIGN = re.compile(r"\s*(?:=|:(?=\s*[-+]?[0-9]))\s*")
# A space separates two pairs only after a value, since a name may be `Mary Ann` or `Bot 2`.
_PAIR = re.compile(r"\S[^=]*?(?:=\S*|\s[-+]?[0-9]+(?=\s+[^\W\d]|\s*$)|$)")


def read_head_starts(
    typed: Sequence[str], rules: Rules, *namings: Sequence[str]
) -> tuple[int, ...]:
    """Parse each seat's head start in phases from text like `0,3` or `Ben=3`, or raise `Refusal`.

    Each of `namings` is a list with a name for every seat, such as the players' names or the bots'
    levels. The text may use a name from any of these lists.
    """
    names, text = namings[0], plain(",".join(typed))
    given: list[Any] = [0] * len(names)
    if re.search(r"[=:]|[^\W\d]", text):
        named: set[int] = set()
        for name, value in _pairs(typed):
            seats = (seat_named(name, naming) for naming in namings)
            if (seat := next((each for each in seats if each is not None), None)) is None:
                raise Refusal("whose_head_start", text=excerpt(name), names=list(names))
            if seat in named:
                raise Refusal("given_twice", text=excerpt(name))
            named.add(seat)
            given[seat] = value
    elif typed:
        given = list(map(_number, re.findall(r"[^\s,;\[\]()]+", text)))
        if len(given) != len(names):
            raise Refusal(
                "head_start_count", names=list(names), example="0," * (len(names) - 1) + "1"
            )
    return tuple(len(checked_start(rules, each).completed) for each in given)


def read_card_points(typed: Sequence[str]) -> dict[str, int | str]:
    """Parse text like `wild=20, skip=10` into a dict. Raise `Refusal` for a name given twice.

    An unknown name or a bad value is passed on as it is, for `Rules` to refuse.
    """
    values: dict[str, int | str] = {}
    for name, value in _pairs(typed):
        word = re.sub(r"\s*[-–—]\s*", "-", plain(name))
        known = next((each for each in CARD_CLASSES if word in words(f"{each}_cards")), name)
        if known in values:
            raise Refusal("given_twice", text=excerpt(name))
        values[known] = value
    return values


def _pairs(typed: Sequence[str]) -> Iterator[tuple[str, int | str]]:
    """Yield each name with its value, from text like `Ann=1, Ben: 2` or `Ann 1 Ben 2`."""
    for part in re.split("[,;]", _SIGN.sub("=", ",".join(typed))):
        for pair in map(str.strip, _PAIR.findall(" ".join(part.split()))):
            name, parted, value = pair.partition("=") if "=" in pair else pair.rpartition(" ")
            yield (name, _number(value)) if parted else (pair, "")


def _number(text: str) -> int | str:
    return int(text) if _NUMBER.fullmatch(plain(text)) else text
