"""The host's role passes on and returns, and a person can leave for good."""

from dataclasses import replace

from tests.rooms.memory import DAY
from tests.rooms.tables import bot_moves, of_seats, seated, unattended

HOST_ONLY = 403, "host_only"


def host_gone(memory, **options):
    a, b, c = seated(memory, "abc", **options)
    page, _, _ = a.watch(), b.watch(), c.watch()
    memory.wait(10), page.leave(), memory.wait(4)
    return a, b, c


def test_the_role_passes_to_the_next_person_after_two_minutes_and_returns(memory):
    a, b, c = host_gone(memory)
    memory.wait(119)
    assert b.sees()["host"] == 0 and b.refusal("POST", "/end") == HOST_ONLY
    memory.wait(1)
    assert (b.sees()["host"], b.sees()["owner"]) == (1, 0)
    b.ok("PATCH", "", {"settings": {"hints": True}})
    assert c.refusal("POST", "/end") == HOST_ONLY
    a.watch()
    assert b.sees()["host"] == 0 and b.refusal("POST", "/end") == HOST_ONLY


def test_an_acting_host_can_start_but_neither_delete_nor_oust_the_owner(memory):
    _, b, _ = host_gone(memory, started=False)
    memory.wait(120)
    assert b.refusal("DELETE") == b.refusal("DELETE", "/seats/0") == (403, "owner_only")
    b.ok("POST", "/start")


def test_next_week_whoever_comes_first_hosts_without_waiting(memory):
    _, b = seated(memory)
    memory.wait(7 * DAY), memory.restart(), b.watch(), memory.wait(4)
    assert b.sees()["host"] == 1


def test_a_restart_does_not_pass_the_role_on_in_a_game_that_has_just_moved(memory):
    _, b = seated(memory)
    memory.restart(), b.watch(), memory.wait(60)
    assert b.sees()["host"] == 0


def test_the_rematch_of_an_absent_host_can_be_started_at_once(memory):
    _, b, _ = host_gone(memory)
    memory.wait(120), b.ok("POST", "/end")
    again = replace(b, **b.ok("POST", "/rematch"))
    memory.restart(), again.watch()
    assert again.ok("POST", "/start")["status"] == "playing"


def test_a_bot_plays_on_for_someone_who_has_left_even_at_an_empty_table(memory):
    a, b, _ = seated(memory, "abc", rules={"phases": ["set2"]})
    b.ok("POST", "/leave"), unattended(a), memory.wait(600)
    assert b.refusal("GET") == (401, "bad_token")
    assert (of_seats(a, "bot")[1], of_seats(a, "has_left")[1]) == ("normal", True)
    assert {seat for seat, _ in bot_moves(a)} == {1}
    assert a.holding(None).refusal("POST", "/claims", {"seat": 1}) == (404, "no_such_seat")


def test_a_host_who_leaves_passes_everything_on_and_is_not_in_the_rematch(memory):
    a, b, c = seated(memory, "abc")
    a.ok("POST", "/leave")
    table = b.ok("POST", "/end")
    assert (table["host"], table["owner"]) == (1, 1)
    seats = replace(c, **c.ok("POST", "/rematch")).sees()["seats"]
    assert [(each["id"], each["name"], each["look"]) for each in seats] == [
        (1, "b", 1),
        (2, "c", 2),
    ]


def test_the_last_person_to_leave_ends_the_game(memory):
    a, b = seated(memory, bots=1)
    a.ok("POST", "/leave"), b.ok("POST", "/leave")
    assert a.holding(None).sees()["status"] == "abandoned"
