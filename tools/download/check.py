"""Check a download as a family would use it. It is the same on every system.

python -m tools.download.check ARCHIVE
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from .archive import unpack
from .program import Program
from .visit import Visitor


def check(archive: Path) -> None:
    """Unpack the archive and play on it. Raise if anything fails."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch, "Дом Ани")
        home.mkdir()
        # The second copy stands for next year's download, which must find the first one's games.
        first, second = (
            Program(unpack(archive, Path(scratch, f"Десять фаз ({copy})")), home) for copy in (1, 2)
        )
        table, winner = _play_in_a_browser(first)
        with second.serving() as url:
            assert Visitor(url).winner_at(table) == winner
        _use_the_commands(second)
        _fail_to_start(second)
    print(f"{archive.name} has passed its check")


def _play_in_a_browser(program: Program) -> tuple[str, int]:
    """Return the path of the table that was played, and its winner."""
    began = time.monotonic()
    with program.serving() as url:
        visitor = Visitor(url)
        visitor.fetch_the_page()
        print(f"The page had loaded {time.monotonic() - began:.1f} s after the start", flush=True)
        table = visitor.play_a_game()
        visitor.export_a_pad()
        return table, visitor.winner_at(table)


def _use_the_commands(program: Program) -> None:
    assert "Аня" in program.run("rooms", "list")
    short = "--phases", "set3", "--seed", "1"
    assert "Побеждает" in program.run("play", *short, "--lang", "ru", typed="1\n" * 999)
    games = "--games", "8", "--workers", "2"
    assert "8 games" in program.run("simulate", "easy", "normal", *short, *games)


def _fail_to_start(program: Program) -> None:
    """Check that the reason stays on the screen until Enter is pressed."""
    program.environment["TENPHASES_PUBLIC_URL"] = "nowhere"
    with program.opened() as process:
        program.wait_for(r"(?s)nowhere.*Нажмите Enter", process)
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)
        assert process.returncode is None, "The window closed by itself"
        process.communicate(b"\n", 60)
        assert process.returncode == 1


if __name__ == "__main__":
    check(Path(sys.argv[1]))
