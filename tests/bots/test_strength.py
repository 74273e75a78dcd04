"""Each level against the one below it, and `easy` against the example bot, on fixed deals.

A floor is about two standard errors below what the level wins over many games, so that a change
which only reorders equal moves passes, and one that throws away a level's edge fails.
"""

import runpy

import pytest

from tenphases import Rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.paired import edge
from tests.needs import ROOT

pytestmark = pytest.mark.slow


def contestant(name):
    if name == "collector":
        return Contestant(name, runpy.run_path(str(ROOT / "examples/own_bot.py"))["Collector"])
    return Contestant.find(name)


@pytest.mark.parametrize(
    ("level", "rival", "games", "floor"),
    [
        ("easy", "collector", 200, 0.44),
        ("normal", "easy", 300, 0.70),
        ("expert", "normal", 300, 0.53),
    ],
)
def test_a_level_keeps_its_edge(level, rival, games, floor):
    found = edge(contestant(level), contestant(rival), Rules.preset("home"), 2, games, 1, workers=1)
    assert found.rate >= floor, found


def test_a_child_can_beat_beginner_but_not_always():
    found = edge(contestant("beginner"), contestant("easy"), Rules.preset(), 2, 150, 1, workers=1)
    assert 0.2 <= found.rate <= 0.35, found
