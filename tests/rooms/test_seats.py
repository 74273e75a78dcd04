"""A seat moves to another device."""

from dataclasses import replace

from tests.rooms.memory import GONE
from tests.server.people import new_game, new_pad


def test_a_ticket_moves_a_seat_once_and_the_old_token_dies(memory):
    _, guest = new_game(memory)
    hand, stranger = guest.sees()["hand"], guest.holding(None)
    assert stranger.refusal("POST", "/tickets") == (401, "bad_token")
    ticket = guest.ok("POST", "/tickets")
    assert guest.holding(ticket["ticket"]).refusal("GET") == (401, "bad_token")
    with guest.socket() as socket:
        socket.next()
        moved = guest.holding(stranger.ok("POST", "/tickets/redeem", ticket)["token"])
        assert socket.refusal == "bad_token"
    assert moved.sees()["hand"] == hand
    assert guest.refusal("GET") == (401, "bad_token")
    assert stranger.refusal("POST", "/tickets/redeem", ticket) == (403, "bad_ticket")


def test_a_seat_or_a_pad_that_moves_after_the_rematch_moves_there_too(memory):
    host, _ = new_game(memory)
    tables = [host]
    for _ in range(2):
        tables[-1].ok("POST", "/end")
        tables.append(replace(host, **tables[-1].ok("POST", "/rematch")))
        tables[-1].ok("POST", "/start")
    token = host.ok("POST", "/tickets/redeem", host.ok("POST", "/tickets"))["token"]
    claim = host.holding(None).ok("POST", "/claims", {"seat": 0})
    host.holding(token).ok("POST", f"/claims/{claim['id']}", {"approve": True})
    for old in tables:
        assert old.refusal("GET") == old.holding(token).refusal("GET") == (401, "bad_token")
        assert len(old.holding(claim["token"]).sees()["hand"]) == 10

    pad = new_pad(memory)
    later = replace(pad, **pad.ok("POST", "/rematch"))
    token = pad.ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))["token"]
    assert (later.sees()["keeper"], later.holding(token).sees()["keeper"]) == (False, True)


def approved_claim(approver):
    claim = approver.holding(None).ok("POST", "/claims", {"seat": 0})
    approver.ok("POST", f"/claims/{claim['id']}", {"approve": True})
    return approver.holding(claim["token"])


def test_a_guest_cannot_take_the_seat_of_a_host_who_is_there(memory):
    host, guest = new_game(memory, 2, ["easy"])
    assert host.holding(None).refusal("POST", "/claims", {"seat": 2}) == (404, "no_such_seat")
    claimant = approved_claim(guest)
    (claim,) = host.sees()["claims"]
    assert claim == {"id": claim["id"], "seat": 0, "seat_id": 0, "approved_by": "Guest 1"}
    assert claimant.refusal("GET") == claimant.refusal("DELETE") == (401, "bad_token")
    assert claimant.refusal("POST", f"/claims/{claim['id']}", {"approve": True})[0] == 401


def test_an_absent_hosts_old_token_can_only_take_the_seat_back_there_and_in_the_rematch(memory):
    host, guest = new_game(memory)
    with guest.socket() as socket:
        claimant = approved_claim(guest)
        memory.wait(GONE)
        socket.until(lambda table: table["handovers"])
    assert claimant.sees()["seat"] == 0
    assert claimant.refusal("DELETE") == (403, "claimed_seat")
    for method, path in [("GET", ""), ("GET", "/hint"), ("POST", "/tickets"), ("DELETE", "")]:
        assert host.refusal(method, path) == (401, "bad_token")
    assert host.call("GET").json()["details"] == {"reclaimable": 0}
    claimant.ok("POST", "/end")
    later = claimant.ok("POST", "/rematch")
    assert host.ok("POST", "/reclaim")["seat"] == replace(host, **later).sees()["seat"] == 0
    assert claimant.refusal("POST", "/reclaim") == (401, "bad_token")
    assert replace(claimant, **later).refusal("GET") == (401, "bad_token")


def test_a_seat_claimed_at_a_finished_table_gives_no_hand_in_its_rematch(memory):
    host, guest = new_game(memory)
    host.ok("POST", "/end")
    later = host.ok("POST", "/rematch")
    with guest.socket() as socket, replace(host, **later).socket():
        claimant = approved_claim(guest)
        memory.wait(GONE)
        socket.until(lambda table: table["handovers"])
        moved = claimant.ok("POST", "/tickets/redeem", claimant.ok("POST", "/tickets"))
        assert replace(claimant, **moved).ok("POST", "/rematch") == later
        assert replace(claimant, **moved, **later).refusal("GET") == (401, "bad_token")
        assert replace(host, **later).sees()["seat"] == 0


def test_a_claim_can_be_turned_down_or_approved_by_the_seats_own_device(memory):
    host, _ = new_game(memory)
    first, second = (host.holding(None).ok("POST", "/claims", {"seat": 0}) for _ in range(2))
    assert host.ok("POST", f"/claims/{first['id']}", {"approve": False})["seat"] == 0
    assert host.refusal("POST", f"/claims/{first['id']}", {"approve": True})[1] == "no_such_claim"
    assert host.ok("POST", f"/claims/{second['id']}", {"approve": True})["hand"] == []
    assert host.holding(first["token"]).refusal("GET") == (401, "bad_token")


def test_claims_are_few(memory):
    stranger = new_game(memory)[0].holding(None)
    for _ in range(7):
        stranger.ok("POST", "/claims", {"seat": 1})
    assert stranger.refusal("POST", "/claims", {"seat": 1}) == (409, "too_many_claims")


def test_a_move_link_whose_answer_was_lost_can_be_tried_again_by_that_device_alone(memory):
    host, _ = new_game(memory)
    request = host.ok("POST", "/tickets") | {"attempt": "a secret of this phone"}
    first, again = (host.ok("POST", "/tickets/redeem", request) for _ in range(2))
    assert first == again and host.holding(again["token"]).sees()["seat"] == 0
    for other in (None, "a secret of another phone"):
        assert host.refusal("POST", "/tickets/redeem", request | {"attempt": other})[0] == 403
    assert host.refusal("POST", "/tickets/redeem", request | {"attempt": "1"})[0] == 422


def test_a_summary_says_which_tokens_have_a_seat_and_keeps_nobody_present(memory):
    host, guest = new_game(memory)
    other = new_game(memory)[0]
    memory.wait(31)
    assert host.sees()["seats"][1]["away"]
    found = guest.ok("POST", "/summary", {"tokens": [other.token, guest.token]})
    assert found["places"] == [{"token": guest.token, "id": 1, "seat": 1}]
    assert (found["game"]["status"], found["game"]["round"]) == ("playing", 1)
    assert host.sees()["seats"][1]["away"]
    assert guest.refusal("POST", "/summary", {"tokens": ["x"] * 101}) == (422, "too_many_tokens")


def test_reactions_are_a_fixed_few_from_seats_and_are_limited(memory):
    host, guest = new_game(memory)
    assert host.refusal("POST", "/reactions", {"reaction": "free text"}) == (422, "field_wrong")
    assert host.holding(None).refusal("POST", "/reactions", {"reaction": "wow"})[0] == 401
    answers = [host.call("POST", "/reactions", {"reaction": "wow"}) for _ in range(6)]
    assert [each.status_code for each in answers] == [204] * 5 + [429]
    assert answers[-1].json()["details"]["retry_after"] > 0
    guest.ok("POST", "/reactions", {"reaction": "ouch"})
    assert [each["reaction"] for each in host.sees()["reactions"]] == ["wow", "ouch"]
