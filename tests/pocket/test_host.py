"""The pocket host on this Python, over a stand-in for the browser's database."""

import json
from collections import defaultdict
from types import SimpleNamespace

import pytest

from tenphases.pocket.host import RETRY_SECONDS, Pocket


class Device:
    def __init__(self):
        self.now, self.fault, self.shown = 1000.0, None, []
        self.rooms, self.rows = {}, defaultdict(list)
        self.pocket = Pocket(self._database, self._show, lambda: self.now)

    async def _database(self, name, written):
        if self.fault in (name, "all"):
            return json.dumps({"fault": "UnknownError"})
        return json.dumps({"result": getattr(self, f"_{name}")(*json.loads(written))})

    def _append(self, room, rows):
        self.rooms[room["code"]] = room
        self.rows[room["code"]] += rows
        return True

    def _read(self, code, since):
        return {"tokens": [], "rows": self.rows[code][max(since - 1, 0) :]}

    def _listings(self, circle):
        listed = [(code, room["listing"]) for code, room in self.rooms.items() if room["listing"]]
        return [(code, listing) for code, listing in listed if listing["circle"] == circle]

    def _show(self, link, message):
        self.shown.append((link, json.loads(message)["table"]["ply"]))

    def send(self, type, file=None, **message):
        written = json.dumps({"type": type, "language": "en", **message})
        with pytest.raises(StopIteration) as done:  # nothing here waits, so it needs no event loop
            self.pocket.receive(written, file).send(None)
        outcome = json.loads(done.value.value)
        return outcome["error"]["code"] if "error" in outcome else outcome["answer"]

    def call(self, operation, token=None, **request):
        return self.send("call", name=operation, request=request, token=token)

    def restore(self, other):
        """All of the other device's rooms, as the page passes them: its circles first."""
        circles = {}
        for code, room in sorted(other.rooms.items(), key=lambda each: each[1]["kind"] != "circle"):
            saved = json.dumps(room | {"entries": other.rows[code]}).encode()
            file = SimpleNamespace(to_bytes=lambda saved=saved: saved)
            kept = self.send("restore", file, circles=circles)["code"]
            circles |= {code: kept} if room["kind"] == "circle" and kept != code else {}
        return circles

    def sleep(self):
        self.now += self.pocket.seconds_to_wake()
        return self.send("wake")

    def new_game(self, *others):
        code, token = self.call("make_table", name="Ann").values()
        for seat in others:
            self.call("add_seat", token, code=code, **seat)
        self.call("start_game", token, code=code)
        return {"kind": "table", "code": code, "token": token}


def test_a_link_that_met_a_passing_fault_is_served_soon_after():
    device = Device()
    table = device.new_game({"name": "Ben"})
    device.send("watch", link=1, **table)
    device.fault = "all"
    assert device.send("watch", link=2, **table) == "storage_failed"
    device.fault = None
    assert device.pocket.seconds_to_wake() == RETRY_SECONDS
    device.sleep()
    assert device.shown == [(1, 0), (2, 0)]


def test_a_bots_move_that_cannot_be_stored_is_not_shown_and_is_tried_again_without_haste():
    device = Device()
    device.send("watch", link=1, **device.new_game({"bot": "easy"}, {"bot": "easy"}))
    device.fault = "append"
    device.now += 1
    assert [device.sleep(), device.sleep()] == ["storage_failed"] * 2
    assert (device.now, {ply for _, ply in device.shown}) == (1001 + RETRY_SECONDS, {0})
    device.fault = None
    assert (device.sleep(), device.shown[-1]) == (None, (1, 1))


def test_a_circle_that_went_two_ways_is_kept_twice_and_no_win_changes_hands():
    here, there = Device(), Device()
    code, token, _ = here.call("make_circle", name="Ours", member="Ann").values()
    there.restore(here)
    (
        here.call("add_member", code=code, name="Olga"),
        there.call("add_member", code=code, name="Pete"),
    )
    pad = there.call(
        "make_circle_pad", token, code=code, members=[0, 1], rules={"phases": ["set2"]}
    )
    there.call("enter_round", token, n=1, results=[{"opened": False}, {"opened": True}], **pad)

    def wins(circle):
        return {
            m["name"]: m["wins"] for m in here.call("show_circle", token, code=circle)["members"]
        }

    for _ in range(2):
        (copy,) = here.restore(there).values()
        assert (wins(code), wins(copy)) == ({"Ann": 0, "Olga": 0}, {"Ann": 0, "Pete": 1})
        assert len(here.rooms) == 3
