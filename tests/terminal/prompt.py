"""Positions to type at, and the command run in this process or in its own."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager, suppress

from typer.testing import CliRunner

from tenphases import Game, Rules, make_bot
from tenphases.cli import app
from tenphases.engine.cards import DECK, parse_cards
from tenphases.engine.shuffler import Shuffler

COMMAND = [sys.executable, "-P", "-m", "tenphases"]


def tenphases(*arguments, typed=(), **environment):
    lines = "".join(f"{line}\n" for line in typed)
    plain = {"LANGUAGE": "en", "FORCE_COLOR": None, "TTY_COMPATIBLE": None, "NO_COLOR": None}
    plain |= {"COLUMNS": "80", "_TENPHASES_LAUNCHER": None, "TERM": "xterm"}
    return CliRunner().invoke(
        app, [*map(str, arguments)], lines, plain | environment, catch_exceptions=False
    )


def in_english(**more):
    return os.environ | {"LANGUAGE": "en", "TERM": "xterm"} | more


def process(*arguments, environment=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, timeout=120, env=in_english(**environment or {}), **options
    )


@contextmanager
def interruptible(*arguments, environment=None, **streams):
    """The command in a process group of its own, which is killed after a minute or at the end."""

    def heed_ctrl_c():  # a shell's background jobs, and so these tests, may be ignoring it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def kill():
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(running.pid, signal.SIGKILL)

    command = [*COMMAND, *map(str, arguments)]
    apart = {"start_new_session": True, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen(
        command, env=in_english(**environment or {}), **apart, **streams
    ) as running:
        (watchdog := threading.Timer(60, kill)).start()
        try:
            yield running
        finally:
            watchdog.cancel()
            kill()


def dealt(hand, *, drawn="Y12", top="G12", phase="set3+run4", names=("Ann", "Ben"), moves=""):
    """Seat 0 is on turn with these ten cards, and may hit as soon as it opens."""
    mine, piles = parse_cards(hand), parse_cards(f"{top} {drawn}")
    rest = list((Counter(DECK) - Counter(mine + piles)).elements())
    deck = []
    for card in mine:
        deck += [card, *(rest.pop(0) for _ in names[1:])]
    game = Game(
        names,
        Rules.preset("classic", phases=[phase] * 2),
        dealer=len(names) - 1,
        shuffler=Shuffler.seeded(1, [(*deck, *piles, *rest)]),
    )
    for move in filter(None, moves.split(",")):
        game.play(move)
    return game


def play_round(game):
    """Bots play to the end of the round."""
    rounds, bot = len(game.results), make_bot("normal", 1)
    while len(game.results) == rounds:
        game.play(bot.choose(game.view(game.turn)))
    return game


def before_a_tie():
    """Ann and Ben are on the last phase and will both open it, and no card counts. Cy is behind."""
    free = dict.fromkeys(["low", "high", "skip", "wild"], 0)
    rules = Rules.preset("classic", phases=["set2", "set2"], card_points=free)
    return Game(["Ann", "Ben", "Cy"], rules, 1, head_start=[1, 1, 0], points=[7, 7, 0])


def write(file, game):
    file.write_text(json.dumps(game.to_record()), "utf-8")
    return file


def read(file):
    return Game.from_record(json.loads(file.read_bytes()))
