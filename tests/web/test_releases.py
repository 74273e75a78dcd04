"""What each release's page left in a browser, beside that server's database. Never rewrite them.

Each has a game in mid-turn, and a pad with one round sent, one unsent and one half ticked.
"""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.needs import ROOT
from tests.server.people import Person, assert_holds, eventually
from tests.servers import Server


@contextmanager
def stage_of(stage, database, tmp_path):
    """The same browser, with a server on a copy of that database."""
    with Server(shutil.copy(database, tmp_path)) as server:
        yield stage.at(server)


@pytest.mark.parametrize("release", ["v1", "v1.1", "v1.2"])
def test_a_browser_finds_everything_as_that_release_left_it(stage, release, tmp_path):
    folder = ROOT / "tests" / "fixtures" / release
    left = json.loads((folder / "browser.json").read_bytes())
    with stage_of(stage, folder / "browser.db", tmp_path) as old:
        me = old.visit(storage=left["storage"])
        me.language = "ru"
        me.tap("menu")
        expect(me.page.get_by_label(me.words("your_name"))).to_have_value("Аня")
        me.tap("close")
        expect(me.button("guided")).to_have_count(0)
        if "stars" in left:
            me.tap("door.alone"), me.tap("path"), me.sees("path_about", got=left["stars"], all=60)
            me.tap("close"), me.tap("close")

        me.unfinished().locator(f'[data-code="{left["table"]}"]').tap()
        expect(me.page.locator(".hand .card")).to_have_count(11)
        assert me.hand() == left["hand"]

        me.page.goto(f"/p/{left['pad']}")
        me.sees("pad.confirm", number=3)
        expect(me.page.locator(".opened-mark").last).to_have_attribute("aria-pressed", "true")
        pad = Person(old.url, left["pad"], None, "pads")
        eventually(lambda: [each["phase"] for each in pad.sees()["standings"]] == [3, 1])

        for room in left.get("rooms", ()):
            assert_holds(
                Person(old.url, room["code"], room["token"], room["kind"]).sees(), room["shown"]
            )


def test_the_people_of_release_1_1_are_found_as_they_were(stage, tmp_path):
    folder = ROOT / "tests" / "fixtures" / "people-1.1"
    left = json.loads((folder / "browser.json").read_bytes())
    with stage_of(stage, folder / "games.db", tmp_path) as old:
        ben = old.visit(storage=left["ben"])
        ben.language = "ru"
        ben.tap("former.take_back", name="Ben")
        ben.sees("news.let_in", name="Cat", by="Ann"), ben.tap("news.fine")
        expect(ben.page.locator(".game-list b").last).to_have_text("Sundays")
        ben.tap("games.all", count=3)  # his print is large, so not all of them fit
        expect(ben.top.locator("b")).to_have_text(["Ann и Ben", "Ann, Ben и Kid", "Ben и Gran"])
        ben.tap("close"), ben.tap("menu")
        ben.tap("games.dropped"), ben.top.locator('[data-code="T428P9"]').tap()
        expect(ben.page.locator(".hand .card")).to_have_count(10)
        ben.page.goto("/t/91B314"), ben.sees("cover.show", name="Ben")
        ben.page.goto("/p/30T785"), ben.sees("pad.confirm", number=1)

        cat = old.visit(storage=left["cat"])
        cat.tap("former.take_back", name="Cat")
        cat.page.locator(".door", has_text="Sundays").tap(), cat.sees("circle.new_game")
