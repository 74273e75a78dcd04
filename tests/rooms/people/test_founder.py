"""Every game is in a circle: who founds it, and what naming and deleting it do."""

from dataclasses import replace

from tests.rooms.phones import (
    BAD_TOKEN,
    NO_ROOM,
    at,
    circle_of,
    let_in,
    moved,
    own_games,
    rematch,
)
from tests.rooms.tables import of_seats
from tests.server.circles import circle_table, new_circle, pad_won_by, tally
from tests.server.people import new_game, new_pad, new_table, play


def named(game, **body):
    return replace(game, kind="circles", **game.ok("POST", "/circle", body))


def test_until_a_circle_is_named_players_see_nothing_of_it(memory):
    ann, _ = new_game(memory)
    assert (ann.sees()["circle"], of_seats(ann, "member")) == (None, [None, None])
    assert circle_of(ann).refusal("GET") == NO_ROOM
    assert circle_of(ann).refusal("POST", "/tables", {"members": [0, 1]}) == NO_ROOM


def test_the_founder_is_the_first_games_owner_when_it_starts(memory):
    ann = new_table(memory, "Ann")
    ben, cat = ann.invite("Ben"), ann.invite("Cat")
    ann.ok("POST", "/leave"), ben.ok("POST", "/start"), ben.ok("POST", "/end")
    assert (named(cat).sees()["founder"], tally(named(cat)).keys()) == (1, {"Ben", "Cat"})


def test_if_they_have_left_it_is_the_next_owner(memory):
    ann, ben, cat = new_game(memory, 3)
    ann.ok("POST", "/leave"), ben.ok("POST", "/end")
    assert named(cat).sees()["founder"] == 1
    assert at(named(cat), ann).sees()["member"] == 0  # she played, so she is a member all the same


def test_naming_makes_members_of_that_games_players_and_the_founder(memory):
    ann, ben, cat = new_game(memory, 3)
    ann.ok("POST", "/end")
    again = rematch(ben)
    at(again, ann).ok("POST", "/leave"), at(again, cat).ok("POST", "/leave"), again.invite("Dan")
    again.ok("POST", "/start"), again.ok("POST", "/end")
    circle = named(again)
    assert (circle.sees()["founder"], [*tally(circle)]) == (0, ["Аня", "Guest 1", "Dan"])


def test_a_rematch_is_the_circles_next_game_and_has_the_same_owner_whoever_starts_it(memory):
    ann, ben = new_game(memory)
    ann.ok("POST", "/end")
    again = rematch(ben).sees()
    assert (again["circle_id"], again["owner"], again["founder"]) == (circle_of(ann).code, 0, 0)


def test_a_pads_maker_says_which_player_they_are_if_any(memory):
    playing, watching = named(new_pad(memory), seat=1).sees(), named(new_pad(memory)).sees()
    for circle, count in ((playing, 3), (watching, 4)):
        with_phone = [each["id"] for each in circle["members"] if each["phone"]]
        assert (len(circle["members"]), with_phone) == (count, [circle["founder"]])
    assert [each["name"] for each in playing["members"] if each["phone"]] == ["Boris"]
    assert playing["notices"] == playing["departed"] == []


def test_a_keeper_who_names_a_pads_circle_is_not_its_founder(memory):
    maker = new_pad(memory)
    circle = named(moved(maker), seat=0)
    assert circle.sees()["founder"] == at(circle, maker).sees()["member"] != circle.sees()["member"]


def test_only_in_a_named_circle_can_the_founder_end_or_delete_anothers_game(memory):
    ann, ben = new_game(memory, 2, ["easy"])
    ann.ok("POST", "/end")
    again = rematch(ann)
    again.ok("POST", "/leave"), at(again, ben).ok("POST", "/start")
    assert again.refusal("POST", "/end") == again.refusal("DELETE") == BAD_TOKEN
    named(ann)
    assert (again.sees()["powers"], again.sees()["hand"]) == (["end", "delete"], [])
    assert again.ok("POST", "/end")["status"] == "abandoned"
    again.ok("DELETE")


def test_a_guest_is_in_no_tally_and_never_learns_the_link(memory):
    (ann,) = new_circle(memory, "Ann")
    table = circle_table(ann, [0])
    guest = table.invite("Guest")
    table.ok("POST", "/start"), play([table, guest])
    let_in(table, 1)
    answers = [
        circle_of(guest).call("GET"),
        circle_of(guest).call("POST", "/reclaim"),
        circle_of(guest).call("GET"),
        circle_of(guest).call("POST", "/restore"),
        guest.call("POST", "/circle"),
        guest.call("GET"),
    ]
    assert ann.code[12:] not in str([own_games(guest), *[each.text for each in answers]])
    assert tally(ann).keys() == {"Ann"}


def test_a_guest_who_joins_by_the_link_keeps_their_token_and_their_games(memory):
    (ann,) = new_circle(memory, "Ann")
    table = circle_table(ann, [0])
    guest = table.invite("Guest")
    table.ok("POST", "/start"), play([table, guest])
    assert at(ann, guest).ok("POST", "/members", {"name": "Ben"}) == {"token": guest.token, "id": 1}
    assert tally(ann)["Ben"][0] == 1


def test_deleting_a_circle_removes_only_its_name_link_and_tally(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    won, table = pad_won_by(ben, [0, 1], 0), circle_table(ann, [0, 1])
    ann.ok("DELETE")
    assert ben.refusal("GET") == NO_ROOM and won.sees()["keeper"]
    table.ok("POST", "/start"), table.ok("POST", "/end")
    anew = named(at(table, ben))
    assert anew.code != ann.code and anew.sees()["founder"] == 0
    assert tally(anew) == {"Ann": (0, 0), "Ben": (0, 0)}


def test_a_companion_with_no_seat_who_names_the_circle_becomes_a_member(memory):
    ann, ben, cat = new_game(memory, 3)
    ann.ok("POST", "/end")
    again = rematch(ann)
    at(again, cat).ok("POST", "/leave"), again.ok("POST", "/start"), again.ok("POST", "/end")
    circle_of(ben).ok("DELETE", "/members/1/phone", {"companion": 2})
    assert at(named(again.holding(f"{cat.token}~1")), cat).sees()["member"] == 2
