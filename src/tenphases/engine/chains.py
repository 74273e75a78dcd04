"""Finding the longest sequence of hits that a hand can make, with Wilds filling gaps in runs."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from tenphases.engine.cards import NUMBERED, NUMBERS, WILD, Card, Color
from tenphases.engine.melds import Meld, fits_any
from tenphases.engine.moves import End, Hit, hit

# A card that waits for this many others is unlikely ever to be hit, so distances stop here.
_OUT_OF_REACH = 4


class RunEnd(NamedTuple):
    """One end of a run on the table, and the cards that could extend it."""

    is_of_any_color: bool
    steps: tuple[int, ...]
    """The cards that fit each place beyond this end of the run, nearest place first.

    Each item is a mask with bit `card.index` set for each such card.
    """
    meld: int
    end: End


def ends_of(melds: Sequence[Meld]) -> list[RunEnd]:
    return [
        RunEnd(meld.color is None, steps, index, end)
        for index, meld in enumerate(melds)
        if meld.rises
        for end, steps in (
            (End.LOW, _steps(meld.low, -1, meld.color)),
            (End.HIGH, _steps(meld.high, 1, meld.color)),
        )
        if steps
    ]


@cache
def _steps(last: int, step: int, color: Color | None) -> tuple[int, ...]:
    return tuple(
        faces_of(c for c in NUMBERED if c.number == number and color in (None, c.color))
        for number in range(last + step, NUMBERS.stop if step > 0 else 0, step)
    )


def faces_of(cards: Iterable[Card]) -> int:
    """Return the cards as a bit mask, with bit `card.index` set for each."""
    faces = 0
    for card in cards:
        faces |= 1 << card.index
    return faces


def longest_chain(cards: Iterable[Card], melds: Sequence[Meld]) -> list[Hit]:
    """Return the longest sequence of hits that the cards can make on the melds, in a legal order.

    Wilds that are not needed to fill a gap in a run are hit last.
    """
    left = sorted(cards)
    table = list(melds)
    chain: list[Hit] = []

    def lay(move: Hit) -> None:
        left.remove(move.card)
        table[move.meld] = table[move.meld].extended(move.card, move.end)
        chain.append(move)

    piles = [meld for meld in melds if not meld.rises]
    loose = [card for card in left if card.number and not fits_any(card, piles)]
    bridges = [card for card in left if card not in loose]
    for move in hits_along_runs(loose, bridges, ends_of(melds)):
        lay(move)
    # A spare Wild goes on a run only as a last resort: there it would let rivals hit a new number.
    order = sorted(range(len(table)), key=lambda index: table[index].rises)
    for card in tuple(left):
        for index in order:
            if ends := table[index].places.get(card):
                lay(hit(card, index, ends[0]))
                break
    return chain


def distance_from_runs(cards: Sequence[Card], ends: Sequence[RunEnd]) -> int:
    """Return how far the cards are from being hit on runs, as a sum over the cards.

    A card's distance is the number of cards, not among `cards`, that must be hit before the nearest
    run reaches it. It is at most `_OUT_OF_REACH`.
    """
    held, total = faces_of(cards), 0
    for card in cards:
        face, nearest = 1 << card.index, _OUT_OF_REACH
        for end in ends:
            lacking = 0
            for step in end.steps:
                if step & face:
                    nearest = lacking
                lacking += not step & held
                if lacking >= nearest:
                    break
        total += nearest
    return total


def hits_along_runs(
    loose: Sequence[Card], bridges: Sequence[Card], ends: Sequence[RunEnd], more_than: int = 0
) -> tuple[Hit, ...]:
    """Return the hits on the run `ends` that play as many of the `loose` cards as possible.

    The `bridges` are other cards of the hand, played only to fill a gap before a loose card. To
    save time, the result may be empty if no more than `more_than` loose cards could be played.
    """
    wanted, held, wilds = faces_of(loose), faces_of(bridges), bridges.count(WILD)
    reaching = [(end, steps) for end in ends if (steps := reach(end.steps, wanted, held, wilds))]
    if not reaching or (more_than and _most_played(loose, reaching) <= more_than):
        return ()
    # Runs of one colour choose first, since any card of the number does for the others.
    reaching.sort(key=lambda each: each[0].is_of_any_color)
    cards = [*loose, *(card for card in bridges if card.number)]
    every_loose = (1 << len(loose)) - 1
    fitting = {
        step: sum([1 << place for place, card in enumerate(cards) if step >> card.index & 1])
        for step in {step for _, steps in reaching for step in steps}
    }
    of_use = [0]
    """Item `n` is a bit mask of the `cards` that could be hit on run end `n` or a later one."""
    for _, steps in reversed(reaching):
        of_use.insert(0, of_use[0] | sum([fitting[step] for step in steps]))
    known: dict[tuple[int, int, int], tuple[int, tuple[Hit, ...]]] = {}

    def best(place: int, free: int, wilds: int) -> tuple[int, tuple[Hit, ...]]:
        free &= of_use[place]
        if not free & every_loose:
            return 0, ()
        if found := known.get(key := (place, free, wilds)):
            return found
        found = best(place + 1, free, wilds)
        (_, _, index, end), steps = reaching[place]
        most, played, laid = (free & every_loose).bit_count(), 0, list[int]()
        for step in steps:
            fits = fitting[step] & free
            if found[0] == most or not (fits or wilds):
                break
            bit = fits & -fits
            free, wilds = free ^ bit, wilds - (not bit)
            laid.append(bit.bit_length())
            if bit & every_loose:
                played += 1
                more, later = best(place + 1, free, wilds)
                if played + more > found[0]:
                    hits = [hit(cards[n - 1], index) if n else hit(WILD, index, end) for n in laid]
                    found = played + more, (*hits, *later)
        known[key] = found
        return found

    return best(0, (1 << len(cards)) - 1, wilds)[1]


def reach(steps: tuple[int, ...], wanted: int, held: int, wilds: int) -> tuple[int, ...]:
    """Return the places beyond a run's end, up to the last that a `wanted` card can be hit in.

    `steps` lists the places, nearest first, each as the cards that fit it. Those, `wanted` and
    `held` are masks with bit `card.index` set for each card. Places on the way are filled with
    `held` cards or with up to `wilds` Wilds, as if no other run needed them.
    """
    length = 0
    for number, step in enumerate(steps, 1):
        if step & wanted:
            length = number
        elif not step & held:
            if not wilds:
                break
            wilds -= 1
    return steps[:length]


def _most_played(loose: Sequence[Card], reaching: list[tuple[RunEnd, tuple[int, ...]]]) -> int:
    """Return an upper bound on how many of the `loose` cards can be hit on the ends of runs.

    `reaching` pairs each end with the places beyond it that the hand might fill, each as a bit mask
    of the cards that fit there. No two cards can be hit in the same place.
    """
    places = [step for _, steps in reaching for step in steps]
    played = [0] * NUMBERS.stop
    for card in loose:
        of_number = _steps(card.number - 1, 1, None)[0]
        room = [step for step in places if step & of_number]
        played[card.number] += len(room) > played[card.number] and any(
            step >> card.index & 1 for step in room
        )
    return sum(played)
