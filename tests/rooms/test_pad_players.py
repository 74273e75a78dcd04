"""Who is on a pad, in what order, and how a game ends without them."""

from dataclasses import replace

import pytest

from tests.rooms.test_pads import opened, phases, scored
from tests.server.circles import enter_win, new_circle, tally
from tests.server.people import new_pad, refusal
from tests.workbooks import workbook_rows

ONE_ROUND = {"preset": "classic", "phases": ["run7"]}


def names(pad):
    return [pad["players"][seat]["name"] for seat in pad["order"]]


def test_twelve_play_with_two_decks(memory):
    keeper = new_pad(memory, list("ABCDEFG"), "classic")
    wilds = {"results": [{"opened": False, "cards": "W " * 10}, *[None] * 6]}
    assert keeper.refusal("PUT", "/rounds/1", wilds) == (422, "too_many_copies")
    for name in "HIJKL":
        assert keeper.ok("POST", "/players", {"name": name})["decks"] == 2
    assert keeper.refusal("POST", "/players", {"name": "M"}) == (409, "table_full")
    assert keeper.ok("PUT", "/rounds/1", wilds)["standings"][0]["points"] == 250
    assert keeper.refusal("PUT", "/rounds/1", scored(*[(0, 255)] * 12)) == (422, "points_too_high")
    too_many = memory.call("POST", "/api/pads", {"players": list("ABCDEFGHIJKLM")})
    assert refusal(too_many) == (422, "player_count")


def test_the_order_and_the_dealer_are_set_and_no_seat_moves(memory):
    keeper = new_pad(memory, list("ABCD"))
    assert keeper.ok("PATCH", "", {"order": [2, 0, 3, 1]})["dealer"] == 2
    pad = keeper.ok("PUT", "/rounds/1", opened(1, 0, 0, 0))
    assert (phases(pad), names(pad), pad["dealer"]) == ([2, 1, 1, 1], list("CADB"), 0)
    assert keeper.ok("PATCH", "", {"dealer": 1})["dealer"] == 1
    assert keeper.ok("PUT", "/rounds/2", opened(1, 0, 0, 0))["dealer"] == 2
    assert keeper.ok("PUT", "/rounds/1", opened(1, 0, None, 0))["dealer"] == 2
    assert keeper.ok("DELETE", "/rounds/2")["dealer"] == 1
    assert keeper.refusal("PATCH", "", {"order": [0, 0, 1, 2]}) == (422, "bad_order")
    keeper.ok("PATCH", "/players/3", {"playing": False})
    assert keeper.refusal("PATCH", "", {"dealer": 3}) == (422, "dealer_not_playing")
    assert keeper.holding(None).refusal("PATCH", "", {"dealer": 0}) == (401, "bad_token")
    before, again = (
        keeper.sees()["players"],
        replace(keeper, **keeper.ok("POST", "/rematch")).sees(),
    )
    assert [(each["name"], each["look"]) for each in again["players"]] == [
        (before[seat]["name"], before[seat]["look"]) for seat in (2, 0, 1)
    ]


def test_a_latecomer_is_changed_and_removed_and_the_others_rounds_stand(memory):
    keeper = new_pad(memory, ["A", "B"], "classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), (0, 60)))
    for name in "CD":
        keeper.ok("POST", "/players", {"name": name})
    keeper.ok("PUT", "/rounds/2", scored((0, 50), (1, 5), (1, 0), (1, 10)) | {"out": 2})
    before = keeper.ok("PATCH", "/players/2", {"phase": 4, "points": 60})
    assert (phases(before), before["standings"][2]["points"]) == ([2, 2, 5, 2], 60)
    assert [each["joined"] for each in before["players"]] == [0, 0, 1, 1]
    assert keeper.refusal("PATCH", "/players/0", {"phase": 2}) == (409, "not_a_latecomer")
    assert keeper.refusal("PATCH", "/players/2", {"points": 7}) == (422, "points_step")
    assert keeper.refusal("DELETE", "/players/0") == (409, "not_a_latecomer")

    pad = keeper.ok("DELETE", "/players/2")
    assert keeper.ok("DELETE", "/players/2") == pad
    assert (pad["order"], pad["ranking"], pad["dealer"]) == ([0, 1, 3], [3, 0, 1], 3)
    assert [pad["standings"][n] for n in (0, 1, 3)] == [before["standings"][n] for n in (0, 1, 3)]
    assert keeper.refusal("PATCH", "/players/2", {"playing": True}) == (404, "no_such_seat")
    assert keeper.ok("PUT", "/rounds/3", opened(0, 0, 1, 0))["rounds"][2]["results"][2] is None
    assert keeper.ok("POST", "/players", {"name": "C"})["players"][4]["name"] == "C"


def test_a_latecomer_who_decided_the_game_stays(memory):
    keeper = new_pad(memory, ["A", "B"], ONE_ROUND)
    keeper.ok("POST", "/players", {"name": "C"})
    keeper.ok("PUT", "/rounds/1", scored((1, 5), (0, 60), (1, 0)))
    assert keeper.refusal("DELETE", "/players/2") == (409, "player_counted")


def test_whoever_leaves_is_out_of_the_tie_break_and_the_last_one_wins(memory):
    keeper = new_pad(memory, list("ABCDE"), ONE_ROUND)
    keeper.ok("PUT", "/rounds/1", scored((1, 5), (1, 5), (1, 5), (0, 50), (0, 50)))
    pad = keeper.ok("PATCH", "/players/1", {"playing": False})
    assert (pad["tied"], pad["dealer"], pad["players"][1]["playing"]) == ([0, 2], 2, False)
    pad = keeper.ok("PATCH", "/players/0", {"playing": False})
    assert (pad["tied"], pad["winner"]) == ([], 2)
    assert keeper.ok("PATCH", "/players/2", {"playing": False})["winner"] == 2
    assert names(replace(keeper, **keeper.ok("POST", "/rematch")).sees()) == ["D", "E"]


def test_a_tie_break_that_was_played_stands_when_its_winner_leaves(memory):
    keeper = new_pad(memory, list("ABC"), ONE_ROUND)
    keeper.ok("PUT", "/rounds/1", scored((1, 5), (1, 5), (0, 50)))
    keeper.ok("PUT", "/rounds/2", opened(1, 0, None))
    assert keeper.ok("PATCH", "/players/0", {"playing": False})["winner"] == 0


def test_a_pad_ended_early_names_its_leaders_and_is_no_win(memory):
    ann, *_ = new_circle(memory, *"ABCD")
    made = ann.ok("POST", "/pads", {"members": [0, 1, 2, 3], "rules": "classic"})
    keeper = replace(ann, kind="pads", **made)
    keeper.ok("PUT", "/rounds/1", scored((1, 10), (0, 0), (1, 5), (1, 5)))
    pad = keeper.ok("POST", "/end")
    assert (pad["ended"], pad["leaders"], pad["winner"]) == (True, [2, 3], None)
    assert keeper.ok("POST", "/end") == pad
    assert keeper.ok("PATCH", "/players/3", {"playing": False})["leaders"] == [2]
    assert keeper.refusal("PUT", "/rounds/2", opened(1, 1, 1, 1)) == (409, "game_over")
    assert set(tally(ann).values()) == {(0, 0)}
    assert (ann.sees()["games"][0]["status"], ann.sees()["in_play"]) == ("abandoned", [])
    assert not keeper.ok("DELETE", "/end")["ended"]
    assert len(ann.sees()["in_play"]) == 1


@pytest.mark.parametrize("circle_first", [True, False])
def test_a_rematch_in_a_new_order_credits_the_right_members(memory, circle_first):
    keeper = new_pad(memory, list("ABC"), {"phases": ["set2"]})
    enter_win(keeper, 0, 3)
    keeper.ok("PATCH", "", {"order": [2, 0, 1]})
    keeper.ok("PATCH", "/players/0", {"playing": False})
    if not circle_first:
        keeper.ok("POST", "/rematch")
    member = replace(keeper, kind="circles", **keeper.ok("POST", "/circle", {"seat": 1}))
    enter_win(replace(keeper, **keeper.ok("POST", "/rematch")), 0)
    assert tally(member) == {"A": (1, 1), "B": (2, 0), "C": (2, 1)}


def test_every_name_in_the_workbook_is_text(memory):
    players = ["May 5", "'2Pac", "=1+1", "007", "1e3", "<r>Аня</r>", "http://a.b", "{=A1}", "TRUE"]
    keeper = new_pad(memory, players, "classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), *[(0, 55)] * 8))
    titles, *rows = workbook_rows(keeper.holding(None).call("GET", "/export.xlsx?lang=ru").content)
    assert (titles[0], [row[0] for row in rows]) == ("Игрок", players)
    assert rows[1][1:] == (1, 1, "нет", 55, 55, None)
