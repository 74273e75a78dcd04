"""Nothing leaks: no header depends on a hidden card, and no token is kept."""

import json
import random
import time
from dataclasses import replace

import pytest

from tenphases.rooms.base.codes import new_code
from tests.rooms.twins import everything_sent, twin_for
from tests.server.people import http, new_game, new_pad, on_turn, play, stored, transaction
from tests.servers import SeededServer


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """Nobody is ever away here, so that no answer depends on the time."""
    database = tmp_path_factory.mktemp("secrets") / "games.db"
    with SeededServer(database, limits={"SOCKET_GRACE_SECONDS": 3600}) as running:
        yield running


def store_twin(run, entries):
    code, now = new_code(random.SystemRandom()), time.time()
    room = "INSERT INTO rooms (code, status, changed_at) VALUES (:code, 'playing', :now)"
    run(room, code=code, now=now)
    query = "INSERT INTO entries SELECT :code, key + 1, :now, value FROM json_each(:bodies)"
    run(query, code=code, now=now, bodies=json.dumps(list(map(json.dumps, entries))))
    return code


def test_no_byte_or_header_depends_on_a_hidden_card(patient):
    """At a few moves. tests/rooms/test_secrets.py has whole games."""
    people = new_game(patient, rules="classic", hints=True)
    for ply in (0, 1, 10, 11):
        play(people, until=lambda table, ply=ply: table["ply"] == ply)
        entries = stored(patient.database, people[0].code)
        for seat, person in [*enumerate(people), (None, people[0].holding(None))]:
            twin = twin_for(seat, entries, 2, random.Random(1))
            assert twin != entries
            with transaction(patient.database) as run:
                double = replace(person, code=store_twin(run, twin))
            with person.socket() as own, double.socket() as twins:
                sent = everything_sent(person, own, ply, None)
                assert everything_sent(double, twins, ply, None) == sent


def test_tokens_are_long_and_in_no_row_or_log(patient):
    people, keeper = new_game(patient), new_pad(patient)
    host = people[0]
    with host.socket() as socket:
        socket.next()
        on_turn(people).move()
    claim, ticket = host.ok("POST", "/claims", {"seat": 1}), host.ok("POST", "/tickets")
    moved = host.ok("POST", "/tickets/redeem", ticket)
    secrets = [each.token for each in [*people, keeper]]
    secrets += [claim["token"], ticket["ticket"], moved["token"]]
    kept = patient.stored_bytes()
    kept += (patient.log + http.get(f"{patient.url}/metrics").text).encode()
    assert host.code.encode() in kept
    assert [each for each in secrets if each.encode() in kept or len(each) < 43] == []
