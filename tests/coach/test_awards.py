from collections import Counter

import pytest

from tenphases import Game, Rules, make_bot
from tenphases.coach.awards import Award, AwardKind, awards
from tests.rooms.records import evening


def played(players, seed, head_start=None, phases=("set3+set3", "run7", "color7", "set3+run4")):
    """Return a whole game, and what each seat did in it, counted from the moves as they came."""
    rules = Rules.preset("classic", phases=phases)
    game = Game([f"P{n}" for n in range(players)], rules, seed, head_start=head_start)
    bot, did = make_bot("easy", seed), Counter()
    while game.winner is None:
        seat = game.turn
        game.play(bot.choose(game.view(seat)))
        verb, *words = str(game.last_move).split()
        did[seat, f"{verb}s"] += 1
        did[seat, "wilds"] += words.count("W") if verb in ("open", "hit") else 0
    for result in game.results:
        did[result.out, "went_out"] += 1
    return game, did


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (4, 3), (7, 4), (7, 5)])
def test_everyone_has_an_award_and_what_it_says_is_true(players, seed):
    game, did = played(players, seed)
    checked = [(seat, a) for seat, a in enumerate(awards(game)) if (seat, a.kind) in did]
    assert checked
    for seat, award in checked:
        others = [did[other, award.kind] for other in range(players) if other != seat]
        assert award.count == did[seat, award.kind] > 0
        assert award.is_best == (award.count > max(others))


def test_winning_from_three_phases_behind_is_the_best_comeback():
    games = (played(2, seed, [3, 0], ["set2", "set2", "set2", "set8"])[0] for seed in range(200))
    game = next(game for game in games if game.winner == 1)
    assert awards(game)[1] == Award(AwardKind.COMEBACK, 3, is_best=True)


def test_someone_who_has_not_played_has_no_award():
    assert [award is None for award in awards(evening())] == [False, False, False, False, True]
    assert awards(Game(["Ann", "Ben"])) == [None, None]
