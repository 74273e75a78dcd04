"""A room is the sum of its entries."""

from tenphases import Game
from tests.rooms.memory import Memory
from tests.rooms.tables import makes, seated
from tests.server.people import on_turn


def stall_a_round(memory):
    """Nobody opens, so the pile runs out and is reshuffled. Return the first person."""
    people = seated(memory)
    while not (table := on_turn(people).sees())["last_round"]:
        makes(people[table["seat"]], table["legal"][-1] if table["ply"] % 2 else "draw")
    return people[0]


def test_entries_replay_through_reshuffles_and_a_missing_shuffle_is_noticed(memory):
    a = stall_a_round(memory)
    table, record = a.sees(), a.ok("GET", "/record")
    assert Game.from_record(record).rounds[0].reshuffles
    memory.restart()
    assert (a.sees(), a.ok("GET", "/record")) == (table, record)
    entries = memory.stored(a.code)
    memory.store(a.code, [{k: v for k, v in each.items() if k != "shuffles"} for each in entries])
    memory.restart()
    assert a.refusal("GET") == (500, "damaged")


def test_the_randomness_passed_in_decides_every_shuffle():
    first, second = Memory(), Memory()
    a, _ = stall_a_round(first), stall_a_round(second)
    assert first.disk.rows == second.disk.rows
    assert len({deck for each in first.stored(a.code) for deck in each.get("shuffles", ())}) > 1


def test_a_hit_is_a_repeat_with_or_without_its_needless_end(memory):
    memory.deal("", "R1 R2 R3 W B5")
    _, b = seated(memory, rules={"preset": "classic", "phases": ["run3"]})
    for ply, move in enumerate(["draw", "open R1 R2 R3", "hit W 0", "hit B5 0 high"]):
        for _ in range(2):
            assert b.ok("POST", "/moves", {"move": move, "ply": ply})["ply"] == ply + 1
