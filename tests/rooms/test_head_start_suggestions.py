"""The head start that a circle suggests, and a member's results over HTTP."""

from dataclasses import replace
from random import Random

from tenphases.rooms.games.head_starts import (
    MOST_GAMES,
    Contest,
    Rival,
    even_start,
    suggested_head_start,
)
from tests.server.circles import new_circle, pad_won_by


def suggestion(beaten, head_start=0, rivals=(0, 0, 0), phases=10, kept=None):
    """`beaten` has, for each game, how many of the rivals the person finished ahead of."""
    contests = [
        Contest(
            phases,
            len(rivals) + 1,
            head_start,
            [Rival(start, n < count) for n, start in enumerate(rivals)],
        )
        for count in beaten
    ]
    return suggested_head_start(even_start(contests), head_start if kept is None else kept)


def test_a_few_bad_games_or_even_results_suggest_nothing():
    assert suggestion([0] * 3) is None
    assert suggestion([0] * 4, rivals=[0]) is None
    assert suggestion([0, 1, 2, 3] * 5) is None
    assert suggestion([0, 1, 2, 3] * 5, head_start=3) is None
    assert suggestion([3] * 20) is None


def test_bad_games_suggest_a_head_start_step_by_step_and_once_it_is_taken_nothing():
    assert suggestion([0, 1, 2] * 10) == 2
    assert suggestion([0] * 5) == suggestion([0] * 20) == 3
    assert suggestion([0] * 20, kept=3) is None
    assert suggestion([0] * 20, head_start=3) == suggestion([0] * 20, head_start=5) == 6
    assert suggestion([0] * 20, head_start=6) is None


def test_head_starts_already_had_are_allowed_for():
    assert suggestion([0, 1, 2] * 10, head_start=2) == 4
    assert suggestion([3] * 20, head_start=2) == 0
    assert suggestion([0] * 8, head_start=1, phases=5) == 5
    then, now = ([Rival(start, n % 2) for n in range(2)] for start in (2, 0))
    assert suggestion([0, 1, 2, 3] * 5, head_start=2, rivals=[2] * 3) is None
    assert even_start([Contest(10, 3, 2, now)] + [Contest(10, 3, 2, then)] * 20).phases < 0.5


def test_following_it_evens_out_a_weak_player_and_mostly_leaves_equals_alone():
    """Each game ranks four players by chance, as the measured odds would."""
    rng, wins, others_starts = Random(1), [], []
    for _ in range(20):
        starts, lags, contests = [0] * 4, [4, 0, 0, 0], [[] for _ in range(4)]
        for number in range(40):
            odds = [1.35 ** (start - lag) for start, lag in zip(starts, lags, strict=True)]
            times = [rng.expovariate(each) for each in odds]
            for own in range(4):
                rivals = [Rival(starts[n], times[own] < times[n]) for n in range(4) if n != own]
                contests[own].insert(0, Contest(10, 4, starts[own], rivals))
            for own in range(4):
                better = suggested_head_start(even_start(contests[own][:MOST_GAMES]), starts[own])
                starts[own] = starts[own] if better is None else better
            wins += [times[0] == min(times)] * (number >= 20)
        others_starts += starts[1:]
    assert 0.17 < sum(wins) / len(wins) < 0.3
    assert others_starts.count(0) > 0.8 * len(others_starts)


def test_a_circle_shows_expected_wins_a_suggestion_and_each_members_results(memory):
    ann, ben, *_ = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    for _ in range(6):
        pad = replace(ann, kind="pads", **ann.ok("POST", "/pads", {"members": [0, 1, 2]}))
        for number in range(1, 12):
            opened = number != 2, number < 4, number in (1, 3, 5, 7, 9, 10)
            results = [{"opened": each} for each in opened]
            pad.ok("PUT", f"/rounds/{number}", {"results": results, "first": int(number == 2)})
    suggested = [each["suggested_head_start"] for each in ben.sees()["members"]]
    assert suggested == [None, 3, None, None]
    last = pad_won_by(ann, [0, 1], 0)
    members = ben.sees()["members"]
    assert [each["expected_wins"] for each in members] == [2.5, 2.5, 2, 0]
    assert [each["head_start"] for each in members] == [0] * 4

    results = ann.holding(None).ok("GET", "/members/1/results")
    assert results["rivals"] == [
        {"member": 0, "games": 7, "ahead": 0, "behind": 7},
        {"member": 2, "games": 6, "ahead": 0, "behind": 6},
    ]
    recent = [(each["game"]["code"], each["place"], each["players"]) for each in results["recent"]]
    assert (len(recent), recent[:2]) == (5, [(last.code, 2, 2), (pad.code, 3, 3)])
    assert results["stuck_on"] == {"phase": "run7", "rounds": 42, "made": 0}
    assert ann.ok("GET", "/members/3/results")["recent"] == []
    assert ann.refusal("GET", "/members/9/results") == (404, "no_such_member")
    stranger = replace(ann, code=ann.code[:12], token=None)
    assert stranger.refusal("GET", "/members/1/results") == (404, "no_such_room")


def test_a_members_results_count_the_games_that_they_began_ahead(memory):
    ann, _, _ = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(ann, [0, 2], 1)
    made = ann.ok("POST", "/pads", {"members": [0, 1], "rules": {"phases": ["set2", "set3"]}})
    pad = replace(ann, kind="pads", **made)
    pad.ok("POST", "/players", {"name": "", "member": 2, "phase": 2})
    pad.ok("PUT", "/rounds/1", {"results": [{"opened": seat == 2} for seat in range(3)]})
    results = ann.ok("GET", "/members/2/results")
    assert (results["head_start_games"], results["head_start_wins"]) == (1, 1)
    assert ann.sees()["members"][2]["wins"] == 2
