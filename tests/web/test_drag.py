"""A dragged card goes to the target that it overlaps most."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def table(stage):
    """Seat 1 has drawn and laid a run from 3 to 6."""
    table = stage.table(["Ann", "Ben"], rules={"preset": "classic", "phases": ["run4", "set3"]})
    table.start("", "R3 B4 G5 Y6 R7 W B1 G9 R11 Y12", up="Y2", draws="B10")
    return table.play("draw, open R3 B4 G5 Y6")


def hold_over(me, card, target, across=0.5, grip=0.5):
    """Press a card at `grip` of its width, and bring its middle to `across` of the target's."""
    held, goal = card.bounding_box(), target.bounding_box()
    aside = (grip - 0.5) * held["width"]
    me.page.mouse.move(held["x"] + held["width"] / 2 + aside, held["y"] + held["height"] / 2)
    me.page.mouse.down()
    x, y = goal["x"] + across * goal["width"] + aside, goal["y"] + goal["height"] / 2
    me.page.mouse.move(x, y, steps=4)


def seated(table, ply=2):
    me = table.visit(1, touch=False, size=(1440, 900))
    me.is_at_ply(ply)
    return me


def test_a_card_dropped_just_past_a_run_is_hit_on_it(table):
    me = seated(table)
    hold_over(me, me.card("R7"), me.anchor("meld-0"), across=1.15)
    expect(me.page.locator("[data-target]")).to_have_attribute("data-anchor", "meld-0")
    me.page.mouse.up()
    me.is_at_ply(3)
    assert table.state()["melds"][0]["high"] == 7
    expect(me.page.locator("[data-target]")).to_have_count(0)


@pytest.mark.parametrize(("across", "ends"), [(0, (2, 6)), (1, (3, 7))])
def test_a_wild_goes_to_the_end_of_a_run_where_it_is_dropped(table, across, ends):
    me = seated(table)
    hold_over(me, me.card("W"), me.anchor("meld-0"), across), me.page.mouse.up()
    me.is_at_ply(3)
    (run,) = table.state()["melds"]
    assert (run["low"], run["high"]) == ends


def test_a_card_over_most_of_the_discards_is_discarded_though_the_pointer_is_outside(table):
    me = seated(table)
    hold_over(me, me.card("Y12"), me.anchor("discard"), across=0.8, grip=0.92), me.page.mouse.up()
    me.is_at_ply(3)
    assert table.state()["discard"] == "Y12"


def test_a_card_dropped_between_two_of_the_hand_stays_there_from_either_side(table):
    me = seated(table)
    assert me.hand() == ["B1", "R7", "G9", "B10", "R11", "Y12", "W"]
    cards = me.page.locator(".hand .card")
    hold_over(me, me.card("W"), me.card("R7"), across=1.04), me.page.mouse.up()
    expect(cards.nth(2)).to_have_attribute("data-card", "W")
    hold_over(me, me.card("B1"), me.card("G9"), across=1.04), me.page.mouse.up()
    expect(cards.first).to_have_attribute("data-card", "R7")
    assert me.hand() == ["R7", "W", "G9", "B1", "B10", "R11", "Y12"]


def test_a_card_is_seen_on_its_way_from_a_pile(table):
    me = seated(table.play("discard B1, draw, discard"), ply=5)
    hold_over(me, me.anchor("draw"), me.page.locator(".hand"))
    expect(me.page.locator(".hand[data-target]")).to_be_visible()
    assert me.page.locator("[data-dragged]").bounding_box()["y"] > 600
    me.page.mouse.up()
    me.is_at_ply(6)
