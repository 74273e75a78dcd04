import pytest

from tenphases import Game, Refusal, Rules, hint, make_bot
from tenphases.bots import LEVELS
from tenphases.engine.cards import parse_cards
from tenphases.text import LANGUAGES, explain
from tests.engine.positions import hand, legal, table

OPENED = "R10 B10 Y10 / R2 G3 B4 W"


def test_short_hands_are_filled_and_the_seed_decides_how():
    game = Game.from_position(["r5 b5 W", ""], discard="Y12", phases=[3, 4], seed=1)
    view = game.view(0)
    assert set(parse_cards("R5 B5 W")) <= set(view.hand)
    assert [(each.phase, each.cards) for each in view.players] == [(3, 10), (4, 10)]
    assert (game.turn, legal(game), str(view.discards[-1])) == (0, ["draw", "take"], "Y12")
    again = [Game.from_position(["R5 B5 W", ""], None, "Y12", [3, 4], seed) for seed in (1, 2)]
    assert [hand(each, 1) == hand(game, 1) for each in again] == [True, False]


def test_eleven_cards_have_picked_up():
    cards = "R3 B3 Y4 Y5 B6 Y7 R9 B9 Y9 G10 Y11"
    game = Game.from_position([cards, ""], phases=[2, 2], melds=["", OPENED], seed=1)
    assert (table(game), str(game.view(0).drawn)) == (OPENED.split(" / "), "Y11")
    assert str(hint(game.view(0)).move).startswith("open")
    assert game.view().players[1].cards == 3


def test_whoever_opened_earlier_may_hit_and_their_hits_have_left_their_hand():
    melds = ["", "R10 B10 Y10 G10 / R2 G3 B4 W", ""]
    game = Game.from_position(["", "R1 G8", ""], phases=[1, 2, 1], melds=melds, turn=1, drawn="Y6")
    assert (hand(game, 1), legal(game, "hit")) == ("R1 Y6 G8", ["hit R1 1", "hit Y6 1"])


def test_in_any_order_a_phase_that_is_not_given_is_still_to_choose():
    rules = Rules.preset("home", phase_order="any")
    assert Game.from_position(["", ""], rules).view().stage == "choose"
    assert Game.from_position(["", ""], rules, phases=[4, 1]).view().players[0].goal == 4


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("drawn", [None, "S"])
def test_it_is_a_game_like_any_other(level, drawn):
    rules = Rules.preset("classic", phases=["set3+run4", "run7"])
    game = Game.from_position(["", "", ""], rules, "S", melds=[OPENED, "", ""], drawn=drawn, seed=2)
    while game.winner is None:
        view = game.view(game.turn)
        assert Game.from_view(view).view(game.turn) == view
        game.play(make_bot(level, 1).choose(view))


@pytest.mark.parametrize(
    ("hands", "more", "code"),
    [
        ([""], {}, "player_count"),
        ("R5 B5", {}, "bad_field"),
        (["R13", ""], {}, "unknown_card"),
        (["R5 R5", ""], {"discard": "R5"}, "too_many_copies"),
        (["", "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11"], {}, "position_hand"),
        (["R1 R3 R4 R5", ""], {"phases": [2, 2], "melds": [OPENED, ""]}, "position_hand"),
        (["", ""], {"melds": [OPENED, ""]}, "position_melds"),
        (["", ""], {"melds": ["W W W / R1 B1 G1", ""]}, "position_melds"),
        (["R1 R3 R4", ""], {"phases": [2, 2], "melds": [f"G10 {OPENED}", ""]}, "position_hits"),
        (["", ""], {"phases": [10, 1], "melds": ["R1 R1 B1 B1 G1 / R2 B2 G2", ""]}, "position_won"),
        (["", ""], {"phases": [11, 1]}, "no_such_phase"),
        (["", ""], {"phases": [1]}, "position_by_seat"),
        (["", ""], {"phases": ["1", 1]}, "bad_field"),
        (["", ""], {"points": [-5, 0]}, "points_negative"),
        (["", ""], {"turn": 2}, "bad_field"),
        (
            ["", ""],
            {"phases": [1, 2], "rules": Rules.preset(always_advance=True)},
            "position_phases_differ",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(hands, more, code):
    with pytest.raises(Refusal) as raised:
        Game.from_position(hands, **more)
    assert raised.value.code == code
    assert all(explain(language, raised.value) for language in LANGUAGES)
