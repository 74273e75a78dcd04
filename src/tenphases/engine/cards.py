"""The cards, the deck of 108, and their notation.

The deck has 50 different cards, called faces. Each face is one `Card` object, so cards compare by
identity.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import total_ordering

from tenphases.engine.refusals import Refusal, excerpt

NUMBERS = range(1, 13)
HAND_SIZE = 10


class Color(StrEnum):
    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"


class Parity(StrEnum):
    EVEN = "even"
    ODD = "odd"

    @staticmethod
    def of(number: int) -> "Parity":
        return Parity.ODD if number % 2 else Parity.EVEN


@total_ordering
@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A card: a number from 1 to 12 in one of four colours, a Wild or a Skip.

    Get one from `Card.parse`; `str(card)` is its notation. Wilds and Skips have `number` 0 and
    `color` None. Cards sort by number, then by colour, with the Wild and the Skip last.
    """

    text: str
    number: int
    color: Color | None
    points: int
    """The card's usual points. A game may count differently: see `Rules.card_points`."""
    index: int
    """The card's place in `FACES`: by number, then colour, then the Wild and the Skip."""

    @staticmethod
    def parse(text: str) -> "Card":
        """Return the card written as `text`, in either letter case.

        A numbered card is its colour's initial (R, B, G or Y) and its number, like "R5". "W" is the
        Wild and "S" the Skip. Raise `Refusal` if the text names no card.
        """
        card = _BY_TEXT.get(text.strip().upper()) if isinstance(text, str) else None
        if card is None:
            raise Refusal("unknown_card", text=excerpt(text))
        return card

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card.parse({self.text!r})"

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return Card.parse, (self.text,)


NUMBERED = tuple(
    Card(f"{color}{number}", number, color, 5 if number < 10 else 10, (number - 1) * 4 + place)
    for number in NUMBERS
    for place, color in enumerate(Color)
)
WILD = Card("W", 0, None, 25, len(NUMBERED))
SKIP = Card("S", 0, None, 15, len(NUMBERED) + 1)
FACES = (*NUMBERED, WILD, SKIP)
DECK = NUMBERED * 2 + (WILD,) * 8 + (SKIP,) * 4
COPIES = tuple(map(DECK.count, FACES))
"""How many copies of each card the deck has, indexed by `Card.index`."""

_BY_TEXT = {card.text: card for card in FACES}

Cards = tuple[Card, ...]
Written = str | Iterable[Card | str]
"""Cards as a caller may give them: one text like "R5 B5 W", or an iterable of cards or texts."""


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(Card.parse(word) for word in text.replace(",", " ").split())


def read_cards(written: Written) -> list[Card]:
    cards: list[Card] = []
    is_several = isinstance(written, Iterable) and not isinstance(written, str)
    for each in written if is_several else [written]:
        cards += [each] if isinstance(each, Card) else parse_cards(str(each))
    return cards


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.text for card in cards])
