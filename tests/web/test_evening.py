"""What happens to real phones in an evening costs neither a seat nor a move."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

RUN = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"


@pytest.fixture
def table(stage):
    return stage.table(["Ann", "Ben"]).start("", "")


def drawing_offline(table):
    me = table.visit(1)
    me.is_at_ply(0)
    me.page.context.set_offline(True)
    me.anchor("draw").tap()
    me.sees("move_waits")
    return me


def test_a_move_made_offline_is_sent_later_and_played_once(table):
    me = drawing_offline(table)
    me.page.context.set_offline(False)
    me.is_at_ply(1)
    assert table.state()["ply"] == 1


def test_a_move_made_offline_is_sent_after_a_reload_too(table):
    me = drawing_offline(table)
    me.page.goto("about:blank")
    me.page.context.set_offline(False)
    assert table.state()["ply"] == 0
    me.page.goto(table.path)
    me.is_at_ply(1)
    assert len(me.hand()) == 11


def test_a_move_whose_answer_is_lost_is_not_played_twice(table):
    me, lost = table.visit(1), []

    def lose_answers(page):
        server = page.connect_to_server()
        server.on_message(lambda text: (lost.append if '{"id":' in text[:6] else page.send)(text))

    def lose_the_answer(route):
        lost.append(route.request.post_data)
        route.abort()

    me.page.route_web_socket("**/live", lose_answers), me.page.reload(), me.is_at_ply(0)
    me.page.route("**/moves", lose_the_answer, times=1)
    me.anchor("draw").tap()
    me.is_at_ply(1)
    assert '"ply":1' in lost[0] and '"ply":0' in lost[1], "by the socket, and then by HTTP"
    assert len(me.hand()) == 11
    assert table.state()["ply"] == 1


def test_a_server_restart_shows_and_heals(stage, table):
    me = table.visit(1)
    me.is_at_ply(0)
    hand = me.hand()
    stage.server.kill()
    try:
        me.sees("link_down")
        me.anchor("draw").tap()
    finally:
        stage.server.start()
    me.is_at_ply(1)
    me.sees("step.discard")
    assert set(hand) <= set(me.hand())


def test_an_open_page_follows_a_restored_backup(stage, table, tmp_path):
    me, database = table.visit(0), stage.server.database
    command = [sys.executable, "-m", "tenphases", "backup", "--database", database]
    subprocess.run([*command, tmp_path / "backup.db"], check=True, capture_output=True)
    table.play("draw, discard")
    me.is_at_ply(2)
    stage.server.stop()
    shutil.copy(tmp_path / "backup.db", database)
    stage.server.start()
    me.is_at_ply(0)


def test_a_socket_that_falls_silent_is_replaced_on_waking(table):
    me = table.visit(0)
    me.page.add_init_script("""
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets.push(this); }
        };""")
    me.page.reload()
    me.is_at_ply(0)
    me.page.evaluate("sockets[0].onmessage = null")
    table.play("draw, discard")
    me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    me.is_at_ply(2)


def test_a_second_tab_follows_the_first(table):
    me = table.visit(1)
    other = me.page.context.new_page()
    other.goto(table.path)
    me.anchor("draw").tap()
    expect(other.locator(".hand .card")).to_have_count(11)


def test_an_absent_players_seat_goes_to_a_bot_and_comes_back(stage):
    table = stage.hasty().table(["Ann", "Ben"]).start("", "")
    ann = table.visit(0)
    ann.tap("bot_for", name="Ben")
    ann.sees("your_turn")
    ben = table.visit(1)
    ben.is_at_ply(table.state()["ply"]), table.play("draw, discard")
    ben.sees("step.take_back"), ann.sees("then_bot")
    expect(ben.page.get_by_role("timer")).to_be_visible()
    ben.tap("take_back", name="Ben")
    table.wait_until(lambda state: not state["seats"][1]["stand_in"])


def test_the_turn_timer_counts_down_on_the_page(table):
    table.call("PATCH", settings={"timer": 30})
    clock = table.visit(1).page.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())
    assert 0 < int(clock.inner_text()) < 30


def test_bots_wait_while_the_result_is_read(stage):
    table = stage.table(["Ann", "Ben"], bots=["Chip"], rules={"phases": ["run10", "set3"]})
    me = table.start("", RUN, "", draws="R12").visit(0)
    me.is_at_ply(0)
    table.play("draw, open, discard")
    me.sees("round_won", number=1, name="Ben")
    state = table.state()
    assert state["waiting_for"] == [0]
    me.page.reload()
    me.tap("next_round")
    table.wait_until(lambda later: not later["waiting_for"] and later["turn"] != 2)


def test_the_host_ends_a_game_deletes_it_and_undoes_both(table):
    ann, ben = table.visit(0), table.visit(1)
    ann.is_at_ply(0)
    ann.page.goto("/")
    ann.page.locator(".door", has_text="Ann and Ben").tap()
    ann.tap("menu")
    ann.tap("end_game")
    ann.tap("end_game")
    ben.sees("ended")
    ann.tap("delete_game")
    ann.tap("delete")
    ben.sees("no_table")
    expect(ann.button("door.alone")).to_be_visible()
    expect(ann.page.locator(".game-list")).to_have_count(0)

    ann.tap("menu"), ann.tap("deleted")
    ann.top.get_by_role("button", name="Bring back: Ann and Ben").dblclick()
    expect(ben.page.locator(".hand .card").first).to_be_visible()  # with no reload
    expect(ann.page.locator("#sheet-title")).to_have_text("Menu"), ann.tap("close")
    ann.page.locator(".door", has_text="Ann and Ben").tap()
    ann.tap("menu"), ann.tap("end_game"), ann.tap("end_game"), ann.tap("resume_game")
    expect(ann.page.locator(".hand .card")).to_have_count(10)
    table.call("DELETE"), ann.tap("restore")
    expect(ann.page.locator(".hand .card")).to_have_count(10)
