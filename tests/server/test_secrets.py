"""Nothing leaks: no byte depends on a hidden card, and no token is kept.

A whole game is played while everything sent to each seat and to a spectator is recorded. For each
move and each of them, a twin table is stored that has the same history, but in which all the
cards hidden from them are shuffled anew. The twin must send the very same bytes.
"""

import json
import random
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tenphases.rooms.base.codes import new_code
from tenphases.rooms.base.entries import Row
from tenphases.rooms.tables.table import Table
from tests.server.people import http, new_game, new_pad, on_turn, stored, transaction
from tests.servers import SeededServer

ROUTES = [
    ("GET", "", None),
    ("GET", "/log", None),
    ("GET", "/record", None),
    ("GET", "/hint", None),
    ("POST", "/openings", {}),
]


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """Nobody is ever away here, so that no answer depends on the time."""
    database = tmp_path_factory.mktemp("secrets") / "games.db"
    with SeededServer(database, limits={"SOCKET_GRACE_SECONDS": 3600}) as running:
        yield running


def everything_sent(person, socket, ply, last_move):
    calls = [*ROUTES, ("POST", "/moves", {"move": "open W W / S", "ply": ply})]
    if last_move:  # its maker gets the table, as the first time; the others are refused
        calls.append(("POST", "/moves", last_move))
    sent = [socket.connection.recv(30)]
    for call in calls:
        answer = person.call(*call, Connection="keep-alive")
        headers = [header for header in answer.headers.items() if header[0] != "date"]
        sent.append(f"{answer.status_code} {headers} {answer.text}")
    return [text.replace(person.code, "CODE") for text in sent]


def hidden_places(entries, seats, observer):
    """For each shuffle, the places of the cards that the observer has never seen."""
    table, piles, seen, hands, draw_pile = Table(), [], set(), {}, []

    def add_pile(text):
        piles.append(text.split())
        return [(len(piles) - 1, place) for place in range(len(piles[-1]))]

    def deal(text):
        places, view = add_pile(text), table.game.view()
        order = [(view.dealer + step) % seats for step in range(1, seats + 1)]
        order = [seat for seat in order if view.players[seat].playing]
        dealt = 10 * len(order)
        hands.update({seat: places[n : dealt : len(order)] for n, seat in enumerate(order)})
        seen.update([places[dealt], *hands.get(observer, ())])
        draw_pile[:] = places[dealt + 1 :]

    for version, body in enumerate(entries, 1):
        rounds = table.rounds_over
        table.replay([Row(version, 0, json.dumps(body))], now=0)
        if body["kind"] == "start":
            deal(body["deck"])
        if body["kind"] != "move":
            continue
        (verb, *words), hand = body["move"].split(), hands[body["seat"]]
        if verb == "draw":
            draw_pile[:] = draw_pile or add_pile(body["shuffles"][0])
            hand.append(draw_pile.pop(0))
            seen.update(hand if body["seat"] == observer else ())
        for card in ["S"] if verb == "skip" else words:
            # If the hand has no such card from a pile, the one played was taken in plain sight.
            for place in [place for place in hand if piles[place[0]][place[1]] == card][:1]:
                hand.remove(place)
                seen.add(place)
        if table.rounds_over > rounds:  # every hand is shown, and the record has the whole deck
            seen.update((n, place) for n, pile in enumerate(piles) for place in range(len(pile)))
            hands.clear()
            if table.game.winner is None:
                deal(body["shuffles"][0])
    return [[p for p in range(len(pile)) if (n, p) not in seen] for n, pile in enumerate(piles)]


def twin_entries(entries, hidden, rng):
    hidden = iter(hidden)

    def reshuffled(text):
        cards, places = text.split(), next(hidden)
        for place, card in zip(
            places, rng.sample([cards[p] for p in places], len(places)), strict=True
        ):
            cards[place] = card
        return " ".join(cards)

    for body in entries:
        if "deck" in body:
            yield body | {"deck": reshuffled(body["deck"])}
        elif "shuffles" in body:
            yield body | {"shuffles": list(map(reshuffled, body["shuffles"]))}
        else:
            yield body


def store_twin(run, entries):
    code, now = new_code(random.SystemRandom()), time.time()
    room = "INSERT INTO rooms (code, status, changed_at) VALUES (:code, 'playing', :now)"
    run(room, code=code, now=now)
    query = "INSERT INTO entries SELECT :code, key + 1, :now, value FROM json_each(:bodies)"
    run(query, code=code, now=now, bodies=json.dumps(list(map(json.dumps, entries))))
    return code


def test_no_byte_depends_on_a_hidden_card(patient):
    rng, twins = random.Random(1), []
    # Under `first_must_open`, a discard would itself tell that its hand lacks the phase.
    for seats, switches in [
        (2, {"preset": "classic", "phases": ["set3+run4", "run7"], "winner": "first_to_open"}),
        (3, {"preset": "home", "phases": ["set4+run4"], "first_must_open": False}),
    ]:
        people = new_game(patient, seats, rules=switches, hints=True)
        observers = {**dict(enumerate(people)), None: people[0].holding(None)}
        with ExitStack() as stack:
            sockets = {seat: stack.enter_context(p.socket()) for seat, p in observers.items()}
            move = None
            while True:
                table, entries = people[0].sees(), stored(patient.database, people[0].code)
                for seat, person in observers.items():
                    sent = everything_sent(person, sockets[seat], table["ply"], move)
                    twin = list(twin_entries(entries, hidden_places(entries, seats, seat), rng))
                    assert twin != entries or table["status"] == "finished"
                    twins.append((person, twin, table["ply"], move, sent))
                if table["status"] == "finished":
                    break
                mover = people[table["turn"]]
                move = {"move": mover.ok("GET", "/hint")["move"], "ply": table["ply"]}
                mover.ok("POST", "/moves", move)

    with transaction(patient.database) as run:
        codes = [store_twin(run, twin) for _, twin, *_ in twins]
    for code, (person, _, ply, move, sent) in zip(codes, twins, strict=True):
        with (double := replace(person, code=code)).socket() as socket:
            assert everything_sent(double, socket, ply, move) == sent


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
    kept = b"".join(file.read_bytes() for file in patient.database.parent.iterdir())
    kept += (patient.log + http.get(f"{patient.url}/metrics").text).encode()
    assert host.code.encode() in kept
    assert [each for each in secrets if each.encode() in kept or len(each) < 43] == []
