import subprocess
import sys

import pytest

from tests.needs import ROOT


@pytest.mark.slow
def test_a_game_is_played_with_the_standard_library_alone():
    program = (
        f"import sys; sys.path.insert(0, {str(ROOT / 'src')!r}); import tenphases as t; "
        "game = t.Game(['A', 'B']); game.play(t.make_bot('normal').choose(game.view(game.turn))); "
        "print(game.ply)"
    )
    # -S leaves every installed package out of reach.
    assert subprocess.check_output([sys.executable, "-I", "-S", "-c", program]).strip() == b"1"
