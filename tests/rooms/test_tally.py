"""A circle's tally, and its people's looks."""

from tenphases.engine.standings import Standing
from tenphases.rooms.circles.looks import COLORS, EMBLEMS, LOOKS, free_look
from tenphases.rooms.circles.results import PlayedRound, Result, margins
from tenphases.rooms.circles.tally import Score, Streak, tally_of

COUNTED_AS = {0: 0, 1: 1, 2: 2, 3: 1}
"""Person 3 has been merged into 1."""


def tally(*games):
    """Each is its members and its winner, and then what else differs. They come in any order."""
    usual = {"phases": 10, "rounds": 20, "lead": 1, "comeback": 0}
    results = [
        (f"G{at}", Result(at, members, winner, **usual | dict(*more)))
        for at, (members, winner, *more) in enumerate(games)
    ]
    return tally_of(reversed(results), COUNTED_AS)


def records(counted):
    return {r.kind: (r.member, r.value, r.code) for r in counted.records}


def test_a_streak_survives_a_missed_game_and_ends_with_a_loss_even_to_a_bot():
    games = [([0, 1], 0), ([1, 2], 1), ([0, 1], 0)]
    assert tally(*games).streak == Streak(0, 2)
    assert tally(*games, ([0, 2], None)).streak is None
    assert records(tally(*games, ([0, 1], 1)))["streak"] == (0, 2, "G2")


def test_a_merged_entry_counts_for_its_person_once_and_a_removed_one_for_nobody():
    counted = tally(([0, 3], 3), ([1, 3], 1), ([0, 9], 9))
    assert counted.scores == [Score(0, 2, 0), Score(1, 2, 2)]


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


def test_the_lead_and_the_comeback_are_in_phases():
    rounds = [(0, 1, 1), (0, 1, 2), (3, 2, 2), (6, 3, 2)]
    standings = [[Standing(1, 0, tuple(range(n)), ()) for n in done] for done in rounds]
    assert margins(0, [PlayedRound({0: 1, 1: 1, 2: 1}, each, False) for each in standings]) == (
        3,
        2,
    )


def test_thirty_people_all_look_different_and_the_first_ten_in_both_ways():
    looks = []
    while len(looks) < LOOKS:
        looks.append(free_look(looks))
    assert len({(look % COLORS, look % EMBLEMS) for look in looks}) == 30
    assert len({n % COLORS for n in looks[:10]}) == len({n % EMBLEMS for n in looks[:10]}) == 10
    assert free_look([10]) % COLORS != 0
