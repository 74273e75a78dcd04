"""The rules editor: its lists of phases, and its fine print."""

from playwright.sync_api import expect

from tenphases import Rules
from tests.web.storage import stored


def editor(stage, **remember):
    table = stage.table(["Ann"])
    me = table.visit(0, remember=remember)
    me.tap("change_rules")
    return table, me, me.page.get_by_role("group", name=me.words("list.how_long"))


def test_the_first_question_is_how_long_to_play(stage):
    table = stage.table(["Ann"], bots=["B", "C", "D"])
    me = table.visit(0, size=(360, 560))
    me.tap("change_rules")
    me.sees("list.times", count=4)
    tiles = me.top.locator(".list-tiles button")
    expect(tiles.last).to_be_in_viewport()
    expect(tiles.first).to_have_text("10 minFirst steps")
    usual = tiles.filter(has_text="The usual ten").locator("b")
    expect(usual).to_have_text("1 h 10 min")
    me.page.get_by_label(me.words("switch.always_advance")).tap()
    expect(usual).to_have_text("45 min")  # ten rounds, not fifteen
    tiles.filter(has_text="The first five").tap(), me.tap("save")
    table.wait_until(lambda state: len(state["rules"]["phases"]) == 5)


def test_a_pasted_list_is_shown_as_cards_named_and_offered_again(stage):
    table, me, lists = editor(stage)
    me.tap("list.paste")
    box = me.page.get_by_label(me.words("list.paste.about"))
    me.page.set_viewport_size({"width": 360, "height": 640})
    height = box.bounding_box()["height"]
    good = "".join(f"\n{number}. run of 7" for number in range(3, 11))
    box.fill(f"Our list:\n1. 7 red cards\n2. <b>run</b> of 8{good}")
    expect(me.top.get_by_role("alert")).to_contain_text("Correct 2 lines")
    expect(me.top.locator("mark")).to_have_text(["red", "<b>", "<", "b>"])
    expect(me.top.locator("s")).to_have_text("Our list:")
    expect(me.top.locator("li", has_text="3. run of 7").locator(".face")).to_have_count(7)
    expect(me.button("list.paste.take")).to_be_disabled()
    assert box.bounding_box()["height"] == height
    box.fill("1. 2 sets of 3\n2. цветной порядок из 4")
    expect(me.top.locator(".phase-list .face")).to_have_count(10)
    me.tap("list.paste.take")
    expect(me.button("list.paste")).to_be_in_viewport()  # the editor is where it was left
    me.page.get_by_label(me.words("list.name")).fill("Sunday")

    lists.get_by_role("button", name="Summit").tap()
    expect(me.top.locator("summary")).to_have_text("10 phases, about 11 rounds")
    lists.get_by_role("button", name="Sunday").tap()
    expect(me.top.locator(".phase-editor li")).to_have_count(2)
    me.tap("save")
    table.wait_until(lambda state: state["rules"]["phases"] == ["set3+set3", "colorrun4"])

    me.page.goto("/")
    me.tap("door.pad"), me.tap("change_rules")
    lists.get_by_role("button", name="Sunday").tap()
    expect(me.top.locator(".phase-editor li")).to_have_count(2)
    me.tap("list.delete"), me.tap("delete")
    expect(lists).not_to_contain_text("Sunday")
    assert [item["value"] for item in stored(me.page, "own.list.").values()] == [None]


def test_back_asks_before_it_throws_edits_away_and_the_winner_is_told_truly(stage):
    _, me, _ = editor(stage)
    me.tap("close")
    me.tap("change_rules")
    me.tap("switch.winner.fewest_points")
    expect(me.top).to_contain_text("the fewest points wins")
    expect(me.top).not_to_contain_text("wins, at once")
    me.page.go_back()
    me.tap("unsaved.stay")
    expect(me.button("switch.winner.fewest_points")).to_have_attribute("aria-pressed", "true")
    me.page.go_back()
    me.tap("unsaved.drop")
    expect(me.page.locator("dialog[open]")).to_have_count(0)


def test_the_rules_that_the_first_release_remembered_get_card_values_and_keep_them(stage):
    rules = Rules.preset("classic", phases=["run7"]).to_json()
    assert not {"phase_order", "card_points"} & rules.keys()
    me = stage.visit(remember={"bot-game": {"count": 1, "level": "easy", "rules": rules}})
    me.tap("door.alone"), me.tap("read_rules")
    expect(me.top.locator(".card-worth > b")).to_have_text(["5", "10", "15", "25"])
    me.tap("close"), me.tap("change_rules")
    expect(me.button("switch.phase_order.fixed")).to_have_attribute("aria-pressed", "true")
    expect(me.top.locator(".phase-editor li")).to_have_count(1)

    wild = me.top.get_by_role("textbox", name="Wild")
    wild.fill("101"), me.tap("save")
    expect(me.top.locator(".card-points")).to_contain_text("Wild: type a whole number of points")
    wild.fill("20"), me.tap("preset.home")
    expect(wild).to_have_count(0)
    me.tap("preset.classic"), me.tap("save")
    expect(me.top.locator(".changes")).to_contain_text("Wild: 20 points")
    me.tap("start")
    expect(me.page.locator(".board")).to_be_visible()
    me.page.goto("/")
    me.tap("door.alone"), me.tap("read_rules")
    expect(me.top.locator(".card-worth > b")).to_have_text(["5", "10", "15", "20"])
    expect(me.top).to_contain_text("15 for a Skip, 20 for a Wild")
