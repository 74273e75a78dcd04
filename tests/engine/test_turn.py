from random import Random

import pytest

from tenphases import Game, Refusal
from tenphases.engine.cards import format_cards
from tests.engine.positions import dealt, hand, legal, phases, played, points, refusal


@pytest.mark.parametrize("players", range(2, 8))
def test_ten_cards_each_are_dealt_one_at_a_time_from_the_dealers_left(players):
    game = Game(list("ABCDEFG")[:players], seed=3)
    deck = game.rounds[0].deck
    assert game.view().dealer == 0
    for seat in range(players):
        assert game.view(seat).hand == tuple(sorted(deck[(seat - 1) % players :: players][:10]))
    assert game.view().discards == (deck[10 * players],)


@pytest.mark.parametrize("players", [["A"], list("ABCDEFGH"), "AB", ["A", " "], ["A", 5]])
def test_a_game_needs_two_to_seven_names(players):
    with pytest.raises(Refusal):
        Game(players)


def test_a_seed_fixes_the_deal_and_no_seed_does_not():
    assert Game(["A", "B"], seed=0).to_record() == Game(["A", "B"], seed=0).to_record()
    assert Game(["A", "B"]).to_record() != Game(["A", "B"]).to_record()


def test_play_goes_by_rising_seat_number():
    game = dealt("", "", "")
    assert [played(game, "pass").turn for _ in range(4)] == [1, 2, 0, 1]


def test_a_skip_turned_up_costs_the_first_player_the_turn_and_is_never_taken():
    game = dealt("", "", "", up="S")
    assert game.turn == 1
    assert legal(game) == ["draw"]
    assert refusal(game, "take") == "skip_not_taken"
    assert played(game, "pass, pass").turn == 0


def test_a_turn_is_one_card_in_and_one_out():
    game = dealt("R3")
    assert refusal(game, "discard R3") == "draw_first"
    game.play("draw")
    assert refusal(game, "draw") == refusal(game, "take") == "already_drawn"
    assert refusal(game, "discard W") == "not_in_hand"


def test_the_card_just_taken_may_be_discarded_and_so_may_a_wild():
    game = dealt("", up="W", moves="take")
    assert game.view().discards == ()
    assert format_cards(played(game, "discard W").view().discards) == "W"


def test_an_empty_draw_pile_is_refilled_from_the_discards_under_the_top_card():
    game = dealt(*[""] * 7, preset="classic", moves="pass," * 37)
    *under, top = game.view().discards
    assert game.view().draw_pile == 0
    game.play("draw")
    assert game.view().discards == (top,)
    assert game.view().draw_pile == 36
    assert sorted(game.rounds[0].reshuffles[0]) == sorted(under)
    assert game.view(game.turn).drawn is game.rounds[0].reshuffles[0][0]


OUT_IN_ONE = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"
OPEN_IT = f"open {OUT_IN_ONE}"


@pytest.mark.parametrize(
    ("last", "move"), [("R12", "discard R12"), ("S", "skip 2"), ("W", "hit W 0")]
)
def test_the_round_ends_the_moment_a_hand_is_empty(last, move):
    game = dealt(OUT_IN_ONE, "", "", draws=last, preset="classic", phases=["run10", "set3"])
    view = played(game, f"draw, {OPEN_IT}, {move}").view()
    assert (view.last_round.out, view.round, phases(game)) == (0, 2, [2, 1, 1])
    assert (view.dealer, view.melds) == (0, ())
    assert [(player.cards, player.skips) for player in view.players] == [(10, 0)] * 3


def test_a_result_keeps_the_last_turn_and_the_groups_as_they_lay():
    game = dealt(OUT_IN_ONE, draws="R12 B12 W", preset="classic", phases=["run10", "set3"])
    result = played(game, f"pass, pass, draw, {OPEN_IT}, hit W 0").view().last_round
    assert [event.kind for event in result.last_turn] == ["draw", "open", "hit"]
    assert [(meld.low, meld.high) for meld in result.melds] == [(1, 11)]


def test_the_hands_left_score():
    ben = "R3 B9 G10 Y12 S W R6 R6 B5 B7"
    game = dealt(OUT_IN_ONE, ben, draws="R12", preset="classic", phases=["run10", "set3"])
    left = hand(game, 1)
    played(game, f"draw, {OPEN_IT}, discard R12")
    assert points(game) == [0, 6 * 5 + 2 * 10 + 15 + 25]
    assert format_cards(game.view().last_round.hands[1]) == left


def test_a_round_stalls_after_200_turns_with_no_opening_and_no_hit():
    game = dealt("R7 B7 G7", preset="classic", phases=["set3", "run7"])
    played(game, "pass, pass, draw, open R7 B7 G7, discard Y12" + ", pass" * 199)
    assert game.view().round == 1
    result = played(game, "pass").view().last_round
    assert (result.stalled, result.out, phases(game)) == (True, None, [2, 1])
    assert min(points(game)) > 0


def test_lost_turns_do_not_count_toward_a_stall():
    game = dealt("S", preset="classic", moves="draw, skip 1" + ", pass" * 198)
    assert game.view().round == 1
    assert played(game, "pass").view().round == 2


def test_a_copy_and_its_original_never_touch_each_other():
    rng, game, twins = Random(1), Game(["A", "B", "C"], seed=1), []

    def seen(each):
        return [each.view(seat) for seat in range(3)], each.to_record()

    def play_on(each, moves):
        for _ in range(moves):
            each.play(rng.choice(each.legal_moves()))

    while len(game.results) < 2:
        before = seen(game)
        play_on(game.copy(), 9)
        assert seen(game) == before
        twins.append((game.copy(), before))
        play_on(game, 7)
    assert all(seen(twin) == before for twin, before in twins)
