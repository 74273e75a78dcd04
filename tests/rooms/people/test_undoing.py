"""Nothing that harms others is final for 30 days."""

from dataclasses import replace

import pytest

from tests.rooms.memory import DAY, MONTH
from tests.rooms.phones import (
    BAD_TOKEN,
    NO_ROOM,
    at,
    circle_of,
    moved,
    own_games,
    rematch,
)
from tests.server.circles import circle_table, enter_win, new_circle, pad_won_by, tally
from tests.server.people import new_pad

CANNOT = 403, "cannot_restore"


@pytest.fixture(params=["table", "pad"])
def game(request, memory):
    """Ben's game in play; Ann, the founder; and Cat, who plays in it."""
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    game = replace(ben, kind=f"{request.param}s")
    game = replace(game, **ben.ok("POST", f"/{game.kind}", {"members": [1, 2]}))
    if request.param == "table":
        game.ok("POST", "/start")
    return game, ann, cat


def unchanging(shown):
    return {name: shown.get(name) for name in ("status", "hand", "ply", "ended", "keeper")}


@pytest.mark.parametrize("harm", [("POST", "/end"), ("DELETE",)])
@pytest.mark.parametrize("by_founder", [True, False])
def test_the_owner_or_the_founder_undoes_an_ending_or_a_deletion(memory, game, harm, by_founder):
    owner, ann, cat = game
    before, founder = unchanging(owner.sees()), at(owner, ann)
    (owner if by_founder else founder).ok(*harm)
    memory.wait(MONTH - 1), memory.erase_expired()
    assert at(owner, cat).refusal("POST", "/restore") == CANNOT
    (founder if by_founder else owner).ok("POST", "/restore")
    assert unchanging(owner.sees()) == before
    assert [each["code"] for each in ann.sees()["in_play"]] == [owner.code]


@pytest.mark.parametrize("harm", [("POST", "/end"), ("DELETE",)])
def test_after_30_days_it_is_final(memory, game, harm):
    owner, *_ = game
    owner.ok(*harm), memory.wait(MONTH)
    assert owner.refusal("POST", "/restore") == CANNOT


def test_a_deleted_game_is_listed_only_for_those_who_can_restore_it(game):
    owner, ann, cat = game
    owner.ok("DELETE")
    assert [len(own_games(each)["games"]) for each in (owner, ann, cat)] == [1, 1, 0]
    assert [len(each.sees()["deleted_games"]) for each in (ann, cat)] == [1, 0]
    details = [at(owner, each).call("GET").json()["details"] for each in (owner, cat)]
    assert details == [{"restorable": True}, {}]


def test_a_restored_game_returns_to_the_tally(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 1)
    pad.ok("DELETE"), pad.ok("POST", "/restore")
    assert tally(ann)["Ben"] == (1, 1)


def test_a_lobby_is_restored_even_if_everyone_in_it_has_been_removed(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    lobby = circle_table(ben, [1])
    lobby.ok("DELETE"), ann.ok("DELETE", "/members/1")
    assert at(lobby, ann).ok("POST", "/restore")["seats"] == []
    ann.ok("POST", "/members/1/restore")
    assert (lobby.sees()["status"], lobby.sees()["seat"]) == ("lobby", 0)


def test_the_founder_restores_a_deleted_circle_with_its_link_and_tally(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad_won_by(ann, [0, 1], 1), ann.ok("DELETE"), memory.wait(MONTH - 1), memory.erase_expired()
    assert ben.refusal("POST", "/restore") == (403, "founder_only")
    assert own_games(ann)["circles"][0]["deleted_name"] == "Sundays"
    assert (ann.ok("POST", "/restore")["code"], tally(ben)["Ben"]) == (ann.code, (1, 1))


def test_naming_and_deleting_a_circle_anew_hides_nothing_and_can_be_undone_as_long(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 1)
    ann.ok("DELETE"), memory.wait(20 * DAY), pad.ok("POST", "/circle"), ann.ok("DELETE")
    memory.wait(20 * DAY)
    assert ann.ok("POST", "/restore")["code"] == ann.code


def test_the_owner_puts_back_the_rounds_that_a_keeper_removed(memory):
    owner = new_pad(memory)
    for number in (1, 2):
        before = owner.ok("PUT", f"/rounds/{number}", {"results": [{"opened": True}] * 3})
    keeper = moved(owner)
    keeper.ok("DELETE", "/rounds/2"), keeper.ok("DELETE", "/rounds/1"), memory.wait(MONTH - 1)
    for each in sorted(owner.sees()["removed_rounds"], key=lambda each: each["number"]):
        path = f"/removed-rounds/{each['id']}/restore"
        assert owner.holding(None).refusal("POST", path) == BAD_TOKEN
        after = owner.ok("POST", path)
    assert (after["rounds"], after["removed_rounds"]) == (before["rounds"], [])


def test_putting_a_round_back_loses_none_that_was_entered_in_its_place(memory):
    pad = new_pad(memory, ["A", "B"])
    enter_win(pad, 0), pad.ok("DELETE", "/rounds/1"), enter_win(pad, 1)
    for phases in ([2, 1], [1, 2]):
        (removed,) = pad.sees()["removed_rounds"]
        shown = pad.ok("POST", f"/removed-rounds/{removed['id']}/restore")
        assert [each["phase"] for each in shown["standings"]] == phases


def test_the_founder_undoes_a_removal_with_its_seats_and_pads(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad, table = pad_won_by(ben, [0, 1], 1), circle_table(ben, [1])
    table.ok("POST", "/seats", {"bot": "easy"})
    hand = table.ok("POST", "/start")["hand"]
    ann.ok("DELETE", "/members/1"), memory.wait(MONTH - 1)
    assert [each["name"] for each in ann.sees()["departed"]] == ["Ben"]
    ann.ok("POST", "/members/1/restore")
    assert (table.sees()["status"], table.sees()["hand"]) == ("playing", hand)
    assert pad.sees()["keeper"]


def test_the_founder_undoes_a_merge(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(ann, [0, 1], 1)
    before = ann.sees()["members"]
    ann.ok("POST", "/members/1/merge", {"into": 2})
    assert cat.refusal("POST", "/members/1/restore") == (403, "founder_only")
    assert (ann.ok("POST", "/members/1/restore")["members"], ben.sees()["member"]) == (before, 1)


def test_a_removal_and_a_circles_deletion_are_final_after_30_days(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    ann.ok("DELETE", "/members/1"), memory.wait(MONTH)
    assert ann.refusal("POST", "/members/1/restore") == (409, "too_late_to_undo")
    ann.ok("DELETE"), memory.wait(MONTH)
    assert ann.refusal("POST", "/restore") == NO_ROOM


def test_a_deleted_game_is_erased_after_30_days_and_a_nameless_circle_with_its_last_game(memory):
    first = new_pad(memory)
    circle, second = circle_of(first), rematch(first)
    first.ok("DELETE"), memory.wait(DAY), second.ok("DELETE")
    for seconds, left in [(MONTH - DAY + 1, {circle.code, second.code}), (DAY, set())]:
        memory.wait(seconds), memory.erase_expired()
        assert memory.disk.rows.keys() == left


def test_a_named_circle_outlasts_its_games_and_is_erased_30_days_after_its_deletion(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad_won_by(ann, [0, 1], 0).ok("DELETE"), memory.wait(MONTH + 1), memory.erase_expired()
    assert ann.sees()["name"] == "Sundays"
    ann.ok("DELETE"), memory.wait(MONTH + 1), memory.erase_expired()
    assert memory.disk.rows == {}


def test_the_lists_say_whose_turn_it_is_in_a_game_that_was_restored_before_its_people(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ben, [1])
    table.ok("POST", "/seats", {"bot": "easy"}), table.ok("POST", "/start"), table.ok("DELETE")
    ann.ok("DELETE", "/members/1"), at(table, ann).ok("POST", "/restore")
    assert ann.ok("POST", "/members/1/restore")["in_play"][0]["turn"] == table.sees()["turn"] == 1


@pytest.mark.parametrize("merges", [(1, 2), (2, 1)])
@pytest.mark.parametrize("undoings", [(1, 2), (2, 1)])
def test_merges_that_are_undone_in_any_order_return_each_name_and_look(memory, merges, undoings):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    before = ann.sees()["members"]
    for member in merges:
        ann.ok("POST", f"/members/{member}/merge", {"into": 3})
    for member in undoings:
        ann.ok("POST", f"/members/{member}/restore")
    assert ann.sees()["members"] == before


def test_a_guest_who_names_a_deleted_circle_learns_none_of_its_games(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ben, [1])
    guest = table.invite("Guest")
    table.ok("POST", "/start"), table.ok("POST", "/end"), pad_won_by(ann, [0, 1], 0)
    memory.wait(1), ann.ok("DELETE")
    circle = replace(guest, kind="circles", **guest.ok("POST", "/circle"))
    assert (circle.sees()["games"], circle.sees()["game_count"]) == ([], 0)
