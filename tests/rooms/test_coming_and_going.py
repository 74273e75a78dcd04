"""People who come into a table's game late, leave it early, or return."""

import pytest

from tenphases import Game
from tenphases.rooms import limits
from tests.rooms.phones import AWAY, BAD_TOKEN, NO, YES, at, let_in, notices, own_games, rematch
from tests.rooms.tables import makes, of_seats, undo
from tests.server.circles import circle_table, new_circle
from tests.server.people import new_game, new_table, next_move

RULES = {"preset": "classic", "phases": ["set2"] * 4}


def play_on(people, until):
    """Play for whoever of these is on turn, and wait for the bots. Return the table."""
    memory, watcher = people[0].site, people[0].holding(None)
    with watcher.socket():
        while not until(table := watcher.peek()):
            seen = [each.call("GET", is_present=False).json() for each in people]
            if movers := [each for each in zip(people, seen, strict=True) if each[1].get("legal")]:
                movers[0][0].ok("POST", "/moves", next_move(movers[0][1]))
            else:
                memory.step()
    return table


def to_next_round(*people):
    number = people[0].holding(None).peek()["round"]
    return play_on(people, lambda table: table["round"] > number)


def to_the_end(*people):
    return play_on(people, lambda table: table["status"] != "playing")


def asking(table, name="Cy", **more):
    """Return the phone that has asked to join, and the path of its request."""
    made = table.holding(None).ok("POST", "/join-requests", {"name": name, **more})
    return table.holding(made["token"]), f"/join-requests/{made['person']}"


def admitted(host, **start):
    cy, path = asking(host)
    host.ok("POST", path, YES | start)
    return cy


def test_a_stranger_asks_and_the_host_lets_them_in_from_the_next_deal(memory):
    ann, ben = new_game(memory, rules=RULES)
    assert ann.holding(None).refusal("POST", "/seats", {"name": "Cy"}) == (409, "already_started")
    cy, path = asking(ann)
    assert cy.refusal("GET") == BAD_TOKEN
    assert [each["name"] for each in ann.sees()["join_requests"]] == ["Cy"]
    assert ben.refusal("POST", path, YES) == (403, "host_only")
    assert ann.ok("POST", path, YES) == ann.ok("POST", path, YES)
    shown = cy.sees()
    assert (shown["seat"], shown["hand"], shown["roster"]["joining"]) == (2, [], [2])
    assert (shown["join_requests"], notices(shown)) == ([], [("joined", "Cy", "Аня")])
    to_next_round(ann, ben)
    assert len(cy.sees()["hand"]) == 10


def test_the_offer_is_the_last_placed_players_standing_and_the_host_can_change_it(memory):
    ann, ben = new_game(memory, rules=RULES)
    table = to_next_round(ann, ben)
    last = min(table["seats"], key=lambda seat: (seat["phase"], -seat["points"]))
    admitted(ann), admitted(ann, head_start=3, points=0)
    assert of_seats(ann, "phase")[2:] == [last["phase"], 4]
    assert of_seats(ann, "points")[2:] == [last["points"], 0]
    assert of_seats(ann, "name")[2:] == ["Cy", "Cy 2"]
    assert ann.refusal("POST", asking(ann)[1], YES | {"head_start": 4}) == (422, "bad_head_start")


def test_a_request_is_turned_down_withdrawn_or_repeated(memory):
    ann, _ = new_game(memory)
    (cy, path), (dan, own_path) = asking(ann), asking(ann, "Dan", attempt="a" * 16)
    assert asking(ann, "Dan", attempt="a" * 16) == (dan, own_path)
    assert cy.refusal("DELETE", own_path) == (403, "not_your_seat")
    ann.ok("POST", path, NO), dan.ok("DELETE", own_path)
    assert (ann.sees()["join_requests"], notices(ann.sees())) == ([], [("not_let_in", "Cy", "Аня")])
    assert ann.refusal("POST", own_path, YES) == (404, "no_such_request")
    assert cy.ok("POST", "/join-requests", {})["token"] is None  # as the same person again


def test_only_so_many_wait_and_the_host_can_make_room(memory):
    ann, _ = new_game(memory)
    paths = [asking(ann)[1] for _ in range(7)]
    assert (
        ann.holding(None).refusal("POST", "/join-requests", {"name": "Z"})[1] == "too_many_asking"
    )
    ann.ok("POST", paths[0], NO), asking(ann)


def test_nobody_asks_at_a_lobby_a_full_table_or_a_game_for_one(memory):
    solo = memory.person(**memory.call("POST", "/api/solo", {"name": "A", "game": "guided"}).json())
    tables = new_table(memory), new_game(memory, people=7)[0], solo
    codes = [each.holding(None).refusal("POST", "/join-requests", {"name": "Z"}) for each in tables]
    assert codes == [(409, "not_started"), (409, "table_full"), (409, "game_for_one")]


def test_a_newcomer_in_a_bots_seat_has_its_standing_and_sees_no_hand_dealt_before(memory):
    ann, ben = new_game(memory, bots=["easy"], rules=RULES)
    before = to_next_round(ann, ben)["seats"][2]
    cy, path = asking(ann, replaces=before["id"])
    ann.ok("POST", path, YES)
    shown = cy.sees()
    assert (shown["seat"], shown["hand"], shown["hand_hidden"]) == (2, [], True)
    assert [shown["seats"][2][key] for key in ("name", "bot", "phase", "points", "stand_in")] == [
        *("Cy", None, before["phase"], before["points"], True)
    ]
    assert cy.refusal("POST", "/openings") == (403, "hand_hidden")
    to_next_round(ann, ben)
    assert len(cy.sees()["hand"]) == 10
    assert ann.ok("GET", "/record")["players"][2] == "Cy"


def test_taking_the_owners_old_seat_makes_nobody_the_owner(memory):
    ann, ben, _ = new_game(memory, people=3)
    ann.ok("POST", "/leave")
    cy = admitted(ben, replaces=0)
    assert (cy.sees()["seat"], cy.sees()["owner"]) == (0, 1)
    assert ben.refusal("POST", asking(ben)[1], YES | {"replaces": 2}) == (409, "seat_not_free")


def test_the_host_adds_a_bot_a_member_and_a_player_on_their_own_phone(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    host = at(table := circle_table(ann, [0, 1], rules="home"), ann)
    host.ok("POST", "/start")
    assert at(table, cat).refusal("POST", "/seats", {"member": 2}) == (409, "already_started")
    assert at(table, ben).refusal("POST", "/seats", {"name": "Kid"}) == (409, "already_started")
    host.ok("POST", "/seats", {"bot": "easy"}), host.ok("POST", "/seats", {"member": 2})
    kid = host.holding(host.ok("POST", "/seats", {"name": "Kid", "head_start": 4})["token"])
    assert (at(table, cat).sees()["seat"], kid.sees()["seat"]) == (3, 4)
    assert of_seats(host, "head_start") == [0, 0, 0, 0, 4]


def test_an_undo_takes_back_no_latecomer(memory):
    memory.deal("", "", up="R5")
    ann, ben = new_game(memory)
    makes(ben, "take")
    admitted(ann)
    assert undo(ben).json()["roster"]["joining"] == [2]


def test_the_game_goes_on_without_a_leaver_once_a_bot_has_finished_the_round(memory):
    ann, ben, cat = new_game(memory, people=3, rules=RULES)
    assert cat.call("POST", "/leave", {"bot": False}).status_code == 204
    assert (of_seats(ann, "playing"), of_seats(ann, "bot")[2]) == ([True] * 3, "normal")
    assert notices(ben.sees()) == [("left_no_bot", "Guest 2", "Guest 2")]
    assert [seat["playing"] for seat in to_next_round(ann, ben)["seats"]] == [True, True, False]
    ended = to_the_end(ann, ben)
    assert ended["winner"] != 2 and ended["ranking"][-1] == 2
    assert Game.from_record(ann.ok("GET", "/record")).winner == ended["winner"]
    assert len(rematch(ann).sees()["seats"]) == 2


def test_with_one_player_left_it_takes_a_bot(memory):
    ann, ben = new_game(memory)
    assert ben.refusal("POST", "/leave", {"bot": False}) == (409, "one_player_left")
    ben.ok("POST", "/leave", {"bot": True})
    assert (ann.sees()["roster"]["leaving"], of_seats(ann, "bot")) == ([], [None, "normal"])


def test_the_last_player_but_one_may_end_the_game_and_nobody_before_them(memory):
    ann, ben, cat = new_game(memory, people=3)
    for leaver, status in ((cat, "playing"), (ben, "abandoned")):
        leaver.ok("POST", "/leave", {"bot": False, "end": True})
        assert ann.sees()["status"] == status
    assert ann.ok("POST", "/restore")["roster"]["leaving"] == [2]


@pytest.mark.parametrize("bot", [True, False])
def test_a_leaver_returns_with_their_standing_and_nobody_else_can_in_their_name(memory, bot):
    ann, ben, cat = new_game(memory, people=3, rules=RULES)
    cat.ok("POST", "/leave", {"bot": bot})
    standing = to_next_round(ann, ben)["seats"][2]
    assert standing["former"] == 2 and cat.refusal("GET") == BAD_TOKEN
    assert ben.refusal("PUT", "/seats/2/playing") == (403, "host_only")
    assert cat.ok("PUT", "/seats/2/playing") == cat.ok("PUT", "/seats/2/playing")
    seat = cat.sees()["seats"][2]
    assert (seat["bot"], seat["phase"], seat["points"]) == (
        None,
        standing["phase"],
        standing["points"],
    )
    to_next_round(ann, ben, cat)
    assert len(cat.sees()["hand"]) == 10


def test_the_host_goes_on_without_someone_who_has_vanished_and_their_seat_stays_theirs(memory):
    ann, ben, cat = new_game(memory, people=3, rules=RULES)
    assert ann.refusal("DELETE", "/seats/2/playing") == (409, "not_away")
    memory.wait(AWAY)
    assert ben.refusal("DELETE", "/seats/2/playing") == (403, "host_only")
    ann.ok("DELETE", "/seats/2/playing")
    assert notices(ben.sees()) == [("left_out", "Guest 2", "Аня")]
    to_next_round(ann, ben), memory.restart()
    assert [each["places"][0]["seat"] for each in own_games(cat)["games"]] == [2]
    assert cat.ok("PUT", "/seats/2/playing")["roster"]["joining"] == [2]


def test_someone_left_out_who_returns_in_the_same_round_has_their_hand_at_once(memory):
    ann, _, cat = new_game(memory, people=3)
    hand = cat.peek()["hand"]
    memory.wait(AWAY), ann.ok("DELETE", "/seats/2/playing")
    assert cat.sees()["hand_hidden"]
    back = cat.ok("PUT", "/seats/2/playing")
    assert (back["hand"], back["roster"]["leaving"], back["seats"][2]["stand_in"]) == (
        hand,
        [],
        False,
    )


def test_a_host_who_stands_in_for_the_owner_gains_nothing_by_leaving_them_out(memory):
    ann, ben, _ = new_game(memory, people=3)
    with ben.socket():
        memory.wait(200)
        assert ben.ok("DELETE", "/seats/0/playing")["owner"] == 0
        assert ben.refusal("DELETE") == (403, "owner_only")
    assert ann.ok("PUT", "/seats/0/playing")["roster"]["leaving"] == []


def test_when_only_bots_would_play_on_the_game_ends(memory):
    ann, _ = new_game(memory, bots=["easy", "easy"])
    memory.wait(AWAY), ann.ok("DELETE", "/seats/1/playing")
    ann.ok("POST", "/leave")
    assert ann.sees()["status"] == "abandoned"


def test_taking_a_person_back_deals_them_in_again(memory):
    ann, ben, cat = new_game(memory, people=3, rules=RULES)
    let_in(ann, 2).ok("POST", "/leave", {"bot": False})
    assert ann.sees()["offer"]["bots"] == []
    to_next_round(ann, ben)
    cat.ok("POST", "/reclaim"), memory.wait()
    assert cat.sees()["roster"]["joining"] == [2]


def test_a_game_ended_early_names_its_leaders_among_those_who_stay(memory):
    host = new_table(memory)
    ben, _ = host.invite("Ben"), host.invite("Cat")
    host.ok("PATCH", "/seats/1", {"head_start": 3})
    assert host.ok("POST", "/start")["leaders"] == [1]
    ben.ok("POST", "/leave", {"bot": False})
    ended = host.ok("POST", "/end")
    assert (ended["leaders"], ended["ranking"]) == ([0, 2], [0, 2, 1])


def test_the_tally_counts_a_leaver_and_no_latecomer_who_never_played(memory):
    ann, ben, cat, dan = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    table = circle_table(ann, [0, 1, 2], rules=RULES | {"phases": ["set2"] * 2})
    people = [at(table, each) for each in (ann, ben, cat, dan)]
    people[0].ok("POST", "/start")
    to_next_round(*people)
    people[2].ok("POST", "/leave", {"bot": False})
    people[0].ok("POST", "/seats", {"member": 3, "head_start": 0})
    assert to_the_end(*people)["round"] == 2
    assert [each["games"] for each in ann.sees()["members"]] == [1, 1, 1, 0]


def test_a_plain_yes_gives_the_seat_that_there_is_when_the_one_wished_for_is_not(memory):
    ann, *_ = new_game(memory, people=4, bots=["easy", "easy"])
    asked = [asking(ann, replaces=4), asking(ann, replaces=4), asking(ann), asking(ann)]
    for _, path in asked[:3]:
        ann.ok("POST", path, YES)
    assert [phone.sees()["seat"] for phone, _ in asked[:3]] == [4, 6, 5]
    assert ann.refusal("POST", asked[3][1], YES) == (409, "table_full")


def test_asking_again_changes_the_seat_that_is_wished_for(memory):
    ann, _ = new_game(memory, bots=["easy"])
    asking(ann)[0].ok("POST", "/join-requests", {"replaces": 2})
    assert [each["replaces"] for each in ann.sees()["join_requests"]] == [2]


def test_a_leaver_who_asks_to_join_has_their_own_seat_again(memory):
    _, _, cat = new_game(memory, people=3)
    cat.ok("POST", "/leave", {"bot": False}), cat.ok("POST", "/join-requests", {})
    assert (cat.sees()["seat"], cat.sees()["roster"]["leaving"]) == (2, [])


def test_a_newcomer_takes_nobodys_look_and_is_told_of_by_the_name_at_their_seat(memory):
    ann, ben = new_game(memory)
    ann.ok("POST", "/leave")
    (_, first), (_, second) = asking(ben), asking(ben)
    look = ben.ok("POST", first, YES)["seats"][2]["look"]
    shown = ben.ok("POST", second, YES | {"replaces": 0})
    assert shown["seats"][2]["look"] == look != shown["seats"][0]["look"]
    assert {name for kind, name, _ in notices(shown) if kind == "joined"} == {"Cy", "Cy 2"}


def test_the_offer_is_accepted_however_many_points_the_last_player_has(memory):
    ann, ben = new_game(memory, rules={"preset": "classic", "phases": ["set2"] * 9})
    ann.ok("POST", "/seats", {"bot": "beginner", "points": 1_000_000})
    play_on([ann, ben], lambda table: table["seats"][2]["points"] > 1_000_000)
    assert admitted(ann).sees()["seat"] == 3


def test_a_game_that_is_over_says_so_to_whoever_asks_answers_or_returns(memory):
    ann, _, cat = new_game(memory, people=3)
    cy, path = asking(ann)
    cat.ok("POST", "/leave"), ann.ok("POST", "/end")
    refusals = {
        cy.holding(None).refusal("POST", "/join-requests", {"name": "Z"}),
        ann.refusal("POST", path, YES),
        cat.refusal("PUT", "/seats/2/playing"),
    }
    assert refusals == {(409, "game_over")}
    assert ann.refusal("POST", "/seats", {"name": "Z"}) == (409, "already_started")


def test_no_rival_is_left_out_of_a_game_for_one(memory):
    body = {"name": "A", "game": "daily", "key": "2026-10-01"}
    solo = memory.person(**memory.call("POST", "/api/solo", body).json())
    assert solo.refusal("DELETE", "/seats/1/playing") == (409, "game_for_one")


def test_the_host_cannot_leave_a_game_to_bots_alone(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Cat")
    host = at(circle_table(ann, [1, 2]), ann)
    host.ok("POST", "/seats", {"bot": "easy"}), host.ok("POST", "/seats", {"bot": "easy"})
    host.ok("POST", "/start"), memory.wait(AWAY), host.ok("DELETE", "/seats/0/playing")
    assert host.refusal("DELETE", "/seats/1/playing") == (409, "only_bots_left")


def test_someone_who_was_taken_back_can_still_be_left_out(memory):
    ann, _, cat = new_game(memory, people=3)
    let_in(ann, 2).ok("POST", "/leave"), cat.ok("POST", "/reclaim")
    memory.wait(AWAY), ann.ok("DELETE", "/seats/2/playing"), memory.wait()
    assert ann.sees()["roster"]["leaving"] == [2]


def test_whoever_took_a_person_cannot_use_up_their_way_back(memory, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES_A_DAY_EACH", 5)
    ann, _, cat = new_game(memory, people=3)
    thief = let_in(ann, 2)
    while thief.call("POST", "/leave", {"bot": False}).is_success:
        thief.call("PUT", "/seats/2/playing")
    cat.ok("POST", "/reclaim"), memory.wait()
    assert cat.sees()["roster"]["leaving"] == []


def circle_game(memory, seated):
    """Return a circle's founder, and its four members at a table where those are playing."""
    members = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    table = circle_table(members[0], seated, rules=RULES)
    at(table, members[0]).ok("POST", "/start")
    return members[0], [at(table, each) for each in members]


def test_nobody_brings_back_a_person_who_has_been_removed(memory):
    circle, (ann, _, cat, _) = circle_game(memory, [0, 1, 2])
    cat.ok("POST", "/leave"), circle.ok("DELETE", "/members/2")
    assert ann.refusal("PUT", "/seats/2/playing") == (404, "no_such_member")


def test_a_merge_with_a_leaver_gives_nobody_a_second_seat(memory):
    circle, (ann, ben, cat, _) = circle_game(memory, [0, 1, 2])
    cat.ok("POST", "/leave"), ann.ok("POST", "/end")
    circle.ok("POST", "/members/2/merge", {"into": 1}), ann.ok("POST", "/restore")
    assert ben.refusal("PUT", "/seats/2/playing") == (409, "seat_not_free")
    assert ben.ok("POST", "/seats", {"member": 1})["id"] == 1
    assert (of_seats(ann, "person"), of_seats(ann, "former")) == ([0, 1, None], [None] * 3)


def test_a_request_lapses_when_a_merge_gives_its_person_a_seat(memory):
    circle, (ann, _, cat, dan) = circle_game(memory, [0, 1, 2])
    cat.ok("POST", "/leave"), dan.ok("POST", "/join-requests", {})
    circle.ok("POST", "/members/2/merge", {"into": 3})
    assert ann.sees()["join_requests"] == []
    assert ann.ok("POST", "/join-requests/3", YES)["roster"]["joining"] == []


def test_a_rematch_has_room_for_whoever_asks_for_it_after_being_left_out(memory):
    ann, ben = new_game(memory, bots=["easy"] * 5)
    memory.wait(AWAY), ann.ok("DELETE", "/seats/1/playing")
    ann.ok("POST", "/seats", {"bot": "easy"}), ann.ok("POST", "/end")
    again = rematch(ben)
    at(again, ann).ok("DELETE", "/seats/2")
    assert of_seats(again, "id") == [0, 1, 3, 4, 5, 6]


def before_a_tie(memory):
    """Return two people whose first round is sure to end with both tied for the win."""
    memory.deal("R1 B1 R3 B3 R5 B5 R7 B7 R9 B9", "R2 B2 R4 B4 R6 B6 R8 B8 R10 B10")
    points = dict.fromkeys(("low", "high", "skip", "wild"), 0)
    return new_game(memory, rules={"preset": "classic", "phases": ["set2"], "card_points": points})


def test_a_latecomer_who_waits_out_a_tie_break_is_in_the_rematch(memory):
    ann, ben = before_a_tie(memory)
    admitted(ann)
    table = to_next_round(ann, ben)
    assert (table["tie_break"], table["offer"], of_seats(ann, "playing")[2]) == (True, None, False)
    to_the_end(ann, ben)
    assert of_seats(rematch(ann), "name")[2:] == ["Cy"]


def test_a_tie_that_everyone_has_left_is_no_win_for_the_last_to_be_left_out(memory):
    ann, ben = before_a_tie(memory)
    cy = admitted(ann)
    ann.ok("POST", "/seats", {"bot": "easy"})
    play_on([ann, ben], lambda table: all(seat["opened"] for seat in table["seats"][:2]))
    with cy.socket():
        memory.wait(200), cy.ok("DELETE", "/seats/0/playing"), cy.ok("DELETE", "/seats/1/playing")
    assert to_the_end(cy)["winner"] == 1
    cy.ok("POST", "/circle")
    game = cy.ok("POST", "/summary")["game"]
    assert (game["winning_seat"], game["winner"]) == (1, None)


def test_the_tally_counts_a_leaver_whose_seat_a_newcomer_has_taken(memory):
    circle, people = circle_game(memory, [0, 1, 2])
    to_next_round(*people)
    people[2].ok("POST", "/leave")
    people[0].ok("POST", "/seats", {"member": 3, "replaces": 2})
    to_the_end(*people)
    assert [each["games"] for each in circle.sees()["members"]] == [1, 1, 1, 1]
