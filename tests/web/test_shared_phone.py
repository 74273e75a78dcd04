"""On a phone that two people share, no hand is painted until its owner taps."""

import pytest
from playwright.sync_api import expect

# The second socket answers late, and every frame that is painted with a hand in it is counted.
SLOW_AND_COUNTED = """
let sockets = 0;
window.WebSocket = class extends WebSocket {
    delay = 500 * sockets++;
    send(message) { setTimeout(() => super.send(message), this.delay); }
};
window.frames_ = {all: 0, withHand: 0};
(function count() {
    frames_.all += Boolean(document.querySelector(".board"));
    frames_.withHand += Boolean(document.querySelector(".hand .card"));
    requestAnimationFrame(count);
})();"""


@pytest.fixture
def table(stage):
    return stage.table(["Ann", "Ben", "Cat"]).start("", "", "")


def has_painted_no_hand(phone):
    start = phone.page.evaluate("frames_.all")
    while (frames := phone.page.evaluate("frames_"))["all"] < start + 5:
        phone.page.wait_for_timeout(20)
    return frames["withHand"] == 0


def test_each_hand_is_covered_from_the_first_frame_until_its_owner_taps(table):
    both = table.visit(2, 1, script=SLOW_AND_COUNTED)
    expect(both.button("cover.show", name="Ben")).to_be_visible()
    assert has_painted_no_hand(both)
    both.tap("cover.show", name="Ben")
    assert sorted(both.hand()) == sorted(table.state(1)["hand"])
    assert not has_painted_no_hand(both)
    table.play("draw, discard")
    both.sees("cover.pass")
    assert both.hand() == []
    both.tap("cover.show", name="Cat")
    assert sorted(both.hand()) == sorted(table.state(2)["hand"])


@pytest.mark.parametrize("is_open", [True, False])
def test_the_hand_that_stays_is_covered_when_the_other_seat_moves_away(table, is_open):
    both = table.visit(0, 1, script=SLOW_AND_COUNTED)
    both.tap("cover.show", name="Ben")
    if not is_open:
        both.page.goto("about:blank")
    table.call("POST", "/tickets/redeem", None, **table.call("POST", "/tickets", 1))
    if not is_open:
        both.page.goto(table.path)
    both.sees("seat_gone"), both.sees("cover.peek")
    assert both.hand() == [] and (is_open or has_painted_no_hand(both))
    both.page.reload(), both.sees("cover.peek")
    assert has_painted_no_hand(both)
    both.page.locator(".cover").get_by_role("button", name="Ann").tap()
    assert sorted(both.hand()) == sorted(table.state(0)["hand"])
    expect(both.button("cover.hide")).to_have_count(0)


def test_a_peek_is_covered_again_by_a_tap_or_by_leaving_the_page(table):
    both = table.visit(0, 2)
    leave = """Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))"""
    for cover in (lambda: both.tap("cover.hide"), lambda: both.page.evaluate(leave)):
        both.page.locator(".cover").get_by_role("button", name="Cat").tap()
        assert len(both.hand()) == 10
        cover()
        assert both.hand() == []
