"""Games played to their winner through the page alone, following its own hints."""

import re

from playwright.sync_api import expect

from tenphases import Game
from tests.web.playing import bot_game, step, tap
from tests.web.storage import tokens_of


def test_every_kind_of_group_against_a_bot_by_touch_on_an_insecure_origin(stage):
    last_game = bot_game("set3+set3", "set3+run4", "color7")
    me = stage.visit(language="ru", remember={"taught": [], "bot-game": last_game})
    assert me.page.evaluate("isSecureContext") is False
    me.tap("door.alone")
    me.page.get_by_role("button", name="1", exact=True).tap()
    me.tap("start")
    me.page.wait_for_url("**/t/*")
    code = me.page.url.rsplit("/", 1)[1]
    (token,) = tokens_of(me.page, code)
    stage.api("PATCH", f"tables/{code}", token, settings={"pace": "instant"})

    while step(me, tap):
        pass

    game = Game.from_record(stage.api("GET", f"tables/{code}/record"))
    assert game.standings[game.winner].phase == 3
    me.sees_winner(game.players[game.winner])
    me.tap("rematch")
    expect(me.page.locator(".hand .card")).to_have_count(10)
    assert code not in me.page.url


def test_by_keyboard_alone(stage):
    table = stage.table(
        ["Ann"], bots=["Chip"], rules={"phases": ["set2+set2+run4", "set2"]}
    ).start()
    me = table.visit(0, touch=False, size=(1440, 900))

    def reach(locator):
        for _ in range(60):
            if locator.evaluate("element => element === document.activeElement"):
                return me.page.keyboard.press("Enter")
            me.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {locator}")

    while step(me, reach):
        pass
    assert table.state()["status"] == "finished"


def test_two_people_on_one_device(stage):
    table = stage.table(
        ["Ann", "Ben"], rules={"phases": ["set2+set2+run4", "set2"]}, hints=True
    ).start()
    me = table.visit(0, 1)
    while step(me, tap):
        pass
    me.sees_winner(["Ann", "Ben"][table.state()["winner"]])


def test_two_people_in_separate_browsers_from_the_front_page_to_a_rematch(stage):
    ann = stage.visit()
    ann.tap("door.friends"), ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("friends.host")
    code = ann.page.locator(".room-code b").inner_text()
    expect(ann.page.get_by_label("Link", exact=True)).to_have_value(f"{stage.url}/t/{code}")

    ben = stage.visit(language="ru")
    on_a_russian_keyboard = code.lower().translate(str.maketrans("abckmptx", "фисльзеч"))
    ben.tap("door.friends")
    ben.page.get_by_label("Код стола").fill(" ".join(on_a_russian_keyboard))
    ben.tap("join")
    ben.sees("invited", name="Ann")
    ben.page.get_by_label("Ваше имя").fill(" Боря ")
    ben.tap("sit_down")

    ann.tap("change_rules")
    ann.tap("list.copy")
    for _ in range(9):
        ann.tap("remove_phase", number=2)
    ann.tap("save")
    ben.sees("phase_count", count=1)
    ann.page.get_by_label("Hints for everyone").tap()
    ann.tap("start")

    while (state := stage.api("GET", f"tables/{code}"))["status"] != "finished":
        if state["status"] == "playing":
            step([ann, ben][state["turn"]], tap)
    for person in (ann, ben):
        person.sees_winner(["Ann", "Боря"][state["winner"]])
    ann.tap("rematch")
    ben.sees("rematch.lobby"), ben.sees("join_rematch"), ann.sees("awaited")
    stage.stack_deck(["", ""])  # no Skip is turned up, so Боря starts
    ann.tap("start")
    expect(ben.page.locator(".hand .card")).to_have_count(10)
    expect(ben.page).to_have_title(re.compile("^Ваш ход"))
    ben.page.go_back(), ben.sees("rematch.playing")  # and he is not brought there a second time
