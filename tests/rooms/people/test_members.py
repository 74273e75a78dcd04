"""Who is in a circle: its link, and removing or merging its members."""

from dataclasses import replace

from tests.server.circles import circle_table, new_circle, pad_won_by, tally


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


def test_a_lobby_that_has_lost_its_last_person_can_still_be_opened_and_deleted(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    lobby = circle_table(ben, [1]).holding(ann.token)
    ann.ok("DELETE", "/members/1")
    assert [game["status"] for game in ann.sees()["games"]] == [lobby.sees()["status"]] == ["lobby"]
    lobby.ok("DELETE")
    assert ann.sees()["games"] == []


def test_someone_to_whom_a_merge_gave_two_seats_leaves_both_at_once(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Benny")
    table = circle_table(ann, [0, 1, 2])
    table.ok("POST", "/start"), table.ok("POST", "/end")
    ann.ok("POST", "/members/2/merge", {"into": 1}), table.ok("POST", "/restore")
    table.holding(ben.token).ok("POST", "/leave")
    assert [seat["has_left"] for seat in table.sees()["seats"]] == [False, True, True]
