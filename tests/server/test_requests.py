"""What HTTP adds to the operations: raw bodies, headers, and the server's own routes."""

from dataclasses import replace

import pytest

from tests.server.circles import new_circle
from tests.server.people import SHORT, http, new_game, new_pad, new_table, on_turn, play, refusal


@pytest.mark.parametrize("written", [b'{"name": "\\ud800"}', b'{"name": " "}', b'{"name": 5}'])
def test_a_bad_name_is_422(server, written):
    assert refusal(http.post(f"{server.url}/api/tables", content=written))[0] == 422


def test_a_code_names_its_kind_and_opens_no_other(server):
    host, keeper = new_table(server), new_pad(server)
    for person, kind in ((host, "table"), (keeper, "pad")):
        found = http.get(f"{server.url}/api/codes/{' '.join(person.code.lower())}")
        assert found.json() == {"kind": kind, "code": person.code}
    assert replace(host, code=host.code.lower()).sees()["code"] == host.code
    assert replace(keeper, kind="tables").refusal("GET") == (404, "no_such_room")
    assert replace(host, kind="pads").refusal("GET") == (404, "no_such_room")


def test_a_circles_link_names_its_kind(server):
    (ann,) = new_circle(server, "Ann")
    assert http.get(f"{server.url}/api/codes/{ann.code.lower()}").json()["kind"] == "circle"


def test_the_language_is_the_first_that_the_browser_accepts(server):
    people = new_game(server)
    other, draw = people[1 - people.index(on_turn(people))], {"move": "draw", "ply": 0}
    answer = other.call("POST", "/moves", draw, **{"Accept-Language": "ru-RU,en;q=0.8"})
    assert answer.json()["message"] == "Сейчас не ваш ход."
    alone = on_turn(new_game(server, 1, ["easy"]))
    russian = alone.call("GET", "/hint", **{"Accept-Language": "ru"}).json()
    assert russian["reason"] != alone.ok("GET", "/hint")["reason"]


def test_too_many_reactions_are_told_when_to_try_again(server):
    host, _ = new_game(server)
    answers = [host.call("POST", "/reactions", {"reaction": "wow"}) for _ in range(6)]
    assert [each.status_code for each in answers] == [204] * 5 + [429]
    assert int(answers[-1].headers["Retry-After"]) > 0


def test_too_large_a_record_is_refused(server):
    answer = server.call("POST", "/api/records/summary", content=b" " * 2_000_001)
    assert refusal(answer) == (413, "file_too_large")


def test_the_record_is_offered_as_a_file(server):
    host, _ = people = new_game(server, rules=SHORT)
    play(people)
    saved = host.holding(None).call("GET", "/record.json")
    assert saved.headers["Content-Disposition"].endswith(f'"tenphases-{host.code}.json"')
    assert saved.json() == host.ok("GET", "/record")
