"""One request lists all of a phone's people, circles and games."""

from tests.rooms.phones import AWAY, BAD_TOKEN, YES, claim, let_in, moved, own_games, rematch
from tests.server.circles import circle_table, new_circle, pad_won_by
from tests.server.people import new_game, new_pad, refusal


def codes(listed):
    return [each["game"]["code"] for each in listed["games"]]


def test_it_lists_the_games_of_every_token_the_latest_move_first(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    table, pad, (other, _) = circle_table(ann, [0, 1]), new_pad(memory), new_game(memory)
    circle_table(ann, [0, 2]), table.ok("POST", "/start")
    listed = own_games(ben, pad, other)
    assert codes(listed) == [table.code, other.code, pad.code]
    assert listed["games"][0]["places"] == [{"token": ben.token, "id": 1, "seat": 1}]
    assert listed["games"][0] == table.ok("POST", "/summary", {"tokens": [ben.token]})
    assert [each["code"] for each in listed["circles"]] == [ann.code, None, None]


def test_a_token_kept_for_one_game_finds_its_rematch(memory):
    ann, ben = new_game(memory)
    ann.ok("POST", "/end")
    again = rematch(ann)
    assert codes(own_games(ben)) == [again.code, ann.code]


def test_it_says_what_each_token_is_and_leaves_out_the_dead(memory):
    ann, former, removed = new_circle(memory, "Ann", "Ben", "Cat")
    dead = let_in(ann, 1)
    live, (waiting, _) = moved(dead), claim(ann, 0)
    ann.ok("DELETE", "/members/2")
    (circle,) = own_games(live, former, removed, waiting, dead, ann.holding("made up"))["circles"]
    assert [each["state"] for each in circle["tokens"]] == ["live", "former", "departed", "waiting"]
    for each in (former, removed, waiting):
        assert own_games(each)["circles"][0]["code"] is None


def test_a_former_token_is_offered_its_seat_back_and_opens_none(memory):
    ann, ben = new_game(memory)
    let_in(ann, 1)
    (game,) = own_games(ben)["games"]
    assert (game["places"], game["reclaimable"]) == ([], [{"token": ben.token, "id": 1, "seat": 1}])


def test_a_claim_is_shown_to_its_person_and_their_vouchers_and_the_person_is_asked(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    memory.wait(AWAY)
    new, path = claim(ann, 1)
    assert [len(own_games(each)["circles"][0]["claims"]) for each in (ann, ben, cat)] == [1, 1, 0]
    ann.ok("POST", path, YES)
    assert new.refusal("GET") == BAD_TOKEN


def test_it_lists_the_pads_that_the_phone_follows(memory):
    own, followed = new_pad(memory), new_pad(memory)
    listed = own_games(own, pads=[followed.code, "000000"])
    assert codes(listed) == [followed.code, own.code]
    assert (len(listed["circles"]), listed["games"][0]["places"]) == (1, [])


def test_it_lists_only_the_latest_finished_games_and_takes_only_so_many_tokens(memory, limit):
    limit(SEARCHED_FINISHED_GAMES=2, TOKENS_TO_LIST=1)
    ann, _ = new_circle(memory, "Ann", "Ben")
    pads = [pad_won_by(ann, [0, 1], 0).code for _ in range(3)]
    assert codes(own_games(ann)) == pads[:0:-1]
    tokens = [{"room": ann.code, "token": ann.token}] * 2
    assert refusal(memory.call("POST", "/api/games", {"tokens": tokens})) == (
        422,
        "too_many_tokens",
    )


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


def test_other_peoples_games_do_not_crowd_out_a_phones_own(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table, pad = circle_table(ann, [0, 1]), pad_won_by(ben, [0, 1], 0)
    pad.ok("DELETE")
    for _ in range(40):
        circle_table(cat, [2]), circle_table(cat, [2]).ok("DELETE")
    assert {*codes(own_games(ben))} == {table.code, pad.code}
