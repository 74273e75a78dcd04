"""What a lobby does to make a game fair and personal: head starts, and each player's own look."""

from tenphases import Game
from tests.rooms.phones import at, rematch
from tests.rooms.tables import of_seats
from tests.server.circles import circle_table, new_circle
from tests.server.people import new_table


def test_only_the_host_gives_a_head_start_and_only_in_the_lobby(memory):
    ann = new_table(memory)
    ben = ann.invite("Ben")
    assert ben.refusal("PATCH", "/seats/1", {"head_start": 3}) == (403, "host_only")
    assert ann.refusal("PATCH", "/seats/1", {"head_start": 10}) == (422, "bad_head_start")
    ann.ok("PATCH", "/seats/1", {"head_start": 3})
    assert (of_seats(ben, "head_start"), of_seats(ben, "name")[1]) == ([0, 3], "Ben")
    assert [seat["phase"] for seat in ann.ok("POST", "/start")["seats"]] == [1, 4]
    assert Game.from_record(ann.ok("GET", "/record")).standings[1].phase == 4
    assert ann.refusal("PATCH", "/seats/1", {"head_start": 1}) == (409, "already_started")


def test_a_head_start_shrinks_with_the_rules_and_grows_back(memory):
    ann = new_table(memory)
    ann.invite("Ben"), ann.ok("PATCH", "/seats/1", {"head_start": 5})
    for rules, phases in [({"always_advance": True}, 0), ({}, 5), ({"phases": "set2, run3"}, 1)]:
        assert ann.ok("PATCH", "", {"rules": rules})["seats"][1]["head_start"] == phases
    assert ann.ok("POST", "/start")["seats"][1]["phase"] == 2


def test_a_rematch_keeps_head_starts_but_not_a_latecomers(memory):
    ann = new_table(memory)
    ann.ok("POST", "/seats", {"bot": "easy"}), ann.ok("PATCH", "/seats/1", {"head_start": 2})
    ann.ok("POST", "/start"), ann.ok("POST", "/seats", {"name": "Cy", "head_start": 4})
    ann.ok("POST", "/end")
    assert of_seats(rematch(ann), "head_start") == [0, 2, 0]


def test_a_circles_next_game_keeps_a_members_head_start(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Cat")
    at(circle_table(ann, [0, 1], rules="home"), ann).ok("PATCH", "/seats/1", {"head_start": 2})
    assert of_seats(at(circle_table(ann, [1, 2, 0], rules="classic"), ann), "head_start") == [
        2,
        0,
        0,
    ]


def test_anyone_picks_a_free_look_and_keeps_it_in_a_rematch_and_a_new_circle(memory):
    ann = new_table(memory)
    ben = ann.invite("Ben")
    assert ben.refusal("PATCH", "/seats/1", {"look": 0}) == (409, "look_taken")
    assert ben.refusal("PATCH", "/seats/0", {"look": 7}) == (403, "host_only")
    assert ben.refusal("PATCH", "/seats/1", {"look": 30})[0] == 422
    ben.ok("PATCH", "/seats/1", {"look": 17})
    ann.ok("POST", "/start"), ann.ok("POST", "/end"), ann.ok("POST", "/circle")
    assert of_seats(rematch(ann), "look") == [0, 17]


def test_a_members_look_is_theirs_alone_to_change_and_holds_in_the_circle(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    table, cats = circle_table(ann, [0, 1]), ann.sees()["members"][2]["look"]
    assert at(table, ann).refusal("PATCH", "/seats/1", {"look": 17}) == (403, "not_your_seat")
    assert at(table, ben).refusal("PATCH", "/seats/1", {"look": cats}) == (409, "look_taken")
    at(table, ben).ok("PATCH", "/seats/1", {"look": 17, "name": "Benny"})
    member = ann.sees()["members"][1]
    assert (member["look"], member["name"]) == (17, "Ben")
