import pytest

from tenphases import BadRecord, Game, Refusal, Rules
from tenphases.engine.standings import Outcome, Race, Standing
from tests.engine.positions import dealt, deck_of, phases, played, points, refusal, snapshot
from tests.refusals import refused_with

OUT = "R7 B7 G7 Y7 R7 B7 G7 Y7 W W"
GOES_OUT = "draw, open R7 B7 G7 Y7 R7 / B7 G7 Y7 W W, discard R1"


def about_to_end(players=3, rounds=3, **switches):
    """A game in which seat 0 ends the round with `GOES_OUT`."""
    lists = ["set5+set5"] * rounds
    hands = [OUT, *[""] * (players - 1)]
    return dealt(*hands, draws="R1", preset="classic", phases=lists, **switches)


def playing(game):
    return [seat for seat, player in enumerate(game.view().players) if player.playing]


def refused_change(game, change, *arguments):
    before = snapshot(game)
    with pytest.raises(Refusal) as raised:
        change(*arguments)
    assert snapshot(game) == before
    return raised.value.code


def test_a_head_start_completes_the_first_phases_and_brings_no_points():
    game = Game(["Ann", "Ben"], "classic", head_start=[0, 3])
    assert (phases(game), points(game)) == ([1, 4], [0, 0])
    assert game.standings[1].completed == (1, 2, 3)
    assert str(game.view(1).phase) == "run7"


def test_a_head_start_leaves_a_seed_its_deal():
    plain, ahead = (Game(["Ann", "Ben"], seed=5, head_start=each) for each in (None, [0, 3]))
    assert plain.view(0).hand == ahead.view(0).hand


@pytest.mark.parametrize(
    ("head_start", "switches", "code"),
    [
        ([0, 10], {}, "bad_head_start"),
        ([0, -1], {}, "bad_head_start"),
        ([0, True], {}, "bad_head_start"),
        ([3], {}, "position_by_seat"),
        ([0, 1], {"always_advance": True}, "no_head_start"),
    ],
)
def test_a_head_start_leaves_a_phase_to_play(head_start, switches, code):
    with pytest.raises(Refusal) as raised:
        Game(["Ann", "Ben"], Rules.preset(**switches), head_start=head_start)
    assert raised.value.code == code


def test_a_latecomer_gets_the_next_seat_and_is_dealt_in_from_the_next_round():
    game = about_to_end(players=2)
    assert game.add_player("Cy", head_start=2, points=40) == 2
    assert (playing(game), game.view(2).hand) == ([0, 1], ())
    played(game, GOES_OUT)
    assert (playing(game), phases(game), points(game)[2]) == ([0, 1, 2], [2, 1, 3], 40)
    assert game.view().dealer == 2  # seat 1 dealt the first round


def test_a_change_just_after_a_round_does_not_depend_on_whether_anyone_has_looked():
    unseen, seen = (played(about_to_end(), GOES_OUT) for _ in range(2))
    seen.view()
    for game in (unseen, seen):
        game.add_player("Dan")
        game.set_playing(1, False)
    assert snapshot(unseen) == snapshot(seen)
    assert playing(unseen) == [0, 1, 2]


def test_under_always_advance_a_latecomer_starts_at_everyones_phase():
    game = played(about_to_end(rounds=4, always_advance=True), GOES_OUT)
    assert refused_change(game, game.add_player, "Dan", 3) == "no_head_start"
    game.add_player("Dan", points=50)
    assert (phases(game), points(game)[3]) == ([2, 2, 2, 2], 50)


def test_a_leaver_plays_the_round_out_and_is_then_passed_over():
    game = about_to_end()
    game.set_playing(0, False)
    game.set_playing(0, False)
    assert playing(played(game, GOES_OUT)) == [1, 2]
    assert (game.view().dealer, game.view(0).hand, phases(game)) == (1, (), [2, 1, 1])
    assert game.race.ranking[-1] == 0 and 0 not in game.race.leaders


def test_a_skip_cannot_name_someone_who_has_left():
    game = about_to_end(then=[deck_of(["S", ""])])
    game.set_playing(1, False)
    assert refusal(played(game, f"{GOES_OUT}, draw"), "skip 1") == "no_such_player"


def test_someone_returns_with_the_standing_that_they_had():
    game = about_to_end()
    game.set_playing(0, False)
    played(game, GOES_OUT).set_playing(0, True)
    assert (playing(game), game.race.staying, phases(game)[0]) == ([1, 2], [0, 1, 2], 2)


def test_leaving_and_returning_in_one_round_changes_nothing():
    game = about_to_end()
    before = snapshot(game)
    game.set_playing(1, False)
    game.set_playing(1, True)
    assert snapshot(game) == before


def test_every_round_has_two_to_seven_players_and_a_game_twelve_seats():
    game = Game(list("AB"))
    assert refused_change(game, game.set_playing, 0, False) == "player_count"
    for name in "CDEFG":
        game.add_player(name)
    assert refused_change(game, game.add_player, "H") == "player_count"
    for seat, name in enumerate("HIJKL"):
        game.set_playing(seat, False)
        game.add_player(name)
    assert refused_change(game, game.set_playing, 0, True) == "player_count"
    game.set_playing(11, False)
    assert refused_change(game, game.add_player, "M") == "seat_count"
    assert refused_change(game, game.set_playing, 12, False) == "no_such_seat"


def test_nobody_comes_or_goes_once_the_game_is_over():
    game = played(about_to_end(rounds=1), GOES_OUT)
    assert refused_change(game, game.add_player, "Dan") == "game_over"
    assert refused_change(game, game.set_playing, 1, False) == "game_over"


@pytest.mark.parametrize(
    ("leavers", "tied", "winner"),
    [([], (0, 1, 2), None), ([1], (0, 2), None), ([2, 0], (), 1), ([1, 2, 0], (), 0)],
)
def test_leavers_drop_out_of_a_tie_break_and_the_last_in_it_wins(leavers, tied, winner):
    rules = Rules.preset("classic", phases=["run7"])
    race = Race(rules, (Standing.start(rules),) * 4)
    roster = race.roster._replace(absent=(3,), joining=(3,), leaving=tuple(leavers))
    race = Race(rules, race.standings, roster=roster)
    after = race.after(Outcome((0, 1, 2), (0, 1, 2), None, (5, 5, 5, 0), {}))
    assert (after.tied, after.winner) == (tied, winner)
    assert 3 in after.roster.absent  # nobody joins for a tie-break


def test_a_latecomer_is_offered_the_standing_of_the_last_placed_player():
    game = played(about_to_end(), GOES_OUT)
    last = game.race.ranking[-1]
    assert game.race.last_placed == game.standings[last]
    game.set_playing(last, False)
    assert game.race.last_placed == game.standings[3 - last]


def test_only_a_record_that_needs_it_is_version_2():
    game = about_to_end()
    assert game.to_record().keys() == {"version", "rules", "players", "rounds"}
    assert game.to_record()["version"] == 1
    game.add_player("Dan", head_start=1)
    game.set_playing(1, False)
    record = game.to_record()
    assert (record["version"], record["head_start"], record["latecomers"]) == (2, [0, 0, 0, 1], 1)
    assert (record["rounds"][0]["joining"], record["rounds"][0]["leaving"]) == ([3], [1])


@pytest.mark.parametrize(
    ("heading", "first_round", "code"),
    [
        ({}, {"leaving": [0, 1]}, "player_count"),
        ({}, {"leaving": [7]}, "bad_field"),
        ({}, {"joining": [1]}, "bad_field"),
        ({}, {"leaving": ["Ben"]}, "bad_field"),
        ({"latecomers": 2}, {}, "player_count"),
        ({"latecomers": -1}, {}, "bad_field"),
        ({"head_start": [0, 0, 9]}, {}, "bad_head_start"),
        ({"points": [0, 0, -5]}, {}, "bad_starting_points"),
    ],
)
def test_a_record_of_impossible_changes_is_refused(heading, first_round, code):
    record = about_to_end().to_record() | heading
    record["rounds"][0] |= first_round
    with pytest.raises(BadRecord) as raised:
        Game.from_record(record)
    assert raised.value.code == code


@pytest.mark.parametrize("seat", [-1, 2, True])
def test_only_a_seat_that_exists_can_be_given_away(seat):
    game = Game(["Ann", "Ben"], seed=1)
    with refused_with("no_such_seat"):
        game.reseat(seat, "Cy")
    assert game.players == ("Ann", "Ben")
