"""Nobody's word, nor the operator's link, shows a hand that was dealt before it."""

import pytest

from tests.rooms.phones import (
    AWAY,
    YES,
    at,
    by_operator,
    circle_of,
    claim,
    let_in,
    moved,
    redeemed,
)
from tests.rooms.tables import makes, undo
from tests.server.circles import ONE_PHASE, circle_table, new_circle
from tests.server.people import new_game, new_table, play, refusal

HIDDEN = 403, "hand_hidden"
LONG = {"phases": ["set3+set3", "run7"]}


@pytest.fixture
def table(memory):
    """Ann, the founder, and Ben. He has picked up the discard, and could take that back."""
    ann, ben = new_game(memory, rules=LONG, hints=True, pace="slow")
    makes(ben, "take")
    assert ben.sees()["can_undo"]
    return ann, ben


@pytest.fixture(params=["claim", "link", "operator", "no phone", "no phone, then a claim"])
def new(request, memory, table):
    """The phone that has Ben's seat, by each way but his own."""
    ann, _ = table
    memory.wait(AWAY)
    if request.param == "link":
        return redeemed(ann, circle_of(ann).ok("POST", "/members/1/tickets"))
    if request.param.startswith("no phone"):
        circle_of(ann).ok("DELETE", "/members/1/phone")
    if request.param.endswith("claim"):
        new, path = claim(ann, 1)
        ann.ok("POST", path, YES)
        return new
    return by_operator(ann, 1) if request.param == "operator" else ann.holding(f"{ann.token}~1")


def cards(table):
    return table["hand"], table["legal"], table["drawn"], table["next_turn_hits"], table["can_undo"]


def test_the_new_phone_is_shown_no_card_by_a_call_a_socket_or_a_poll(memory, new):
    memory.restart()
    for shown in (new.sees(), new.watch().next(), new.poll()):
        assert (shown["seat"], shown["hand_hidden"]) == (1, True)
        assert cards(shown) == ([], [], None, [], False)


def test_it_gets_no_hint_or_opening_and_can_neither_try_a_move_nor_undo_one(new):
    assert new.refusal("GET", "/hint") == new.refusal("POST", "/openings") == HIDDEN
    assert new.refusal("POST", "/openings", {"cards": "R1 R1 R1 R2 R2 R2"}) == HIDDEN
    assert new.refusal("POST", "/moves", {"move": "discard W", "ply": 1}) == HIDDEN
    assert refusal(undo(new)) == HIDDEN


def test_a_bot_plays_the_round_out_and_the_new_phone_plays_from_the_next_deal(table, new):
    new.ok("DELETE", "/seats/1/stand-in")
    play([table[0]], until=lambda seen: seen["round"] == 2)
    shown = new.sees()
    assert (len(shown["hand"]), shown["hand_hidden"]) == (10, False)
    assert not shown["seats"][1]["stand_in"]
    assert len(new.ok("GET", "/record")["rounds"]) == 1


def test_ending_the_game_shows_the_hand_neither_there_nor_in_the_record(table, new):
    ann, _ = table
    ann.ok("POST", "/end")
    assert (new.sees()["hand"], new.ok("GET", "/record")["rounds"]) == ([], [])
    ann.ok("POST", "/restore")
    assert new.sees()["hand"] == []


def test_moving_on_by_an_own_link_or_to_a_companion_does_not_show_it(table):
    ann, _ = table
    new = moved(let_in(ann, 1))
    assert new.sees()["hand"] == []
    circle_of(new).ok("DELETE", "/members/1/phone")
    assert ann.holding(f"{ann.token}~1").sees()["hand"] == []


def test_taking_back_returns_the_hand_at_once(table):
    ann, ben = table
    before = cards(ben.sees())
    let_in(ann, 1)
    shown = ben.ok("POST", "/reclaim")
    assert (cards(shown), shown["seats"][1]["stand_in"]) == (before, False)


def test_a_hand_dealt_after_the_word_is_shown(memory):
    ann = new_table(memory)
    ann.invite("Ben")
    new = let_in(ann, 1)
    ann.ok("POST", "/start")
    assert len(new.sees()["hand"]) == 10


def test_against_bots_alone_the_hand_is_shown(memory):
    (ann,) = new_game(memory, 1, ["easy"])
    hand = ann.sees()["hand"]
    assert by_operator(ann, 0).sees()["hand"] == hand


def test_a_finished_game_hides_nothing(memory):
    ann, _ = people = new_game(memory, rules=ONE_PHASE)
    play(people)
    shown = let_in(ann, 1).sees()
    assert (shown["hand_hidden"], shown["seats"][1]["stand_in"]) == (False, False)


def test_a_merge_shows_no_hand_even_by_way_of_ending_the_game(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start"), table.ok("POST", "/end")
    ann.ok("POST", "/members/1/merge", {"into": 2}), table.ok("POST", "/restore")
    assert (at(table, cat).sees()["seat"], at(table, cat).sees()["hand"]) == (1, [])
    ann.ok("POST", "/members/1/restore")
    assert len(at(table, ben).sees()["hand"]) == 10
