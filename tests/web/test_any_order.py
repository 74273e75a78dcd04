"""Phases in any order, at a table and on a pad."""

from playwright.sync_api import expect

from tests.web.test_pad import finish, keep, mark, phases

RULES = {"phases": ["set3", "parity4", "colorrun10"], "phase_order": "any"}
RUN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"


def pick(me, number):
    me.top.locator(f'[data-phase="{number}"]').tap()


def test_a_phase_is_chosen_beside_the_hand_and_everyone_sees_it(stage):
    table = stage.table(["Ann", "Ben"], rules=RULES).start("", RUN, up="B12")
    ann, ben = table.visit(0), table.visit(1)
    ann.page.locator(".goal").tap()
    pick(ann, 1)
    expect(ann.button("choice.wait")).to_be_disabled()
    ann.tap("close")

    ben.anchor("draw").tap(force=True)
    ben.sees("refusal.choose_first")
    ben.tap("choice.button")
    expect(ben.top.locator(".held .face")).to_have_count(10)
    pick(ben, 3)
    ben.tap("choice.play", number=3)
    ann.page.get_by_role("button", name="Ben, Phase 3: one-colour run of 10").wait_for()
    ben.page.reload()
    ben.sees("step.draw")

    table.play("take, open, discard")
    expect(ann.top).to_contain_text("phase 3 done · 1 of 3")
    table.play("choose 3, draw, discard")
    ben.tap("next_round"), ben.tap("choice.button")
    expect(ben.top.locator(".choice .phase-badge")).to_have_text(["1", "2"])


def test_the_keeper_taps_which_phase_was_opened_and_is_asked_after_a_correction(stage):
    me, _ = keep(stage, RULES, ("Ann", "Ben"))
    for number, phase in ((1, 3), (2, 1)):
        mark(me, "Ann")
        expect(me.top.locator(".choice")).to_have_count(4 - number)
        pick(me, phase)
        finish(me, number)
        expect(phases(me)).to_have_text([str(number), "0"])
    me.sees("pad.opener", name="Ann", number=3)

    me.tap("pad.correct", number=1)
    me.top.get_by_role("button", name="Ann: Phase 3").tap()
    pick(me, 1)
    me.tap("save")
    me.sees("pad.repeated", number=1)
    expect(me.top.locator(".choice .phase-badge")).to_have_text(["2", "3"])
    pick(me, 3)
    expect(phases(me)).to_have_text(["2", "0"])
    finish(me, 3, "Ann")
    me.sees("wins", name="Ann")
