"""Reviews wait for a worker process, and hold up nothing else."""

import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.rooms.records import send, two_rounds
from tests.server.people import eventually, http, metric, new_game, on_turn, refusal


@pytest.fixture(scope="module")
def game():
    return two_rounds()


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
