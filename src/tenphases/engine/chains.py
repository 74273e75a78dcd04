"""The longest chain of hits that a hand can make, with Wilds bridging the gaps in runs."""

from collections.abc import Iterable, Sequence
from functools import cache

from tenphases.engine.cards import WILD, Card
from tenphases.engine.melds import Meld
from tenphases.engine.moves import End, Hit, hit
from tenphases.engine.phases import Kind

# A card this far from a run is as good as stranded.
_OUT_OF_REACH = 4


def longest_chain(cards: Iterable[Card], melds: Sequence[Meld]) -> list[Hit]:
    """As many hits as these cards allow, in a legal order, with the spare Wilds last."""
    left = sorted(cards)
    table = list(melds)
    chain: list[Hit] = []

    def lay(move: Hit) -> None:
        left.remove(move.card)
        table[move.meld] = table[move.meld].extended(move.card, move.end)
        chain.append(move)

    for move in _along_runs(tuple(left), melds):
        lay(move)
    # A spare Wild goes on a set or a colour if it can: there it opens nothing for the others.
    order = sorted(range(len(table)), key=lambda index: table[index].kind is Kind.RUN)
    for card in tuple(left):
        for index in order:
            if ends := table[index].places.get(card):
                lay(hit(card, index, ends[0]))
                break
    return chain


def distance_from_runs(cards: Sequence[Card], melds: Sequence[Meld]) -> int:
    """For each numbered card, how many other cards must come before a run reaches it; summed."""
    held = {card.number for card in cards}
    runs = [meld for meld in melds if meld.kind is Kind.RUN]

    def lacking(number: int, run: Meld) -> int:
        if run.low <= number <= run.high:
            return _OUT_OF_REACH
        between = {*range(number + 1, run.low), *range(run.high + 1, number)}
        return len(between - held)

    return sum(
        min([_OUT_OF_REACH, *(lacking(card.number, run) for run in runs)])
        for card in cards
        if card.number
    )


def _along_runs(cards: tuple[Card, ...], melds: Sequence[Meld]) -> tuple[Hit, ...]:
    """The hits on runs that rescue the most cards which no set or colour group takes."""
    piles = [meld for meld in melds if meld.kind is not Kind.RUN]
    stranded = {card for card in cards if card.number and not any(m.fits(card) for m in piles)}
    ends = [
        (index, end, numbers)
        for index, meld in enumerate(melds)
        if meld.kind is Kind.RUN
        for end, numbers in (
            (End.LOW, range(meld.low - 1, 0, -1)),
            (End.HIGH, range(meld.high + 1, 13)),
        )
    ]
    if not stranded or not ends:
        return ()

    @cache
    def best(place: int, held: tuple[Card, ...]) -> tuple[int, tuple[Hit, ...]]:
        if place == len(ends):
            return 0, ()
        index, end, numbers = ends[place]
        found = best(place + 1, held)
        left, rescued = list(held), 0
        laid: list[Hit] = []
        for number in numbers:
            card = next((card for card in left if card.number == number), WILD)
            if card not in left:
                break
            left.remove(card)
            laid.append(hit(card, index, end if card is WILD else None))
            if card in stranded:
                rescued += 1
                more, later = best(place + 1, tuple(left))
                if rescued + more > found[0]:
                    found = rescued + more, (*laid, *later)
        return found

    return best(0, tuple(sorted(cards, key=lambda card: card not in stranded)))[1]
