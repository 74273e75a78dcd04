"""What each level does in a drawn position."""

from dataclasses import replace

import pytest

from tenphases.bots import LEVELS, make_bot
from tests.bots.selfplay import choice, choices, rest_of_turn, rival_one_card_from_out
from tests.engine.positions import dealt, deck_of, hand, played

COUNTING = ["normal", "expert"]


def only(phase):
    """The phase twice, so that opening it does not end the game."""
    return [phase] * 2


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_takes_the_card_that_completes_the_phase(self, level):
        assert choice(level, dealt("R7 B7 G7 R3 B3", up="Y3")) == "take"

    def test_takes_a_wild_and_leaves_a_card_that_does_not_help(self, level):
        run = "R2 R3 R4 R5 R6 B6 B5 B4 B3 B2"
        assert choice(level, dealt(run, up="W", phases=["run7"])) == "take"
        assert choice(level, dealt(run, up="G4", phases=["run7"])) == "draw"

    def test_opens_even_when_the_rules_do_not_force_it(self, level):
        game = dealt("R7 B7 G7 R3 B3 G3", preset="classic", moves="draw")
        assert choice(level, game).startswith("open")

    @pytest.mark.parametrize("seats", [2, 3, 7])
    def test_never_names_itself_with_a_skip(self, level, seats):
        game = dealt("S", *[""] * (seats - 1), moves="pass, " * 2 * seats + "draw")
        assert choices(level, game) <= {f"skip {seat}" for seat in range(1, seats)}

    def test_plays_the_wild_as_4_and_then_the_3(self, level):
        game = dealt(
            "R5 B6 G7 Y8 R12 B12 G12 Y12 W R3",
            draws="Y7",
            preset="classic",
            phases=only("run4+set4"),
            moves="draw, open R5 B6 G7 Y8 / R12 B12 G12 Y12",
        )
        assert rest_of_turn(level, game) == ["hit W 0 low", "hit R3 0", "discard Y7"]


@pytest.mark.parametrize(("level", "target"), [("easy", 0), ("normal", 0), ("expert", 2)])
def test_only_the_expert_spares_the_player_about_to_go_out_for_one_yet_to_open(level, target):
    game = dealt(
        "R1 R2 R3 R4 R5 R6 R7 R8 R9 B4",
        "S",
        "",
        draws="B5",
        phases=only("run9"),
        moves="draw, open R1 R2 R3 R4 R5 R6 R7 R8 R9, discard B5, draw",
    )
    assert choice(level, game) == f"skip {target}"


@pytest.mark.parametrize("level", COUNTING)
class TestCountingLevels:
    def test_keeps_the_pair_whose_third_card_is_still_unseen(self, level):
        # Five pairs and a third 7: one pair must be broken, and two of the other 2s are gone.
        game = dealt(
            "R2 G2 Y2",
            "R7 B7 B2 Y2 R4 B4 R9 B9 R6 B6",
            draws="R11 G7",
            up="R2",
            phases=only("set4+set4"),
            moves="draw, discard R2, draw",
        )
        assert choices(level, game) <= {"discard B2", "discard Y2"}

    def test_does_not_discard_what_the_next_player_collects(self, level):
        game = dealt(
            "R9 B9",
            "R7 B7 G7 Y7 R4 B4 G4 Y9 R3 B3",
            up="G9",
            draws="B11",
            phases=only("set4+set4"),
            moves="take, discard Y12, draw",
        )
        assert "discard Y9" in choices("easy", game)
        assert "discard Y9" not in choices(level, game)

    def test_does_not_discard_what_the_next_player_can_hit(self, level):
        game = dealt(
            "R9 B9 G9 Y9 R6 B6 G6 Y6",
            "R7 B7 G7 Y7 R4 B4 G4 Y9 G6 B11",
            draws="R1 R9",
            phases=only("set4+set4"),
            moves="draw, open R9 B9 G9 Y9 / R6 B6 G6 Y6, discard R1, draw",
        )
        assert choices(level, game) == {"discard B11"}

    def test_opens_so_that_the_rest_of_the_hand_can_be_hit(self, level):
        game = dealt(
            "R2 B2 G2 R5 B5 G5 Y5 R9 B9 G9", draws="Y9", moves="draw", phases=only("set3+set3")
        )
        assert "2" not in choice(level, game)

    def test_aims_a_skip_at_the_player_on_the_last_phase(self, level):
        # Seat 2 wins the first round at once, and seat 1 starts the second with a Skip.
        game = dealt(
            "",
            "",
            "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10",
            preset="classic",
            phases=["run9", "set8"],
            then=[deck_of(["S", "", ""])],
            moves="pass, pass, draw, open R1 R2 R3 R4 R5 R6 R7 R8 R9, hit R10 0",
        )
        rest_of_turn(level, game)
        assert choice(level, played(game, "pass, " * 6 + "draw")) == "skip 2"


class TestExpert:
    RUN = "open R3 B4 G5 Y6 R7 B8 G9"

    def test_keeps_a_wild_as_a_bridge_until_it_goes_out(self):
        game = dealt(
            "R3 B4 G5 Y6 R7 B8 G9 W R5 R6",
            draws="B7 R1 Y11",
            preset="classic",
            phases=only("run7"),
            moves=f"draw, {self.RUN}",
        )
        assert choice("normal", game).startswith("hit W")
        assert choice("expert", game).startswith("discard")
        assert "W" in hand(played(game, choice("expert", game)), 0)

    def test_takes_a_card_that_only_helps_to_go_out(self):
        game = dealt("R3 B4 G5 Y6 R7 B8 G9 R10 B11 R6", up="Y2", phases=only("run7"))
        assert (choice("normal", game), choice("expert", game)) == ("draw", "take")

    def test_saves_a_skip_on_its_first_turn_unless_in_a_duel(self):
        assert choice("expert", dealt("S", "", moves="draw")) == "skip 1"
        assert choice("expert", dealt("S", "", "", moves="draw")).startswith("discard")

    @pytest.mark.parametrize(
        ("switches", "helps"),
        [
            ({}, True),
            ({"winner": "fewest_points"}, False),
            ({"winner": "first_out", "phases": ["set4+set4"]}, False),
        ],
    )
    def test_helps_a_rival_out_before_a_third_opens_only_if_that_is_harmless(self, switches, helps):
        game = rival_one_card_from_out(**switches)
        assert (rest_of_turn("expert", game)[-1] == "discard R7") == helps

    @pytest.mark.parametrize(("ahead", "helps"), [(1, False), (2, True)])
    def test_guards_against_a_leader_and_helps_a_straggler(self, ahead, helps):
        # Seat 1 collects 9s.
        view = dealt(
            "R7 B7 G7 Y7 R3 B3 G3 Y3 R9 G1",
            "B9 Y9",
            "",
            draws="G9 R12 B1",
            phases=["set4+set4"] * 5,
            moves="pass, take, discard Y12, pass, draw, open R7 B7 G7 Y7 / R3 B3 G3 Y3",
            first_must_open=False,
        ).view(0)
        players = [
            replace(p, phase=4 if seat == ahead else 1) for seat, p in enumerate(view.players)
        ]
        move = make_bot("expert", 0).choose(replace(view, players=tuple(players)))
        assert (str(move) == "discard R9") == helps

    def test_sheds_its_dearest_card_when_a_rival_is_about_to_go_out(self):
        game = dealt(
            "R1 R2 R3 R4 R5 R6 R7 R8 R9 B4",
            "G1 B1 G2 B2 G3 B3 G4 Y4 G11 B11",
            draws="B5 Y1",
            preset="classic",
            phases=only("run9"),
            moves="draw, open R1 R2 R3 R4 R5 R6 R7 R8 R9, discard B5, draw",
        )
        assert choices("expert", game) <= {"discard G11", "discard B11"}
