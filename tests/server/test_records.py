"""The routes for looking back."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import psutil
import pytest

from tenphases import Game, Refusal, Rules, make_bot
from tenphases.coach.luck import luck
from tenphases.coach.review import review
from tenphases.rooms import limits
from tenphases.rooms.games.records import replay_of
from tests.server.people import eventually, http, metric, new_game, on_turn, refusal


@pytest.fixture(scope="module")
def game():
    """Two finished rounds, and a third in play."""
    game, bot = Game(["Аня", "Boris", "Вера"], Rules.preset("classic"), 3), make_bot("easy", 1)
    while len(game.results) < 2:
        game.play(bot.choose(game.view(game.turn)))
    return game


def send(server, route, game, encoding="utf-8"):
    saved = json.dumps(game.to_record(), ensure_ascii=False).encode(encoding)
    return http.post(f"{server.url}/api/records/{route}", content=saved)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_summary_reads_a_file_as_editors_save_it(server, game, encoding):
    summary = send(server, "summary", game, encoding).json()
    assert (summary["players"], summary["winner"]) == (list(game.players), None)
    assert [each["out"] for each in summary["rounds"]] == [each.out for each in game.results]


def test_a_replay_runs_from_the_deal_to_the_end_of_a_finished_round(server, game):
    replay = send(server, "replay?round=2", game).json()
    frames, result = replay["frames"], game.results[1]
    assert [frame["move"] for frame in frames] == [None, *map(str, game.rounds[1].moves)]
    assert [len(hand) for hand in frames[0]["hands"]] == [10, 10, 10]
    assert frames[-1]["hands"] == [list(map(str, hand)) for hand in result.hands]
    assert (replay["dealer"], replay["phases"]) == (1, [each.phase for each in result.before])
    assert frames[1]["events"][0]["kind"] == frames[1]["move"]
    for number in (0, 3):
        assert refusal(send(server, f"replay?round={number}", game)) == (422, "round_not_over")


def test_a_review_is_the_labs(server, game):
    players = send(server, "review", game).json()["players"]
    assert [each["luck"] for each in players] == list(map(asdict, luck(game)))
    texts = [[mistake["text"] for mistake in each["mistakes"]] for each in players]
    assert any(texts)
    assert texts == [[mistake.describe("en") for mistake in each.mistakes] for each in review(game)]


def test_a_bad_record_is_refused_with_its_place(server, game):
    record, url = game.to_record(), f"{server.url}/api/records/summary"
    record["rounds"][1]["moves"][0] = "discard R1"
    answer = http.post(url, json=record).json()
    assert (answer["code"], answer["details"]) == ("draw_first", {"round": 2, "move": 1})
    assert answer["message"].startswith("This record is damaged, at move 1 of round 2")
    assert refusal(http.post(url, content=b"")) == (422, "empty_file")
    assert refusal(http.post(url, content=b"[" * 100_000)) == (422, "nested_too_deeply")
    assert refusal(http.post(url, content=b" " * 2_000_001)) == (413, "file_too_large")


def workers(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [each for each in children if "spawn_main" in " ".join(each.cmdline())]


def test_a_stuck_review_holds_up_no_table_and_a_dead_worker_is_replaced(hasty, game):
    send(hasty, "review", game)
    reviewer = max(workers(hasty), key=lambda worker: (worker.nice(), worker.create_time()))
    reviewer.suspend()
    with ThreadPoolExecutor(9) as threads:
        try:
            reviews = [threads.submit(send, hasty, "review", game) for _ in range(9)]
            (ninth,) = eventually(lambda: [each for each in reviews if each.done()])
            assert refusal(ninth.result()) == (429, "busy")
            assert on_turn(new_game(hasty, 1, ["normal"])).move()["ply"]
            assert send(hasty, "summary", game).is_success
        finally:
            reviewer.kill()
    assert sorted(each.result().status_code for each in reviews) == [200] * 7 + [429, 503]
    assert send(hasty, "review", game).is_success


def test_a_long_round_is_replayed_in_parts(game, monkeypatch):
    saved = json.dumps(game.to_record()).encode()
    whole = replay_of(saved, 1, None).frames
    monkeypatch.setattr(limits, "REPLAY_FRAMES", 10)
    parts = [replay_of(saved, 1, start) for start in range(0, len(whole), 10)]
    assert [frame for part in parts for frame in part.frames] == whole
    assert {part.frame_count for part in parts} == {len(whole)}
    for start, code in [(None, "round_too_long"), (-1, "field_wrong"), (len(whole), "field_wrong")]:
        with pytest.raises(Refusal, match=code):
            replay_of(saved, 1, start)


def test_callers_who_hang_up_leave_the_queue(hasty, game):
    def hung_up():
        lines = http.get(f"{hasty.url}/metrics").text
        name = 'tenphases_refusals_total{status="408"}'
        return metric(hasty, name) if name in lines else 0

    send(hasty, "review", game)
    reviewer = max(workers(hasty), key=lambda worker: (worker.nice(), worker.create_time()))
    reviewer.suspend()
    for count in range(int(hung_up()) + 1, int(hung_up()) + 13):
        with socket.create_connection(("127.0.0.1", hasty.port)) as caller:
            caller.sendall(b"POST /api/records/review HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}")
            http.get(f"{hasty.url}/healthz"), http.get(f"{hasty.url}/healthz")
        eventually(hung_up, lambda now, count=count: now == count)
    assert send(hasty, "review", game).is_success
    assert not reviewer.is_running()
