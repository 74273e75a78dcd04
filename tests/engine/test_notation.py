import copy
import pickle
from collections import Counter
from random import Random

import pytest

from tenphases import Card, IllegalMove, Move, Phase, Rules
from tenphases.engine.cards import DECK, FACES
from tenphases.engine.phase_lists import PHASE_LISTS, STANDARD, random_phases
from tests.refusals import refused_with


def test_the_deck_has_108_cards():
    copies = Counter(map(str, DECK))
    assert (copies.pop("W"), copies.pop("S")) == (8, 4)
    assert copies == {f"{color}{number}": 2 for color in "RBYG" for number in range(1, 13)}


@pytest.mark.parametrize(
    ("card", "points"), [("R1", 5), ("Y9", 5), ("B10", 10), ("G12", 10), ("S", 15), ("W", 25)]
)
def test_points(card, points):
    assert Card.parse(card).points == points


def test_a_card_stays_the_same_object():
    for card in FACES:
        assert Card.parse(f" {card} ".lower()) is card
        assert eval(repr(card)) is pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


@pytest.mark.parametrize("text", ["", "R0", "R13", "X5", "5", "WW", None])
def test_unknown_cards(text):
    with refused_with("unknown_card"):
        Card.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "draw",
        "take",
        "open R5 B5 W / G2 G3 W Y5",
        "hit R7 2",
        "hit W 2 low",
        "discard R5",
        "skip 1",
    ],
)
def test_moves_round_trip_in_any_case_and_spacing(text):
    move = Move.parse(text)
    assert str(move) == text
    sloppy = "\t" + text.swapcase().replace(" / ", "/").replace(" ", " \u00a0 ") + "\r\n"
    assert Move.parse(sloppy) == eval(repr(move)) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "drew",
        "draw 2",
        "open",
        "open R5 /",
        "hit R7",
        "hit R7 -1",
        "hit W 0 up",
        "skip",
        "skip ٣",
        "discard",
        "discard R5 R6",
        "open " + "R5 " * 999,
        None,
        7,
    ],
)
def test_unreadable_moves(text):
    with pytest.raises(IllegalMove) as raised:
        Move.parse(text)
    assert raised.value.code == "unreadable_move"


def test_a_refusal_quotes_no_control_code_and_survives_pickling():
    with pytest.raises(IllegalMove) as raised:
        Move.parse("\x1b[2J" + "x" * 100)
    twin = pickle.loads(pickle.dumps(raised.value))
    assert twin.details == {"text": "�[2J" + "x" * 36 + "…"}


def test_phases_round_trip():
    assert Phase.parse(" Set 3 + COLOUR 4") == eval(repr(Phase.parse("set3+color4")))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "unreadable_phase"),
        ("set3+", "unreadable_phase"),
        ("pair2", "unreadable_phase"),
        ("set1", "phase_group_too_small"),
        ("set9", "phase_set_too_large"),
        ("run7+set4", "phase_too_large"),
        ("set2+set2+set2+set2+set2+set2", "phase_group_count"),
    ],
)
def test_impossible_phases(text, code):
    with refused_with(code):
        Phase.parse(text)


def test_the_ready_lists():
    assert " ".join(map(str, STANDARD)) == (
        "set3+set3 set3+run4 set4+run4 run7 run8 run9 set4+set4 color7 set5+set2 set5+set3"
    )
    assert [STANDARD.index(phase) + 1 for phase in PHASE_LISTS["even"]] == [2, 4, 6, 8, 10]
    assert [STANDARD.index(phase) + 1 for phase in PHASE_LISTS["first_five"]] == [1, 2, 3, 4, 5]
    assert len(set(random_phases(Random(1)))) == 10
    assert random_phases(Random(1)) != random_phases(Random(2))


def test_rules_round_trip():
    rules = Rules.preset("classic", skip_target="next", phases=["run7"])
    assert repr(rules) == "Rules.preset('classic', skip_target='next', phases=['run7'])"
    assert Rules.from_json(rules.to_json()) == eval(repr(rules)) == rules


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ({"preset": "casino"}, "bad_switch"),
        ({"jokers": True}, "unknown_switch"),
        ({"name": "x"}, "unknown_switch"),
        ({"skips_stack": "yes"}, "bad_switch"),
        ({"winner": "oldest"}, "bad_switch"),
        ({"phases": []}, "phase_count"),
        ({"phases": ["run7"] * 31}, "phase_count"),
        ({"phases": [7]}, "unreadable_phase"),
        ([], "unreadable_rules"),
    ],
)
def test_bad_rules(written, code):
    with refused_with(code):
        Rules.from_json(written)
