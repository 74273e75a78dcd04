"""Every screen passes the checks."""

from itertools import takewhile

import pytest

from tests.web.checks import faults_on
from tests.web.scenes import OTHER_SCENES, table_scenes


def check(scenes):
    found = [fault for name, visitor in scenes for fault in faults_on(name, visitor.page)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (7, "ru")])
def test_every_screen_of_a_game(stage, players, language):
    scenes = table_scenes(stage, language, players, size=(360, 560))
    if players == 2:  # the screens after the game are checked with seven, which is harder
        scenes = takewhile(lambda scene: scene[0] != "result", scenes)
    check(scenes)


@pytest.mark.parametrize("scenes", OTHER_SCENES)
def test_every_other_screen(stage, scenes):
    check(scenes(stage, "ru"))
