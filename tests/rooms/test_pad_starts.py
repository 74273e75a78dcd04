"""Head starts on a pad, and where a latecomer starts."""

from dataclasses import replace

import pytest

from tests.rooms.test_pads import opened, phases, scored
from tests.server.circles import new_circle
from tests.server.people import new_pad, refusal

THREE_PHASES = {"phases": ["set3", "run4", "run5"]}


def head_starts(pad):
    return [each["head_start"] for each in pad["players"]]


def circle_pad(member, **more):
    return replace(member, kind="pads", **member.ok("POST", "/pads", {"members": [0, 1]} | more))


def rematch(keeper):
    return replace(keeper, **keeper.ok("POST", "/rematch"))


def test_a_head_start_is_that_many_phases_completed(memory):
    body = {"players": ["A", "B"], "rules": THREE_PHASES, "head_start": [0, 2]}
    keeper = memory.person(kind="pads", **memory.call("POST", "/api/pads", body).json())
    pad = keeper.sees()
    assert (head_starts(pad), pad["standings"][1]["completed"]) == ([0, 2], [1, 2])
    assert keeper.ok("PUT", "/rounds/1", opened(1, 1))["winner"] == 1
    assert phases(rematch(keeper).sees()) == [1, 3]


@pytest.mark.parametrize(
    ("given", "rules", "code"),
    [
        ([0, 3], THREE_PHASES, "bad_head_start"),
        ([-1, 0], THREE_PHASES, "bad_head_start"),
        ([1], THREE_PHASES, "position_by_seat"),
        ([], THREE_PHASES, "position_by_seat"),
        ([0, 1], {"always_advance": True}, "no_head_start"),
    ],
)
def test_a_new_pad_refuses_an_impossible_head_start(memory, given, rules, code):
    body = {"players": ["A", "B"], "rules": rules, "head_start": given}
    assert refusal(memory.call("POST", "/api/pads", body)) == (422, code)


def test_a_head_start_given_late_counts_the_rounds_again_and_loses_none(memory):
    keeper = new_pad(memory, ["A", "B"], THREE_PHASES)
    keeper.ok("PUT", "/rounds/1", opened(0, 1))
    before = keeper.ok("PUT", "/rounds/2", opened(1, 0))
    pad = keeper.ok("PATCH", "/players/1", {"head_start": 1})
    assert (phases(pad), keeper.ok("PATCH", "/players/1", {"head_start": 1})) == ([2, 3], pad)
    pad = keeper.ok("PATCH", "/players/1", {"head_start": 2})
    assert (pad["winner"], pad["rounds"][1]["ignored"]) == (1, True)
    assert keeper.ok("PATCH", "/players/1", {"head_start": 0})["rounds"] == before["rounds"]
    assert keeper.refusal("PATCH", "/players/1", {"head_start": 3}) == (422, "bad_head_start")
    assert keeper.holding(None).refusal("PATCH", "/players/1", {"head_start": 1})[0] == 401


def test_a_latecomers_phase_and_head_start_say_the_same_thing(memory):
    keeper = new_pad(memory, ["A", "B"], "classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), (0, 60)))
    keeper.ok("POST", "/players", {"name": "C", "phase": 3, "points": 60})
    assert head_starts(keeper.ok("POST", "/players", {"name": "D", "head_start": 2}))[2:] == [2, 2]
    start = keeper.ok("PATCH", "/players/2", {"head_start": 4})["players"][2]["start"]
    assert (start["phase"], start["points"]) == (5, 60)
    assert keeper.refusal("PATCH", "/players/2", {"phase": 2, "head_start": 2})[1] == "field_wrong"
    assert keeper.refusal("PATCH", "/players/2", {"points": 10**9})[1] == "bad_starting_points"
    assert head_starts(rematch(keeper).sees()) == [0, 0, 0, 0]


def test_a_circles_next_pad_keeps_a_head_start_as_far_as_its_rules_allow(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    circle_pad(ann).ok("PATCH", "/players/1", {"head_start": 4})
    assert head_starts(circle_pad(ann, rules=THREE_PHASES).sees()) == [0, 2]
    assert head_starts(circle_pad(ann, rules={"always_advance": True}).sees()) == [0, 0]
    assert head_starts(circle_pad(ann, guests=["Cy"]).sees()) == [0, 4, 0]
    assert head_starts(circle_pad(ann, guests=["Di"], head_start=[1, 0, 3]).sees()) == [1, 0, 3]
    assert head_starts(circle_pad(ann).sees()) == [1, 0]


def test_a_member_who_came_late_has_their_usual_head_start_in_the_rematch(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Cy")
    circle_pad(ann, members=[0, 2], head_start=[0, 2])
    keeper = circle_pad(ann)
    keeper.ok("PUT", "/rounds/1", opened(1, 1))
    keeper.ok("POST", "/players", {"name": "Cy", "member": 2})
    keeper.ok("PATCH", "/players/2", {"head_start": 5})
    assert head_starts(rematch(keeper).sees()) == [0, 0, 2]


def test_a_leaver_ranks_last_and_a_latecomer_is_offered_the_last_place_of_those_who_stay(memory):
    keeper = new_pad(memory, list("ABCD"), "classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), (1, 10), (0, 60), (0, 90)))
    keeper.ok("PATCH", "/players/0", {"playing": False})
    pad = keeper.ok("PATCH", "/players/3", {"playing": False})
    assert (pad["ranking"], pad["leaders"]) == ([1, 2, 0, 3], [1])
    assert pad["last_placed"] == pad["standings"][2]


def test_a_leaver_ranks_last_while_a_round_waits_for_an_answer(memory):
    keeper = new_pad(memory, list("ABC"), {"phases": ["run7", "run8"]})
    keeper.ok("PUT", "/rounds/1", opened(0, 1, 0))
    keeper.ok("PUT", "/rounds/2", opened(1, 1, 0))
    assert keeper.ok("PATCH", "/players/0", {"head_start": 1})["question"]
    assert keeper.ok("PATCH", "/players/0", {"playing": False})["ranking"] == [1, 2, 0]


def test_a_pad_that_everyone_has_left_offers_no_standing(memory):
    keeper = new_pad(memory, ["A", "B"], {"preset": "classic", "phases": ["run7"]})
    keeper.ok("PUT", "/rounds/1", scored((0, 50), (0, 50)))
    keeper.ok("PUT", "/rounds/2", opened(1, 1))
    assert keeper.ok("PUT", "/rounds/1", opened(1, 1))["question"]["code"] == "who_went_out"
    for seat in (0, 1):
        keeper.ok("PATCH", f"/players/{seat}", {"playing": False})
    assert keeper.ok("DELETE", "/rounds/2")["winner"] == 1
    assert keeper.ok("DELETE", "/rounds/1")["last_placed"] is None
