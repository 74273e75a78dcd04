"""Taking moves back."""

import json
from random import Random

import pytest

from tenphases import Game, Rules
from tenphases.rooms.tables import lobby, play
from tenphases.rooms.tables.undo import UndoableGame
from tests.engine.positions import snapshot
from tests.rooms.clocked import ClockedTable, refusal

SHORT = {"preset": "classic", "phases": ["run3", "run3"]}
HAND = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"


def two(**settings):
    """`b` starts, and can go out at once."""
    return ClockedTable(rules=SHORT, started=False, **settings).deal("", HAND, up="R11")


def alone():
    at = ClockedTable("a", bots=2, rules=SHORT, pace="instant", started=False).deal("", "", "")
    at.wait(1)
    return at


def undo(at, name):
    at.do(name, play.undo, at.sees()["ply"])


def can_undo(at):
    return [name for name in at.table.token_hashes.values() if at.sees(name)["can_undo"]]


def test_ones_latest_move_is_taken_back_and_the_ply_only_rises():
    at = two()
    before = at.sees("b")
    at.play("take, open R1 R2 R3, discard R9")
    for ply in (4, 5, 6):
        assert can_undo(at) == ["b"]
        undo(at, "b")
        assert at.sees()["ply"] == ply
    assert at.sees("b") == before | {"ply": 6, "version": at.table.version}
    assert not at.sees()["assisted"]


def test_a_move_stands_once_another_seat_has_moved_even_if_that_is_taken_back():
    at = two().play("take, discard R9, take")
    assert can_undo(at) == ["a"] and refusal(undo, at, "b") == "nothing_to_undo"
    undo(at, "a")
    assert can_undo(at) == []


def test_a_blind_draw_stands():
    at = two().play("draw")
    assert refusal(undo, at, "b") == "nothing_to_undo"
    undo(at.play("discard R9"), "b")
    assert can_undo(at) == []


def test_a_move_that_ended_the_round_stands():
    hits = ", ".join(f"hit R{number} 0" for number in range(4, 11))
    at = two().play(f"take, open R1 R2 R3, {hits}, discard R11")
    assert at.table.rounds_over == 1 and can_undo(at) == []


def test_the_host_can_switch_it_off():
    at = two().play("take")
    at.do("a", lobby.arrange, None, None, {"undo": False})
    assert can_undo(at) == [] and refusal(undo, at, "b") == "nothing_to_undo"


def test_what_the_timer_played_is_not_ones_own_move():
    at = two(timer=30)
    at.watch("a"), at.wait(45)
    assert at.bot_moves() and can_undo(at) == []


def test_a_delayed_repeat_of_an_undone_move_or_of_the_undo_changes_nothing():
    at = two().play("take, discard R9")
    undo(at, "b")
    version = at.table.version
    at.do("b", play.move, "discard R9", 1), at.do("b", play.undo, 2)
    assert at.table.version == version and "R9" in at.sees("b")["hand"]
    assert refusal(at.do, "b", play.undo, 1) == "stale_ply"


def test_the_record_and_the_log_hold_only_what_stands_also_after_a_restart():
    at = two().play("take, discard R9")
    play.round_log(at.table, None), undo(at, "b"), at.play("discard R8")
    for _ in range(2):
        assert at.table.game.to_record()["rounds"][0]["moves"] == ["take", "discard R8"]
        log = json.loads(play.round_log(at.table, None))["events"]
        assert [event["cards"] for event in log[1:]] == [["R11"], ["R8"]]
        assert can_undo(at) == ["b"]
        at.restart()


def test_alone_every_move_of_the_round_goes_back_with_the_bots_replies():
    at, seen = alone(), []
    for _ in range(4):
        seen.append(at.table.game.to_record())
        legal = at.sees("a")["legal"]
        at.play(legal[0] if legal[0] == "draw" else legal[-1]), at.wait(1)
    assert at.table.rounds_over == 0 and not at.sees()["assisted"]
    while seen:
        undo(at, "a"), at.wait(1)
        assert at.table.game.to_record() == seen.pop()
    assert can_undo(at) == [] and at.sees()["assisted"]


def test_alone_going_back_past_no_draw_is_no_assistance():
    at = alone()
    undo(at.play("take"), "a")
    assert not at.sees()["assisted"]


def test_someone_who_has_only_sat_in_the_lobby_makes_it_a_game_among_people():
    at = ClockedTable("ab", bots=1, rules=SHORT, pace="instant", started=False)
    at.do("b", lobby.unseat, 1), at.do("a", lobby.start), at.wait(1)
    assert refusal(undo, at.play("draw"), "a") == "nothing_to_undo"


def test_a_bots_move_is_dropped_if_the_move_before_was_taken_back_while_it_chose():
    at = alone()
    at.play("take").play(discard := at.sees("a")["legal"][-1])
    due = at.live.due(at.table, at.now, at.random)
    undo(at, "a"), at.play(discard)
    assert due.command(at.table, at.caller(None), due.job()) == []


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
