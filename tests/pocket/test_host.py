"""The pocket host on this Python, over a stand-in for the browser's database."""

import json

import pytest

from tenphases.pocket.host import RETRY_SECONDS, Pocket


class Device:
    def __init__(self):
        self.now, self.rows, self.fault, self.shown = 1000.0, [], None, []
        self.pocket = Pocket(self._database, self._show, lambda: self.now)

    async def _database(self, name, written):
        if self.fault in (name, "all"):
            return json.dumps({"fault": "UnknownError"})
        if name == "append":
            self.rows += json.loads(written)[1]
            return json.dumps({"result": True})
        rows = self.rows[max(json.loads(written)[1] - 1, 0) :]
        return json.dumps({"result": {"tokens": [], "rows": rows}})

    def _show(self, link, message):
        self.shown.append((link, json.loads(message)["table"]["ply"]))

    def send(self, type, **message):
        written = json.dumps({"type": type, "language": "en", **message})
        with pytest.raises(StopIteration) as done:  # nothing here waits, so it needs no event loop
            self.pocket.receive(written).send(None)
        outcome = json.loads(done.value.value)
        return outcome["error"]["code"] if "error" in outcome else outcome["answer"]

    def call(self, operation, token=None, **request):
        return self.send("call", name=operation, request=request, token=token)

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
