"""Reading rules and cards in the forms that an API request may give them."""

from tenphases.engine.rules import MOST_PHASES, Rules
from tenphases.text.lists.reading import read_one_phase, read_phases

WRITTEN_RULES = {
    "description": "A preset's name, or an object of a preset and switches. Its `phases` are "
    "a list, a text in the notation or in words, or a ready list's name.",
    "examples": ["home", {"preset": "classic", "phases": ["set3+set3", "run7"]}],
}
WRITTEN_CARDS = {"examples": ["R5 B5 W"]}


def read_rules(written: object) -> Rules:
    """Return the rules that a request gives, or raise `Refusal`.

    They are written as in a game record, except that the phases may also be in ordinary words.
    """
    if isinstance(written, dict):
        written = {
            key: _worded_phases(value) if key.strip().lower() == "phases" else value
            for key, value in written.items()
        }
    return Rules.from_json({} if written is None else written)


def _worded_phases(written: object) -> object:
    if isinstance(written, str):
        return read_phases(written)
    if not isinstance(written, list) or len(written) > MOST_PHASES:
        return written
    numbered = enumerate(written, 1)
    return [
        read_one_phase(each, line) if isinstance(each, str) else each for line, each in numbered
    ]


def as_text(cards: str | list[str] | None) -> str | None:
    return " ".join(cards) if isinstance(cards, list) else cards
