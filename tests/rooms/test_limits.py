"""No flood of one kind of change stops a table."""

import pytest

from tenphases import Refusal
from tenphases.rooms import commands, limits
from tenphases.rooms.tables import lobby, play, stand_ins
from tests.rooms.clocked import ClockedTable


def flood(at, *changes):
    with pytest.raises(Refusal, match="too_many_alike"):
        for _ in range(limits.OTHER_ENTRIES_PER_SEAT + 1):
            for change in changes:
                at.do("b", *change)


def test_a_guest_uses_up_only_their_own_changes_and_a_full_table_can_be_ended(monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES_PER_ROOM", 4)
    at = ClockedTable()
    flood(at, (commands.issue_ticket, "ticket"))
    flood(at, (stand_ins.hand_to_bot, 1, ()), (stand_ins.take_back, 1))
    at.do("a", commands.issue_ticket, "ticket"), at.do("a", stand_ins.hand_to_bot, 1, [1])
    at.play_until(lambda table: table.game.ply == 4)
    with pytest.raises(Refusal, match="too_many_changes"):
        at.move()
    at.do("a", play.end), at.do("a", commands.link_rematch, "NEXT", None)
    assert (at.sees()["status"], at.sees()["rematch"]) == ("abandoned", "NEXT")


def test_a_stranger_who_comes_and_goes_cannot_stop_the_host_from_adding_a_bot(monkeypatch):
    monkeypatch.setattr(limits, "OTHER_ENTRIES_PER_SEAT", 5)
    at = ClockedTable("a", started=False)
    with pytest.raises(Refusal, match="too_many_alike"):
        for seat_id in range(1, 9):
            at.do(None, lobby.seat_person, "b", "b"), at.do("b", lobby.unseat, seat_id)
    at.do("a", lobby.seat_bot, "Bot", "easy"), at.do("a", lobby.start)
    assert at.sees()["status"] == "playing"
