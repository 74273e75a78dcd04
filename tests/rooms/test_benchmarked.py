import json
import time

from benchmarks.operations.hosts import Caller, content_of, http_request
from benchmarks.operations.scenarios import USUAL, call_everything
from tenphases.rooms.operations import OPERATIONS


def test_the_benchmark_of_operations_calls_every_one(memory):
    class InMemory(Caller):
        def send(self, name, token, request):
            method, target, content, headers = http_request(name, token, request)
            body = None if "file" in request else json.loads(content)
            return [content_of(memory.call(method, target, body, content=content, **headers))]

    memory.now = time.time()
    memory.restart(), memory.wait(10)
    call_everything(ask := InMemory(), USUAL._replace(moves=4, games=2, phases=3))
    assert ask.times.keys() == OPERATIONS.keys()
