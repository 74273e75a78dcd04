import csv
import io
from dataclasses import replace

import pytest

from tenphases import Game, Rules, make_bot
from tenphases.engine.cards import format_cards
from tests.server.people import new_pad, refusal


def opened(*flags):
    return {"results": [None if flag is None else {"opened": bool(flag)} for flag in flags]}


def scored(*hands):
    return {"results": [{"opened": bool(flag), "points": points} for flag, points in hands]}


def phases(pad):
    return [standing["phase"] for standing in pad["standings"]]


def enter_game(keeper, game):
    """As a keeper would: say who went out or opened first only when the pad asks."""
    asked = set()
    for result, played in zip(game.results, game.rounds, strict=True):
        assert keeper.sees()["dealer"] == played.dealer
        body = {
            "results": [
                {"opened": seat in result.openers}
                | ({"cards": format_cards(hand)} if game.rules.scored else {})
                if hand or seat == result.out or not result.tie_break
                else None
                for seat, hand in enumerate(result.hands)
            ]
        }
        while (answer := keeper.call("PUT", f"/rounds/{result.round}", body)).status_code == 422:
            code, seats = answer.json()["code"], answer.json()["details"]["seats"]
            assert code not in asked
            asked.add(code)
            if code == "who_went_out":
                body["out"] = result.out
            else:
                body["first"] = next(seat for seat in result.openers if seat in seats)
        assert phases(answer.json()) == [standing.phase for standing in result.after]
    return answer.json()


@pytest.mark.parametrize(
    "switches",
    [
        {"winner": "first_to_open"},
        {"winner": "first_out"},
        {"winner": "fewest_points"},
        {"always_advance": True},
    ],
    ids=str,
)
def test_a_pad_fed_a_simulated_game_ends_as_that_game_did(memory, switches):
    def simulated(seed):
        lists = (["set3+set3"], ["set3+run4", "run7"], ["run7", "set4+set4", "run8"])
        rules = Rules.preset("classic", phases=lists[seed % 3], **switches)
        game, bot = Game(list("ABCDEFG")[: 2 + seed % 5], rules, seed), make_bot("easy", seed)
        while game.winner is None:
            game.play(bot.choose(game.view(game.turn)))
        return game

    games = [simulated(seed) for seed in range(15)]
    if games[0].rules.scored:
        more = map(simulated, range(16, 3000, 3))
        games.append(next(game for game in more if game.results[-1].tie_break))
    for game in games:
        pad = enter_game(new_pad(memory, game.players, game.rules.to_json()), game)
        assert pad["winner"] == game.winner
        if game.rules.scored:
            assert [each["points"] for each in pad["standings"]] == [
                each.points for each in game.standings
            ]


def test_a_round_sent_twice_counts_once_and_others_follow_read_only(memory):
    keeper = new_pad(memory)
    reader = keeper.holding(None)
    with reader.socket() as socket:
        assert socket.next()["keeper"] is False
        pad = keeper.ok("PUT", "/rounds/1", opened(1, 0, 1))
        assert socket.next() == pad | {"keeper": False, "powers": []}
    assert (phases(pad), pad["dealer"], pad["next_round"]) == ([2, 1, 2], 1, 2)
    assert keeper.ok("PUT", "/rounds/1", opened(1, 0, 1)) == pad
    assert reader.refusal("PUT", "/rounds/2", opened(1, 1, 1)) == (401, "bad_token")
    assert reader.refusal("DELETE") == (401, "bad_token")


@pytest.mark.parametrize(
    ("result", "code"),
    [
        ({"points": -5}, "points_negative"),
        ({"points": 12}, "points_step"),
        ({"points": 235}, "points_too_high"),
        ({"points": 5.5}, "field_wrong"),
        ({"cards": "W " * 9}, "too_many_copies"),
        ({"cards": "W W W W W W W W S S S"}, "too_many_cards"),
        ({"cards": "R13"}, "unknown_card"),
        ({"cards": "R1", "points": 10}, "points_disagree"),
    ],
)
def test_an_impossible_total_is_refused_with_the_reason(memory, result, code):
    body = {"results": [{"opened": True, "points": 0}, {"opened": False, **result}]}
    assert new_pad(memory, ["A", "B"], "classic").refusal("PUT", "/rounds/1", body) == (422, code)


def test_the_pad_adds_up_cards(memory):
    hands = [{"opened": False, "cards": ["r9", "B10", "S", "W"]}, {"opened": False, "points": 230}]
    pad = new_pad(memory, ["A", "B"], "classic").ok("PUT", "/rounds/1", {"results": hands})
    assert [each["points"] for each in pad["standings"]] == [55, 230]


def test_a_round_must_fit_the_pad(memory):
    keeper = new_pad(memory)
    for number in (0, 2):
        assert keeper.refusal("PUT", f"/rounds/{number}", opened(1, 0, 0))[1] == "no_such_round"
    for flags in ((1, 0), (1, 0, 0, 0), (None, None, None)):
        assert keeper.refusal("PUT", "/rounds/1", opened(*flags))[1] == "results_count"
    assert keeper.refusal("PUT", "/rounds/1", opened(1, 0, 0) | {"out": 1})[1] == "could_not_go_out"
    assert keeper.refusal("PUT", "/rounds/1", opened(1, 0, 0) | {"first": 9})[0] == 422
    assert refusal(memory.call("POST", "/api/pads", {"players": ["A"]}))[0] == 422


def test_the_pad_asks_only_when_the_winner_hangs_on_the_answer(memory):
    keeper = new_pad(memory, rules={"phases": ["run7", "run8"]})
    keeper.ok("PUT", "/rounds/1", opened(1, 0, 1))
    asked = keeper.call("PUT", "/rounds/2", opened(1, 1, 1)).json()
    assert (asked["code"], asked["details"]) == ("who_opened_first", {"seats": [0, 2]})
    assert keeper.ok("PUT", "/rounds/2", opened(1, 1, 1) | {"first": 2})["winner"] == 2
    assert keeper.refusal("PUT", "/rounds/3", opened(1, 1, 1)) == (409, "game_over")


def test_a_tie_is_played_off_by_the_tied_alone(memory):
    keeper = new_pad(memory, rules={"preset": "classic", "phases": ["run7", "run8"]})
    keeper.ok("PUT", "/rounds/1", scored((0, 50), (1, 0), (1, 10)))
    pad = keeper.ok("PUT", "/rounds/2", scored((0, 50), (1, 10), (1, 0)))
    assert (pad["tied"], pad["winner"], pad["dealer"]) == ([1, 2], None, 2)
    assert [player["playing"] for player in pad["players"]] == [False, True, True]
    assert keeper.refusal("PUT", "/rounds/3", opened(None, 1, 1)) == (422, "who_went_out")
    pad = keeper.ok("PUT", "/rounds/3", opened(None, 1, 1) | {"out": 1})
    assert (pad["winner"], pad["rounds"][2]["tie_break"]) == (1, True)


def test_a_correction_moves_the_ending_and_loses_no_round(memory):
    keeper = new_pad(memory, ["A", "B"], {"phases": ["run7", "run8"]})
    for number, flags in enumerate([(1, 0), (0, 1), (0, 1)], 1):
        pad = keeper.ok("PUT", f"/rounds/{number}", opened(*flags))
    assert pad["winner"] == 1
    pad = keeper.ok("PUT", "/rounds/2", opened(1, 1))
    assert (pad["winner"], [each["ignored"] for each in pad["rounds"]]) == (0, [False, False, True])
    pad = keeper.ok("PUT", "/rounds/1", opened(1, 1))
    assert pad["question"] == {"round": 2, "code": "who_opened_first", "seats": [0, 1]}
    assert (pad["winner"], len(pad["rounds"])) == (None, 3)
    pad = keeper.ok("PUT", "/rounds/2", opened(0, 0))
    assert (pad["winner"], pad["question"]) == (1, None)
    assert keeper.refusal("DELETE", "/rounds/2") == (409, "not_last_round")
    pad = keeper.ok("DELETE", "/rounds/3")
    assert (pad["winner"], pad["next_round"]) == (None, 3)
    assert keeper.ok("DELETE", "/rounds/3") == pad


def test_players_arrive_late_and_leave_and_the_deal_passes_over_them(memory):
    keeper = new_pad(memory, ["A", "B"])
    keeper.ok("PUT", "/rounds/1", opened(1, 1))
    assert keeper.refusal("PATCH", "/players/1", {"playing": False}) == (409, "player_count")
    pad = keeper.ok("POST", "/players", {"name": "a"})
    assert (pad["players"][2]["name"], pad["rounds"][0]["results"][2]) == ("a 2", None)
    assert keeper.ok("PATCH", "/players/1", {"playing": False})["dealer"] == 2
    pad = keeper.ok("PUT", "/rounds/2", opened(0, None, 1))
    assert (phases(pad), pad["dealer"]) == ([2, 2, 2], 0)
    assert phases(keeper.ok("PUT", "/rounds/1", opened(0, 1))) == [1, 2, 2]
    assert keeper.ok("PATCH", "/players/1", {"playing": True})["players"][1]["playing"]


def test_a_pad_is_handed_on_played_again_and_deleted(memory):
    old = new_pad(memory)
    with old.socket() as socket:
        assert socket.next()["keeper"]
        ticket = old.ok("POST", "/tickets")
        keeper = old.holding(old.holding(None).ok("POST", "/tickets/redeem", ticket)["token"])
        socket.until(lambda pad: not pad["keeper"])
    assert old.refusal("PUT", "/rounds/1", opened(1, 1, 1)) == (401, "bad_token")
    keeper.ok("PUT", "/rounds/1", opened(1, 1, 1))
    again = replace(keeper, **keeper.ok("POST", "/rematch"))
    assert keeper.sees()["next_pad"] == keeper.ok("POST", "/rematch")["code"] == again.code
    assert (again.sees()["keeper"], phases(again.sees())) == (True, [1, 1, 1])
    keeper.ok("DELETE")
    assert keeper.refusal("GET") == (404, "no_such_room")


@pytest.mark.parametrize(("language", "separator", "word"), [("en", ",", "yes"), ("ru", ";", "да")])
def test_the_export_suits_excel_and_names_stay_text(memory, language, separator, word):
    keeper = new_pad(memory, ["=1+1", 'Аня;,"=2', "1-2"], "classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), (0, 55), (0, 60)))
    saved = keeper.holding(None).call("GET", f"/export.csv?lang={language}").content
    assert saved.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig")), delimiter=separator))
    assert [row[0] for row in rows[1:]] == ["'=1+1", 'Аня;,"=2', "'1-2"]
    assert rows[1][1:] == ["1", "1", word, "0", "0", ""]
    assert rows[2][4:6] == ["55", "55"]


def test_a_latecomer_starts_where_the_keeper_says_and_can_be_renamed(memory):
    keeper = new_pad(memory, players=["Ann", "Ben"], rules="classic")
    keeper.ok("PUT", "/rounds/1", scored((1, 0), (0, 60)))
    assert keeper.refusal("POST", "/players", {"name": "X", "phase": 11}) == (422, "field_wrong")
    assert keeper.refusal("POST", "/players", {"name": "X", "points": 7}) == (422, "points_step")
    keeper.ok("POST", "/players", {"name": "Kat", "phase": 2, "points": 60})
    keeper.ok("PATCH", "/players/2", {"name": "Cat"})
    pad = keeper.ok("PUT", "/rounds/2", scored((1, 0), (0, 5), (1, 10)))
    assert (pad["players"][2]["name"], phases(pad)[2], pad["standings"][2]["points"]) == (
        "Cat",
        3,
        70,
    )
