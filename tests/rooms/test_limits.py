"""No flood of one kind of change stops a table."""

from itertools import cycle, islice

from tests.rooms.tables import seated
from tests.server.people import next_move, on_turn, play, refusal

TOO_MANY = 409, "too_many_alike"


def flood(person, *requests):
    """Return the first refusal of these requests, made in turn 1,001 times each."""
    answers = (person.call(*each) for each in islice(cycle(requests), 1001 * len(requests)))
    return refusal(next(each for each in answers if not each.is_success))


def test_a_guest_uses_up_only_their_own_changes_and_a_full_table_can_be_ended(memory, limit):
    limit(ENTRIES_PER_ROOM=4)
    a, b = people = seated(memory)
    assert flood(b, ("POST", "/tickets")) == TOO_MANY
    assert flood(b, ("PUT", "/seats/1/stand-in"), ("DELETE", "/seats/1/stand-in")) == TOO_MANY
    memory.wait(31), a.ok("POST", "/tickets"), a.ok("PUT", "/seats/1/stand-in")
    play(people, until=lambda table: table["ply"] == 4)
    mover = on_turn(people)
    assert mover.refusal("POST", "/moves", next_move(mover.sees())) == (409, "too_many_changes")
    a.ok("POST", "/end")
    rematch = a.ok("POST", "/rematch")["code"]
    assert (a.sees()["status"], a.sees()["rematch"]) == ("abandoned", rematch)


def test_a_stranger_who_comes_and_goes_cannot_stop_the_host_from_adding_a_bot(memory, limit):
    limit(OTHER_ENTRIES_PER_SEAT=5)
    (a,) = seated(memory, "a", started=False)
    for _ in range(8):
        if not (answer := a.holding(None).call("POST", "/seats", {"name": "b"})).is_success:
            break
        a.holding(answer.json()["token"]).ok("DELETE", f"/seats/{answer.json()['id']}")
    assert refusal(answer) == TOO_MANY
    a.ok("POST", "/seats", {"bot": "easy"})
    assert a.ok("POST", "/start")["status"] == "playing"
