"""What a programmer writes first either works or is refused by name."""

from dataclasses import replace

import numpy as np
import pytest

from tenphases import Card, Game, Phase, Refusal, Rules, best_opening, make_bot, openings
from tenphases.engine.cards import format_cards, parse_cards
from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.lab.env import env
from tenphases.text import read_phases, say
from tests.refusals import refused_with


def test_rules_go_by_a_presets_name_and_replaced_ones_are_checked():
    assert Game(["a", "b"], "classic").rules == Rules.preset("classic")
    assert replace(Rules.preset(), phase_order="any").in_any_order
    for wrong in (lambda: Game(["a", "b"], 7), lambda: replace(Rules.preset(), winner="me")):
        with pytest.raises(Refusal):
            wrong()


@pytest.mark.parametrize("cards", ["R5 B6 W", ["R5", "B6", "W"], iter(parse_cards("R5 B6 W"))])
def test_openings_take_cards_as_text(cards):
    found = [*openings(cards, run := Phase.parse("run3"))]
    assert len(found) == 2 and best_opening("R5 B6 W", run) in found


def test_a_phase_may_be_text_wherever_one_is_taken():
    assert [*map(str, openings("R5 B5 W", "set3"))] == ["open R5 B5 W"]
    assert str(best_opening("R5 B5 W", " SET 3")) == "open R5 B5 W"
    assert Rules.preset(phases="set3 + run4, run7;run8\nrun9\n") == Rules.preset(
        phases=["set3+run4", "run7", "run8", "run9"]
    )
    with refused_with("phase_count"):
        Rules.from_json({"phases": "run7"})
    with pytest.raises(TypeError, match=r"Phase\.parse"):
        Phase("set3")


@pytest.mark.parametrize("search", [openings, best_opening])
@pytest.mark.parametrize("phase", ["sit3", "", 3, None, ["set3"]])
def test_what_is_no_phase_is_refused_at_the_call(search, phase):
    with refused_with("unreadable_phase"):
        search("R5 B5 W", phase)


@pytest.mark.parametrize("search", [openings, best_opening])
def test_what_is_no_cards_is_refused_and_one_card_is_a_hand(search):
    for cards in (None, 5, [5], "R13"):
        with refused_with("unknown_card"):
            search(cards, "set3")
    assert not any(search(Card.parse("R5"), "set3") or ())


def test_a_meld_is_asked_about_a_card_in_text_but_is_not_text_itself():
    melds = Game.from_position(["", ""], melds=["R5 B5 W / G2 Y2 W", ""]).view().melds
    assert melds[0].fits("g5") and not melds[0].fits("G6")
    with refused_with("unknown_card"):
        melds[0].fits("G13")
    assert best_opening("R7 B7 G7 G5", "set3", iter(melds))
    for written in ("R5 B5 W", ["R5 B5 W"]):
        with pytest.raises(TypeError, match=r"view\.melds"):
            best_opening("R7 B7 G7", "set3", written)


def test_an_environment_reads_its_rules_as_a_game_does():
    assert env(rules={"preset": "classic"}).rules == Rules.preset("classic")
    with refused_with("unreadable_rules"):
        env(rules=["set3"])


def test_a_bot_takes_any_seed_that_random_takes_and_numpys():
    def moves(seed):
        game, bot = Game(["a", "b"], seed=1), make_bot("easy", seed)
        for _ in range(40):
            game.play(bot.choose(game.view(game.turn)))
        return game.to_record()

    assert moves(np.int64(3)) == moves(3) != moves("abc") == moves("abc")


def test_a_drawn_card_is_added_beside_its_twin():
    hand = "G2 G3 R5 B5 Y7 Y8 R9 B12 G12 W"
    for written in (hand, f"{hand} W"):
        view = Game.from_position([written, ""], drawn="W", seed=1).view(0)
        assert format_cards(view.hand) == f"{hand} W"
    for field in ("drawn", "discard"):
        with pytest.raises(Refusal):
            Game.from_position(["", ""], **{field: "R5 R6"})


def test_a_positions_opening_says_what_its_wilds_stand_for():
    game = Game.from_position(["", ""], phases=[2, 1], melds=["R5 B5 W / G2 G3 W Y5", ""])
    assert game.view().events[1].wilds == (5, 4)


def test_a_ready_list_is_read_by_name_and_an_unknown_language_is_named():
    assert read_phases("gentle") == PHASE_LISTS["gentle"]
    with pytest.raises(ValueError, match="ru-RU"):
        say("ru-RU", "app.name")
