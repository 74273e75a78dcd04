import copy
from collections import Counter
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tenphases import Game, Rules, best_opening
from tenphases.engine.cards import FACES
from tenphases.engine.moves import Hit, Open
from tenphases.lab.env import ACTIONS, LAYOUT, env
from tenphases.lab.observation import Observer
from tenphases.lab.scope import Scope
from tests.terminal.prompt import dealt

# PettingZoo gives this advice to each masked environment that is not on a list of its own.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
]


def legal(table):
    return table.last()[0]["action_mask"].nonzero()[0].tolist()


def random_play(table, seed):
    """Stops at each position before its move."""
    rng = Random(seed)
    table.reset(seed=seed)
    while table.game.winner is None:
        yield
        table.step(rng.choice(legal(table)))


def counted(cards):
    return [Counter(cards)[face] for face in FACES]


@pytest.mark.parametrize("preset", ["home", "classic"])
@pytest.mark.parametrize("players", range(2, 8))
def test_pettingzoos_own_tests_pass(players, preset):
    api_test(env(players, preset), num_cycles=40)
    seed_test(lambda: env(players, preset), num_cycles=40)


@pytest.mark.parametrize("preset", ["home", "classic"])
def test_pettingzoos_own_test_passes_to_the_end_of_a_game(preset):
    api_test(env(3, Rules.preset(preset, phases=["set2"]), "ansi"), num_cycles=10_000)


NEW_RULES = Rules.preset(
    phases=["parity3+colorrun2", "set2", "parity2+parity2+parity2+color2+color2"], phase_order="any"
)


def test_it_grows_only_for_a_table_that_uses_the_newer_rules():
    def sizes(**switches):
        table = env(2, Rules.preset(**switches))
        assert table.actions[:163] == ACTIONS
        return table.observation_space("player_0")["observation"].shape[0], len(table.actions)

    assert sizes() == sizes(phases=["set2+run2+color2+set2"] * 30) == (904, 163)
    assert sizes(phases=["parity8"]) == (1016, 163)
    assert sizes(phases=["set2+set2+set2+set2+set2"]) == (967, 177)
    assert sizes(phase_order="any") == (974, 173)
    api_test(env(3, NEW_RULES), num_cycles=10_000)
    seed_test(lambda: env(3, NEW_RULES), num_cycles=40)


def test_a_larger_table_observes_choices_and_the_further_kinds():
    table, kinds = env(3, NEW_RULES), set()
    for _ in random_play(table, 1):
        view, seen = table.game.view(0), table.observe("player_0")["observation"]
        part = {name: seen[place] for name, place in table.layout.items()}
        for seat, player in enumerate(view.players):
            marks = [2 if n == player.goal else n in player.completed for n in (1, 2, 3)]
            assert part["phases"].reshape(7, 3)[seat].tolist() == marks
            size = view.phase_of(seat).size if player.goal else 0
            assert part["goals"].reshape(7, 6, 5)[seat].sum() == size
        for row, meld in zip(part["melds"].reshape(35, 7), view.melds, strict=False):
            assert row[6] == [None, "even", "odd"].index(meld.parity)
            kinds.add(row[0])
    assert kinds >= {3, 4, 5}


def test_actions_and_observations_keep_their_places():
    assert len(ACTIONS) == 163
    firsts = ["draw", "take", "open", "discard R1", "skip +1", "hit R1", "onto 0", "onto 0 high"]
    assert [*map(ACTIONS.index, firsts)] == [0, 1, 2, 3, 52, 58, 107, 108]
    assert [part.stop for part in LAYOUT.values()] == [
        50,
        100,
        150,
        200,
        250,
        253,
        302,
        386,
        736,
        904,
    ]


def test_the_mask_reaches_each_legal_move_by_its_name_and_no_other():
    table, placed = env(3, Rules.preset("classic", phases=["run3+set2"])), 0

    def reached(table):
        for action in legal(table):
            branch = copy.deepcopy(table, {id(table.observation_spaces): None})
            branch.step(action)
            if branch.game.ply > table.game.ply:
                yield ACTIONS[action], branch.game.last_move
            else:
                yield from reached(branch)

    for _ in random_play(table, 3):
        view = table.game.view(table.game.turn)
        if table.last()[0]["observation"][LAYOUT["placing"]].any() or view.ply % 3:
            continue
        moves = list(reached(table))
        best = best_opening(view.hand, view.phase, view.melds)
        expected = [best if isinstance(move, Open) else move for move in view.legal]
        assert Counter(move for _, move in moves) == Counter(expected)
        for name, move in moves:
            if name.startswith("onto"):
                placed += 1
                assert isinstance(move, Hit)
                assert name == f"onto {move.meld}" + " high" * (move.end == "high")
            elif name.startswith("skip"):
                assert move.target == (view.seat + int(name[-1])) % 3
            else:
                assert f"{move} ".startswith(f"{name} ")
    assert placed


def test_observations_say_what_the_docs_say():
    table, kinds = env(3, Rules.preset("classic", phases=["set3+run4", "color5"])), set()
    for _ in random_play(table, 1):
        seat = table.game.ply % 3
        view, seen = table.game.view(seat), table.observe(f"player_{seat}")
        part = {name: seen["observation"][place] for name, place in LAYOUT.items()}
        kinds |= {event.kind for event in view.events[-2:]}
        assert seen["action_mask"].any() == (seat == view.turn)
        if view.ply % 5:
            continue
        assert table.observation_space("player_0").contains(seen)
        assert part["hand"].tolist() == counted(view.hand)
        assert part["top"].tolist() == counted(view.discards[-1:])
        assert part["discards"].tolist() == counted(view.discards)
        assert part["laid"].tolist() == counted([c for meld in view.melds for c in meld.cards])
        assert part["turn"].tolist() == [view.stage == "play", view.draw_pile, view.tie_break]
        for row in range(3):
            other = (seat + row) % 3
            p, goal = view.players[other], view.phase_of(other)
            facts = [other == view.turn, 1, p.phase, p.points // 5, p.cards, p.opened, p.skips]
            assert part["players"].reshape(7, 7)[row].tolist() == facts
            sizes = [sum(goal.sets), sum(goal.runs), sum(goal.colors)]
            assert part["goals"].reshape(7, 3, 4)[row, :, 0].tolist() == sizes
            assert (part["known"].reshape(7, 50)[row] <= counted(table.game.view(other).hand)).all()
        for row, meld in zip(part["melds"].reshape(28, 6), view.melds, strict=False):
            color = " RBGY".index(meld.color or " ")
            kind, owner = ["set", "run", "color"].index(meld.kind) + 1, (meld.owner - seat) % 3
            assert row.tolist() == [kind, len(meld.cards), meld.low, meld.high, color, owner]
    assert kinds >= {"take", "hit", "skip"}


def test_the_discards_are_counted_afresh_after_a_reshuffle():
    table = env(7, "classic")
    table.reset(seed=1)
    while len(table.game.rounds[0].reshuffles) < 2:
        table.step(0 if 0 in legal(table) else legal(table)[-1])
        discards = table.last()[0]["observation"][LAYOUT["discards"]]
        assert discards.tolist() == counted(table.game.view().discards)


def test_an_observation_shows_a_taken_card_and_no_hidden_one():
    def seen_by_ben(hand, drawn, move):
        game = dealt(hand, drawn=drawn, moves=move)
        return Observer(game.view(), Scope()).encode(game.view(1), 1, None)

    one, other = "R9 B9 G9 Y9 R8 B8 G8 W S Y10", "R7 B7 G7 Y7 R6 B6 G6 W W Y11"
    assert np.array_equal(seen_by_ben(one, "W", "draw"), seen_by_ben(other, "S", "draw"))
    known = seen_by_ben(one, "W", "take")[LAYOUT["known"]].reshape(7, 50)
    assert [(row, str(FACES[face])) for row, face in np.argwhere(known)] == [(1, "G12")]


def test_the_winner_gains_what_the_others_lose_and_the_record_replays():
    table, rewards = env(3, Rules.preset("home", phases=["set2"])), {}
    list(random_play(table, 1))
    for agent in table.agent_iter():
        rewards[agent] = table.last()[1]
        table.step(None)
    assert rewards.pop(f"player_{table.game.winner}") == 1
    assert list(rewards.values()) == [-0.5, -0.5]
    assert Game.from_record(table.game.to_record()).winner == table.game.winner
    with pytest.raises(RuntimeError, match="reset"):
        table.step(0)


def test_a_game_in_which_nobody_opens_is_truncated():
    table, endings = env(2, "classic"), []
    table.reset(seed=1)
    for _ in table.agent_iter():
        seen, *ending, _ = table.last()
        if any(ending):
            endings.append(ending)
        table.step(None if any(ending) else seen["action_mask"].nonzero()[0][-1])
    assert endings == [[0, False, True]] * 2


def test_one_seed_fixes_the_later_games_too():
    def decks(seed):
        table = env()
        return [table.reset(seed=each) or table.game.rounds[0].deck for each in (seed, None)]

    assert decks(1) == decks(np.int64(1))
    assert len({*decks(1), *decks(2)}) == 4


def test_misuse_is_refused_and_changes_nothing():
    table = env()
    with pytest.raises(RuntimeError, match="reset"):
        table.step(0)
    table.reset(seed=1)
    for action in ACTIONS.index("open"), -1, 163:
        with pytest.raises(ValueError, match="masked"):
            table.step(action)
    assert table.game.ply == 0
    for options in {"players": 8}, {"rules": "poker"}, {"render_mode": "rgb_array"}:
        with pytest.raises(ValueError, match=str(*options.values())):
            env(**options)


def test_the_table_is_rendered_as_text(capsys):
    tables = [env(render_mode=mode) for mode in ("ansi", "human")]
    for table in tables:
        table.reset(seed=1)
    text = tables[0].render()
    assert " ".join(map(str, tables[0].game.view(1).hand)) in text
    assert capsys.readouterr().out.strip() == text


def players_column(table, agent, column):
    rows = table.observe(agent)["observation"][table.layout["players"]].reshape(7, 7)
    return rows[: len(table.possible_agents), column].tolist()


def test_a_head_start_is_observed_and_leaves_the_deal_as_it_was():
    even, ahead = env(3), env(3, head_start=np.array([0, 3, 1]))
    even.reset(seed=1), ahead.reset(seed=1)
    assert players_column(ahead, "player_1", 2) == [4, 2, 1]
    assert ahead.game.rounds[0].deck == even.game.rounds[0].deck
    api_test(ahead, num_cycles=40)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"head_start": [1]}, "each of the 2 seats"),
        ({"head_start": 3}, "each of the 2 seats"),
        ({"head_start": [0, 10]}, "from 0 to 9"),
        ({"head_start": [0, 1.5]}, "1.5"),
        ({"head_start": [0, 1], "rules": Rules.preset(always_advance=True)}, "no head start"),
    ],
)
def test_a_head_start_that_cannot_be_played_is_refused_at_once(options, reason):
    with pytest.raises(ValueError, match=reason):
        env(2, **options)


@pytest.mark.parametrize(("value", "is_past_a_byte"), [(1, False), (99, True)])
def test_points_are_observed_exactly_under_other_card_values(value, is_past_a_byte):
    values = dict.fromkeys(["low", "high", "skip", "wild"], value)
    table = env(3, Rules.preset("classic", phases=["set2"] * 8, card_points=values))
    for _ in random_play(table, 1):
        pass
    first, *others = points = [each.points for each in table.game.standings]
    assert players_column(table, "player_1", 3) == pytest.approx([n / 5 for n in (*others, first)])
    assert table.observation_space("player_1").contains(table.observe("player_1"))
    assert (max(points) > 5 * 255) == is_past_a_byte


@pytest.mark.parametrize(
    "change", [lambda game: game.add_player("Di"), lambda game: game.set_playing(0, False)]
)
def test_nobody_comes_or_goes(change):
    table = env(3)
    table.reset(seed=1)
    change(table.game)
    for call in (lambda: table.step(0), lambda: table.play("draw"), table.last):
        with pytest.raises(RuntimeError, match="join or leave"):
            call()
    table.reset()
    table.step(0)
