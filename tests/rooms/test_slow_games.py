"""Timers of hours and days, and what an absent person is to be told."""

import json

import pytest

from tenphases.rooms.tables import play, stand_ins
from tenphases.rooms.tables.reminders import reminders
from tests.rooms.clocked import START, ClockedTable

DAY = 86_400
LONG = {"preset": "classic", "phases": ["run10", "run10"]}


def timeouts(at):
    return [seat["timeouts"] for seat in at.sees()["seats"]]


def told(at):
    return [(each.kind, each.name) for each in reminders(at.table, at.live.away)]


def test_a_long_timer_runs_with_nobody_present_and_through_a_restart():
    at = ClockedTable(rules=LONG, timer=DAY)
    at.wait(DAY / 2), at.restart(), at.wait(DAY / 2 - 1)
    assert (at.sees()["time_left"], at.table.wake_at, at.bot_moves()) == (1, START + DAY, [])
    at.wait(10)
    assert (at.sees()["turn"], timeouts(at)) == (0, [0, 1])


def test_after_a_long_outage_only_one_turn_is_lost():
    at = ClockedTable(rules=LONG, timer=DAY)
    at.now += 30 * DAY
    at.restart(), at.wait(60)
    assert timeouts(at) == [0, 1]


@pytest.mark.parametrize("timer", [30, DAY])
def test_when_everyone_has_timed_out_three_times_the_game_waits_for_a_person(timer):
    at = ClockedTable(bots=1, rules=LONG, timer=timer)
    at.watch(None), at.wait(20 * timer)
    assert (timeouts(at), at.sees()["paused"]) == ([3, 3, 0], True)
    assert at.sees()["time_left"] is at.table.wake_at is None
    at.do("a", play.resume)
    assert (at.sees()["time_left"], at.sees()["paused"]) == (timer, False)


def test_one_person_who_plays_keeps_the_timer_running_for_the_rest():
    at = ClockedTable(rules=LONG, timer=DAY)
    while timeouts(at)[1] < 5:
        at.move() if at.table.on_turn.name == "a" else at.wait(DAY + 10)
    assert not at.sees()["paused"]


def test_stand_ins_play_a_slow_game_unwatched_but_never_all_of_it():
    at = ClockedTable(rules=LONG, timer=DAY)
    at.do("b", stand_ins.hand_to_bot, 1, ()), at.wait(60)
    assert at.table.on_turn.name == "a" and timeouts(at) == [0, 0]
    moves = len(at.bot_moves())
    at.do("a", stand_ins.hand_to_bot, 0, ()), at.wait(10 * DAY)
    assert len(at.bot_moves()) == moves


def test_the_log_says_which_moves_the_timer_made():
    at = ClockedTable(rules=LONG, timer=DAY)
    at.play("draw"), at.wait(DAY + 10), at.play("draw")
    log = json.loads(play.round_log(at.table, None))["events"]
    assert [event.get("timer", False) for event in log] == [False, False, True, False]


def test_only_someone_away_is_reminded_and_a_timeout_is_told_before_the_next_turn():
    at = ClockedTable(rules=LONG, timer=DAY)
    at.watch("b"), at.wait(10)
    assert told(at) == []
    at.leave("b"), at.wait(5)
    assert told(at) == [("your_turn", "b")]
    at.wait(DAY)
    assert told(at) == [("timed_out", "b"), ("your_turn", "a")]
    assert [each.number for each in reminders(at.table, at.live.away)] == [2, 3]


def test_a_turn_that_is_undone_and_played_again_is_the_same_reminder():
    at = ClockedTable(rules=LONG)
    at.wait(5), at.play("draw")
    discard = at.sees("b")["legal"][0]
    first = reminders(at.play(discard).table, at.live.away)
    at.do("b", play.undo, 2)
    assert reminders(at.play(discard).table, at.live.away) == first != []


def test_an_undo_that_passes_the_turn_to_someone_else_reminds_them_too():
    at = ClockedTable("abc", rules=LONG, started=False).deal("", "S R1", "")
    at.wait(5)
    (first,) = reminders(at.play("draw, discard R1").table, at.live.away)
    at.do("b", play.undo, 2)
    (second,) = reminders(at.play("skip 2").table, at.live.away)
    assert (first.name, second.name) == ("c", "a") and second.number > first.number


def test_an_undo_gives_back_only_the_time_that_was_left():
    at = ClockedTable(rules=LONG, timer=DAY, started=False).deal("", "R1")
    at.wait(DAY - 10), at.play("draw, discard R1"), at.wait(100), at.do("b", play.undo, 2)
    assert at.sees()["time_left"] == 10
