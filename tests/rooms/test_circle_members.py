"""Who is in a circle: its link, its founder, and a member's move to another phone."""

from dataclasses import replace

from tests.rooms.memory import GONE
from tests.server.circles import circle_table, enter_win, new_circle, pad_won_by, tally
from tests.server.people import new_game


def test_the_link_is_long_and_lets_in_only_new_members_up_to_thirty(memory):
    ann, twin = new_circle(memory, "Ann", "ann")
    assert len(ann.code) == 32 and tally(twin).keys() == {"Ann", "ann 2"}
    stranger = ann.holding(None)
    assert stranger.sees()["member"] is None
    for guess in (ann.code[:12], ann.code[:12] + "0" * 20):
        assert replace(stranger, code=guess).refusal("GET") == (404, "no_such_room")
        assert replace(stranger, code=guess).refusal("POST", "/members", {"name": "X"})[0] == 404
    assert stranger.refusal("POST", "/members", {"name": "X", "phone": False})[0] == 401
    for number in range(28):
        stranger.ok("POST", "/members", {"name": f"N{number}"})
    assert stranger.refusal("POST", "/members", {"name": "X"}) == (409, "circle_full")


def test_only_the_founder_removes_merges_and_replaces_the_link_and_can_pass_that_on(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    calls = [
        ("POST", "/link", None),
        ("PATCH", "", {"founder": 1}),
        ("PATCH", "/members/2", {"name": "X"}),
        ("POST", "/members/2/merge", {"into": 1}),
        ("DELETE", "/members/2", None),
        ("DELETE", "", None),
    ]
    assert {ben.refusal(*call) for call in calls} == {(403, "founder_only")}
    assert ann.refusal("DELETE", "/members/0") == (409, "founder_stays")
    ann.ok("PATCH", "", {"founder": 1})
    assert {ann.refusal(*call) for call in calls} == {(403, "founder_only")}
    ann.ok("DELETE", "/members/0")
    assert tally(ben).keys() == {"Ben", "Cat"}


def test_a_replaced_link_shuts_out_strangers_and_their_claims_but_no_member(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    stranger = ann.holding(None)
    stranger.ok("POST", "/claims", {"member": 1})
    circle = ann.ok("POST", "/link")
    assert circle["code"] != ann.code and circle["claims"] == []
    assert stranger.refusal("GET")[0] == stranger.holding("made up").refusal("GET")[0] == 404
    assert ben.sees()["code"] == replace(stranger, code=circle["code"]).sees()["code"]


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


def test_a_pad_that_was_handed_over_stays_with_its_new_keeper(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    keeper = pad.holding(pad.ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))["token"])
    moved = ann.ok("POST", "/tickets/redeem", ann.ok("POST", "/tickets"))["token"]
    enter_win(keeper, 1)
    assert tally(ann.holding(moved))["Ben"] == (1, 1)


def test_a_claim_waits_while_its_owner_is_at_any_game_and_can_be_undone(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table, pad = circle_table(ann, [0, 1]), pad_won_by(ann, [0, 1], 1)
    with table.socket() as socket:
        socket.next()
        claim = ben.holding(None).ok("POST", "/claims", {"member": 0})
        new = ann.holding(claim["token"])
        ben.ok("POST", f"/claims/{claim['id']}", {"approve": True})
        memory.wait(2 * GONE)
        assert new.refusal("GET")[0] == 401
    memory.wait(GONE)
    assert ben.sees()["handovers"]
    assert table.holding(new.token).sees()["seat"] == 0 and table.refusal("GET")[0] == 401
    assert new.refusal("DELETE", "/members/1") == (403, "claimed_member")
    assert table.holding(new.token).refusal("DELETE") == (403, "claimed_seat")
    for call in (("DELETE", ""), ("POST", "/tickets")):
        assert pad.holding(new.token).refusal(*call) == (403, "claimed_member")

    # Nothing that the claimant does at a table outlasts the owner's return.
    sidestep = table.ok("POST", "/claims", {"seat": 0})
    table.holding(new.token).ok("POST", f"/claims/{sidestep['id']}", {"approve": True})
    assert ann.call("GET").json()["details"] == {"reclaimable": 0, "link": ann.code}
    ann.ok("POST", "/reclaim")
    assert table.sees()["seat"] == 0
    assert {table.holding(each).refusal("GET")[0] for each in (new.token, sidestep["token"])} == {
        401
    }
    table.ok("DELETE")


def test_someone_who_gets_a_phone_is_let_in_at_once_but_given_no_hand(memory):
    (ann,) = new_circle(memory, "Ann")
    ann.ok("POST", "/members", {"name": "Gran", "phone": False})
    table = circle_table(ann, [0, 1])
    claim = ann.holding(None).ok("POST", "/claims", {"member": 1})
    ann.ok("POST", f"/claims/{claim['id']}", {"approve": True})
    assert ann.holding(claim["token"]).sees()["member"] == 1
    assert table.holding(claim["token"]).refusal("GET")[0] == 401
    table.ok("POST", "/start"), table.ok("POST", "/end")
    again = replace(table, token=claim["token"], **table.ok("POST", "/rematch"))
    assert again.sees()["seat"] == 1
    again.ok("POST", "/leave")


def test_two_entries_are_merged_only_when_neither_is_in_an_unfinished_game(memory):
    ann, old, new = new_circle(memory, "Ann", "Ben", "Ben")
    pad = pad_won_by(old, [0, 1], 1)
    pad_won_by(ann, [0, 2], 1)
    for member in (1, 2):
        table = circle_table(ann, [0, member])
        assert ann.refusal("POST", "/members/1/merge", {"into": 2}) == (409, "member_in_game")
        table.ok("POST", "/start"), table.ok("POST", "/end")
    circle = ann.ok("POST", "/members/1/merge", {"into": 2})
    assert tally(new) == {"Ann": (2, 0), "Ben": (2, 2)}
    assert [game["winner"] for game in circle["games"]] == [None, None, 2, 2]
    assert old.refusal("GET")[0] == 401 and pad.holding(new.token).sees()["keeper"]


def test_a_removed_member_loses_their_seats_and_their_pad_goes_to_the_founder(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    pad, table = pad_won_by(ben, [0, 1], 1), circle_table(ben, [0, 1, 2], rules="classic")
    table.ok("POST", "/start")
    ann.ok("DELETE", "/members/1")
    assert ben.refusal("GET")[0] == table.refusal("DELETE")[0] == pad.refusal("DELETE")[0] == 401
    assert pad.holding(ann.token).sees()["keeper"]
    assert tally(ann) == {"Ann": (1, 0), "Cat": (0, 0)}
    host = table.holding(ann.token)
    host.ok("POST", "/end")
    again = replace(host, **host.ok("POST", "/rematch")).sees()
    assert [seat["name"] for seat in again["seats"]] == ["Ann", "Cat"]


def test_a_look_is_the_same_in_the_circle_at_the_table_and_on_the_pad(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table, pad = circle_table(ann, [1, 0]), pad_won_by(ann, [1, 0], 0)
    table.invite("Guest")
    assert ben.refusal("PATCH", "/members/1", {"look": 0}) == (409, "look_taken")
    ben.ok("PATCH", "/members/1", {"look": 2})
    assert [seat["look"] for seat in table.sees()["seats"]][:2] == [2, 0]
    assert table.sees()["seats"][2]["look"] not in (2, 0)
    assert [player["look"] for player in pad.sees()["players"]] == [2, 0]


def test_a_deleted_circles_games_go_on(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ann, [0, 1])
    ann.ok("DELETE")
    assert ben.refusal("GET")[0] == 404
    table.ok("POST", "/start"), table.ok("POST", "/end")
    assert table.holding(ben.token).ok("POST", "/circle")["code"] != ann.code


def test_the_link_gives_no_hand_to_a_newcomer_who_approves_their_own_claims(memory):
    ann, ben, cat, _ = new_circle(memory, "Ann", "Ben", "Cat", "Idle")
    circle_table(ann, [0, 1]).ok("POST", "/start")
    stranger = ann.holding(ann.holding(None).ok("POST", "/members", {"name": "X"})["token"])

    def approve_claim(approver, member):
        claim = approver.ok("POST", "/claims", {"member": member})
        answer = approver.call("POST", f"/claims/{claim['id']}", {"approve": True})
        return approver.holding(claim["token"]), answer.json().get("code")

    idle, _ = approve_claim(stranger, 3)
    memory.wait(GONE)
    assert idle.call("GET").is_success
    for approver in (stranger, idle):
        assert approve_claim(approver, 1)[1] == "too_new_to_approve"
    assert ben.sees()["member"] == 1
    new, _ = approve_claim(cat, 1)
    memory.wait(GONE)
    assert new.call("GET").is_success


def test_a_token_that_can_no_longer_take_its_place_back_does_not_outlast_the_link(memory, limit):
    limit(RECLAIM_SECONDS=0, OTHER_ENTRIES_PER_SEAT=2)
    ann, ben = new_circle(memory, "Ann", "Ben")
    claim = ann.ok("POST", "/claims", {"member": 1})
    ann.ok("POST", f"/claims/{claim['id']}", {"approve": True})
    memory.wait(GONE)
    assert ann.holding(claim["token"]).call("GET").is_success
    assert ann.refusal("POST", "/members", {"name": "X"}) == (409, "too_many_alike")
    ann.ok("POST", "/link")
    assert ben.refusal("POST", "/members", {"name": "X"}) == (404, "no_such_room")
    ann.ok("POST", "/members", {"name": "A new link lets people join again"})


def test_taking_a_seat_back_takes_back_the_circle_that_was_founded_meanwhile(memory):
    ann, ben = new_game(memory)
    claim = ann.ok("POST", "/claims", {"seat": 1})
    ann.ok("POST", f"/claims/{claim['id']}", {"approve": True})
    memory.wait(GONE)
    assert ann.sees()["handovers"]
    ann.ok("POST", "/end")
    circle = replace(ben, kind="circles", **ann.ok("POST", "/circle"))
    ben.ok("POST", "/reclaim")
    assert circle.sees()["member"] == 1 and circle.holding(claim["token"]).refusal("GET")[0] == 401


def test_a_circle_takes_the_token_that_a_seat_has_in_the_latest_rematch(memory):
    ann, ben = new_game(memory)
    ann.ok("POST", "/end")
    again = replace(ben, **ann.ok("POST", "/rematch"))
    moved = again.ok("POST", "/tickets/redeem", again.ok("POST", "/tickets"))["token"]
    circle = replace(ben, kind="circles", **ann.ok("POST", "/circle"))
    assert circle.holding(moved).sees()["member"] == ben.holding(moved).sees()["seat"] == 1
    assert circle.refusal("GET")[0] == ben.refusal("GET")[0] == 401


def test_a_game_that_has_lost_its_last_person_ends(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ben, [1], rules="classic")
    table.ok("POST", "/seats", {"bot": "easy"}), table.ok("POST", "/start")
    ann.ok("DELETE", "/members/1")
    assert [game["status"] for game in ann.sees()["games"]] == ["abandoned"]


def test_a_removed_member_leaves_each_lobby_and_a_bot_takes_their_seat(memory):
    (ann, _) = new_circle(memory, "Ann", "Ben")
    ann.ok("POST", "/members", {"name": "Gran", "phone": False})
    lobby, game = (circle_table(ann, [1, 0, 2], rules="classic") for _ in range(2))
    game.ok("POST", "/start")
    ann.ok("DELETE", "/members/1"), ann.ok("DELETE", "/members/2")
    assert [seat["name"] for seat in lobby.sees()["seats"]] == ["Ann"]
    assert [seat["has_left"] for seat in game.sees()["seats"]] == [True, False, True]


def test_a_merge_keeps_the_win_of_a_game_in_which_both_entries_played(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Benny")
    pad = pad_won_by(ann, [1, 2], 1)
    ann.ok("POST", "/members/2/merge", {"into": 1}), pad.sees()
    assert tally(ann)["Ben"] == (1, 1) and ann.sees()["games"][0]["winner"] == 1


def test_only_the_founder_takes_over_a_pad(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    pad = pad_won_by(ben, [0, 1], 1)
    assert pad.holding(cat.token).refusal("POST", "/take-over") == (403, "founder_only")
    assert pad.holding(ann.token).ok("POST", "/take-over")["keeper"] and not pad.sees()["keeper"]
    ben.ok("POST", "/tickets/redeem", ben.ok("POST", "/tickets"))
    assert pad.holding(ann.token).sees()["keeper"]
