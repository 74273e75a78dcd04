from collections import Counter
from random import Random

import pytest

from tenphases import Card, Phase, cards_missing, openings
from tenphases.coach.nearest import nearest_slots
from tenphases.engine.cards import DECK
from tenphases.engine.phase_lists import PHASE_LISTS
from tests.refusals import refused_with

PHASES = sorted({str(phase) for phases in PHASE_LISTS.values() for phase in phases})


def drawn(*arguments):
    groups = nearest_slots(*arguments)
    return " / ".join(" ".join(card.text if card else "_" for card in slots) for slots in groups)


@pytest.mark.parametrize(
    ("cards", "phase", "missing"),
    [
        ("R5 B5 W G2 G3 Y7", "set3+run4", 2),
        (["r5", Card.parse("B5"), "W"], Phase.parse("set3"), 0),
        ("W W W S", "set3", 1),
        ("", "run7", 7),
    ],
)
def test_cards_missing_takes_cards_and_a_phase_as_people_write_them(cards, phase, missing):
    assert cards_missing(cards, phase) == missing


def test_more_cards_than_a_hand_holds_are_refused():
    with refused_with("too_many_cards"):
        cards_missing("R1 " * 12, "set3")


def test_a_run_keeps_its_gaps_and_a_wild_fills_the_first():
    assert drawn("R2 B3 G6 Y11 S", "run5") == "R2 B3 _ _ G6"
    assert drawn("R2 B3 G6 Y11 W", "run5") == "R2 B3 W _ G6"
    assert drawn("W W W", "set3") == "W W _"


def test_cards_set_aside_come_first_until_the_hand_holds_the_phase():
    assert drawn("R5 B5 G5 R9 B9", "set4") == "R5 B5 G5 _"
    assert drawn("R5 B5 G5 R9 B9", "set4", "R9") == "R9 B9 _ _"
    assert drawn("R5 B5 G5 Y5 R9 B9", "set4", "R9 B9") == "R5 B5 G5 Y5"


@pytest.mark.parametrize("phase", [*PHASES, "parity2+colorrun2+colorparity2+set2+color2"])
def test_the_slots_hold_cards_of_the_hand_with_as_many_gaps_as_are_missing(phase):
    random = Random(phase)
    for size in (0, 1, 3, *[10] * 6, *[11] * 6):
        hand = random.sample(DECK, size)
        groups = nearest_slots(hand, phase)
        placed = [card for slots in groups for card in slots if card]
        assert not Counter(placed) - Counter(hand)
        assert sum(slots.count(None) for slots in groups) == cards_missing(hand, phase)
        for slots, group in zip(groups, phase.split("+"), strict=True):
            if any(card and card.number for card in slots):
                assert next(openings([card or "W" for card in slots], group), None)
