"""What release 1.1 let happen to people, and must stay impossible."""

from dataclasses import replace

import pytest

from tests.rooms.memory import DAY, GONE, MONTH, Crash
from tests.rooms.phones import (
    AWAY,
    BAD_TOKEN,
    YES,
    at,
    by_operator,
    claim,
    let_in,
    moved,
    own_games,
    rematch,
    without_phone,
)
from tests.rooms.tables import of_seats
from tests.server.circles import ONE_PHASE, circle_table, new_circle, pad_won_by, tally
from tests.server.people import SHORT, new_game, new_table, play

# A lost token still works


def test_a_seat_moved_during_a_rematch_leaves_the_old_phone_nothing_of_the_game_before(memory):
    old, _ = new_game(memory)
    old.ok("POST", "/end")
    again = rematch(old)
    new = at(old, moved(again))
    assert {old.refusal(*each) for each in [("GET",), ("DELETE",), ("POST", "/rematch")]} == {
        BAD_TOKEN
    }
    assert (new.sees()["seat"], rematch(new).code) == (0, again.code)


def test_a_claim_that_takes_effect_after_play_again_moves_the_rematch_too(memory):
    ann, ben = new_game(memory)
    new, path = claim(ann, 1)
    ben.sees(), ann.ok("POST", path, YES), ann.ok("POST", "/end")
    again = rematch(ann)
    memory.wait(AWAY)
    assert (at(again, new).sees()["seat"], at(again, ben).refusal("GET")) == (1, BAD_TOKEN)


def test_a_dead_token_stays_dead_at_finished_games_when_the_circle_is_deleted(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ben, [0, 1])
    table.ok("POST", "/start"), table.ok("POST", "/end"), memory.restart()
    new = moved(ben)
    ann.ok("DELETE"), memory.wait(2 * MONTH), memory.erase_expired()
    assert (table.refusal("GET"), at(table, new).sees()["seat"]) == (BAD_TOKEN, 1)


@pytest.mark.parametrize("is_member", [True, False])
def test_a_removed_keeper_neither_adds_wins_nor_deletes_them(memory, is_member):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    taker = pad.holding(ben.token if is_member else None)
    keeper = replace(pad, **taker.ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets")))
    ann.ok("DELETE", f"/members/{keeper.sees()['kept_by']['id']}")
    assert keeper.refusal("POST", "/rematch") == keeper.refusal("DELETE") == BAD_TOKEN
    assert tally(ann)["Ann"] == (1, 1)


def test_a_handed_over_pad_follows_its_keeper_to_a_new_phone(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    at(pad, ben).ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))
    new = moved(ben)
    assert [at(pad, each).sees()["keeper"] for each in (ann, ben, new)] == [False, False, True]


def test_a_neighbour_who_took_a_person_in_keeps_no_seat_in_the_rematch_once_they_are_back(memory):
    ann, ben = new_game(memory)
    neighbour = let_in(ann, 1)
    ann.ok("POST", "/end")
    again = rematch(neighbour)
    ben.ok("POST", "/reclaim")
    assert (again.refusal("GET"), at(again, ben).sees()["seat"]) == (BAD_TOKEN, 1)


# Power over another person


def test_a_guest_who_names_the_circle_gets_no_power_over_the_host(memory):
    host, guest = new_game(memory)
    host.ok("POST", "/end")
    again = rematch(host)
    again.ok("POST", "/start")
    circle = replace(guest, kind="circles", **guest.ok("POST", "/circle"))
    assert circle.sees()["founder"] == 0
    assert circle.refusal("DELETE", "/members/0") == (403, "founder_only")
    assert at(again, guest).refusal("DELETE") == (403, "host_only")
    assert at(again, let_in(circle, 0)).sees()["hand"] == []


def test_someone_with_only_the_link_cannot_approve_their_own_claim_on_the_founder(memory):
    ann, stranger = new_circle(memory, "Ann", "Stranger")
    circle_table(stranger, [0, 1]).ok("POST", "/start"), pad_won_by(stranger, [0, 1], 1)
    memory.wait(AWAY)
    new, path = claim(stranger, 0)
    assert stranger.refusal("POST", path, YES) == (403, "not_a_voucher")
    assert stranger.refusal("POST", "/members/0/tickets") == (403, "not_a_voucher")
    assert (new.refusal("GET"), ann.sees()["member"]) == (BAD_TOKEN, 0)


def test_removing_someone_cancels_their_approval(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    circle_table(ann, [0, 1]).ok("POST", "/start")
    new, path = claim(ben, 0)
    ben.ok("POST", path, YES), ann.ok("DELETE", "/members/1"), memory.wait(GONE)
    ann.ok("POST", "/members/1/restore"), memory.wait(GONE)
    assert (new.refusal("GET"), ann.sees()["member"]) == (BAD_TOKEN, 0)


def test_a_rival_who_approves_their_own_claim_sees_no_dealt_hand(memory):
    _, rival = new_game(memory)
    assert let_in(rival, 0).sees()["hand"] == []


def test_a_rival_cannot_become_the_owner_by_a_program_nor_delete_the_game_for_good(memory):
    owner, rival = new_game(memory)
    taken = let_in(rival, 0)
    taken.ok("PUT", "/program")
    assert (rival.sees()["owner"], rival.refusal("DELETE")) == (0, (403, "owner_only"))
    taken.ok("DELETE"), owner.ok("POST", "/reclaim")
    table = owner.ok("POST", "/restore")
    assert (table["status"], table["host"], table["seats"][0]["bot"]) == ("playing", 0, None)


def test_a_rival_cannot_spend_a_persons_tickets(memory, limit):
    limit(CHANGES_A_DAY_EACH=3)
    owner, rival = new_game(memory)
    taken = moved(moved(moved(let_in(rival, 0))))
    assert taken.refusal("POST", "/tickets") == (409, "too_many_alike")
    owner.ok("POST", "/reclaim")
    assert moved(owner).sees()["seat"] == 0


def test_a_childs_seat_stays_on_its_own_phone_when_the_parent_changes_theirs(memory):
    (parent,) = new_circle(memory, "Parent")
    table = circle_table(parent, [0, without_phone(parent, "Child")])
    table.ok("POST", "/start")
    child = moved(table.holding(f"{parent.token}~1"))
    new = moved(parent)
    assert len(child.sees()["hand"]) == 10
    for token in (parent.token, new.token):
        assert table.holding(f"{token}~1").refusal("GET") == BAD_TOKEN


def test_a_past_guests_rematch_against_bots_is_not_in_the_members_tally(memory):
    (ann,) = new_circle(memory, "Ann")
    table = circle_table(ann, [0], rules=SHORT)
    guest = table.invite("Guest")
    table.ok("POST", "/start"), table.ok("POST", "/end"), memory.wait(DAY)
    guest.watch(), memory.wait(5)
    again = rematch(guest)
    again.watch(), memory.wait(5), again.ok("POST", "/start")
    again.ok("PUT", "/seats/0/stand-in"), again.ok("PUT", "/seats/1/stand-in")
    again.until(lambda seen: seen["status"] == "finished")
    assert tally(ann) == {"Ann": (0, 0)}


# An honest person is stuck


def test_a_founder_who_is_let_back_in_acts_as_founder_at_once(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    circle_table(ann, [0, 1]).ok("POST", "/start")
    let_in(ben, 0).ok("DELETE", "/members/2")
    assert tally(ben).keys() == {"Ann", "Ben"}


def test_the_lost_phone_cannot_undo_the_operators_link(memory):
    lost, ben = new_circle(memory, "Ann", "Ben")
    circle_table(lost, [0, 1]).ok("POST", "/start")
    second = let_in(ben, 0)
    third = by_operator(ben, 0)
    assert lost.refusal("POST", "/reclaim") == second.refusal("POST", "/reclaim") == BAD_TOKEN
    assert third.ok("POST", "/link")["member"] == 0


def test_the_only_member_with_a_phone_is_told_at_once_that_nobody_can_vouch_for_her(memory):
    (ann,) = new_circle(memory, "Ann")
    pad_won_by(ann, [0, without_phone(ann, "Gran")], 0)
    new, _ = claim(ann, 0)
    assert own_games(new)["circles"][0]["claims"][0]["vouchers"] == []
    assert by_operator(ann, 0).sees()["member"] == 0


def test_a_seat_can_be_claimed_when_the_game_is_over(memory):
    ann, _ = people = new_game(memory, rules=ONE_PHASE)
    play(people)
    assert rematch(let_in(ann, 1)).sees()["seat"] == 1


# Half done, or done twice


def test_a_full_disk_refuses_a_rematch_and_leaves_none(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start"), table.ok("POST", "/end")
    memory.disk.fault = "full"
    assert table.refusal("POST", "/rematch") == (503, "store_unavailable")
    assert (table.sees()["rematch"], ann.sees()["game_count"]) == (None, 1)


def test_a_kill_during_a_rematch_leaves_one_and_it_is_in_the_circle(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start"), table.ok("POST", "/end")
    memory.disk.fault = "crash"
    with pytest.raises(Crash):
        rematch(table)
    memory.restart()
    again = rematch(table)
    assert [game["code"] for game in ann.sees()["games"]] == [again.code, table.code]


def test_a_second_tap_on_sit_down_seats_nobody_new(memory):
    host, body = new_table(memory), {"name": "Jo", "attempt": "a secret of this tap"}
    first, second = (host.holding(None).ok("POST", "/seats", body) for _ in range(2))
    assert (first, of_seats(host, "name")) == (second, ["Аня", "Jo"])
    assert host.holding(second["token"]).sees()["seat"] == 1
