"""The points that the cards left in a hand count for, which differ between editions of the game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tenphases.engine.cards import DECK, FACES, SKIP, WILD, Card
from tenphases.engine.refusals import Refusal, excerpt

MOST_CARD_POINTS = 100
CARD_CLASSES = ("low", "high", "skip", "wild")


def class_of(card: Card) -> str:
    """Return the card's class for scoring: "low" (1 to 9), "high" (10 to 12), "skip" or "wild"."""
    if card.number:
        return "low" if card.number < 10 else "high"
    return "wild" if card is WILD else "skip"


@dataclass(frozen=True, slots=True, eq=False)
class CardPoints(Mapping[str, int]):
    """The points of each class of card, as attributes and as a read-only mapping."""

    low: int = FACES[0].points
    """The points for a card numbered 1 to 9."""
    high: int = FACES[-3].points
    """The points for a card numbered 10 to 12."""
    skip: int = SKIP.points
    wild: int = WILD.points
    by_index: tuple[int, ...] = field(init=False, repr=False)
    """The points for each card, indexed by `Card.index`."""
    of_the_deck: int = field(init=False, repr=False)
    """The total points of all 108 cards."""

    def __post_init__(self) -> None:
        for name in CARD_CLASSES:
            value = getattr(self, name)
            if isinstance(value, float) and value.is_integer():
                object.__setattr__(self, name, value := int(value))  # some tools write 20.0
            if type(value) is not int or not 0 <= value <= MOST_CARD_POINTS:
                raise Refusal(
                    "bad_card_points", name=name, text=excerpt(value), most=MOST_CARD_POINTS
                )
        object.__setattr__(self, "by_index", tuple(self[class_of(card)] for card in FACES))
        object.__setattr__(self, "of_the_deck", self.of(DECK))

    @classmethod
    def read(cls, written: object) -> "CardPoints":
        """Return the usual points with the changes given in a mapping like `{"wild": 20}`.

        Raise `Refusal` for an unknown class of card, or a value that is not a whole number from 0
        to `MOST_CARD_POINTS`.
        """
        if isinstance(written, CardPoints):
            return written
        if not isinstance(written, Mapping):
            raise _unknown_class(written)
        changed = {str(name).strip().lower(): value for name, value in written.items()}
        for name in changed.keys() - CARD_CLASSES:
            raise _unknown_class(name)
        return cls(**changed)

    def of(self, cards: Iterable[Card]) -> int:
        """Return the total points of the cards."""
        return sum([self.by_index[card.index] for card in cards])

    def __getitem__(self, name: str) -> int:
        if name not in CARD_CLASSES:
            raise KeyError(name)
        points: int = getattr(self, name)
        return points

    def __iter__(self) -> Iterator[str]:
        return iter(CARD_CLASSES)

    def __len__(self) -> int:
        return len(CARD_CLASSES)

    def __hash__(self) -> int:
        return hash((self.low, self.high, self.skip, self.wild))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardPoints):
            return self.by_index == other.by_index
        return isinstance(other, Mapping) and dict(self) == other


USUAL_POINTS = CardPoints()


def _unknown_class(written: object) -> Refusal:
    return Refusal("unknown_card_class", text=excerpt(written), allowed=list(CARD_CLASSES))
