"""A circle's games, and its tally."""

from dataclasses import replace

import pytest

from tests.rooms.phones import at, without_phone
from tests.server.circles import (
    ONE_PHASE,
    circle_table,
    enter_win,
    new_circle,
    pad_won_by,
    tally,
)
from tests.server.people import (
    new_game,
    new_pad,
    play,
)


def test_two_sundays(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ben, [0, 1])
    seats = [table.holding(ann.token), table]
    assert [(s["name"], s["member"]) for s in table.sees()["seats"]] == [("Ann", 0), ("Ben", 1)]
    assert table.sees()["host"] == 1 and table.holding(cat.token).refusal("GET")[0] == 401
    turn = table.ok("POST", "/start")["turn"]
    (listed,) = cat.sees()["in_play"]
    assert (listed["code"], listed["turn"], listed["devices"]) == (table.code, turn, [0, 1])

    wins = [0, 0]
    wins[play(seats)["winner"]] += 1
    seats = [replace(each, **table.ok("POST", "/rematch")) for each in seats]
    seats[1].ok("POST", "/start")
    wins[winner := play(seats)["winner"]] += 1
    assert tally(cat) == {"Ann": (2, wins[0]), "Ben": (2, wins[1]), "Cat": (0, 0)}
    circle = cat.sees()
    assert [game["code"] for game in circle["games"]] == [seats[0].code, table.code]
    assert circle["games"][0]["winner"] == circle["streak"]["member"] == winner
    assert circle["in_play"] == []


def test_a_corrected_or_deleted_pad_corrects_the_tally_and_keeps_its_place(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    first, second = pad_won_by(ann, [0, 1], 0), pad_won_by(ann, [1, 0], 1)
    assert (tally(ann), ann.sees()["streak"]["wins"]) == ({"Ann": (2, 2), "Ben": (2, 0)}, 2)
    enter_win(first, 1)
    assert tally(ann) == {"Ann": (2, 1), "Ben": (2, 1)}
    assert ann.sees()["streak"] == {"member": 0, "wins": 1}
    second.ok("DELETE", "/rounds/1")
    assert tally(ann) == {"Ann": (1, 0), "Ben": (1, 1)}
    first.ok("DELETE")
    assert tally(ann) == {"Ann": (0, 0), "Ben": (0, 0)}


def test_guests_bots_and_latecomers(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ann, [0])
    guest = table.invite("Guest")
    table.ok("POST", "/seats", {"bot": "easy"})
    assert guest.refusal("POST", "/seats", {"member": 1}) == (403, "members_only")
    for _ in range(2):
        assert table.holding(ben.token).ok("POST", "/seats", {"member": 1})["seat"] == 3
    seats = table.sees()["seats"]
    assert [each["member"] for each in seats] == [0, None, None, 1]
    assert len({each["look"] for each in seats}) == 4 and seats[3]["look"] == 1
    assert ann.code[12:] not in guest.call("GET").text

    body = {"members": [0], "guests": ["Guest"], "rules": ONE_PHASE}
    pad = replace(ann, kind="pads", **ann.ok("POST", "/pads", body))
    pad.ok("POST", "/players", {"name": "", "member": 2})
    enter_win(pad, 1, players=3)
    assert tally(ann) == {"Ann": (1, 0), "Ben": (0, 0), "Cat": (1, 0)}
    assert ann.sees()["games"][0]["winner"] is None


def test_a_member_hosts_a_table_made_for_others_and_sees_no_hand(memory):
    _, ben, _, ann = new_circle(memory, "Founder", "Ben", "Cat", "Ann")
    circle_table(ann, [1, 2]).ok("DELETE")
    table = circle_table(ann, [1, 2])
    table.ok("DELETE", f"/seats/{table.ok('POST', '/seats', {'bot': 'easy'})['id']}")
    seen = table.ok("POST", "/start")
    assert (seen["status"], seen["seat"], seen["hand"]) == ("playing", None, [])
    moved = table.holding(ann.ok("POST", "/tickets/redeem", ann.ok("POST", "/tickets"))["token"])
    assert table.refusal("POST", "/end")[0] == 401 and moved.refusal("DELETE")[0] == 403
    moved.ok("POST", "/end"), table.holding(ben.token).ok("DELETE")


def test_a_bad_list_of_members_is_refused(memory):
    ann, *_ = new_circle(memory, *"ABCDEFGHIJKLM")
    for path, most in (("/tables", 7), ("/pads", 12)):
        assert ann.refusal("POST", path, {"members": [0, 0]}) == (422, "member_twice")
        assert ann.refusal("POST", path, {"members": [0, 99]}) == (404, "no_such_member")
        for members in ([], [*range(most + 1)]):
            assert ann.refusal("POST", path, {"members": members}) == (422, "player_count")
        assert ann.holding(None).refusal("POST", path, {"members": [0, 1]})[0] == 401
    assert ann.sees()["games"] == []


def test_an_assisted_or_ended_game_enters_no_tally(memory):
    (ann,) = new_circle(memory, "Ann")
    for ending in ("assisted", "ended"):
        table = circle_table(ann, [0], rules={"phases": ["run9"]})
        memory.deal("", "")
        table.ok("POST", "/seats", {"bot": "normal"}), table.ok("POST", "/start")
        ply = table.until(lambda seen: seen["legal"])["ply"]
        table.ok("POST", "/moves", {"move": "draw", "ply": ply})
        assert table.ok("POST", "/undo", {"ply": ply + 1})["assisted"]
        play([table]) if ending == "assisted" else table.ok("POST", "/end")
    assert [game["status"] for game in ann.sees()["games"]] == ["abandoned", "finished"]
    assert tally(ann) == {"Ann": (0, 0)}


def test_a_table_becomes_one_circle_however_many_tap_with_its_rematch(memory):
    people = new_game(memory, 3, rules=ONE_PHASE)
    assert people[0].refusal("POST", "/circle") == (409, "not_over")
    winner, again = play(people)["winner"], people[0].ok("POST", "/rematch")["code"]
    (code,) = {each.ok("POST", "/circle")["code"] for each in people}
    for seat, person in enumerate(people):
        circle = replace(person, kind="circles", code=code).sees()
        assert circle["member"] == seat
    assert [(each["games"], each["wins"]) for each in circle["members"]] == [
        (1, seat == winner) for seat in range(3)
    ]
    assert [game["code"] for game in circle["games"]] == [again, people[0].code]


def test_a_pad_becomes_a_circle_in_which_only_its_keeper_has_a_phone(memory):
    pad = new_pad(memory, rules=ONE_PHASE)
    enter_win(pad, 2, players=3)
    keeper = replace(pad, kind="circles", **pad.ok("POST", "/circle", {"seat": 1}))
    assert tally(keeper) == {"Аня": (1, 0), "Boris": (1, 0), "Вера": (1, 1)}
    assert [each["phone"] for each in keeper.sees()["members"]] == [False, True, False]


def test_being_removed_or_leaving_erases_no_result(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(ben, [0, 1], 1), pad_won_by(ben, [0, 2], 1)
    ben.ok("DELETE", "/members/1"), ann.ok("DELETE", "/members/2")
    assert tally(ann) == {"Ann": (2, 0)}
    assert [game["winning_seat"] for game in ann.sees()["games"]] == [1, 1]
    ann.ok("POST", "/members/1/restore"), ann.ok("POST", "/members/2/restore")
    assert tally(ann) == {"Ann": (2, 0), "Ben": (1, 1), "Cat": (1, 1)}


def test_someone_who_leaves_a_game_in_which_they_moved_has_played_it_and_not_won(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start"), at(table, ben).move(), at(table, ben).ok("POST", "/leave")
    winner = play([table])["winner"]
    assert tally(ann) == {"Ann": (1, winner == 0), "Ben": (1, 0)}


@pytest.mark.parametrize("has_moved", [True, False])
def test_a_game_in_which_bots_made_all_of_a_persons_moves_is_not_in_their_tally(memory, has_moved):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start")
    if has_moved:
        at(table, ben).move()
    at(table, ben).ok("PUT", "/seats/1/stand-in"), play([table])
    assert (tally(ann)["Ann"][0], tally(ann)["Ben"][0]) == (1, has_moved)


def test_a_game_played_from_a_companions_phone_is_in_the_persons_tally(memory):
    (ann,) = new_circle(memory, "Ann")
    table = circle_table(ann, [0, without_phone(ann, "Gran")])
    table.ok("POST", "/start")
    winner = play([table, table.holding(f"{ann.token}~1")])["winner"]
    assert tally(ann)["Gran"] == (1, winner == 1)
