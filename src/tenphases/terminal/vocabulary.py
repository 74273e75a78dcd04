"""The words that a player may type. Those of every language work, whichever language is shown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tenphases.engine.cards import NUMBERS, SKIP, WILD, Card, Color
from tenphases.text import LANGUAGES, say
from tenphases.text.wording import plain

_TOKEN = re.compile(r"[^\W_]+|[/?]")
_LETTERS_AND_NUMBER = re.compile(r"(\D*)([0-9]{1,2})(\D*)")


def tokens(line: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"[+|\\;]", "/", plain(line)))


@cache
def words(meaning: str) -> frozenset[str]:
    """Return the words, in all languages, that may be typed for a meaning such as "draw"."""
    listed = " ".join(say(language, f"typed.{meaning}") for language in LANGUAGES)
    return frozenset(plain(listed).split())


def meaning_of(word: str, meanings: Iterable[str]) -> str | None:
    return next((meaning for meaning in meanings if word in words(meaning)), None)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def seat_named(typed: str, names: Sequence[str]) -> int | None:
    """Return the seat that `typed` names, by its name, its number or the start of its name.

    Return None if no seat matches, or several do.
    """
    if typed in names and names.count(typed) == 1:  # it may be all emoji, and so have no tokens
        return names.index(typed)
    if not (name := "".join(tokens(typed))):
        return None
    known = ["".join(tokens(each)) for each in names]
    seats = [seat for seat, each in enumerate(known) if each == name]
    seats = seats or [seat for seat in range(len(names)) if str(seat) == name]
    seats = seats or [seat for seat, each in enumerate(known) if each.startswith(name)]
    return seats[0] if len(seats) == 1 else None


def with_cards(typed: list[str]) -> Iterator[Card | str]:
    """Yield the typed words, replacing those that name a card with that `Card`.

    A red 5 may be typed `r5`, `5r`, `к5` (in Russian), or as two words: `red 5` or `5 red`.
    """
    place = 0
    while place < len(typed):
        pair = typed[place : place + 2]
        parted = any(map(is_number, pair)) and any(map(str.isalpha, pair))
        if parted and (card := _card("".join(pair))):
            yield card
            place += 2
        else:
            yield _card(typed[place]) or typed[place]
            place += 1


def _card(word: str) -> Card | None:
    if special := meaning_of(word, (WILD.text, SKIP.text)):
        return Card.parse(special)
    found = _LETTERS_AND_NUMBER.fullmatch(word)
    if not found or (found[1] and found[3]) or int(found[2]) not in NUMBERS:
        return None
    color = meaning_of(found[1] or found[3], Color)
    return Card.parse(f"{color}{int(found[2])}") if color else None
