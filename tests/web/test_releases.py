"""What each release's page left in a browser, beside that server's database. Never rewrite them.

Each has a game in mid-turn, and a pad with one round sent, one unsent and one half ticked.
"""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.needs import ROOT
from tests.server.people import Person, assert_holds, eventually
from tests.servers import Server
from tests.web.stage import Stage


@pytest.mark.parametrize("release", ["v1", "v1.1"])
def test_a_browser_finds_everything_as_that_release_left_it(stage, release, tmp_path):
    folder = ROOT / "tests" / "fixtures" / release
    left = json.loads((folder / "browser.json").read_bytes())
    with Server(shutil.copy(folder / "browser.db", tmp_path)) as server:
        old = Stage(server, stage.browser, None, None)
        old.url, old.faults = server.url, stage.faults
        me = old.visit(storage=left["storage"])
        me.language = "ru"
        expect(me.page.get_by_label(me.words("your_name"))).to_have_value("Аня")
        expect(me.button("guided.yes")).to_have_count(0)
        if "stars" in left:
            me.tap("path"), me.sees("path_about", got=left["stars"], all=60), me.tap("close")

        me.page.locator(f'[data-code="{left["table"]}"]').tap()
        expect(me.page.locator(".hand .card")).to_have_count(11)
        assert me.hand() == left["hand"]

        me.page.goto(f"/p/{left['pad']}")
        me.sees("pad.confirm", number=3)
        expect(me.page.locator(".opened-mark").last).to_have_attribute("aria-pressed", "true")
        pad = Person(server.url, left["pad"], None, "pads")
        eventually(lambda: [each["phase"] for each in pad.sees()["standings"]] == [3, 1])

        for room in left.get("rooms", ()):
            assert_holds(
                Person(server.url, room["code"], room["token"], room["kind"]).sees(), room["shown"]
            )
