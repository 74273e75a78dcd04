"""No flood of one kind of change stops a room, and no limit that others use up is for life."""

from itertools import cycle, islice

from tests.rooms.memory import DAY
from tests.rooms.phones import claim, let_in, moved
from tests.rooms.tables import seated
from tests.server.circles import new_circle
from tests.server.people import next_move, on_turn, play, refusal

TOO_MANY = 409, "too_many_alike"


def flood(person, *requests):
    """Return the first refusal of these requests, made in turn 100 times each."""
    answers = (person.call(*each) for each in islice(cycle(requests), 100 * len(requests)))
    return refusal(next(each for each in answers if not each.is_success))


def test_a_guest_uses_up_only_their_own_changes_and_a_full_table_can_be_ended(memory, limit):
    limit(MOVES_PER_TABLE=4, CHANGES_A_DAY_EACH=20)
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
    limit(CHANGES_A_DAY_EACH=5)
    (a,) = seated(memory, "a", started=False)
    for _ in range(8):
        if not (answer := a.holding(None).call("POST", "/seats", {"name": "b"})).is_success:
            break
        a.holding(answer.json()["token"]).ok("DELETE", f"/seats/{answer.json()['id']}")
    assert refusal(answer) == TOO_MANY
    a.ok("POST", "/seats", {"bot": "easy"})
    assert a.ok("POST", "/start")["status"] == "playing"


def test_a_limit_outlasts_a_restart_and_is_renewed_the_next_day(memory, limit):
    limit(CHANGES_A_DAY_EACH=5)
    a, _ = seated(memory)
    assert flood(a, ("POST", "/tickets")) == TOO_MANY
    memory.restart()
    assert a.refusal("POST", "/tickets") == TOO_MANY
    memory.wait(DAY)
    assert moved(a).sees()["seat"] == 0


def test_the_limit_of_a_whole_room_is_renewed_the_next_day(memory, limit):
    limit(CHANGES_A_DAY=5)
    a, b = seated(memory)
    assert flood(b, ("POST", "/tickets")) == a.refusal("POST", "/tickets") == TOO_MANY
    memory.wait(DAY)
    assert moved(a).sees()["seat"] == 0


def test_one_members_links_do_not_use_up_anothers(memory, limit):
    limit(CHANGES_A_DAY_EACH=5)
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    assert flood(ann, ("POST", "/members/1/tickets"), ("POST", "/members/2/tickets")) == TOO_MANY
    assert moved(ben).sees()["member"] == 1


def test_a_stranger_who_uses_up_the_claims_stops_no_vouchers_link(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    assert flood(ann.holding(None), ("POST", "/claims", {"member": 1})) == (409, "too_many_claims")
    memory.wait(31)
    new = ann.holding(None).ok("POST", "/tickets/redeem", ann.ok("POST", "/members/1/tickets"))
    assert ann.holding(new["token"]).sees()["member"] == 1


def test_claims_that_nobody_answers_make_way_after_ten_minutes(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    for _ in range(7):
        claim(ann, 1)
    memory.wait(601)
    assert let_in(ann, 1).sees()["member"] == 1


def test_a_new_link_lets_people_join_after_a_stranger_has_used_up_the_day(memory, limit):
    limit(CHANGES_A_DAY_EACH=5)
    (ann,) = new_circle(memory, "Ann")
    assert flood(ann.holding(None), ("POST", "/members", {"name": "X"})) == TOO_MANY
    link = ann.ok("POST", "/link")["code"]
    assert memory.call("POST", f"/api/circles/{link}/members", {"name": "Ben"}).is_success
