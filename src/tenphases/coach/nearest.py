"""How near a hand is to a phase: the number of cards missing, and the cards that it has for it."""

from collections import Counter
from collections.abc import Sequence

from tenphases.bots import missing
from tenphases.engine.cards import WILD, Card, Written, read_cards
from tenphases.engine.openings import cards_in
from tenphases.engine.phases import Group, Phase, as_phase
from tenphases.engine.refusals import Refusal
from tenphases.engine.subsets import MOST_CARDS

Slots = list[Card | None]


def cards_missing(cards: Written, phase: Phase | str) -> int:
    """Return the fewest cards that a hand must gain to make the phase, or 0 if it holds it.

    `cards` and `phase` may be objects or text in the game's notation.

    >>> cards_missing("R5 B5 W G2 G3 Y7", "set3+run4")
    2

    Raise `Refusal` if either cannot be read, or there are more than eleven cards.
    """
    return missing.cards_missing(_read_hand(cards), as_phase(phase))


def nearest_slots(cards: Written, phase: Phase | str, aside: Written = ()) -> list[Slots]:
    """Arrange a hand as near to the phase as it goes: a list for each group, with None for a gap.

    `aside` holds cards that the player has set aside for the phase. As many of them as possible are
    used, which may leave more gaps than `cards_missing` counts. A hand that holds the whole phase
    is always shown without gaps.
    """
    hand, phase = _read_hand(cards), as_phase(phase)
    numbered = sorted((card for card in hand if card.number), key=lambda card: card.index)
    preferred = _mask_of(read_cards(aside), numbered) if missing.cards_missing(hand, phase) else 0
    chosen = max(
        _masks(missing.usable_subsets(phase.groups, numbered)),
        key=lambda mask: ((mask & preferred).bit_count(), mask.bit_count()),
    )
    groups, wilds = [], hand.count(WILD)
    for place, group in enumerate(phase.groups):
        part = _part_for(group, phase.groups[place + 1 :], chosen, numbered)
        slots, chosen = _laid(group, cards_in(numbered, part)), chosen - part
        # A group needs one numbered card, so Wilds never fill it whole.
        gaps = [at for at, card in enumerate(slots) if card is None][: group.size - 1]
        for at in gaps[:wilds]:
            slots[at], wilds = WILD, wilds - 1
        groups.append(slots)
    return groups


def _read_hand(cards: Written) -> tuple[Card, ...]:
    if len(hand := read_cards(cards)) > MOST_CARDS:
        raise Refusal("too_many_cards", most=MOST_CARDS)
    return tuple(hand)


def _mask_of(cards: Sequence[Card], numbered: Sequence[Card]) -> int:
    left, mask = Counter(cards), 0
    for place, card in enumerate(numbered):
        if left[card]:
            left[card] -= 1
            mask |= 1 << place
    return mask


def _masks(subsets: int) -> list[int]:
    return [mask for mask, bit in enumerate(reversed(f"{subsets:b}")) if bit == "1"]


def _part_for(group: Group, later: Sequence[Group], chosen: int, numbered: list[Card]) -> int:
    """Return which of the cards chosen for a phase go into `group`, one of its sets or runs.

    `chosen` and the result are bit masks, in which bit i stands for `numbered[i]`. The other chosen
    cards must fit the phase's `later` groups, with at least one for each if possible.
    """
    fitting, others = (missing.usable_subsets(each, numbered) for each in ([group], later))
    parts = [m for m in _masks(fitting) if m & chosen == m and others >> (chosen - m) & 1]
    return max(
        parts,
        key=lambda m: (bool(m) + min((chosen - m).bit_count(), len(later)), m.bit_count()),
    )


def _laid(group: Group, cards: Sequence[Card]) -> Slots:
    shape = group.kind.shape
    if not shape.rises:
        return [*cards, *[None] * (group.size - len(cards))]
    by_cell = {shape.cell_of[card.index]: card for card in cards}
    cells = max(each for each in shape.positions(group.size) if by_cell.keys() <= {*each})
    return [by_cell.get(cell) for cell in cells]
