"""The bots and the coach in games where not every seat plays."""

from dataclasses import replace
from functools import cache

import pytest

from tenphases import Game, Rules, hint, luck, make_bot, review
from tenphases.coach.retry import retry
from tenphases.coach.values import move_values
from tenphases.engine.moves import Skip
from tenphases.engine.roster import Roster
from tenphases.text import LANGUAGES
from tests.bots.selfplay import choices, finished, restless_game, views_of
from tests.coach.claims import is_true_hint, is_true_remark

SEEDS = range(4)
restless = cache(restless_game)


def with_absent_seats(view):
    """The same position, with a leader who has left seated after each player."""

    def moved(seat):
        return None if seat is None else 2 * seat

    absent = replace(view.players[0], phase=10, goal=None, cards=0, opened=False, playing=False)
    return replace(
        view,
        **{name: moved(getattr(view, name)) for name in ("seat", "turn", "dealer")},
        players=tuple(each for player in view.players for each in (player, absent)),
        legal=tuple(Skip(moved(m.target)) if isinstance(m, Skip) else m for m in view.legal),
        melds=tuple(replace(meld, owner=moved(meld.owner)) for meld in view.melds),
        events=tuple(replace(e, seat=moved(e.seat), target=moved(e.target)) for e in view.events),
        roster=Roster(tuple(range(1, 2 * len(view.players), 2))),
    )


@pytest.mark.parametrize("rules", ["home", "classic"])
def test_absent_seats_change_no_move_and_no_value(rules):
    game = finished(["normal"] * 6, Rules.preset(rules, phases=["set4+set4", "run7"]))
    for view in views_of(game):
        wider = with_absent_seats(view)
        assert [*move_values(wider).values()] == [*move_values(view).values()]
        for level in ("easy", "normal", "expert"):
            move, same = map(make_bot(level, 0).choose, (view, wider))
            assert same == (Skip(2 * move.target) if isinstance(move, Skip) else move)


@pytest.mark.parametrize(("phase", "target"), [(9, 2), (10, 1)])
def test_a_skip_spares_a_leader_who_is_leaving_unless_they_could_win_first(phase, target):
    hand = "S R1 B2 G4 Y5 R7 B8 G10 Y11 R12 B3"
    game = Game.from_position([hand, "", ""], phases=[1, phase, 3], seed=1)
    assert hint(game.view(0)).move == Skip(1)
    game.set_playing(1, False)
    assert hint(game.view(0)).move == Skip(target)
    assert choices("normal", game) == {f"skip {target}"}


def test_the_random_games_fill_every_seat_and_have_one_that_never_plays():
    games = list(map(restless, SEEDS))
    assert any(game.results[-1].was_played_by(11) for game in games if len(game.players) == 12)
    assert any(not each.wilds_expected for game in games for each in luck(game))


@pytest.mark.parametrize("seed", SEEDS)
def test_hints_are_legal_and_true_as_people_come_and_go(seed):
    for view in list(views_of(restless(seed)))[::3]:
        advice = hint(view)
        Game.from_view(view, seed=0).play(advice.move)
        assert is_true_hint(view, advice.move, advice.code, advice.details)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_seat_is_reviewed_on_the_rounds_that_it_played(seed):
    game = Game.from_record(restless(seed).to_record())
    for seat, (reviewed, fortune) in enumerate(zip(review(game), luck(game), strict=True)):
        played = [result.round for result in game.results if result.was_played_by(seat)]
        assert bool(fortune.wilds_expected) == bool(played)
        assert played or reviewed.decisions == 0
        for mistake in reviewed.mistakes:
            assert mistake.round in played and mistake.view.seat == seat
            assert is_true_remark(mistake) and all(map(mistake.describe, LANGUAGES))
            tried = retry(game, mistake.round, mistake.move, mistake.better_moves)
            assert tried.verdict.outcome == "best"
