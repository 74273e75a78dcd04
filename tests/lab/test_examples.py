import json
import runpy

import pytest

from tenphases import Game, Rules, make_bot
from tests.needs import ROOT
from tests.terminal.prompt import process


@pytest.mark.slow
def test_the_example_bot_plays_whole_games_by_the_rules():
    flags = "--games", 2, "--seed", 1, "--workers", 1, "--json"
    run = process("simulate", "own_bot:Collector", "easy", *flags, cwd=ROOT / "examples")
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout)["unfinished"] == 0


def test_the_search_bot_keeps_a_card_that_the_rival_could_go_out_with():
    searcher = runpy.run_path(str(ROOT / "examples" / "search_bot.py"))["Searcher"]
    game = Game.from_position(
        ["R1 B1 R2 B2 G9 Y12 R7 G4 B5 Y10 B11", "Y3"],
        Rules.preset("home", phases=["set3+set3", "run9", "run7"]),
        phases=[1, 2],
        melds=["", "R3 B4 G5 Y6 W R8 B9 G10 Y11"],
        seed=1,
    )
    view = game.view(0)
    easy = {str(make_bot("easy", seed).choose(view)) for seed in range(40)}
    assert "discard Y12" in easy
    assert "discard Y12" not in {str(searcher(seed).choose(view)) for seed in range(20)}


def test_the_search_bot_is_short_and_uses_public_names_alone():
    source = (ROOT / "examples" / "search_bot.py").read_text("utf-8")
    assert len(source.splitlines()) < 80
    assert "tenphases." not in source and "._" not in source


@pytest.mark.slow
def test_the_example_agent_learns_to_beat_random_play():
    example = runpy.run_path(str(ROOT / "examples" / "train_agent.py"))
    # A coin wins 40 of 50 about once in 80,000 tries.
    assert example["win_rate"](example["train"](120), games=50) >= 0.8
