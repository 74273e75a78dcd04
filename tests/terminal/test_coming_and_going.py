"""Latecomers, leavers and tie-breaks at the prompt, and in `replay`."""

import json
import re
from random import Random

import pytest

from tenphases import Game, Rules
from tenphases.engine.roster import Roster
from tenphases.terminal.screen import Screen
from tests.terminal.prompt import before_a_tie, dealt, play_round, read, tenphases, write

FIRST_LISTED = ["1"] * 3000
THREE = Rules.preset("classic", phases=["set2", "run3", "set3"])


def resume(file, *lines, language="en"):
    played = tenphases("play", "--resume", "--file", file, "--lang", language, typed=lines)
    assert played.exit_code == 0, played.stderr
    return played.stdout


def table_of(file, names="Ann Ben Cy", rules=THREE, **more):
    """The first of the names is on turn."""
    return write(file, Game(names.split(), rules, 1, dealer=len(names.split()) - 1, **more))


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        (["join Di", ""], (2, 40)),
        (["JOIN", " Di ", "yes"], (2, 40)),
        (["посадить: Di", "да"], (2, 40)),
        (["join Di", "3"], (3, 40)),
        (["join Di", "1, 0"], (1, 0)),
        (["join Di", "15 points"], (2, 15)),
        (["join Di", "очки 5 фаза 3"], (3, 5)),
        (["join Di", "4", "0", "-1", "1.5.5", "soon", "9" * 400, "phase 1 and 9 points"], (1, 9)),
    ],
)
def test_a_latecomer_is_offered_the_last_place_which_can_be_changed(file, lines, start):
    told = resume(table_of(file, head_start=[2, 1, 1], points=[0, 40, 10]), *lines)
    game = read(file)
    assert (game.players[3], game.race.roster) == ("Di", Roster((3,), (3,)))
    assert (game.standings[3].phase, game.standings[3].points) == start
    assert "Di can start level with the last-placed player: phase 2, 40 points." in told
    assert f"Di joins from the next round: phase {start[0]}, {start[1]} points." in told
    assert re.search(r"^Di: phase .*plays from the next round$", told, re.MULTILINE)


def test_where_everyone_advances_a_latecomer_has_everyones_phase(file):
    game = play_round(Game(["Ann", "Ben"], Rules.preset(always_advance=True), 1))
    resume(write(file, game), "join Di", "phase 5", "25")
    assert (read(file).standings[2].phase, read(file).standings[2].points) == (2, 25)


@pytest.mark.parametrize(
    ("names", "lines", "said"),
    [
        ("Ann Ben", ["join Di", "no"], "Nothing was changed"),
        ("Ann Ben", ["join", ""], "Nothing was changed"),
        ("Ann Ben", ["leave", ""], "Nothing was changed"),
        ("Ann Ben", ["leave", "3"], "Nothing was changed"),
        ("Ann Ben", ["join Di"], "The game is saved"),
        ("Ann Ben", [f"join {'x' * 300}"], "1 to 200 characters"),
        ("Ann Ben", ["leave Di"], "name Ann or Ben"),
        ("Ann Ben", ["return"], "Nobody has left"),
        ("a b c d e f g", ["join Di"], "2 to 7 players"),
    ],
)
def test_a_change_that_is_refused_or_called_off_changes_nothing(file, names, lines, said):
    before = json.loads(table_of(file, names).read_bytes())
    assert said in resume(file, *lines)
    assert json.loads(file.read_bytes()) == before


def test_a_person_and_a_bot_who_come_late_play_from_the_next_round(file):
    told = resume(table_of(file, "Ann Ben"), "join ann", "", "join лёгкий", "", *FIRST_LISTED)
    game = read(file)
    assert (game.players[2:], game.bots[2:]) == (("ann 2", "Bot 3"), (None, "easy"))
    first, later = told.split("Round 2\n")
    assert "ann 2>" not in first and "ann 2>" in later and "Bot 3>" not in told
    assert first.endswith("ann 2 is dealt in.\nBot 3 is dealt in.\n\n")


@pytest.mark.parametrize(
    ("language", "lines"), [("en", ["leave", "1"]), ("ru", ["уйти ann", "1)"])]
)
def test_a_bot_finishes_a_leavers_round_even_after_a_break(file, language, lines):
    resume(table_of(file), *lines, language=language)
    told = resume(file, *FIRST_LISTED)
    first, later = told.split("Round 2\n")
    assert [each.was_played_by(0) for each in read(file).results[:2]] == [True, False]
    assert "Ann>" not in told and "  Ann’s bot: " in first and "Ann’s bot" not in later
    assert re.search(r"\n  Ann: phase \d, \d+ points, has left\n\nTo look back", later)


def test_a_leaver_returns_with_the_standing_that_they_had(file):
    game = Game(["Ann", "Ben", "Cy"], THREE, 1)
    game.set_playing(0, False)
    standing = play_round(game).standings[0]
    told = resume(write(file, game), "join ann", "return Ben", "вернуть", *FIRST_LISTED)
    assert "Type “return Ann”" in told and "name Ann." in told
    assert f"Ann joins from the next round: phase {standing.phase}, {standing.points} " in told
    third = read(file).results[2]
    assert third.was_played_by(0) and third.before[0] == standing and "Ann>" in told


@pytest.mark.parametrize("choice", ["1", "2"])
def test_a_win_in_a_leavers_seat_is_the_bots(file, choice):
    game = dealt("R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", phase="run10", names=("Ann", "Ben", "Cy"))
    file.write_text(json.dumps(game.to_record() | {"head_start": [1, 0, 0]}))
    for told in resume(file, "leave", choice), tenphases("replay", file, "--review").stdout:
        assert "Ann’s bot wins!" in told and "Ann wins" not in told
    assert "This includes a bot’s moves, in round 1." in told


def test_a_bot_keeps_a_seat_until_its_person_returns(file):
    resume(table_of(file), "leave", "2", "quit")
    record = json.loads(file.read_bytes())
    file.write_text(json.dumps(record | play_round(read(file)).to_record()))
    away, back = resume(file, "return", *FIRST_LISTED).split("Ann is back in the game.")
    assert "Ann’s bot: phase" in away and "Ann>" not in away
    assert "Ann>" in back and "Ann’s bot" not in back
    first, later = tenphases("replay", file).stdout.split("Ann is back in the game.")
    assert "a bot takes over" in first and "  Ann’s bot: " in first and "bot" not in later


def test_if_one_player_would_be_left_the_game_may_end_with_its_leaders_named(folder):
    flags = "--head-start", "2,0", "--seed", "1"  # no Skip is turned up, so Ben starts
    told = tenphases("play", "Ann", "Ben", *flags, typed=["leave", "2"]).stdout
    (kept,) = (folder / "finished").iterdir()
    assert "1) Let a bot play for Ben" in told and "Go on without" not in told
    for shown in told, tenphases("replay", kept).stdout:
        assert "ended early, with Ann in the lead.\n  Ann: phase 3, a head start of 2" in shown
    assert tenphases("play", "--resume").exit_code == 1
    assert "Ben>" in resume(kept) and "No winner yet" in tenphases("replay", kept).stdout


def test_no_undo_takes_back_a_change_of_players(file):
    table_of(file, bots=[None, "easy", "easy"])
    resume(file, "draw", "join easy", "", "leave Cy", "1", "undo")
    assert (read(file).ply, read(file).race.roster) == (0, Roster((3,), (3,), (2,)))
    resume(file, "draw")
    resume(file, "undo")
    assert (read(file).ply, read(file).race.roster) == (0, Roster((3,), (3,), (2,)))


def test_nobody_takes_back_a_leavers_move(file):
    told = resume(table_of(file), "draw", "11", "leave Ann", "1", "undo")
    assert "no move of yours" in told and read(file).ply == 2


def test_a_leavers_hand_is_wiped_before_the_one_person_left_looks(file, at_a_terminal, monkeypatch):
    monkeypatch.setattr(Screen, "clear", lambda screen: screen.line("WIPED"))
    told = resume(table_of(file, "Ann Ben"), "", "leave", "1", "join Di", "", "")
    before, after = told.split("WIPED")[:2]
    assert "Ann leaves, and a bot takes over" in after and "Di joins" in after
    assert before.count("Your hand") == 1 and "Your hand" not in after.split("Ben is next")[0]


def test_a_tie_break_says_who_plays_it_and_why_its_winner_won(file):
    game = play_round(before_a_tie())
    told = resume(write(file, game), "join Di", "score", *FIRST_LISTED)
    assert "Ann and Ben finished level, on 7 points.\nCy sits it out." in told
    assert "Nobody joins or returns for a tie-break" in told
    assert "\nCy: phase 2, 0 points, sits out the tie-break\n" in told
    assert "\n  Cy: phase 2, 0 points, sits out the tie-break\n" in told
    winner = game.players[read(file).winner]
    why = f"Ann and Ben finished level, on 7 points.\n{winner} went out first in the tie-break."
    for shown in told, tenphases("replay", file).stdout:
        assert f"  Cy: sits out the tie-break\n\n{winner} wins!\n{why}" in shown


@pytest.mark.parametrize(("leavers", "winner"), [([0], "Ben"), ([1, 0], "Ann’s bot")])
def test_the_last_one_in_a_tie_wins_without_a_tie_break(file, leavers, winner):
    game = before_a_tie()
    game.add_player("Di")
    for seat in leavers:
        game.set_playing(seat, False)
    told = tenphases("replay", write(file, play_round(game))).stdout
    assert f"Everyone else in the tie has left, so {winner} wins" in told


@pytest.mark.parametrize("note", [7, [1], {"1": 0}, {"1": [[0], "0", 99, -1]}, {"x": [0]}])
def test_a_foreign_note_named_like_ours_hands_no_seat_to_a_bot(file, note):
    file.write_text(json.dumps(read(table_of(file)).to_record() | {"stand_ins": note}))
    assert "’s bot" not in resume(file) and "Ann’s bot" in resume(file, "leave", "2")


def test_replay_tells_of_twelve_seats(file):
    game = Game(["P0", "P1", "P2"], Rules.preset("classic", phases=["set2"] * 5), 1)
    for seats in range(3, 6), range(6, 9), range(9, 12):
        for seat in seats:
            game.add_player(f"P{seat}"), game.set_playing(seat - 3, False)
        play_round(game)
    told = tenphases("replay", write(file, game), "--review").stdout
    assert "At the table: P0, P1 and P2." in told
    assert [told.count(each) for each in (" joins ", " leaves.", "has left", "Review")] == [9] * 4


@pytest.mark.parametrize("seed", range(6))
def test_replay_tells_the_rounds_and_the_ending_of_any_evening_as_play_did(file, seed):
    rng = Random(seed)
    switches = rng.choice([{}, {"always_advance": True}, {"phase_order": "any"}])
    table_of(
        file, rules=Rules.preset(rng.choice(["home", "classic"]), phases=["set2"] * 4, **switches)
    )
    changes = [
        "join Di|",
        "join easy|",
        "leave 1|1",
        "leave|2",
        "leave 3|1",
        "return 1",
        "return 0",
    ]
    moves = ["1", "2", "3", "4"] * 6 + ["1"] * 30 + ["undo", "history"]
    told = ""
    while " wins!" not in told and "ended early" not in told:
        told += resume(file, *"|".join(rng.choices(changes + moves, k=60)).split("|"))
    results = r"^(?:End of round|.* wins!|The game was ended).*\n(?:.+\n)*?(?:  .*\n)+"
    replayed = re.findall(results, tenphases("replay", file).stdout, re.MULTILINE)
    assert len(replayed) == len(read(file).results) + 1
    assert set(replayed) == set(re.findall(results, told, re.MULTILINE))
