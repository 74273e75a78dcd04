import json
import runpy

from tests.needs import ROOT
from tests.terminal.prompt import process


def test_the_example_bot_plays_whole_games_by_the_rules():
    flags = "--games", 2, "--seed", 1, "--workers", 1, "--json"
    run = process("simulate", "own_bot:Collector", "easy", *flags, cwd=ROOT / "examples")
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout)["unfinished"] == 0


def test_the_example_agent_learns_to_beat_random_play():
    example = runpy.run_path(str(ROOT / "examples" / "train_agent.py"))
    # A coin wins 40 of 50 about once in 80,000 tries.
    assert example["win_rate"](example["train"](120), games=50) >= 0.8
