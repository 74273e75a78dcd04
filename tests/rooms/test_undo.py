"""Taking moves back."""

from random import Random

import pytest

from tenphases import Game, Rules
from tenphases.rooms.tables.undo import UndoableGame
from tests.engine.positions import snapshot
from tests.rooms.tables import bot_moves, makes, seated, undo
from tests.server.people import play, refusal

SHORT = {"preset": "classic", "phases": ["run3", "run3"]}
HAND = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"
NOTHING = 409, "nothing_to_undo"


def two(memory, **settings):
    """`b` starts, and can go out at once."""
    memory.deal("", HAND, up="R11")
    return seated(memory, rules=SHORT, **settings)


def alone(memory):
    memory.deal("", "", "")
    (a,) = seated(memory, "a", bots=2, rules=SHORT, pace="instant")
    memory.wait(1)
    return a


def can_undo(*people):
    return [each for each in people if each.peek()["can_undo"]]


def test_ones_latest_move_is_taken_back_and_the_ply_only_rises(memory):
    a, b = two(memory)
    before = b.sees()
    makes(b, "take, open R1 R2 R3, discard R9")
    for ply in (4, 5, 6):
        assert can_undo(a, b) == [b]
        assert undo(b).json()["ply"] == ply
    assert b.sees() == before | {"ply": 6, "version": len(memory.stored(b.code))}
    assert not b.sees()["assisted"]


def test_a_move_stands_once_another_seat_has_moved_even_if_that_is_taken_back(memory):
    a, b = two(memory)
    makes(b, "take, discard R9"), makes(a, "take")
    assert can_undo(a, b) == [a] and refusal(undo(b)) == NOTHING
    undo(a)
    assert can_undo(a, b) == []


def test_a_blind_draw_stands(memory):
    a, b = two(memory)
    makes(b, "draw")
    assert refusal(undo(b)) == NOTHING
    makes(b, "discard R9")
    assert undo(b).is_success and can_undo(a, b) == []


def test_a_move_that_ended_the_round_stands(memory):
    a, b = two(memory)
    hits = ", ".join(f"hit R{number} 0" for number in range(4, 11))
    makes(b, f"take, open R1 R2 R3, {hits}, discard R11")
    assert b.sees()["last_round"]["round"] == 1 and can_undo(a, b) == []


def test_the_host_can_switch_it_off(memory):
    a, b = two(memory)
    makes(b, "take"), a.ok("PATCH", "", {"settings": {"undo": False}})
    assert can_undo(a, b) == [] and refusal(undo(b)) == NOTHING


def test_what_the_timer_played_is_not_ones_own_move(memory):
    a, b = two(memory, timer=30)
    a.watch(), memory.wait(45)
    assert bot_moves(a) and can_undo(a, b) == []


def test_a_delayed_repeat_of_an_undone_move_or_of_the_undo_changes_nothing(memory):
    _, b = two(memory)
    makes(b, "take, discard R9")
    version = undo(b).json()["version"]
    b.ok("POST", "/moves", {"move": "discard R9", "ply": 1}), b.ok("POST", "/undo", {"ply": 2})
    assert b.sees()["version"] == version and "R9" in b.sees()["hand"]
    assert b.refusal("POST", "/undo", {"ply": 1}) == (409, "stale_ply")


def test_the_record_and_the_log_hold_only_what_stands_also_after_a_restart(memory):
    a, b = two(memory)
    makes(b, "take, discard R9"), b.ok("GET", "/log"), undo(b), makes(b, "discard R8")
    for _ in range(2):
        assert [event["cards"] for event in b.ok("GET", "/log")["events"][1:]] == [["R11"], ["R8"]]
        assert can_undo(a, b) == [b]
        memory.restart()
    play([a, b], until=lambda table: table["last_round"])
    assert b.ok("GET", "/record")["rounds"][0]["moves"][:3] == ["take", "discard R8", "draw"]


def test_alone_every_move_of_the_round_goes_back_with_the_bots_replies(memory):
    def position():
        return a.sees() | dict.fromkeys(["ply", "version", "assisted"]), a.ok("GET", "/log")

    a, seen = alone(memory), []
    for _ in range(4):
        seen.append(position())
        legal = a.sees()["legal"]
        makes(a, legal[0] if legal[0] == "draw" else legal[-1]), memory.wait(1)
    assert a.sees()["last_round"] is None and not a.sees()["assisted"]
    while seen:
        undo(a), memory.wait(1)
        assert position() == seen.pop()
    assert can_undo(a) == [] and a.sees()["assisted"]


def test_alone_going_back_past_no_draw_is_no_assistance(memory):
    makes(a := alone(memory), "take")
    assert not undo(a).json()["assisted"]


def test_someone_who_has_only_sat_in_the_lobby_makes_it_a_game_among_people(memory):
    a, b = seated(memory, bots=1, rules=SHORT, pace="instant", started=False)
    memory.deal("", "")
    b.ok("DELETE", "/seats/1"), a.ok("POST", "/start"), memory.wait(1), makes(a, "draw")
    assert refusal(undo(a)) == NOTHING


def test_a_bots_move_is_dropped_if_the_move_before_was_taken_back_while_it_chose(memory):
    a = alone(memory)
    makes(a, "take"), makes(a, discard := a.sees()["legal"][-1])
    ply, before = a.sees()["ply"], bot_moves(a)
    memory.while_a_bot_chooses(lambda: (undo(a), makes(a, discard))), memory.step()
    assert (a.sees()["ply"], bot_moves(a)) == (ply + 2, before)


@pytest.mark.parametrize("seed", range(3))
def test_any_undo_gives_back_the_very_game_even_across_reshuffles(seed):
    random = Random(seed)
    played = UndoableGame(Game(["A", "B"], Rules.preset("classic", phases=["run10"]), seed=seed))
    seen = [snapshot(played.game)]
    while len(played.game.rounds[0].reshuffles) < 2:
        legal = played.game.legal_moves()
        played.play(legal[0] if str(legal[0]) == "draw" else legal[-1], by_person=True)
        seen.append(snapshot(played.game))
        if random.random() < 0.1:
            played.undo(count := random.randint(1, min(len(seen) - 1, 5)))
            del seen[-count:]
            assert snapshot(played.game) == seen[-1]
    resumed = UndoableGame.resumed(played.game)
    for each in (played, resumed):
        each.undo(len(seen) - 40)
        assert snapshot(each.game) == seen[39]
