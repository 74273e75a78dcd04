"""A circle's tally, and its people's looks."""

import pytest

from tenphases.engine.rules import Rules
from tenphases.engine.standings import Outcome, Race, Standing
from tenphases.rooms.base.json_types import write_json
from tenphases.rooms.circles.looks import COLORS, EMBLEMS, LOOKS, free_look
from tenphases.rooms.circles.member_results import (
    Rivalry,
    StickingPhase,
    games_of,
    rivalries,
    sticking_phase,
)
from tenphases.rooms.circles.results import PlayedRound, WonGame, read_result, result_of
from tenphases.rooms.circles.tally import Streak, tally_of

COUNTED_AS = {0: 0, 1: 1, 2: 2, 3: 1}
"""Person 3 has been merged into 1."""


def won(rounds, starts=(0, 0), phases=10, people=None, quitters=(), late=None, **switches):
    """Return the result of a game. Each of the `rounds` is its openers' seats, as in "0 01 1".

    `people` gives each one's seat, and `late` the round in which a seat was first dealt in.
    """
    rules = Rules.preset(phases=[f"set{n % 7 + 2}" for n in range(phases)], **switches)
    first = tuple(Standing.start(rules, start + 1) for start in starts)
    race, played = Race(rules, first), []
    for number, written in enumerate(rounds.split(), 1):
        seats = tuple(s for s in range(len(starts)) if number >= (late or {}).get(s, 0))
        goals, openers = {s: race.standings[s].earliest for s in seats}, (*map(int, written),)
        race = race.after(Outcome(seats, openers, openers[0], (*range(len(starts)),), goals))
        played.append(PlayedRound(goals, race.standings, False))
    people = people or {seat: seat for seat in range(len(starts))}
    return result_of(WonGame(0, first, played, race, people, frozenset(quitters)))


def listed(*results):
    """They come from the index in any order."""
    return [(f"G{at}", each._replace(at=at)) for at, each in enumerate(results)][::-1]


def tally(*games):
    """Each is its members and its winner (None for a bot), and then what else differs."""
    results = []
    for members, winner, *more in games:
        seated = members if winner in members else [*members, None]
        people = {who: seat for seat, who in enumerate(members)}
        result = won(f"{seated.index(winner)} " * 10, [0] * len(seated), people=people)
        results.append(result._replace(**{"rounds": 20, "lead": 1} | dict(*more)))
    return tally_of(listed(*results), COUNTED_AS)


def records(counted):
    return {r.kind: (r.member, r.value, r.code) for r in counted.records}


def test_a_streak_survives_a_missed_game_and_ends_with_a_loss_even_to_a_bot():
    games = [([0, 1], 0), ([1, 2], 1), ([0, 1], 0)]
    assert tally(*games).streak == Streak(0, 2)
    assert tally(*games, ([0, 2], None)).streak is None
    assert records(tally(*games, ([0, 1], 1)))["streak"] == (0, 2, "G2")


def test_a_merged_entry_counts_for_its_person_once_and_a_removed_one_for_nobody():
    counted = tally(([0, 3], 3), ([1, 3], 1), ([0, 9], 9))
    assert [(s.member, s.games, s.wins) for s in counted.scores] == [(0, 2, 0), (1, 2, 2)]


def test_a_record_is_the_first_to_be_set_and_a_short_game_sets_none_for_speed():
    counted = tally(
        ([0, 1], 0, {"rounds": 12, "lead": 3}),
        ([0, 1], 1, {"rounds": 12, "lead": 3, "comeback": 2}),
        ([0, 1], 0, {"rounds": 1, "phases": 1}),
    )
    assert records(counted) == {
        "quickest": (0, 12, "G0"),
        "lead": (0, 3, "G0"),
        "comeback": (1, 2, "G1"),
    }


def test_a_game_is_worth_one_win_shared_among_all_who_were_dealt_in():
    two, six = won("0", phases=1), won("5", [0] * 6, phases=1, people={0: 0, 2: 1})
    with_one_never_dealt_in = won("0", [0] * 3, phases=1, late={2: 9})
    scores = tally_of(listed(two, six, with_one_never_dealt_in), COUNTED_AS).scores
    assert [each.games for each in scores] == [3, 2, 1]
    assert [each.expected_wins for each in scores] == pytest.approx([7 / 6, 1, 1 / 6], abs=1e-5)


@pytest.mark.parametrize(
    ("rounds", "starts", "late", "lead", "comeback"),
    [
        ("12 2 0 0 0 01 0 0", (0, 0, 0), {}, 4, 2),
        ("01 01 01", (3, 0), {}, 1, 0),
        ("0 0 01", (3, 0), {}, 3, 0),
        ("0 0 0 0 0 0", (0, 3), {}, 3, 0),
        ("1 1 0 0 0 0 0 0", (0, 3), {}, 1, 2),
        ("0 01 01 01 0 0", (0, 0, 2), {2: 5}, 3, 0),
    ],
)
def test_a_head_start_is_no_part_of_a_lead_or_a_comeback(rounds, starts, late, lead, comeback):
    result = won(rounds, starts, phases=6, late=late)
    assert (result.winner, result.lead, result.comeback) == (0, lead, comeback)


def test_a_win_with_a_head_start_counts_but_sets_no_record_for_speed():
    counted = tally_of(listed(won("0 " * 7, (3, 0)), won("1 " * 10, (3, 0))), COUNTED_AS)
    assert [each.wins for each in counted.scores] == [1, 1]
    assert records(counted)["quickest"] == (1, 10, "G1")


def test_a_quitter_ranks_last_and_the_newcomer_in_their_seat_has_the_win():
    result = won("0 01 0", (0, 0, 0), phases=3, people={0: 0, 1: 0, 2: 2}, quitters=[0])
    assert (result.winner, result.players, result.places) == (1, 3, [None, 1, 3])
    assert result.tries == ["", "", "-1 -1"]
    games = games_of(0, listed(result), COUNTED_AS)
    assert rivalries(0, games, COUNTED_AS) == [Rivalry(1, 1, 0, 1), Rivalry(2, 1, 0, 1)]


def test_results_against_each_other_member_go_by_place_and_follow_a_merge():
    results = listed(
        won("02 2", (0, 0, 0), phases=2, people={0: 0, 3: 1, 9: 2}),
        won("2 2", (0, 0, 0), phases=2),
        won("1", (0, 0, 0), phases=1, people={0: 0, 3: 1, 1: 2}),
    )
    games = games_of(1, results, COUNTED_AS)
    assert [(each.code, each.place) for each in games] == [("G2", 1), ("G1", 2), ("G0", 3)]
    assert rivalries(1, games, COUNTED_AS) == [Rivalry(0, 3, 1, 1), Rivalry(2, 1, 0, 1)]


def stuck_on(*results):
    return sticking_phase(games_of(0, listed(*results), COUNTED_AS))


def test_a_sticking_phase_is_named_by_what_it_is_once_it_has_stuck_in_three_games():
    game = won("0 1 1 1 0 0 0 0", phases=5)
    assert stuck_on(game, game) is None
    assert stuck_on(game, game, game) == StickingPhase("set3", rounds=12, made=3)
    other_list = won("0 0 0 0 1 1 1 0 0", phases=6)
    assert stuck_on(*[other_list] * 3).phase == "set6"
    assert stuck_on(*[won("0 " * 10)] * 9, *[game] * 3) is None
    assert stuck_on(*[game] * 50, *[won("0 " * 10)] * 50) is None


def test_no_phase_sticks_if_all_are_as_hard_or_everyone_always_advances():
    assert stuck_on(*[won("1 0 1 0 1 0 1 0 1 0", (1, 0), phases=6)] * 20) is None
    assert won("0 1 0", phases=3, always_advance=True).tries == ["", ""]


def test_a_round_that_the_winner_cut_short_is_nobody_s_miss():
    assert won("0 0", phases=2).tries == ["1 2", "-1"]
    assert won("0 0", phases=2, winner="first_out").tries == ["1 2", "-1 -1"]


def test_a_result_is_read_as_written_and_an_earlier_releases_still_counts():
    result = won("0 01", (0, 0, 0), phases=2)
    assert read_result(write_json(result)) == result
    earlier = read_result(write_json(result[:7]))
    assert tally_of(listed(earlier), COUNTED_AS) == tally_of(listed(result), COUNTED_AS)


def test_thirty_people_all_look_different_and_the_first_ten_in_both_ways():
    looks = []
    while len(looks) < LOOKS:
        looks.append(free_look(looks))
    assert len({(look % COLORS, look % EMBLEMS) for look in looks}) == 30
    assert len({n % COLORS for n in looks[:10]}) == len({n % EMBLEMS for n in looks[:10]}) == 10
    assert free_look([10]) % COLORS != 0
