import json
import re

from playwright.sync_api import expect

from tenphases import Game
from tests.rooms.records import evening
from tests.web.scenes import blundered_round

RUN = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"


def test_only_finished_rounds_are_replayed_and_the_saved_file_opens_again(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["run10", "set3"]})
    me = table.start("W S", RUN, draws="R12").visit(0)
    me.is_at_ply(0)
    table.play("draw, open, discard")
    me.page.locator(".ledger summary").tap(), me.tap("look_back")
    expect(me.page.get_by_label("Round", exact=True).locator("option")).to_have_count(1)
    expect(me.page.locator(".replay-hand .face")).to_have_count(20)
    me.tap("replay.forward")
    expect(me.page.locator(".replay-caption")).to_contain_text("Ben draws a card.")
    me.page.get_by_role("slider").fill("3")
    expect(me.page.locator(".replay-hand .face")).to_have_count(10)
    expect(me.page.locator(".replay-caption")).to_contain_text("Ben is out, and round 1 ends.")
    me.tap("tab.luck")
    expect(me.page.locator(".luck").first).to_contain_text("Wilds received in all: 1.")

    with me.page.expect_download() as download:
        me.page.get_by_role("link", name=me.words("save_record")).tap()
    saved = download.value.path().read_text("utf-8")
    assert len(Game.from_record(json.loads(saved)).results) == len(json.loads(saved)["rounds"]) == 1

    me.button("back_to_table").first.tap()
    me.sees("round_won", number=1, name="Ben")

    other = stage.visit("/look-back")

    def offer(content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
        other.page.get_by_label("Open a record").set_input_files(file)

    offer(saved[:200].encode())
    expect(other.page.get_by_role("alert")).to_contain_text("it is damaged or cut short")
    offer(saved.replace(",", ",\r\n").encode("utf-16"))
    expect(other.page.locator(".replay-hand .face")).to_have_count(20)


def test_a_record_tells_who_came_and_went_and_draws_only_those_who_played(stage):
    me = stage.visit("/look-back")
    saved = json.dumps(evening().to_record()).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": saved}
    me.page.get_by_label("Open a record").set_input_files(file)
    story, rounds = me.page.locator(".story li"), me.page.get_by_label("Round", exact=True)
    expect(me.page.locator(".replay-seats .name")).to_have_text(["Аня", "Вера", "Dan"])
    expect(story).to_have_text(["Not playing: Boris."])
    rounds.select_option("2")
    expect(story).to_have_text(["Dan joins the game. Starting phase: 2. Starting points: 40."])
    me.tap("tab.luck")
    expect(me.page.locator(".verdicts h2")).to_have_text(["Аня", "Boris", "Вера", "Dan"])
    me.tap("tab.race")
    expect(me.page.locator(".chart polyline")).to_have_count(4)
    expect(story).to_contain_text(["Rounds played: 1–2.", "Head start: 2 phases.", "played: 2–3."])


def test_the_review_opens_on_ones_own_play_and_the_slider_marks_it(stage):
    table = blundered_round(stage, "en")
    me = table.visit(1)
    me.tap("look_back")
    expect(me.page.locator(".accuracy h2")).to_be_visible()
    me.tap("tab.replay")
    expect(me.page.locator(".slider-marks .mistake")).to_have_count(1)
    me.page.get_by_role("button", name="Next remark").tap()
    expect(me.page.locator(".replay .judged")).to_contain_text("a mistake to discard the Wild")
    me.tap("tab.review")
    expect(me.page.locator(".whose button").last).to_have_attribute("aria-pressed", "true")
    expect(me.page.locator(".accuracy h2")).to_have_text(re.compile(r"Accuracy \d+%, like the"))
    me.page.locator(".whose button").first.tap()
    expect(me.page.locator(".verdicts")).not_to_contain_text("discard the Wild")
    me.tap("tab.luck")
    expect(me.page.get_by_text("Nothing unusual")).to_have_count(1)


def test_a_mistake_is_shown_in_its_position_and_tried_again(stage):
    me = stage.visit(f"/look-back?table={blundered_round(stage, 'en').code}")
    me.tap("tab.review")
    me.page.locator(".whose button").last.tap()
    remark = me.page.locator(".mistakes > li", has_text="It was a mistake to discard the Wild.")
    expect(remark.locator(".position-hand .face")).to_have_count(11)
    remark.get_by_role("button", name=me.words("retry")).tap()
    expect(me.top.locator(".retry-hand")).to_be_visible()
    expect(remark.locator(".judged")).to_be_hidden()
    me.top.get_by_role("button", name="Wild", exact=True).tap(), me.tap("discard")
    expect(me.top.locator(".callout")).to_contain_text("about as good as what was played")
    me.tap("retry.anew")
    me.top.locator(".retry-moves .button", has_text="Open").first.tap()
    me.top.get_by_role("button", name="green 1", exact=True).tap(), me.tap("discard")
    expect(me.top.locator(".callout")).to_contain_text("Well found!")
    me.tap("done")
    expect(remark.locator(".judged")).to_be_visible()
    remark.locator(".quiet").tap()
    expect(me.page.locator(".replay .judged")).to_contain_text("It was better to open")
    me.page.get_by_role("slider").press("End")
    expect(me.page.locator(".replay-caption")).to_contain_text("wins the game.")
