"""With no WebSocket, the page plays on over HTTP."""

import pytest
from playwright.sync_api import expect

from tests.web.test_evening import RUN

ABSENT = "delete window.WebSocket"
STALLED = "window.WebSocket = class { static OPEN = 1; readyState = 0; close() {} }"


@pytest.mark.parametrize("script", [ABSENT, STALLED])
def test_a_table_is_played_and_waits_for_the_result(stage, script):
    table = stage.table(["Ann", "Ben"], bots=["Chip"], rules={"phases": ["run10", "set3"]})
    me = table.start("", RUN, "", draws="R12").visit(0, script=script)
    me.is_at_ply(0)
    table.play("draw, open, discard")
    me.sees("round_won", number=1, name="Ben")
    assert table.state()["waiting_for"] == [0]
    me.tap("next_round")
    me.anchor("draw").and_(me.page.locator(".lit")).tap()
    expect(me.page.locator(".hand .card")).to_have_count(11)
    expect(me.page.locator(".unlinked")).to_have_count(0)
    table.call("DELETE")
    me.sees("deleted.game")


def test_a_pad_is_followed_and_a_lost_link_shows_and_heals(stage):
    pad = stage.api("POST", "pads", players=["Ann", "Ben"])
    me = stage.visit(f"/p/{pad['code']}", script=STALLED)
    me.sees("round_n", number=1)
    me.page.context.set_offline(True)
    me.sees("link_down")
    stage.api("PUT", f"pads/{pad['code']}/rounds/1", pad["token"], results=[{"opened": True}] * 2)
    me.page.context.set_offline(False)
    me.sees("round_n", number=2)
    expect(me.page.locator(".link-down")).to_have_count(0)
