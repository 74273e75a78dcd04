"""Who is away, the turn timer and when bots move, on a clock that the test turns."""

import math
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tenphases.rooms import claims, commands
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.tables import lobby, stand_ins
from tests.rooms.clocked import START, ClockedTable

SHORT = {"phases": ["set2", "run3"]}


def away(at):
    return [seat["away"] for seat in at.sees()["seats"]]


@pytest.mark.parametrize(("pace", "pause"), [("slow", 1.2), ("normal", 0.6), ("fast", 0.25)])
def test_bots_keep_the_pace(pace, pause):
    at = ClockedTable("a", bots=2, pace=pace)
    at.wait(60)
    times = [START, *(time for _, time in at.bot_moves())]
    assert at.table.on_turn.name == "a" and len(times) > 4
    assert [b - a for a, b in pairwise(times)] == pytest.approx([pause] * (len(times) - 1))
    assert at.live.wake_at == math.inf


def test_a_person_is_away_4_s_after_their_page_and_30_s_after_a_call():
    at = ClockedTable()
    at.watch("a"), at.live.note_call("b", at.now)
    at.wait(10), at.leave("a"), at.wait(3.9)
    assert away(at) == [False, False]
    at.wait(0.2)
    assert away(at) == [True, False]
    at.wait(16)
    assert away(at) == [True, True]


def test_a_bot_stands_in_only_for_someone_away_and_only_while_somebody_is_there():
    at = ClockedTable()
    at.watch("a")
    with pytest.raises(Conflict, match="not_away"):
        at.do("a", stand_ins.hand_to_bot, 1, at.live.away)
    at.wait(4), at.leave("a"), at.wait(4)
    at.do("a", stand_ins.hand_to_bot, 1, at.live.away)
    at.wait(600)
    assert at.bot_moves() == []
    at.watch(None), at.wait(0.6)
    assert at.bot_moves() == [(1, at.now)]


def test_a_move_takes_a_seat_back():
    at = ClockedTable()
    at.watch("a"), at.do("b", stand_ins.hand_to_bot, 1, ()), at.wait(0.6)
    assert (at.table.game.ply, at.table.stand_ins) == (1, {1})
    at.move()
    assert at.table.stand_ins == set()


def test_a_bots_move_is_dropped_if_the_person_moved_while_it_chose():
    at = ClockedTable()
    at.watch("a"), at.do("b", stand_ins.hand_to_bot, 1, ())
    at.now += 1
    due = at.live.due(at.table, at.now, at.random)
    at.move()
    assert due.command(at.table, at.caller(None), due.job()) == []


def test_the_timer_lets_a_bot_make_one_late_turn():
    at = ClockedTable(timer=60)
    at.watch("a"), at.wait(59)
    assert (at.sees()["time_left"], at.bot_moves()) == (1, [])
    at.wait(11)
    assert at.bot_moves()[0] == (1, START + 60)
    assert (at.sees()["turn"], at.table.stand_ins) == (0, set())
    assert at.sees()["time_left"] == pytest.approx(at.bot_moves()[-1][1] + 60 - at.now)


def test_the_timer_stands_still_at_an_empty_table_and_starts_anew_when_changed():
    at = ClockedTable(timer=60)
    at.wait(3600)
    assert (at.sees()["time_left"], at.bot_moves()) == (None, [])
    at.watch("a"), at.wait(50)
    at.do("a", lobby.arrange, None, None, {"timer": 30})
    assert at.sees()["time_left"] == 30


def after_a_round(name, seen):
    """Seat 1 deals the second round, so a bot begins it."""
    at = ClockedTable("a", bots=3, rules=SHORT, timer=60)
    at.watch(name, seen)
    at.play_until(lambda table: table.rounds_over)
    return at, at.table.game.ply


def test_bots_and_the_timer_wait_until_the_summary_is_dismissed():
    at, ply = after_a_round("a", seen=0)
    at.wait(20)
    assert (at.sees()["waiting_for"], at.sees()["time_left"], at.sees()["ply"]) == ([0], None, ply)
    at.watch("a", seen=1), at.wait(0.6)
    assert (at.sees()["waiting_for"], at.sees()["ply"]) == ([], ply + 1)


def test_a_summary_is_waited_for_30_s_at_most():
    at, ply = after_a_round("a", seen=0)
    at.wait(30.5)
    assert at.sees()["ply"] == ply
    at.wait(0.2)
    assert at.sees()["ply"] == ply + 1


@pytest.mark.parametrize(("name", "seen"), [("a", None), (None, 0)])
def test_scripts_and_spectators_are_never_waited_for(name, seen):
    at, ply = after_a_round(name, seen)
    at.wait(0.6)
    assert at.sees()["ply"] == ply + 1


def test_tickets_and_claims_last_ten_minutes():
    at = ClockedTable()
    at.do("a", commands.issue_ticket, "ticket"), at.do(None, claims.claim, 1, "c")
    at.wait(599)
    (claim,) = at.sees()["claims"]
    assert commands.redeem_ticket(at.table, at.caller(None), "ticket", "new")
    at.wait(1)
    assert at.sees()["claims"] == []
    with pytest.raises(Forbidden, match="bad_ticket"):
        at.do(None, commands.redeem_ticket, "ticket", "new")
    with pytest.raises(NotFound, match="no_such_claim"):
        at.do("a", claims.answer, claim["id"], True, ())


def test_a_page_that_polls_is_waited_for_and_is_away_soon_after_it_stops():
    at = ClockedTable(rules={"phases": ["set2", "set2"]})
    at.play_until(lambda table: table.rounds_over)

    def poll(seen):
        if at.live.note_poll(SimpleNamespace(token_hash="a", seen=seen), at.now):
            at.refresh()

    for _ in range(10):
        poll(0), at.live.note_call("a", at.now), at.refresh(), at.wait(1)
        assert at.sees()["waiting_for"] == [0]
    poll(1)
    assert at.sees()["waiting_for"] == []
    at.wait(4.9)
    assert not at.sees()["seats"][0]["away"]
    at.wait(0.2)
    assert at.sees()["seats"][0]["away"]
