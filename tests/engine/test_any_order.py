"""Phases in any order."""

from tenphases import Game, Move, Rules
from tenphases.engine.standings import Outcome, Race, Standing
from tests.engine.positions import dealt, legal, phases, played, refusal, snapshot

PHASES = ["set3", "color10", "run10"]
RUN = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"
GOING_OUT = f"choose 3, take, open {RUN}, discard R12"


def in_any_order(*hands, **options):
    return dealt(*hands or [RUN], **{"up": "R12", "phases": PHASES} | options, phase_order="any")


def goals(game):
    return [player.goal for player in game.view().players]


def test_the_first_turn_of_a_round_begins_with_a_choice_that_everyone_sees():
    game = in_any_order()
    assert (game.view().stage, legal(game)) == ("choose", ["choose 1", "choose 2", "choose 3"])
    assert refusal(game, "draw") == refusal(game, "discard R1") == "choose_first"
    assert refusal(game, "choose 0") == refusal(game, "choose 4") == "no_such_phase"
    assert (goals(game), str(game.view(0).phase)) == ([None, None], "set3")
    view = played(game, "CHOOSE  3").view(1)
    assert (view.events[-1].kind, view.events[-1].target, view.stage) == ("choose", 3, "draw")
    assert (goals(game), str(game.view(0).phase), phases(game)) == ([3, None], "run10", [1, 1])


def test_the_choice_holds_for_that_round_alone():
    game = in_any_order(RUN, "R7 B7 G7", moves="choose 2")
    assert refusal(game, "choose 3") == "already_chosen"
    played(game, "pass, choose 1")
    assert refusal(played(game, "draw"), "choose 2") == "already_chosen"
    played(game, "open R7 B7 G7, discard Y12")
    assert legal(game) == ["draw", "take"]


def test_who_opened_has_completed_the_chosen_phase_and_cannot_choose_it_again():
    game = in_any_order(moves=GOING_OUT)
    assert [each.completed for each in game.standings] == [(3,), ()]
    assert (phases(game), goals(game), game.results[0].goals) == ([2, 1], [None, None], (3, None))
    played(game, "choose 2, pass")
    assert (legal(game), refusal(game, "choose 3")) == (["choose 1", "choose 2"], "phase_completed")
    assert snapshot(Game.from_record(game.to_record())) == snapshot(game)


def test_with_one_phase_left_there_is_no_choice_and_opening_it_wins():
    game = in_any_order(phases=["run10"])
    assert (goals(game), refusal(game, "choose 1")) == ([1, 1], "one_phase_left")
    played(game, f"take, open {RUN}")
    assert (game.winner, game.standings[0].completed, phases(game)) == (0, (1,), [1, 1])


def test_opening_the_lists_last_phase_first_wins_nothing():
    assert in_any_order(moves=f"choose 3, take, open {RUN}").winner is None


def test_nobody_chooses_in_a_lost_turn():
    game = in_any_order(up="S")
    assert (game.turn, goals(played(game, "choose 1"))) == (1, [None, 1])
    assert played(game, "pass").view().stage == "choose"


def test_in_a_fixed_order_the_goal_is_the_phase_and_nobody_chooses():
    game = dealt(RUN)
    assert (goals(game), refusal(game, "choose 1")) == ([1, 1], "phases_in_order")


def test_under_always_advance_a_phase_is_spent_and_with_no_turn_it_is_the_earliest():
    game = in_any_order("", RUN, "", always_advance=True)
    played(game, "choose 2, draw, discard Y12, choose 3, take")
    played(game, f"open {RUN}, discard Y12")
    assert [each.completed for each in game.standings] == [(2,), (3,), (1,)]


def test_a_tie_break_plays_the_lists_last_phase():
    rules = Rules.preset("classic", phases=PHASES, phase_order="any")
    last = Standing.start(rules).completing(3).completing(1)
    race = Race(rules, (last, last)).after(Outcome((0, 1), (0, 1), None, (5, 5), {0: 2, 1: 2}))
    assert race.tied == (0, 1)
    assert (race.standings[0].choices(rules), race.standings[0].phase) == ((3,), 3)
    assert race.standings[0].completed == (3, 1, 2)


def test_a_copy_chooses_for_itself():
    game = in_any_order()
    played(game.copy(), "choose 2")
    assert goals(game) == [None, None]
    assert repr(Move.parse("choose 7")) == "Move.parse('choose 7')"
