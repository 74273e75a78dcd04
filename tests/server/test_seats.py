"""A seat moves to another device."""

from tests.server.people import new_game


def test_a_ticket_moves_a_seat_once_and_the_old_token_dies(server):
    _, guest = new_game(server)
    hand, stranger = guest.sees()["hand"], guest.holding(None)
    assert stranger.refusal("POST", "/tickets") == (401, "bad_token")
    ticket = guest.ok("POST", "/tickets")
    assert guest.holding(ticket["ticket"]).refusal("GET") == (401, "bad_token")
    with guest.socket() as socket:
        socket.next()
        moved = guest.holding(stranger.ok("POST", "/tickets/redeem", ticket)["token"])
        assert socket.close_code() == 4401
    assert moved.sees()["hand"] == hand
    assert guest.refusal("GET") == (401, "bad_token")
    assert stranger.refusal("POST", "/tickets/redeem", ticket) == (403, "bad_ticket")


def test_a_claim_works_only_once_a_seated_person_approves(server):
    host, guest = new_game(server, 2, ["easy"])
    stranger = host.holding(None)
    assert stranger.refusal("POST", "/claims", {"seat": 2}) == (404, "no_such_seat")
    claim = stranger.ok("POST", "/claims", {"seat": 0})
    claimant, path = host.holding(claim["token"]), f"/claims/{claim['id']}"
    assert guest.sees()["claims"] == [{"id": claim["id"], "seat": 0, "seat_id": 0}]
    assert claimant.refusal("GET") == (401, "bad_token")
    assert claimant.refusal("POST", path, {"approve": True}) == (401, "bad_token")
    assert guest.ok("POST", path, {"approve": True})["claims"] == []
    assert claimant.sees()["seat"] == claimant.sees()["host"] == 0
    assert host.refusal("GET") == (401, "bad_token")


def test_a_claim_can_be_turned_down_or_approved_by_the_seats_own_device(server):
    host, _ = new_game(server)
    first, second = (host.holding(None).ok("POST", "/claims", {"seat": 0}) for _ in range(2))
    assert host.ok("POST", f"/claims/{first['id']}", {"approve": False})["seat"] == 0
    assert host.refusal("POST", f"/claims/{first['id']}", {"approve": True})[1] == "no_such_claim"
    assert host.ok("POST", f"/claims/{second['id']}", {"approve": True})["hand"] == []
    assert host.holding(first["token"]).refusal("GET") == (401, "bad_token")


def test_claims_are_few(server):
    stranger = new_game(server)[0].holding(None)
    for _ in range(7):
        stranger.ok("POST", "/claims", {"seat": 1})
    assert stranger.refusal("POST", "/claims", {"seat": 1}) == (409, "too_many_claims")
