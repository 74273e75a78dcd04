"""A seat goes to another device by a link or by asking, and comes back."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def table(stage):
    return stage.table(["Ann", "Ben"]).start("", "")


def test_a_link_is_spent_only_by_a_tap_and_can_be_pasted_into_the_code_box(stage, table):
    old = table.visit(1)
    old.tap("menu"), old.tap("move_seat")
    link = old.page.get_by_label("Link", exact=True).input_value()
    messenger = stage.visit(link)
    messenger.sees("ticket.seat"), messenger.page.reload(), messenger.sees("ticket.seat")

    new = stage.visit()
    new.page.get_by_label("Room code or link").fill(f"Here: {link}.")
    new.tap("join")
    new.button("ticket.take").dblclick()
    expect(new.page.locator(".hand .card")).to_have_count(10)
    assert new.page.url == stage.url + table.path
    old.sees("watching")
    messenger.tap("ticket.take"), messenger.sees("refusal.bad_ticket")
    messenger.tap("ticket.watch"), messenger.sees("watching")


def asking_for(table, name):
    stranger = table.visit()
    stranger.tap("claim.offer")
    stranger.top.get_by_role("button", name=name).tap()
    stranger.sees("claim.waiting")
    return stranger


def test_an_owner_who_is_there_has_the_last_word(table):
    ann, ben, stranger = table.visit(0), table.visit(1), asking_for(table, "Ben")
    ann.tap("claim.allow")
    for each in (ann, ben, stranger):
        each.sees("claim.approved", by="Ann", name="Ben")
    ben.tap("claim.refuse")
    stranger.sees("claim.refused")
    assert stranger.hand() == []

    stranger.tap("claim.offer"), stranger.top.get_by_role("button", name="Ben").tap()
    ben.tap("claim.allow"), stranger.sees("your_turn"), ben.sees("watching")


def test_an_absent_owner_is_told_on_return_and_takes_the_seat_back(table):
    ann, ben = table.visit(0), table.visit(1)
    ann.is_at_ply(0), ann.page.goto("about:blank")
    stranger = asking_for(table, "Ann")
    ben.tap("claim.allow")
    ben.sees("handover.about", by="Ben"), ben.tap("handover.fine")
    expect(stranger.page.locator(".hand .card")).to_have_count(10)
    stranger.tap("menu")
    expect(stranger.button("end_game")).to_be_visible()
    expect(stranger.button("delete_game")).to_have_count(0)

    ann.page.goto(table.path)
    ann.sees("handover.about", by="Ben"), ann.tap("close"), ann.page.reload()
    ann.tap("handover.undo", name="Ann")
    expect(ann.page.locator(".hand .card")).to_have_count(10)
    stranger.sees("watching")
