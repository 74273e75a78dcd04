"""How much of the SQLite file a thousand finished games take.

    python -m benchmarks.disk_space [--games 40]

Four `normal` bots play whole games of ten phases at a server. The file's growth is scaled up.
"""

import argparse
import tempfile
from pathlib import Path

from tests.server.people import new_game
from tests.servers import Server


def size_after(database, games, preset):
    """Play the games, and return the file's bytes once the server has stopped, and the moves."""
    moves = 0
    with Server(database) as server:
        for _ in range(games):
            (host,) = new_game(server, people=1, bots=["normal"] * 3, rules={"preset": preset})
            host.ok("PUT", "/seats/0/stand-in")
            with host.socket() as socket:
                moves += socket.until(lambda table: table["status"] == "finished")["ply"]
    return database.stat().st_size, moves


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=40)
    games = parser.parse_args().games
    for preset in ("home", "classic"):
        with tempfile.TemporaryDirectory() as folder:
            empty, _ = size_after(Path(folder, "games.db"), 0, preset)
            size, moves = size_after(Path(folder, "games.db"), games, preset)
        print(f"{preset}: {moves / games:.0f} moves a game, {(size - empty) / games / 1e3:.0f} MB")


main()
