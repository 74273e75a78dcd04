"""Requests that arrive at the same time."""

from concurrent.futures import ThreadPoolExecutor

from tests.server.circles import ONE_PHASE
from tests.server.people import new_game, on_turn, play


def at_once(people, *request):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda each: each.ok(*request), people))


def test_a_move_sent_six_times_counts_once(server):
    answers = at_once([on_turn(new_game(server))] * 6, "POST", "/moves", {"move": "draw", "ply": 0})
    assert {table["ply"] for table in answers} == {1}


def test_a_rematch_is_made_once_however_many_tap(server):
    host, _ = people = new_game(server, 2, ["easy"])
    host.ok("POST", "/end")
    codes = {each["code"] for each in at_once(people * 3, "POST", "/rematch")}
    assert codes == {host.sees()["rematch"]}


def test_a_table_becomes_one_circle_however_many_tap(server):
    people = new_game(server, 3, rules=ONE_PHASE)
    play(people)
    again = people[0].ok("POST", "/rematch")["code"]
    (code,) = {each["code"] for each in at_once(people, "POST", "/circle")}
    circles = [server.person(code, each.token, "circles").sees() for each in people]
    assert [circle["member"] for circle in circles] == [0, 1, 2]
    assert [game["code"] for game in circles[0]["games"]] == [again, people[0].code]
