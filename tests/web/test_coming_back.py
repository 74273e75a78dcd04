"""What brings someone who plays alone back: the streak, puzzles, rewards and their circle."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.playing import bot_game
from tests.web.regular import bot_games, daily, day, regular, stars
from tests.web.scenes import finished_by_hints, in_circle
from tests.web.storage import stored


def on_day(me, when):
    me.page.clock.set_fixed_time(f"{when}T12:00:00")
    me.page.goto("/"), me.tap("door.alone")


def test_a_streak_stands_until_a_day_is_missed_and_a_late_result_does_not_mend_it(stage):
    me = regular(stage, daily(-4, 6) | daily(-3, 7, late=True) | daily(-2, 7) | daily(-1, 9, 20))
    me.tap("door.alone"), me.tap("daily"), me.sees("daily.streak", count=2)
    marked = me.page.locator("button.day:is(.better, .level, .worse)")
    assert marked.evaluate_all("all => all.map((day) => day.ariaLabel)") == [
        "January 16, beat par",
        "January 17, matched par, late",
        "January 18, matched par",
        "January 19, behind par",
    ]
    expect(me.top.get_by_role("button", name="January 21")).to_be_disabled()
    on_day(me, day(1)), me.tap("daily"), me.sees("daily.best_streak", count=2)
    expect(me.page.locator(".daily-streak b")).to_have_count(0)


def test_a_past_day_is_caught_up_on_and_marked_as_late(stage):
    me, yesterday = stage.visit("/?daily"), date.today() - timedelta(1)
    me.sees("daily.first_counts")
    if yesterday.month != date.today().month:
        me.tap("calendar.back")
    me.page.locator("button.day").nth(yesterday.day - 1).tap()
    me.sees("daily.will_be_late"), me.tap("start")
    line = finished_by_hints(me, stage).page.get_by_label(me.words("daily.share"))
    assert "(late)" in line.input_value()
    me.tap("calendar")
    expect(me.page.locator("button.day.late")).to_have_attribute("aria-pressed", "true")
    expect(me.page.locator(".daily-streak")).to_have_count(0)


def test_a_sheet_that_was_opened_before_midnight_starts_the_new_days_deal(stage):
    me = regular(stage, {})
    me.tap("door.alone"), me.tap("daily"), me.page.locator(".days").wait_for()
    me.page.clock.set_fixed_time(f"{day(1)}T00:00:20")
    me.tap("start"), me.is_at_ply(0), me.page.goto("/")
    me.sees("daily.of", day="January 21")


def test_a_members_result_reaches_the_circle_and_shows_to_those_who_have_played(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    path = f"circles/{made['code']}"
    token = stage.api("POST", f"{path}/members", name="Ben")["token"]
    ann = stage.visit("/?daily", remember=in_circle(made["code"], made["token"]))
    ann.sees("daily.circles", name="Ann"), ann.tap("start")
    finished_by_hints(ann, stage).sees("daily.streak", count=1)
    ben = stage.visit(f"/c/{made['code']}", remember=in_circle(made["code"], token))
    expect(ben.page.locator(".daily-board li")).to_have_text(f"Ann{ben.words('daily.hidden')}")
    ben.tap("daily.play"), ben.tap("start")
    rows = finished_by_hints(ben, stage).page.locator(".daily-board li")
    expect(rows).to_contain_text(["with hints"] * 2)
    assert len(stage.api("GET", f"{path}/daily", token)["days"][0]["players"]) == 2


def test_a_clear_mistake_comes_back_on_later_days_until_it_is_solved(stage):
    me = stage.visit(remember={"bot-game": bot_game("run10") | {"level": "beginner"}})
    stage.stack_deck(["R1 B2 G3 Y4 R5 B6 G7 Y8 R9 R9", ""], up="S", draws="B1 B10 W W")
    me.tap("door.alone"), me.tap("start")
    me.page.locator(".draw-pile.lit").tap()
    me.card("B2").tap(), me.tap("discard")
    finished_by_hints(me, stage).sees("puzzle.coming", count=1)
    me.tap("delete_game"), me.page.locator("dialog .danger").tap()
    me.tap("door.alone"), me.sees("lesson.keep"), me.sees("accuracy.games", count=1)
    expect(me.button("puzzles")).to_have_count(0)

    def answer(card):
        me.top.get_by_role("button", name=card, exact=True).first.tap(), me.tap("discard")

    on_day(me, date.today() + timedelta(1)), me.tap("puzzles")
    answer("blue 2"), me.sees("puzzle.returns"), me.tap("retry.anew")
    answer("red 9"), me.sees("puzzle.returns"), me.tap("done")
    expect(me.button("puzzles")).to_have_count(0)
    on_day(me, date.today() + timedelta(5)), me.tap("puzzles")
    answer("red 9"), me.sees("puzzle.solved")
    assert [each["value"]["puzzles"] for each in stored(me.page, "own.review.").values()] == [[]]


def test_only_the_newest_puzzles_are_kept(stage):
    items = bot_games([0.5], puzzles=[0] * 20) | {"bot-game": bot_game("run10")}
    me = stage.visit(remember=items)
    stage.stack_deck(["R1 B2 G3 Y4 R5 B6 G7 Y8 R9 R9", ""], up="S", draws="B1 B10 W W")
    me.tap("door.alone"), me.tap("start")
    me.page.locator(".draw-pile.lit").tap()
    me.card("B2").tap(), me.tap("discard")
    finished_by_hints(me, stage).sees("puzzle.coming", count=1)
    older = stored(me.page, "own.review.")["BOTS00"]["value"]["puzzles"]
    assert (len(older), older[0]["puzzle"]["players"][1]) == (19, "Pip 2")


def test_stars_earn_a_card_back_that_stays_and_every_step_is_open(stage):
    me = stage.visit(remember=stars([2]))
    me.tap("door.alone"), me.tap("path"), me.sees("rewards.next", count=1)
    expect(me.page.locator(".stop:enabled")).to_have_count(20)
    me.page.locator(".to-rewards").tap()
    expect(me.top.get_by_role("button", name="Waves")).to_be_disabled()
    me = stage.visit(remember=stars([2, 1]))
    me.tap("door.alone"), me.tap("path"), me.page.locator(".to-rewards").tap()
    me.tap("reward.waves")
    expect(me.page.locator("html")).to_have_attribute("data-card-back", "waves")
    me.page.reload()
    expect(me.page.locator("html")).to_have_attribute("data-card-back", "waves")
