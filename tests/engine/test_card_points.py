import pickle

import pytest

from tenphases import Game, Refusal, Rules
from tests.engine.positions import dealt, points


def test_a_hand_counts_by_the_games_card_values():
    game = dealt(
        "R7 B7 G7 Y7 R7 B7 G7 Y7 W W",
        "W W S R10 R12 R1 R2 R3 R4 R9",
        draws="B1",
        moves="draw, open R7 B7 G7 Y7 R7 / B7 G7 Y7 W W, discard B1",
        preset="classic",
        phases=["set5+set5"] * 2,
        card_points={"wild": 20, "low": 1},
    )
    assert points(game) == [0, 2 * 20 + 15 + 2 * 10 + 5 * 1]


def test_the_values_that_are_not_named_stay():
    rules = Rules.preset("classic", card_points={"Wild": 20.0})
    assert rules.card_points == {"low": 5, "high": 10, "skip": 15, "wild": 20}
    assert pickle.loads(pickle.dumps(rules)) == rules == eval(repr(rules))
    assert len({rules, Rules.from_json(rules.to_json()), Rules.preset("classic")}) == 2


def test_only_changed_values_are_written_to_a_record():
    usual, changed = (
        Game(["Ann", "Ben"], Rules.preset(card_points={"wild": wild})).to_record()
        for wild in (25, 20)
    )
    assert (usual["version"], "card_points" in usual["rules"]) == (1, False)
    assert (changed["version"], changed["rules"]["card_points"]["wild"]) == (2, 20)


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *[({"wild": each}, "bad_card_points") for each in (101, -1, 2.5, "20", True, None)],
        *[(each, "unknown_card_class") for each in ({"joker": 5}, {"by_index": 5}, 20, None)],
    ],
)
def test_a_value_is_a_whole_number_up_to_100_for_a_known_class(written, code):
    with pytest.raises(Refusal) as raised:
        Rules.preset(card_points=written)
    assert raised.value.code == code
