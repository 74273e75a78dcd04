"""An evening with a child, a latecomer and an early night, and one phone shared."""

from playwright.sync_api import expect

from tests.web.checks import faults_on

RUN = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"
GOES_OUT = "draw, open, discard"


def test_a_child_starts_ahead_a_cousin_comes_late_and_ben_goes_to_bed(stage):
    table = stage.table(["Ann", "Ben", "Kid"], rules={"preset": "classic", "phases": ["run10"] * 3})
    ann, ben = table.visit(0, 2), table.visit(1)
    ben.tap("own_seat", name="Ben"), ben.top.locator(".looks button").nth(17).tap()
    ben.tap("save")
    ann.page.locator(".head-start").last.tap(), ann.top.locator(".choice").nth(1).tap()
    ben.sees("head_start.note", count=1)
    faults = faults_on("lobby", ann.page)
    table.start("", RUN, "", draws="R12")

    cy = table.visit(remember={"name": "Cy"})
    cy.tap("join.ask"), cy.tap("join.send"), cy.sees("join.waiting", name="Ann")
    cy.page.reload(), cy.sees("join.waiting", name="Ann")
    ann.top.locator("select").select_option(label=ann.words("join.phase", number=3))
    faults += faults_on("asked", ann.page)
    ann.tap("join.allow"), cy.sees("you_sit_out.next_deal")
    ben.sees("news.joined", name="Cy", by="Ann")

    stage.stack_deck([RUN, "", "", ""], draws="R12")  # seat 1 deals, so these go to seat 1's left
    table.play("draw, open")
    ben.tap("menu"), ben.tap("leave"), ben.tap("leave.go_on")
    ann.sees("round_won", number=1, name="Ben’s bot"), cy.tap("next_round"), ann.tap("next_round")
    expect(cy.page.locator(".hand .card")).to_have_count(10)
    expect(cy.page.locator(".seat .name")).to_have_text(["Ann", "Kid", "Cy"])
    ann.tap("menu"), ann.tap("who_plays"), ann.sees("bring_back")
    faults += faults_on("who-plays", ann.page)
    assert not faults, "\n".join(faults)

    ben.tap("next_round"), ben.tap("come_back", name="Ben"), ben.sees("you_sit_out.next_deal")
    ann.tap("close"), ann.tap("end_game"), ann.tap("end_game")
    cy.sees("pad.leaders", names="Cy")
    notes = [cy.words("came_late"), cy.words("head_start.note", count=1), cy.words("idle.too_late")]
    expect(cy.page.locator(".ranking small")).to_have_text(notes)
    assert [seat["look"] for seat in table.state()["seats"]][1] == 17


def test_a_win_at_a_seat_that_was_left_is_the_bots(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["run10"]}).start("", RUN, draws="R12")
    ann = table.visit(0)
    ann.is_at_ply(0), table.call("POST", "/leave", 1)
    expect(ann.page.locator(".podium h2")).to_have_text("Ben’s bot wins!")
    ann.page.goto("/"), ann.finished(), ann.sees("game.won", name="Ben’s bot")


def test_a_tie_break_says_that_it_is_one(stage):
    worthless = dict.fromkeys(["low", "high", "skip", "wild"], 0)
    rules = {"preset": "classic", "phases": ["set2"], "card_points": worthless}
    table = stage.table(["Ann", "Ben", "Cat"], rules=rules)
    table.start("R7 B7 G7 Y7 R7 B7 G7 Y7 W W", "R5 B5", "", draws="R12 B12 G12")
    stage.stack_deck(["", "R7 B7 G7 Y7 R7 B7 G7 Y7 W W"], draws="R12")
    sevens = ", ".join(["hit"] * 8)
    table.play(f"draw, open R5 B5, discard R12, draw, discard B12, draw, open R7 B7, {sevens}")
    table.play("discard G12")
    cat = table.visit(2)
    cat.sees("you_sit_out.tie_break"), cat.sees("idle.tie_break")
    expect(cat.page.locator(".prompt h1")).to_contain_text("Tie-break")
    table.play(f"draw, open R7 B7, {sevens}, discard R12")
    cat.sees("tie_break.won", name="Ann")


def test_a_player_on_a_new_phone_who_asks_to_join_is_offered_their_own_seat(stage):
    table = stage.table(["Ann", "Ben"]).start()
    ann = table.visit(remember={"name": "ann"})
    ann.tap("join.ask"), ann.tap("join.send"), ann.sees("namesake.player", name="Ann")
    ann.tap("namesake.self.same"), ann.sees("claim.waiting", name="Ann")
    assert table.state()["join_requests"] == []
