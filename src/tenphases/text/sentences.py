"""Looking up and formatting the messages in `en.json` and `ru.json`.

A message is a template such as `"You have no {card:card}."`, or an object of plural forms that its
`count` argument chooses from. `_Wording.format_field` lists the formats after a colon.
"""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from tenphases.engine.cards import Card, Color
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import BadPhase, BadRecord, Refusal

LANGUAGES = ("en", "ru")

_NOT_DAMAGE = {
    "not_a_record",
    "not_json",
    "unknown_encoding",
    "empty_file",
    "file_too_large",
    "newer_record",
}

Message = str | dict[str, str]


@cache
def messages(language: str) -> dict[str, Message]:
    """Return all of a language's message templates by key. Raise `ValueError` if it is unknown."""
    if language not in LANGUAGES:
        raise ValueError(f"No language {language!r}: there are {', '.join(LANGUAGES)}.")
    file = files(__package__) / f"{language}.json"
    loaded: dict[str, Message] = json.loads(file.read_text("utf-8"))
    return loaded


def pick_language(wishes: Iterable[str | None]) -> str:
    """Return the first supported language among the `wishes`, or else "en".

    A wish is a tag like `ru-RU`, `ru_RU.UTF-8` or `Russian_Russia`.
    """
    starts = ((wish or "").strip().lower()[:2] for wish in wishes)
    return next((start for start in starts if start in LANGUAGES), LANGUAGES[0])


def say(language: str, key: str, /, **arguments: Any) -> str:
    """Return the message `key` in that language, with the `arguments` filled in.

    Raise `KeyError` for an unknown key or a missing argument.
    """
    message = messages(language)[key]
    if isinstance(message, dict):
        message = message[plural_form(language, arguments["count"])]
    return _Wording(language).format(message, **arguments)


def explain(language: str, refusal: Refusal) -> str:
    """Return a refusal as a sentence in `language`, which is "en" or "ru".

    For a damaged record or a bad list of phases, it also names the round, move or line at fault.
    Raise `ValueError` for another language, and `KeyError` for a code that has no message.
    """
    if isinstance(refusal, BadPhase):
        line, reason = refusal.details["line"], problem_of(language, refusal)
        text = refusal.details.get("phase", refusal.details.get("text"))
        return say(language, "list.at_line", line=line, text=text, reason=reason)
    reason = say(language, f"refusal.{refusal.code}", **refusal.details)
    if not isinstance(refusal, BadRecord) or refusal.code in _NOT_DAMAGE:
        return reason
    key = "record.damaged" + ("_move" if refusal.move else "_round" if refusal.round else "")
    return say(language, key, round=refusal.round, move=refusal.move, reason=reason)


def problem_of(language: str, refusal: BadPhase) -> str:
    """Return what is wrong with a line of a list of phases, without naming or quoting the line."""
    return say(language, f"list.{refusal.details.get('cause', refusal.code)}", **refusal.details)


def plural_form(language: str, count: int) -> str:
    """Return the plural form that the language uses for `count`: "one", "few", "many" or "other".

    The names are those of Unicode's CLDR.
    """
    if language != "ru":
        return "one" if count == 1 else "other"
    if 11 <= count % 100 <= 14:
        return "many"
    return {1: "one", 2: "few", 3: "few", 4: "few"}.get(count % 10, "many")


class _Wording(Formatter):
    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        """Return a template's argument in words, by the format named after its colon.

        Formats chain: `{numbers:or:a}` lists the numbers with "or", each with its article.
        """
        name, _, inner = format_spec.partition(":")
        match name:
            case "or" | "and" | "list":
                return self._list([self.format_field(item, inner) for item in value], name)
            case "card" | "object":  # a card by name, or as the object of a verb
                card = Card.parse(str(value))
                family = "card" if name == "card" else "card_object"
                return say(self.language, f"{family}.{card.color or card.text}", number=card.number)
            case "color" | "color_of" | "parity":  # `color_of` is the genitive
                return say(self.language, f"{name}.{value}")
            case "phase":
                groups = Phase.parse(str(value)).groups
                return " + ".join(
                    say(self.language, f"group.{g.kind}", size=g.size) for g in groups
                )
            case "wanted":  # `{wanted:wanted:{card}}` names what would go with that card
                return self._wanted(value, Card.parse(inner) if inner else None)
            case "quoted":
                return say(self.language, "list.quoted", text=value)
            case "group":
                return f"({self.format_field(value, 'list:card')})"
            case "a":
                return say(self.language, f"a_number.{'an' if value in (8, 11) else 'a'}", n=value)
        return format(value, format_spec)

    def _wanted(self, names: list[str], held: Card | None) -> str:
        """Return a phrase that lists the sorts of card in `names`, joined by "or".

        A name is like "4", "R", "even", "R odd" or "R4", and "…" means that there are more. The
        number of the card `held` is worded as "another 4".
        """
        colors = [name for name in names if name in list(Color)]
        sorts = [say(self.language, "wanted.colors", colors=colors)] if colors else []
        sorts += [self._sort_of_card(name, held) for name in names if name not in (*colors, "…")]
        listed = self._list(sorts, "or")
        return say(self.language, "wanted.more", listed=listed) if "…" in names else listed

    def _sort_of_card(self, name: str, held: Card | None) -> str:
        color, _, parity = name.partition(" ")
        if held is not None and name == str(held.number):
            return say(self.language, "wanted.another", number=name)
        if name.isdigit():
            return self.format_field(int(name), "a")
        if name.islower():
            return say(self.language, f"wanted.{name}")
        if parity:
            return say(self.language, f"wanted.color_{parity}", color=color)
        return say(self.language, "wanted.card", card=name)

    def _list(self, items: list[str], word: str) -> str:
        if word == "list" or len(items) < 2:
            return ", ".join(items)
        return say(self.language, f"list.{word}", first=", ".join(items[:-1]), last=items[-1])
