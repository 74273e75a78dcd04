"""`simulate` as a function, paired deals, and the records of the games."""

import json

import pytest

from tenphases import Game, Rules, make_bot, simulate
from tenphases.lab.simulation import BotFailed
from tests.refusals import refused_with
from tests.terminal.prompt import tenphases

PHASES = "set3+set3,run7"
SHORT = Rules.preset("classic", phases=PHASES)
FLAGS = "--rules", "classic", "--phases", PHASES, "--seed", 5, "--workers", 1


class Mine:
    def __init__(self, seed):
        self.choose = make_bot("easy", seed).choose


class Cheat(Mine):
    def __init__(self, seed):
        self.choose = lambda view: "draw"


@pytest.mark.parametrize("paired", [False, True])
def test_the_report_is_the_one_that_the_command_prints(paired):
    report, rows = simulate(["normal", "easy"], games=7, seed=5, rules=SHORT, paired=paired)
    printed = tenphases("simulate", "--games", 7, "--json", *FLAGS, *["--paired"] * paired)
    assert report == json.loads(printed.stdout)
    assert (report["games"], report["paired"]) == (7, paired)
    assert [row["game"] for row in rows] == list(range(1, 8))
    winners = [row["winner"] for row in rows]
    assert [bot["wins"] for bot in report["bots"]] == [winners.count(0), winners.count(1)]


def test_a_row_agrees_with_its_record_in_the_order_of_the_bots():
    _, rows = simulate([Mine, "beginner", "normal"], 6, 1, rules=SHORT, records=True)
    for row in rows:
        game, seats = Game.from_record(row["record"]), row["seats"]
        assert [game.players[seat] for seat in seats] == ["Mine", "beginner", "normal"]
        assert [game.bots[seat] for seat in seats] == [None, "beginner", "normal"]
        assert (seats[row["winner"]], row["moves"]) == (game.winner, game.ply)
        assert row["points"] == [game.standings[seat].points for seat in seats]
        assert row["completed"] == row["openings"]
        assert row["completed"][row["winner"]] == 2
        assert sum(row["outs"]) == row["rounds"] == len(game.results)


def test_paired_games_share_their_deal_and_narrow_the_interval():
    paired, apart = (
        simulate(["easy", "easy"], 40, 1, rules=SHORT, paired=each, records=True)
        for each in (True, False)
    )
    decks = [row["record"]["rounds"][0]["deck"] for row in paired.rows]
    assert decks[::2] == decks[1::2] and len(set(decks)) == 20
    narrow, wide = (each.report["bots"][0] for each in (paired, apart))
    assert narrow["low"] < narrow["rate"] == 0.5 < narrow["high"]
    assert narrow["high"] - narrow["low"] < (wide["high"] - wide["low"]) / 2


@pytest.mark.slow
def test_workers_change_nothing_even_where_the_last_block_is_short():
    results = [
        simulate([Mine, "normal", "easy"], 8, 2, rules=SHORT, paired=True, workers=workers)
        for workers in (1, 2)
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"bots": ["easy"]}, "player_count"),
        ({"bots": ["easy", 3]}, "no_such_contestant"),
        ({"games": 0}, "bad_count"),
        ({"games": "9"}, "bad_count"),
        ({"workers": 5000}, "bad_count"),
        ({"head_start": [0, 10]}, "bad_head_start"),
        ({"bots": ["easy", lambda seed: Mine(seed)], "workers": 2}, "bot_not_sendable"),
    ],
)
def test_a_wrong_argument_is_refused(arguments, code):
    with refused_with(code):
        simulate(**{"bots": ["easy", "easy"]} | arguments)


@pytest.mark.parametrize("arguments", [{"bots": "easy"}, {"records": "out"}])
def test_a_flag_of_the_command_is_not_taken_for_an_argument(arguments):
    with pytest.raises(TypeError, match=next(iter(arguments))):
        simulate(**{"bots": ["easy", "easy"]} | arguments)


def test_a_bots_fault_is_told_in_words():
    with pytest.raises(BotFailed, match=r"Cheat failed in game 1, round 1:\ndraw: You have"):
        simulate([Cheat, "easy"], 1, 1)


def test_the_command_writes_records_and_overwrites_none(tmp_path):
    folder = tmp_path / "new" / "games"
    flags = "--games", 10, "--records", folder, *FLAGS
    assert tenphases("simulate", *flags).exit_code == 0
    files = sorted(folder.iterdir())
    assert [files[0].name, files[-1].name, len(files)] == ["game-01.json", "game-10.json", 10]
    assert "normal" in tenphases("replay", files[0]).stdout
    before = files[0].read_bytes()
    assert "already holds" in tenphases("simulate", "easy", "easy", *flags).stderr
    assert files[0].read_bytes() == before
    assert "could not be written" in tenphases("simulate", "--records", files[0], *FLAGS).stderr
