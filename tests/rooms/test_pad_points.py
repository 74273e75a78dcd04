"""A pad's checks of points follow the card values of its rules."""

import pytest

from tests.rooms.test_pads import scored
from tests.server.people import new_pad

EVENS = {"low": 4, "high": 6, "skip": 10, "wild": 30}
NOTHING = dict.fromkeys(EVENS, 0)


def pad_with(memory, values, **switches):
    return new_pad(memory, ["A", "B"], {"preset": "classic", "card_points": values, **switches})


def hands(*cards):
    return {"results": [{"opened": True, "cards": each} for each in cards]}


def test_cards_add_up_by_the_pads_values(memory):
    pad = pad_with(memory, EVENS).ok("PUT", "/rounds/1", hands("", "R9 B10 S W"))
    assert pad["standings"][1]["points"] == 4 + 6 + 10 + 30


@pytest.mark.parametrize(
    ("values", "good", "bad", "details"),
    [
        (EVENS, 14, 15, {"step": 2}),
        (EVENS, 260, 262, {"most": 260}),
        ({"wild": 21}, 26, 199, {"most": 198}),
        ({"low": 0, "skip": 20, "wild": 50}, 30, 35, {"step": 10}),
        ({"skip": 100, "wild": 0}, 460, 465, {"most": 460}),
        (NOTHING, 0, 5, {"most": 0}),
    ],
)
def test_typed_points_are_checked_by_the_pads_values(memory, values, good, bad, details):
    keeper = pad_with(memory, values)
    refused = keeper.call("PUT", "/rounds/1", scored((1, 0), (0, bad))).json()
    assert refused["details"] == details | {"seat": 1}
    assert (
        keeper.ok("PUT", "/rounds/1", scored((1, 0), (0, good)))["standings"][1]["points"] == good
    )


def test_a_latecomers_points_are_checked_by_the_pads_values(memory):
    keeper = pad_with(memory, EVENS)
    assert keeper.refusal("POST", "/players", {"name": "C", "points": 55})[1] == "points_step"
    assert keeper.ok("POST", "/players", {"name": "C", "points": 402})["standings"][2]["points"]
    keeper = pad_with(memory, NOTHING)
    assert keeper.refusal("POST", "/players", {"name": "C", "points": -1})[1] == "points_negative"
    assert keeper.ok("POST", "/players", {"name": "C", "points": 7})["standings"][2]["points"] == 7


def test_no_points_prove_going_out_only_where_every_card_counts(memory):
    last_round = {"phases": ["run7"], "winner": "first_out"}
    results = scored((1, None), (1, 0))
    assert pad_with(memory, {}, **last_round).ok("PUT", "/rounds/1", results)["winner"] == 1
    keeper = pad_with(memory, {"low": 0}, **last_round)
    assert keeper.refusal("PUT", "/rounds/1", results) == (422, "who_went_out")
    assert keeper.ok("PUT", "/rounds/1", scored((1, 10), (1, 0)))["winner"] == 1


def test_an_empty_hand_went_out_and_one_of_cards_that_count_nothing_did_not(memory):
    keeper = pad_with(memory, {"low": 0}, phases=["run7"], winner="first_out")
    assert keeper.refusal("PUT", "/rounds/1", hands("R1", "") | {"out": 0})[1] == "could_not_go_out"
    assert keeper.ok("PUT", "/rounds/1", hands("R1", ""))["winner"] == 1
