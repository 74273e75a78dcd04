"""The routes under the newer rules: phases in words, in any order, and on a pad."""

import pytest

from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.rooms.games.simulated_lengths import ROUNDS_AND_TURNS
from tests.server.people import new_pad, refusal
from tools.list_lengths import rounds_and_turns

RULES = {"phases": ["set3", "run4", "color5"], "phase_order": "any"}


def check(memory, **rules):
    return memory.call("POST", "/api/rules", {"rules": rules})


@pytest.mark.parametrize(
    "phases", ["2 sets of 3\n8 чётных или нечётных", ["Two sets of three", "parity8"]]
)
def test_the_routes_read_phases_in_words_and_answer_in_the_notation(memory, phases):
    assert check(memory, phases=phases).json()["rules"]["phases"] == ["set3+set3", "parity8"]


def test_a_phase_that_cannot_be_read_is_quoted_with_its_line(memory):
    answer = check(memory, phases=["run7", "two sets"]).json()
    assert (answer["code"], answer["details"]) == (
        "ambiguous_phase",
        {"text": "two sets", "line": 2},
    )
    assert answer["message"].startswith("Line 2: “two sets”")


def test_what_differs_from_the_preset_is_named(memory):
    changed = {"phases": "summit", "winner": "first_out", "always_advance": True}
    assert [
        [each["switch"], each["value"]] for each in check(memory, **changed).json()["changes"]
    ] == [
        ["switch.always_advance", "switch.yes"],
        ["switch.phases", "phase_list.summit"],
    ]
    assert check(memory, preset="classic").json()["changes"] == []


def test_every_ready_list_has_its_length_and_the_figures_are_this_releases(memory):
    about = memory.call("GET", "/api/about").json()
    assert [*about["list_lengths"]] == [*about["phase_lists"]] == [*PHASE_LISTS, "random"]
    assert [each["players"] for each in about["list_lengths"]["gentle"]] == [2, 3, 4, 5, 6, 7]
    assert rounds_and_turns("gentle", 2) == ROUNDS_AND_TURNS["gentle"][0]


def enter(keeper, number, *phases):
    """A phase's number for who opened it, its negative for who did not, or None for no word."""
    results = [{"opened": (n or 1) > 0, "phase": n and abs(n)} for n in phases]
    return keeper.call("PUT", f"/rounds/{number}", {"results": results})


def completed(pad):
    return [standing["completed"] for standing in pad["standings"]]


def test_each_result_names_its_phase(memory):
    keeper = new_pad(memory, ["Ann", "Ben"], RULES)
    unnamed = enter(keeper, 1, None, -1)
    assert (refusal(unnamed), unnamed.json()["details"]) == ((422, "which_phase"), {"seats": [0]})
    assert refusal(enter(keeper, 1, 4, 1)) == (422, "no_such_phase")
    assert completed(enter(keeper, 1, 3, -2).json()) == [[3], []]
    assert refusal(enter(keeper, 2, 3, 1)) == (422, "which_phase")
    pad = enter(keeper, 2, 1, 2).json()
    assert [player["choices"] for player in pad["players"]] == [[2], [1, 3]]
    pad = enter(keeper, 3, None, 1).json()
    assert (pad["winner"], pad["ranking"], completed(pad)) == (0, [0, 1], [[3, 1, 2], [2]])
    rows = keeper.call("GET", "/export.csv").text.splitlines()[1:]
    assert [row.split(",")[2] for row in rows] == ["3", "2", "1", "2", "2", "1"]


def test_a_correction_that_makes_a_later_round_repeat_a_phase_becomes_a_question(memory):
    keeper = new_pad(memory, ["Ann", "Ben"], RULES)
    enter(keeper, 1, 1, 1), enter(keeper, 2, 2, 3)
    pad = enter(keeper, 1, 2, 1).json()
    assert pad["question"] == {"round": 2, "code": "which_phase", "seats": [0]}
    assert completed(pad) == [[2], [1]]
    pad = enter(keeper, 2, 1, 3).json()
    assert (pad["question"], completed(pad)) == (None, [[2, 1], [1, 3]])


def test_a_latecomer_has_completed_the_first_phases(memory):
    keeper = new_pad(memory, ["Ann", "Ben"], RULES)
    assert completed(keeper.ok("POST", "/players", {"name": "Cat", "phase": 3})) == [[], [], [1, 2]]


def test_under_always_advance_the_named_phase_is_spent(memory):
    keeper = new_pad(memory, ["Ann", "Ben"], RULES | {"always_advance": True})
    assert completed(enter(keeper, 1, -3, 2).json()) == [[3], [2]]
    assert refusal(enter(keeper, 2, -3, 1)) == (422, "which_phase")


def test_in_a_fixed_order_a_named_phase_changes_nothing(memory):
    keeper = new_pad(memory, ["Ann", "Ben"], RULES | {"phase_order": "fixed"})
    assert completed(enter(keeper, 1, 3, -9).json()) == [[1], []]
