import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from tenphases import Rules
from tenphases.bots.prices import PRICES
from tenphases.lab.paired import Edge, edge
from tenphases.lab.tuning import NAMES, expert_with, tune
from tests.needs import ROOT

SHORT = Rules.preset("home", phases=["set5+set3"])


def play(tried, best, deals, games=60):
    return edge(expert_with(tried), expert_with(best), SHORT, 2, games, deals, workers=1)


def test_on_paired_deals_equal_bots_win_exactly_half():
    assert play(PRICES, PRICES, 1, games=20) == Edge(0.5, 0, 0.5)


@pytest.mark.slow
def test_a_ruined_price_is_put_right():
    ruined = replace(PRICES, showing_a_set=40)
    trials = list(tune(ruined, ["showing_a_set"], 99, partial(play, games=300)))
    assert [(each.value, len(each.results)) for each in trials if each.is_kept] == [(0.4, 2)]


def test_a_lucky_first_result_is_not_kept():
    results = iter([Edge(0.6, 0.01, 0.5), Edge(0.5, 0.01, 0.5), Edge(0.5, 0.01, 0.5)])
    trials = tune(PRICES, ["early_skip"], 1, lambda *_: next(results))
    assert [(each.value, each.is_kept) for each in trials] == [(1.4, False), (0.35, False)]


def test_every_price_is_used():
    source = "".join(file.read_text() for file in (ROOT / "src/tenphases/bots").glob("*.py"))
    assert [name for name in NAMES if f"prices.{name}" not in source] == []


@pytest.mark.slow
def test_the_command_runs_on_workers():
    flags = ["early_skip", "--games", "6", "--seats", "3", "--phases", "run4", "--workers", "2"]
    command = [sys.executable, "-m", "tenphases.lab.tuning", *flags]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.count("early_skip = ") == 2 and printed.endswith("Changes: none\n")
