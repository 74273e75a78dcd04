import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tenphases import IllegalMove, Rules, best_opening, make_bot
from tenphases.engine.moves import Open
from tenphases.lab.gym_env import MOST_MASKED_IN_A_ROW, AgainstBots

SHORT = Rules.preset("classic", phases=["set3+run4", "run7", "set3+set3"])
ANY_ORDER = Rules.preset("home", phases=["colorrun3+set2", "parity5"], phase_order="any")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"rivals": ["easy"] * 6, "rules": "classic"}, {"rules": ANY_ORDER}]
)
def test_it_passes_gymnasiums_checks(options):
    check_env(gymnasium.make("tenphases/AgainstBots-v0", **options).unwrapped)


def imitate(table, seed):
    """Plays a bot's moves as actions. Answers with the rewards, and how many took two actions."""
    table.reset(seed=seed)
    bot, rewards, pairs = make_bot("normal", 1), [], 0
    while table.game.winner is None:
        move, twin = bot.choose(view := table.view), table.game.copy()
        actions = table.actions_of(str(move))
        pairs += len(actions) == 2
        for action in actions:
            assert table.action_masks()[action]
            seen, reward, terminated, truncated, _ = table.step(action)
            assert seen in table.observation_space and not truncated
            rewards.append(reward)
        twin.play(best_opening(view.hand, view.phase, view.melds) if type(move) is Open else move)
        assert [m for each in table.game.rounds for m in each.moves][view.ply] == twin.last_move
    assert terminated and not table.action_masks().any()
    return rewards, pairs


@pytest.mark.parametrize("rules", [SHORT, ANY_ORDER])
def test_a_bots_moves_become_actions_and_only_the_end_is_rewarded(rules):
    table, pairs, seats = AgainstBots("easy, normal", rules), 0, set()
    for seed in range(8):
        (*before, last), more = imitate(table, seed)
        assert (set(before), last) == ({0}, 1 if table.game.winner == table.seat else -0.5)
        pairs, seats = pairs + more, seats | {table.seat}
    assert pairs and len(seats) > 1


def test_each_round_can_be_rewarded_by_the_phases_gained():
    table, leads = AgainstBots(["easy"], SHORT, round_reward=0.25), set()
    for seed in range(8):
        rewards, _ = imitate(table, seed)
        done = [len(each.completed) for each in table.game.standings]
        leads.add(lead := done[table.seat] - done[1 - table.seat])
        assert sum(rewards) == (1 if table.game.winner == table.seat else -1) + 0.25 * lead
    assert leads - {0}


def test_a_masked_action_changes_nothing_and_cannot_go_on_for_ever():
    table = AgainstBots()
    first, _ = table.reset(seed=1)
    masked = int(np.argmin(table.action_masks()))
    steps = [table.step(masked) for _ in range(MOST_MASKED_IN_A_ROW)]
    assert (steps[-1][0] == first).all() and steps[0][1:] == (0, False, False, {"masked": True})
    assert [truncated for *_, truncated, _ in steps[-2:]] == [False, True]
    with pytest.raises(ValueError, match="no action"):
        table.step(-1)
    with pytest.raises(IllegalMove):
        table.actions_of("discard R5")


def test_head_starts_follow_the_agent_and_its_rivals_to_their_seats():
    table, seats = AgainstBots(["easy", "normal"], head_start=(3, 0, 1)), set()
    for seed in range(12):
        table.reset(seed=seed)
        seats.add(table.seat)
        assert [table.game.starts[(table.seat + n) % 3].phase for n in range(3)] == [4, 1, 2]
    assert seats == {0, 1, 2}
