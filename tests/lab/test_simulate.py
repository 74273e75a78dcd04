import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tenphases import Game, IllegalMove, Rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.report import Report, Share
from tenphases.lab.simulation import Job, play_games
from tenphases.lab.totals import Totals
from tests.refusals import refused_with
from tests.terminal.prompt import interruptible, process, read, tenphases

SHORT = ("--phases", "set3+set3,run7", "--seed", 5)

OWN_BOTS = """
import os, time
from tenphases import make_bot

class Chatty:
    def __init__(self, seed):
        self.seed, self.bot = seed, make_bot("easy", seed)
        print("hello")
    def choose(self, view):
        return str(self.bot.choose(view))

class Crashing(Chatty):
    def choose(self, view):
        return 1 / 0 if self.seed % 5 == 0 and view.round == 2 else super().choose(view)

class Cheating(Chatty):
    def choose(self, view):
        return "draw"

class Silent(Chatty):
    def choose(self, view):
        pass

class Dying(Chatty):
    def choose(self, view):
        os._exit(3)

class Stuck(Chatty):
    games = 0
    def __init__(self, seed):
        super().__init__(seed)
        Stuck.games += 1
        if Stuck.games > 45:
            print("stuck", flush=True)
            time.sleep(600)

class Sleeping(Chatty):
    def choose(self, view):
        time.sleep(600)

class Spinning(Chatty):
    def choose(self, view):
        while True:
            try:
                sum(range(99))
            except Exception:
                pass

class Idle(Chatty):
    def choose(self, view):
        return view.legal[0] if str(view.legal[0]) == "draw" else view.legal[-1]

class Seedless:
    def choose(self, view):
        pass
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """The current folder holds own.py."""
    (tmp_path / "own.py").write_text(OWN_BOTS)
    (tmp_path / "broken.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    yield
    sys.modules.pop("own", None)


def simulate(*arguments, workers=1):
    return tenphases("simulate", *arguments, *SHORT, "--workers", workers)


def job(*names, **more):
    fields = {"rules": Rules.preset("home", phases=["set3+set3", "run7"]), "games": 1, "seed": 1}
    return Job(tuple(map(Contestant.find, names)), **fields | more)


@pytest.mark.slow
def test_a_seed_gives_one_result_on_any_number_of_workers(own):
    flags = "normal", "easy", "own:Chatty", "--games", 30, "--json"
    alone = simulate(*flags).stdout
    assert (
        process("simulate", *flags, *SHORT, "--workers", 3).stdout.decode().split() == alone.split()
    )
    report = json.loads(alone)
    assert [bot["bot"] for bot in report["bots"]] == ["normal", "easy", "own:Chatty"]
    assert sum(bot["wins"] for bot in report["bots"]) == report["games"] == 30
    assert "timing" not in report
    other = tenphases("simulate", *flags, *SHORT, "--seed", 6, "--workers", 1).stdout
    assert json.loads(other)["length"] != report["length"]


def test_the_json_keeps_its_keys():
    report = json.loads(simulate("--games", 2, "--json", "--timing").stdout)
    keys = "rules seed games interrupted unfinished bots first_seat first_seat_edge length openings"
    assert set(report) >= set(keys.split())
    assert set(report["bots"][0]) >= {"bot", "wins", "rate", "low", "high"}
    assert set(report["length"]) >= {"rounds", "turns", "moves"}
    assert set(report["openings"][0]) >= {"bot", "phase", "rounds", "opened", "turns"}
    assert sum(each["answers"] for each in report["timing"]) == 2 * report["length"]["moves"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_printed_report_has_the_figures_of_the_json(language):
    report = json.loads(simulate("--games", 6, "--json").stdout)
    printed = simulate("--games", 6, "--timing", "--lang", language).stdout
    for bot in report["bots"]:
        assert re.search(
            rf"{bot['bot']} +{bot['wins']} +{bot['rate']:.1%} .*{bot['high']:.1%}", printed
        )
    assert f"{report['length']['turns']:.1f}" in printed
    assert f"{100 * report['first_seat_edge']:+.1f}" in printed
    assert all(f"{each['turns']:.2f}" in printed for each in report["openings"] if each["turns"])
    assert "p99" in printed


def test_everyone_sits_in_every_seat_equally_often_and_beside_everyone():
    seatings = [job(*["easy"] * 4).seating(number) for number in range(80)]
    assert set(Counter(pair for seating in seatings for pair in enumerate(seating)).values()) == {
        20
    }
    assert len({(seating[0], seating[1]) for seating in seatings}) == 12


def test_the_totals_agree_with_the_record_of_the_game(monkeypatch):
    games = []

    def kept(*arguments, **options):
        games.append(Game(*arguments, **options))
        return games[-1]

    monkeypatch.setattr("tenphases.lab.simulation.Game", kept)
    pairing = job("normal", "easy")
    totals = play_games(pairing, range(3)).totals
    wins, turns, openings = Counter(), 0, Counter()
    for number, game in enumerate(games):
        seating, replay = pairing.seating(number), game.rewound()
        wins[seating[game.winner]] += 1
        for played in game.rounds:
            own_turns = Counter()
            for move in map(str, played.moves):
                seat = replay.turn
                own_turns[seat] += move in ("draw", "take")
                if move.startswith("open"):
                    bot = ["normal", "easy"][seating[seat]]
                    openings[bot, replay.standings[seat].phase] += own_turns[seat]
                replay.play(move)
            turns += own_turns.total()
    assert (totals.wins, totals.turns, totals.turns_to_open) == (wins, turns, openings)
    assert totals.first_seat_wins == sum(game.winner == 1 for game in games)


def test_intervals_are_wilsons():
    assert Share.of(81, 263) == Share(81, 0.308, 0.2553, 0.3662)
    assert Share.of(0, 20) == Share(0, 0, 0, 0.1611)


def test_timing_gives_the_mean_and_the_99th_percentile():
    answers = Counter({("easy", 100): 98, ("easy", 2000): 1, ("easy", 50_000): 1})
    (timing,) = Report.of(job("easy", "easy"), Totals(games=1, answers=answers)).timing
    assert (timing.mean_ms, timing.p99_ms) == (0.618, 2.0)


@pytest.mark.slow
def test_a_crash_is_reported_with_a_seed_that_meets_it_again(own):
    def fault(*flags, **options):
        failed = simulate("own:Crashing", "easy", *flags, **options)
        assert (failed.exit_code, failed.stdout) == (1, "")
        return failed.stderr[failed.stderr.index("own:Crashing crashed") :].rpartition("The game")[
            0
        ]

    first = fault("--games", 200, workers=2)
    assert re.search(r'own\.py", line \d+, in choose.*ZeroDivisionError', first, re.DOTALL)
    assert "simulation.py" not in first
    assert int(re.search(r"own seed was (\d+)", first)[1]) % 5 == 0
    assert fault(*re.search(r"--seed 5 --games \d+", first)[0].split()) == first


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "workers"), [("Sleeping", 1), ("Sleeping", 2), ("Spinning", 1)])
def test_a_bot_that_hangs_is_named_with_the_place_where_it_hangs(own, bot, workers):
    failed = simulate("easy", f"own:{bot}", "--move-seconds", 1, workers=workers)
    assert failed.exit_code == 1
    assert f"own:{bot} gave no answer for 1 s in game 1, round 1" in failed.stderr
    assert re.search(r'own\.py", line \d+, in choose', failed.stderr)


def test_a_bot_that_hangs_is_stopped_in_another_thread_too_as_on_a_cluster(own):
    with ThreadPoolExecutor() as threads:
        games = threads.submit(play_games, job("own:Spinning", "easy", move_seconds=0.5), range(1))
    assert (games.exception().fault.bot, games.exception().fault.hung) == ("own:Spinning", True)


def test_an_illegal_move_is_reported_with_its_reason_and_its_position(own):
    failed = simulate("own:Cheating", "easy")
    assert failed.exit_code == 1
    assert re.search("own:Cheating made an illegal move in game 1, .*: draw\nYou", failed.stderr)
    position = read(Path(failed.stderr.rpartition(": ")[2].strip()))
    with refused_with("already_drawn", IllegalMove):
        position.play("draw")


@pytest.mark.parametrize(
    ("bots", "reason"),
    [
        ("easy", "2 to 7"),
        ("easy clever", "“clever” is not a bot"),
        ("easy absent:Bot", "no module “absent”"),
        ("easy broken:Bot", "No module named 'no_such_library'"),
        ("easy ./own.py:Absent", "“own” has no class “Absent”"),
        ("easy own:Silent", "“None” is not a move"),
        ("easy own:Seedless", "takes no arguments"),
    ],
)
def test_a_bot_that_cannot_play_is_explained(own, bots, reason):
    failed = simulate(*bots.split())
    assert failed.exit_code == 1
    assert reason in failed.stderr


@pytest.mark.slow
def test_a_worker_that_dies_does_not_hang_the_run(own):
    assert "process died" in simulate("own:Dying", "easy", workers=2).stderr


def test_a_game_that_nobody_will_win_is_given_up(own):
    flags = "--rules", "classic", "--games", 1, "--json"
    report = json.loads(simulate("own:Idle", "own:Idle", *flags).stdout)
    assert (report["unfinished"], report["length"]["rounds"]) == (1, 20)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("processes", [1, 2])
def test_ctrl_c_prints_the_first_games_even_while_a_bot_is_stuck(own, processes):
    flags = "own:Stuck", "easy", "--phases", "set2", "--seed", "1", "--json"
    command = "simulate", *flags, "--workers", processes, "--games", 1_000_000
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with interruptible(*command, **pipes) as run:
        stuck = (line for line in run.stderr if "stuck" in line)
        assert all(next(stuck) for _ in range(processes))
        os.killpg(run.pid, signal.SIGINT)
        printed, complaints = run.communicate(timeout=60)
    report = json.loads(printed)
    assert (run.returncode, report["interrupted"]) == (130, True)
    assert "Traceback" not in complaints
    same = "own:Chatty", *flags[1:], "--workers", 1, "--games", report["games"]
    again = json.loads(tenphases("simulate", *same).stdout)
    assert (again["first_seat"], again["length"]) == (report["first_seat"], report["length"])


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result_with_the_latest_edit_of_a_bot(own):
    from distributed import LocalCluster

    Path("desk", "mine").mkdir(parents=True)
    flags = "mine.bots:Chatty", "easy", "--games", 12, "--json"
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
        os.chdir("desk")  # which the worker, started outside it, cannot import from
        for level in "easy", "normal":
            Path("mine", "bots.py").write_text(OWN_BOTS.replace("easy", level))
            remote = simulate(*flags, "--dask", cluster.scheduler_address)
            assert (remote.exit_code, remote.stdout) == (0, simulate(*flags).stdout), remote.stderr
            del sys.modules["mine"], sys.modules["mine.bots"]
        assert cluster.scheduler.n_tasks == 24


def test_a_missing_cluster_or_a_missing_dask_is_explained(monkeypatch):
    monkeypatch.setattr("tenphases.lab.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "No Dask scheduler answers" in simulate("--dask", address).stderr
        assert "No Dask scheduler answers" in simulate("--dask", "127.0.0.1:port").stderr
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert ".[dask]" in simulate("--dask", address).stderr


def test_a_head_start_follows_its_bot_through_every_seat():
    flags = "easy", "easy", "easy", "--phases", "set2," * 9, "--games", 12, "--workers", 1

    def report(*more):
        return tenphases("simulate", *flags, "--seed", 1, *more).stdout

    bots = json.loads(report("--head-start", "0,8,0", "--json"))["bots"]
    assert [(bot["head_start"], bot["wins"]) for bot in bots] == [(0, 0), (8, 12), (0, 0)]
    assert re.search(r"head start +wins.*\n.*\neasy +8 +12 ", report("--head-start", "0 8 0"))
    assert report("--head-start", "0,0,0") == report() and "head start" not in report()


def test_a_head_start_may_name_a_bot_and_cards_may_have_other_values(own):
    flags = "--head-start", "own:Chatty=1", "--card-points", "wild=20", "--games", 2, "--json"
    report = json.loads(simulate("easy", "own:Chatty", *flags).stdout)
    assert [bot["head_start"] for bot in report["bots"]] == [0, 1]
    assert report["rules"]["card_points"]["wild"] == 20
    refused = simulate("--head-start", "0,2")
    assert refused.exit_code == 1 and "from 0 to 1, not “2”" in refused.stderr
