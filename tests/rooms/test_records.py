"""The routes for looking back."""

from dataclasses import asdict

import pytest

from tenphases.coach.luck import luck
from tenphases.coach.review import review
from tests.rooms.records import evening, send, two_rounds
from tests.server.people import new_game, refusal


@pytest.fixture(scope="module")
def game():
    return two_rounds()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_summary_reads_a_file_as_editors_save_it(memory, game, encoding):
    summary = send(memory, "summary", game, encoding).json()
    assert (summary["players"], summary["winner"]) == (list(game.players), None)
    assert [each["out"] for each in summary["rounds"]] == [each.out for each in game.results]


def test_a_summary_says_where_each_seat_started_and_when_it_played(memory):
    summary = send(memory, "summary", evening()).json()
    starts = [(each["phase"], each["points"]) for each in summary["starts"]]
    assert starts == [(1, 0), (1, 0), (3, 0), (2, 40), (1, 0)]
    assert (summary["joined"], summary["until"]) == ([0, 0, 0, 1, 3], [None, 2, None, None, 3])


def test_a_replay_runs_from_the_deal_to_the_end_of_a_finished_round(memory, game):
    replay = send(memory, "replay?round=2", game).json()
    frames, result = replay["frames"], game.results[1]
    assert [frame["move"] for frame in frames] == [None, *map(str, game.rounds[1].moves)]
    assert [len(hand) for hand in frames[0]["hands"]] == [10, 10, 10]
    assert frames[-1]["hands"] == [list(map(str, hand)) for hand in result.hands]
    assert (replay["dealer"], replay["phases"]) == (1, [each.phase for each in result.before])
    assert frames[1]["events"][0]["kind"] == frames[1]["move"]
    for number in (0, 3):
        assert refusal(send(memory, f"replay?round={number}", game)) == (422, "round_not_over")


def test_a_replay_deals_to_those_who_played_that_round(memory):
    game = evening()
    for number, dealt in enumerate(
        [[10, 10, 10, 0, 0], [10, 10, 10, 10, 0], [10, 0, 10, 10, 0]], 1
    ):
        frames = send(memory, f"replay?round={number}", game).json()["frames"]
        assert [len(hand) for hand in frames[0]["hands"]] == dealt
        left = game.results[number - 1].hands
        assert frames[-1]["hands"] == [list(map(str, hand)) for hand in left]


def test_a_review_is_the_labs(memory, game):
    players = send(memory, "review", game).json()["players"]
    assert [each["luck"] for each in players] == list(map(asdict, luck(game)))
    texts = [[mistake["text"] for mistake in each["mistakes"]] for each in players]
    assert any(texts)
    assert texts == [[mistake.describe("en") for mistake in each.mistakes] for each in review(game)]


def test_one_seats_review_and_the_luck_are_parts_of_the_whole_review(memory, game):
    whole = send(memory, "review", game).json()["players"]
    assert send(memory, "luck", game).json()["players"] == [each.pop("luck") for each in whole]
    assert send(memory, "seat-review?seat=1", game).json() == whole[1]
    assert whole[1]["accuracy"] == review(game, 1).accuracy
    assert refusal(send(memory, "seat-review?seat=3", game))[1] == "no_such_seat"


def test_a_reviews_puzzle_is_tried_without_its_game(memory, game):
    players = send(memory, "review", game).json()["players"]
    puzzle = next(puzzle for each in players for puzzle in each["puzzles"])

    def tried(moves=(), **changes):
        body = {"puzzle": puzzle | changes, "moves": moves}
        return memory.call("POST", "/api/records/puzzle", body)

    moves = []
    while not (now := tried(moves).json())["outcome"]:
        moves.append(now["legal"][0])
    assert now["outcome"] in ("best", "missed") and now["text"]
    assert refusal(tried(hand="W " * 9)) == (422, "too_many_copies")
    assert refusal(tried(players=["A"] * 5000)) == (422, "player_count")
    assert refusal(tried(["draw"] * 13)) == (422, "field_wrong")


def test_a_bad_record_is_refused_with_its_place(memory, game):
    record, url = game.to_record(), "/api/records/summary"
    record["rounds"][1]["moves"][0] = "discard R1"
    answer = memory.call("POST", url, record).json()
    assert (answer["code"], answer["details"]) == ("draw_first", {"round": 2, "move": 1})
    assert answer["message"].startswith("This record is damaged, at move 1 of round 2")
    assert refusal(memory.call("POST", url, content=b"")) == (422, "empty_file")
    assert refusal(memory.call("POST", url, content=b"[" * 100_000)) == (422, "nested_too_deeply")


def test_a_long_round_is_replayed_in_parts(memory, game, limit):
    whole = send(memory, "replay?round=1", game).json()["frames"]
    limit(REPLAY_FRAMES=10)
    starts = range(0, len(whole), 10)
    parts = [send(memory, f"replay?round=1&start={start}", game).json() for start in starts]
    assert [frame for part in parts for frame in part["frames"]] == whole
    assert {part["frame_count"] for part in parts} == {len(whole)}
    assert refusal(send(memory, "replay?round=1", game)) == (422, "round_too_long")
    for start in (-1, len(whole)):
        assert refusal(send(memory, f"replay?round=1&start={start}", game)) == (422, "field_wrong")


def test_a_record_says_when_a_bot_took_a_seat_over_and_that_its_win_is_the_bots(memory):
    memory.deal("", "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10")
    ann, ben = new_game(memory, rules={"phases": ["run10"]})
    ben.ok("POST", "/leave")
    ann.until(lambda table: table["winner"] == 1)
    record = ann.ok("GET", "/record")
    assert (record["version"], record["stand_ins"]) == (1, {"1": [1]})
    assert memory.call("POST", "/api/records/summary", record).json()["won_by_bot"]
