"""A person comes to a new phone by their own link, or by the operator's."""

from tests.rooms.memory import GONE
from tests.rooms.phones import BAD_TICKET, BAD_TOKEN, YES, at, by_operator, claim, moved, own_games
from tests.server.circles import circle_table, new_circle, pad_won_by
from tests.server.people import new_game


def test_the_old_token_is_dead_for_good(memory):
    _, ben = new_game(memory)
    new = moved(ben)
    assert ben.refusal("POST", "/reclaim") == BAD_TOKEN
    assert (new.sees()["handovers"], own_games(ben)) == ([], {"circles": [], "games": []})


def test_a_ticket_lasts_ten_minutes_or_until_the_next(memory):
    ann, _ = new_game(memory)
    older, newer = ann.ok("POST", "/tickets"), ann.ok("POST", "/tickets")
    assert ann.refusal("POST", "/tickets/redeem", older) == BAD_TICKET
    memory.wait(600)
    assert ann.refusal("POST", "/tickets/redeem", newer) == BAD_TICKET


def test_a_tokens_unused_tickets_links_and_approvals_die_with_it(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    pad, page = pad_won_by(ann, [0, 1], 0), circle_table(ben, [1]).watch()
    claimant, path = claim(ann, 1)
    ann.ok("POST", path, YES)
    unused = [
        (ann, ann.ok("POST", "/tickets")),
        (ann, ann.ok("POST", "/members/2/tickets")),
        (pad, pad.ok("POST", "/tickets")),
    ]
    by_operator(ann, 0), page.leave(), memory.wait(GONE)
    for room, ticket in unused:
        assert room.holding(None).refusal("POST", "/tickets/redeem", ticket) == BAD_TICKET
    assert claimant.refusal("GET") == BAD_TOKEN


def test_the_operators_link_works_at_once_though_the_person_is_present(memory):
    _, ben = new_game(memory)
    page = ben.watch()
    assert (by_operator(ben, 1).sees()["seat"], page.refusal) == (1, "bad_token")
    assert ben.refusal("POST", "/reclaim") == BAD_TOKEN


def test_a_link_or_a_token_is_nothing_in_another_circle(memory):
    (ann, _), (other, _) = new_circle(memory, "Ann", "Ben"), new_circle(memory, "Eve", "Fay")
    table = circle_table(other, [0, 1])
    assert other.refusal("POST", "/tickets/redeem", ann.ok("POST", "/tickets")) == BAD_TICKET
    assert at(other, ann).refusal("DELETE") == at(table, ann).refusal("DELETE") == BAD_TOKEN


def test_one_move_takes_every_game_and_pad_along(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad, tables = pad_won_by(ben, [0, 1], 0), [circle_table(ben, [0, 1]) for _ in range(2)]
    tables[0].ok("POST", "/start"), tables[0].ok("POST", "/end")
    with tables[1].socket() as socket:
        socket.next()
        ticket = tables[1].ok("POST", "/tickets")
        moved = tables[1].ok("POST", "/tickets/redeem", ticket)["token"]
        assert socket.refusal == "bad_token"
    assert {old.refusal("GET")[0] for old in (ben, *tables)} == {401}
    assert [table.holding(moved).sees()["seat"] for table in tables] == [1, 1]
    assert (pad.sees()["keeper"], pad.holding(moved).sees()["keeper"]) == (False, True)
    assert ben.holding(moved).sees()["member"] == 1
    assert tables[0].holding(ann.token).sees()["seat"] == 0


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
