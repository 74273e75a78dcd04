"""Nothing leaks: no byte depends on a hidden card.

A whole game is played while everything sent to each seat and to a spectator is recorded. For each
move and each of them, a twin table is stored that has the same history, but in which all the
cards hidden from them are shuffled anew. The twin must send the very same bytes.
"""

from dataclasses import replace
from random import Random

import pytest

from tests.rooms.twins import everything_sent, twin_for
from tests.server.people import new_game

# Under `first_must_open`, a discard would itself tell that its hand lacks the phase.
GAMES = [
    (2, {"preset": "classic", "phases": ["set3+run4", "run7"], "winner": "first_to_open"}),
    (3, {"preset": "home", "phases": ["set4+run4"], "first_must_open": False}),
]


@pytest.mark.parametrize(("seats", "switches"), GAMES)
def test_no_byte_depends_on_a_hidden_card(memory, seats, switches):
    people, rng, move = new_game(memory, seats, rules=switches, hints=True), Random(1), None
    observers = {**dict(enumerate(people)), None: people[0].holding(None)}
    sockets = {seat: person.watch() for seat, person in observers.items()}
    while True:
        table, entries = people[0].sees(), memory.stored(people[0].code)
        for seat, person in observers.items():
            sent = everything_sent(person, sockets[seat], table["ply"], move)
            twin = twin_for(seat, entries, seats, rng)
            assert twin != entries or table["status"] == "finished"
            memory.store(code := f"X{len(memory.disk.rows):05}", twin)
            with (double := replace(person, code=code)).socket() as socket:
                assert everything_sent(double, socket, table["ply"], move) == sent
        if table["status"] == "finished":
            break
        mover = people[table["turn"]]
        move = {"move": mover.ok("GET", "/hint")["move"], "ply": table["ply"]}
        mover.ok("POST", "/moves", move)
