"""Everyone concerned is told who let whom in, who left, and who removed whom."""

from tests.rooms.memory import MONTH
from tests.rooms.phones import (
    AWAY,
    by_operator,
    let_in,
    notices,
    own_games,
    redeemed,
    without_phone,
)
from tests.server.circles import circle_table, new_circle, pad_won_by
from tests.server.people import new_table


def told(person):
    return notices(own_games(person)["circles"][0])


def test_a_word_is_told_to_the_circle_to_the_persons_games_and_to_the_old_phone(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    rooms = [cat, circle_table(ann, [0, 1]), pad_won_by(ann, [0, 1], 0)]
    let_in(ann, 1)
    for each in [told(ben), *[notices(room.sees()) for room in rooms]]:
        assert each == [("let_in", "Ben", "Ann")]
    assert notices(circle_table(ann, [0, 2]).sees()) == []


def test_the_operators_link_a_lost_phone_and_a_taking_back_are_told(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben")
    ben = by_operator(ann, 1)
    memory.wait(AWAY), ann.ok("DELETE", "/members/1/phone"), ben.ok("POST", "/reclaim")
    assert told(ann) == [
        ("let_in", "Ben", None),
        ("no_phone", "Ben", "Ann"),
        ("taken_back", "Ben", "Ben"),
    ]


def test_a_later_word_does_not_hide_whose_the_first_was(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(ben, [1, 2], 0), let_in(cat, 1), let_in(ann, 1)
    assert told(ben) == [("let_in", "Ben", "Cat"), ("let_in", "Ben", "Ann")]


def test_leaving_removal_merging_and_return_are_told_also_to_the_one_who_is_gone(memory):
    ann, ben, cat, dan = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    ben.ok("DELETE", "/members/1"), ann.ok("DELETE", "/members/2")
    ann.ok("POST", "/members/3/merge", {"into": 0})
    gone = [("left", "Ben", "Ben"), ("removed", "Cat", "Ann"), ("merged", "Dan", "Ann")]
    assert [told(each) for each in (ben, cat, dan)] == [[each] for each in gone]
    assert notices(ann.ok("POST", "/members/2/restore")) == [*gone, ("returned", "Cat", "Ann")]


def test_a_founders_merging_of_someone_with_no_phone_into_themself_is_told(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    ann.ok("POST", f"/members/{without_phone(ben, 'Gran')}/merge", {"into": 0})
    assert told(ben) == [("merged", "Gran", "Ann")]


def test_a_table_tells_who_left_and_who_unseated_whom(memory):
    ann = new_table(memory, "Ann")
    ben, _, _ = map(ann.invite, ["Ben", "Cat", "Dan"])
    ann.ok("DELETE", "/seats/2"), ann.ok("POST", "/start"), ben.ok("POST", "/leave")
    shown = ann.holding(None).sees()
    assert notices(shown) == [("unseated", "Cat", "Ann"), ("left_game", "Ben", "Ben")]


def test_a_pad_tells_who_handed_it_to_whom(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    redeemed(pad, pad.ok("POST", "/tickets") | {"name": "Eve"})
    assert notices(pad.sees()) == [("keeps_pad", "Eve", "Ann")]


def test_a_notice_lasts_30_days(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    ann.ok("DELETE", "/members/1"), memory.wait(MONTH - 1)
    assert len(told(ann)) == 1
    memory.wait(1)
    assert told(ann) == []
