from dataclasses import replace

from tenphases import Rules
from tenphases.engine.standings import Outcome, Race, Standing
from tests.engine.positions import dealt, deck_of, legal, phases, played, points, refusal


def race(*standings, preset="home", **switches):
    rules = Rules.preset(preset, **switches)
    return Race(rules, tuple(Standing.start(rules, *each) for each in standings))


def round_of(openers, out, points=(0, 0, 0)):
    return Outcome((0, 1, 2), openers, out, points, {})


def figures(race):
    return [(standing.phase, standing.points) for standing in race.standings]


def test_at_home_the_first_to_open_the_last_phase_wins_at_once():
    game = dealt("R5 B5 G5", phases=["set3"], moves="draw, open R5 B5 G5")
    assert (game.winner, phases(game), points(game), legal(game)) == (0, [1, 1], [0, 0], [])
    assert refusal(game, "discard Y12") == "game_over"


def test_that_round_advances_nobody():
    before = race((4, 0), (10, 0), (10, 0))
    after = before.after(round_of((0, 2), None, (5, 5, 5)))
    assert (after.winner, figures(after)) == (2, figures(before))
    assert [len(standing.completed) for standing in after.standings] == [3, 9, 10]


def test_being_on_the_last_phase_wins_nothing():
    after = race((10, 0), (8, 0), (1, 0)).after(round_of((1,), 1))
    assert (after.winner, [each.phase for each in after.standings]) == (None, [10, 9, 1])


def test_first_out_prefers_who_went_out_and_then_the_earliest_to_open():
    before = race((10, 0), (10, 0), (3, 0), winner="first_out")
    assert before.after(round_of((1, 0), 0)).winner == 0
    assert before.after(round_of((2, 1, 0), 2)).winner == 1


def test_under_first_out_the_round_is_played_to_its_end():
    game = dealt("R5 B5 G5", phases=["set3"], winner="first_out", moves="draw, open R5 B5 G5")
    assert game.winner is None


def test_in_classic_the_fewest_points_among_those_who_opened_the_last_phase_wins():
    before = race((10, 200), (10, 140), (9, 0), preset="classic")
    after = before.after(round_of((0, 1, 2), 0, (0, 10, 5)))
    assert after.winner == 1
    assert figures(after) == [(10, 200), (10, 150), (10, 5)]
    assert after.ranking == [1, 0, 2]  # seat 2 has the fewest points, and a phase to go


def test_always_advance_moves_everyone_and_ends_on_the_points_of_all():
    start = race((9, 0), (9, 50), (9, 90), always_advance=True)
    last = start.after(round_of((1,), 1, (20, 0, 0)))
    assert [each.phase for each in last.standings] == [10, 10, 10]
    assert not last.wins_by_opening(2)
    assert last.after(round_of((2,), 2, (20, 5, 0))).winner == 0


RUN = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"


def tied_game():
    """Seats 0 and 2 are tied after one stalled round; seat 0 deals the tie-break."""
    equal = ["R1 B1 G2 Y2 R4 B4 G6 Y6 R8 B8", "G1 Y1 R2 B2 G4 Y4 R6 B6 G8 Y8"]
    game = dealt(equal[0], "W R12", equal[1], up="R3", phases=["run10"], always_advance=True)
    played(game, "take, discard R3," * 199 + "take")
    game.shuffler.prepared.append(deck_of([RUN, ""], up="R12"))
    return played(game, "discard R3")


def test_the_tied_players_alone_play_again_and_the_first_out_wins():
    game = tied_game()
    view, before = game.view(1), points(game)
    assert (view.tie_break, view.dealer, view.turn, view.hand) == (True, 0, 2, ())
    assert [player.playing for player in view.players] == [True, False, True]
    played(game, f"take, open {RUN}")
    assert game.winner is None
    assert (played(game, "discard R12").winner, points(game)) == (2, before)


def test_a_stalled_tie_break_is_dealt_again():
    before = replace(race(*[(10, 5)] * 3, preset="classic"), tied=(0, 2))
    assert before.after(Outcome((0, 2), (0,), None, (5, 0, 25), {})) == before
