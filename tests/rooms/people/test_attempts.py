"""A request that is repeated with its `attempt` makes nothing twice."""

import pytest

from tests.rooms.memory import Crash
from tests.rooms.phones import BAD_TICKET, BAD_TOKEN, moved, redeemed
from tests.server.circles import circle_table, new_circle, pad_won_by
from tests.server.people import new_table, refusal

ATTEMPT = {"attempt": "a secret of this tap"}


@pytest.fixture
def rooms(memory):
    """Ann at her circle, at a lobby and at a pad."""
    ann, _ = new_circle(memory, "Ann", "Ben")
    return {"circle": ann, "table": circle_table(ann, [0, 1]), "pad": pad_won_by(ann, [0, 1], 0)}


def assert_done_once(memory, send):
    """Send it to a full disk, then to a backend that dies once it is stored, then twice more."""
    before, memory.disk.fault = {**memory.disk.rows}, "full"
    assert (send().status_code, memory.disk.rows) == (503, before)
    memory.disk.fault = "crash"
    with pytest.raises(Crash):
        send()
    stored = {**memory.disk.rows}
    memory.restart()
    first, second = send(), send()
    assert first.is_success and first.json() == second.json()
    assert memory.disk.rows == stored != before
    return first.json()


@pytest.mark.parametrize(
    ("kind", "path", "body"),
    [
        ("tables", "/api/tables", {"name": "Ann"}),
        ("tables", "/api/solo", {"name": "Ann", "game": "guided"}),
        ("pads", "/api/pads", {"players": ["Ann", "Ben"]}),
        ("circles", "/api/circles", {"name": "Sundays", "member": "Ann"}),
    ],
)
def test_a_room_is_made_once_and_its_token_works(memory, kind, path, body):
    made = assert_done_once(memory, lambda: memory.call("POST", path, body | ATTEMPT))
    assert memory.person(made["code"], made["token"], kind).call("DELETE").is_success


@pytest.mark.parametrize(
    ("room", "path", "body"),
    [
        ("circle", "/members", {"name": "Cat"}),
        ("circle", "/members", {"name": "Gran", "phone": False}),
        ("circle", "/tables", {"members": [0, 1]}),
        ("circle", "/pads", {"members": [0], "guests": ["Eve"]}),
        ("circle", "/claims", {"member": 1}),
        ("table", "/seats", {"name": "Jo"}),
        ("table", "/seats", {"bot": "easy"}),
        ("table", "/claims", {"seat": 1}),
        ("pad", "/players", {"name": "Late"}),
    ],
)
def test_something_in_a_room_is_made_once(memory, rooms, room, path, body):
    assert_done_once(memory, lambda: rooms[room].call("POST", path, body | ATTEMPT))


@pytest.mark.parametrize("room", ["circle", "table", "pad"])
def test_a_link_is_opened_again_by_that_phone_alone(memory, rooms, room):
    ticket, new = rooms[room].ok("POST", "/tickets"), rooms[room].holding(None)
    given = assert_done_once(memory, lambda: new.call("POST", "/tickets/redeem", ticket | ATTEMPT))
    for other in ({}, {"attempt": "a secret of another phone"}):
        assert new.refusal("POST", "/tickets/redeem", ticket | other) == BAD_TICKET
    assert new.holding(given["token"]).call("DELETE").is_success


@pytest.mark.parametrize("room", ["circle", "table", "pad"])
def test_another_link_with_the_same_attempt_is_no_repeat(rooms, room):
    person = rooms[room]
    for _ in range(2):
        person = redeemed(person, person.ok("POST", "/tickets") | ATTEMPT)
    assert person.call("DELETE").is_success


def test_a_repeat_does_not_bring_a_lost_token_back(memory):
    ann, body = new_table(memory), {"name": "Jo"} | ATTEMPT
    jo = ann.holding(ann.ok("POST", "/seats", body)["token"])
    new = moved(jo)
    ann.ok("POST", "/seats", body)
    assert (jo.refusal("GET"), new.sees()["seat"]) == (BAD_TOKEN, 1)


def test_an_attempt_that_could_be_guessed_is_refused(memory):
    answer = memory.call("POST", "/api/tables", {"name": "Ann", "attempt": "1"})
    assert refusal(answer) == (422, "field_wrong")
