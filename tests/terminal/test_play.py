import errno
import json
import os
import re
import signal
import subprocess

import pytest
from rich.cells import cell_len

from tenphases import Game, Rules, make_bot
from tenphases.coach.hints import hint
from tenphases.engine.cards import format_cards
from tenphases.engine.phase_lists import STANDARD
from tenphases.terminal import saves
from tenphases.text import say
from tests.needs import ROOT
from tests.terminal.prompt import dealt, interruptible, process, read, tenphases, write

SHORT = ("--phases", "set2,run3", "--seed", 1)
FIRST_LISTED = ["1"] * 2000
COLOR_CODE = re.compile(r"\x1b\[[0-9;]*m")

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals, links and pseudo-terminals")


@pytest.mark.parametrize(
    ("language", "players", "rules"),
    [
        ("en", [], "home"),
        ("ru", ["Аня", "Борис", "лёгкий"], "classic"),
        ("en", ["easy"] * 6, "home"),
    ],
)
def test_a_game_is_played_to_its_winner_and_kept_for_replay(folder, language, players, rules):
    flags = "--rules", rules, "--lang", language
    played = tenphases("play", *players, *flags, *SHORT, typed=FIRST_LISTED)
    (kept,) = folder.rglob("*.json")
    game = read(kept)
    assert played.exit_code == 0
    assert say(language, "terminal.winner", name=game.players[game.winner]) in played.stdout
    assert str(kept) in played.stdout
    assert tenphases("play", "--resume").exit_code == 1


@pytest.mark.parametrize(
    ("language", "typed"), [("en", "choose phase 3"), ("ru", "выбрать 3"), ("en", "3")]
)
def test_a_phase_is_chosen_by_its_own_number(file, language, typed):
    flags = "--phases", "2 pairs; 4 even or odd; color run of 2", "--phase-order", "any"
    lines = ["draw", "choose", "9", "hint", "rules", typed, *["1", "2"] * 999]
    shown = tenphases("play", *flags, "--lang", language, "--file", file, "--seed", 1, typed=lines)
    game = read(file)
    assert game.results[0].goals[0] == 3 and game.winner is not None
    for key, details in {
        "refusal.choose_first": {},
        "refusal.choose_what": {"number": 1},
        "refusal.no_such_phase": {"last": 3},
        "rules.parity": {},
        "event.choose": {"name": game.players[0], "number": 3},
        "terminal.completed": {"done": 1, "all": 3},
    }.items():
        assert say(language, key, **details) in shown.stdout
    assert tenphases("replay", "--review", file).exit_code == 0


def test_every_move_is_told_even_the_last_of_a_round(file):
    played = tenphases("play", "--file", file, *SHORT, typed=FIRST_LISTED)
    told = r"^(?:Player|Bot 1) (?:draws|takes|opens:|hits|discards|plays)"
    assert len(re.findall(told, played.stdout, re.MULTILINE)) == read(file).ply


def test_players_are_people_and_levels_and_equal_names_are_told_apart(file):
    tenphases("play", " Ann ", "EASY", "ann,обычный", "--file", file)
    assert read(file).players == ("Ann", "Bot 1", "ann 2", "Bot 3")
    assert read(file).bots == (None, "easy", None, "normal")


def test_each_switch_is_a_flag(file):
    flags = "--no-first-opener-hits --first-must-open --skips-stack --always-advance"
    flags += (
        " --rules Classic --winner first-out --skip-target next --phases even --phase-order any"
    )
    tenphases("play", *flags.split(), "--file", file)
    changed = {"winner": "first_out", "skip_target": "next", "always_advance": True}
    expected = Rules.preset("home", phases=STANDARD[1::2], phase_order="any", **changed).to_json()
    assert read(file).rules.to_json() == expected | {"preset": "classic"}


@pytest.mark.parametrize(
    "typed",
    [
        "set3+run4,color7",
        "Set 3 + Run 4, colour 7",
        "set3+run4 color7",
        "сет из 3 и 4 подряд; 7 cards of one colour",
    ],
)
def test_phases_are_read_as_people_list_them(file, typed):
    tenphases("play", "--phases", typed, "--file", file)
    assert read(file).rules.to_json()["phases"] == ["set3+run4", "color7"]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--rules poker", "home or classic"),
        ("--phases weird", "first_five"),
        ("--phases set9", "at most 8"),
        ("a b c d e f g h", "2 to 7"),
        ("Ann Ben --head-start 3", "each of Ann and Ben, like 0,1"),
        ("Ann Ben --head-start 0,10", "from 0 to 9, not “10”"),
        ("Ann Ben --head-start 0,-1", "not “-1”"),
        ("Ann Ben --head-start Ben=two", "not “two”"),
        ("Ann Ben --head-start Cy=1", "“Cy” does not name"),
        ("Ann easy easy --head-start easy=1", "“easy” does not name"),
        ("Ann Ben --head-start Ben=1,b=2", "twice"),
        ("Ann Ben --head-start 0,1 --always-advance", "no head start"),
        ("Ann Ben --head-start Ann=1 Ben=2", "“Ben=2” looks like part of a flag"),
        ("--card-points wild=20 skip=10", "“skip=10” looks like part of a flag"),
        ("--card-points ace=1", "low, high, skip or wild, not “ace”"),
        ("--card-points wild=101", "from 0 to 100"),
        ("--card-points wild=2.5", "“2.5”"),
        ("--card-points wild", "from 0 to 100"),
        ("--card-points wild=1,w=2", "twice"),
        pytest.param(f"--card-points wild={'9' * 5000}", "from 0 to 100", id="long number"),
        ("--lang de", "en or ru"),
        ("--resume", "no unfinished game"),
    ],
)
def test_bad_flags_are_explained_and_start_nothing(folder, flags, reason):
    played = tenphases("play", *flags.split())
    assert played.exit_code != 0
    assert reason in played.stderr
    assert not folder.exists()


@pytest.mark.parametrize(
    "typed",
    [
        "0,3,1",
        " 0, 3, 1 ",
        "0 3 1",
        "[0;3;1]",
        "Mary Ann=3,easy=1",
        "mary ann = 3 Bot 2 = 1",
        "MARY: 3; bot2:1;",
        "Mary Ann 3 Bot 2 1",
        "1=3 2=1",
        "аня=0, m=+3|easy=1",
    ],
)
def test_head_starts_are_read_as_people_type_them(file, typed):
    flags = [word for each in typed.split("|") for word in ("--head-start", each)]
    told = tenphases("play", "Аня", "Mary Ann", "easy", *flags, "--file", file).stdout
    assert [each.phase for each in read(file).standings] == [1, 4, 2]
    assert "Аня, Mary Ann (a head start of 3 phases) and Bot 2 (easy, a head start of 1" in told
    assert "Mary Ann: phase 4 (run of 7), 10 cards, a head start of 3 phases" in told


@pytest.mark.parametrize(
    "typed",
    [
        "wild=20,low=1",
        " Wild = 20 , LOW = 1 ",
        "wilds: 20; 1-9: 1",
        "W=20 1–9=1",
        "wild 20 low 1",
        "джокер=20, младшие=1",
        "wild=20|low=1",
    ],
)
def test_card_values_are_read_as_people_type_them(file, typed):
    flags = [word for each in typed.split("|") for word in ("--card-points", each)]
    tenphases("play", *flags, "--file", file)
    assert read(file).rules.card_points == {"low": 1, "high": 10, "skip": 15, "wild": 20}


def test_a_rounds_points_follow_the_card_values(file):
    flags = "--rules", "classic", "--card-points", "low=1,high=1,skip=1,wild=1", "--file", file
    told = tenphases("play", *flags, *SHORT, typed=FIRST_LISTED).stdout
    counted = re.findall(r"\+(\d+) points?, \d+ in all; left with (.*)", told)
    assert counted and all(int(points) == len(cards.split()) for points, cards in counted)


@pytest.mark.parametrize("flag", ["", "--head-start 0,3", "--card-points wild=1", "--seed 0"])
def test_a_resumed_game_says_that_it_keeps_its_own_rules(file, flag):
    tenphases("play", "Ann", "Ben", "--file", file)
    before = file.read_bytes()
    told = tenphases("play", "--resume", "--file", file, *flag.split()).stdout
    assert ("keeps its own" in told, file.read_bytes()) == (bool(flag), before)


def test_the_end_of_input_leaves_and_resume_goes_on(folder):
    left = tenphases("play", "--seed", 1, typed=["draw"])
    (saved,) = folder.iterdir()
    before = read(saved)
    assert left.exit_code == 0
    assert left.stdout.endswith("  tenphases play --resume\n")

    resumed = tenphases("play", "--resume", typed=["quit", "1"])
    assert f"Your hand: {format_cards(before.view(0).hand)}" in resumed.stdout
    assert read(saved).to_record() == before.to_record()
    tenphases("play", "--resume", typed=["1"])
    assert read(saved).ply > before.ply


def test_a_new_game_keeps_the_unfinished_one(folder):
    tenphases("play", "Ann", typed=["draw"])
    (first,) = folder.iterdir()
    record = first.read_bytes()
    assert str(first) in tenphases("play", "Ben").stdout
    assert first.read_bytes() == record
    assert "Ben>" in tenphases("play", "--resume").stdout
    assert "Ann>" in tenphases("play", "--resume", "--file", first).stdout


def test_a_new_game_refuses_a_file_that_exists(file):
    file.write_text("my notes")
    assert "already exists" in tenphases("play", "--file", file).stderr
    assert tenphases("play", "--file", file, "--resume").exit_code == 1
    assert file.read_text() == "my notes"


def test_a_tilde_is_the_home_folder_only_as_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    assert tenphases("play", "--file", "~game.json", **home).exit_code == 0
    for typed in ("~game.json", "~/~game.json"):
        assert tenphases("replay", typed, **home).exit_code == 0


def test_a_record_from_elsewhere_is_played_on_and_keeps_its_notes(file):
    record = dealt("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10").to_record()
    file.write_text(json.dumps(record | {"note": "дача \ud800"}), "utf-16")
    tenphases("play", "--resume", "--file", file, typed=["draw"])
    assert read(file).ply == 1
    assert json.loads(file.read_bytes())["note"] == "дача \ud800"


def test_a_damaged_save_is_named_kept_and_passed_over(folder):
    tenphases("play", "Ann")
    (folder / "zz.json").write_text('{"version": 1, "pla')
    resumed = tenphases("play", "--resume").stdout
    assert "zz.json. This is not a game record, or it" in resumed
    assert "Ann>" in resumed
    assert (folder / "zz.json").exists()


@posix_only
def test_a_broken_link_among_the_saves_stops_no_game(folder):
    tenphases("play", "Ann")
    (folder / "moved.json").symlink_to("elsewhere.json")
    assert tenphases("play", "Ben").exit_code == 0
    assert "Ben>" in tenphases("play", "--resume").stdout


def test_two_windows_on_one_game_both_keep_their_moves(file):
    write(file, dealt("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"))
    file.chmod(0o600)
    windows = {move: saves.SavedGame.read(file) for move in ("draw", "take")}
    for move, window in windows.items():
        window.game.play(move)
        window.save()
    assert [str(read(window.file).last_move) for window in windows.values()] == ["draw", "take"]
    assert windows["take"].file.stat().st_mode == windows["draw"].file.stat().st_mode


@posix_only
def test_a_save_keeps_its_link_its_mode_and_its_owner(file, folder):
    tenphases("play", *SHORT, "--file", file)
    file.chmod(0o640)
    owner = os.geteuid() or 65534
    os.chown(file, owner, -1)
    folder.mkdir(), (link := folder / "link.json").symlink_to("../game.json")
    tenphases("play", "--resume", "--file", link, typed=FIRST_LISTED)
    assert read(file).winner is not None
    assert (file.stat().st_mode & 0o777, file.stat().st_uid) == (0o640, owner)
    assert (folder / "finished" / link.name).readlink() == file and not link.is_symlink()


@posix_only
def test_a_save_does_not_replace_what_is_no_file(file):
    saved = saves.SavedGame(dealt("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"), file)
    os.mkfifo(file)
    with pytest.raises(PermissionError):
        saved.save()
    assert file.is_fifo()


def test_a_full_disk_spoils_neither_the_save_nor_the_game(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    record = write(file, dealt("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10")).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    played = tenphases("play", "--resume", "--file", file, typed=["draw", "discard r1"]).stdout
    assert "Ann discards R1" in played
    assert played.endswith("No space left.\n")
    assert "is saved" not in played
    assert [each.read_bytes() for each in file.parent.iterdir()] == [record]


@pytest.mark.parametrize("moves", ["", "draw"])
def test_commands_work_at_any_time_and_nonsense_costs_nothing(file, moves):
    game = dealt("R9 B1 G5 Y2 R3 B12 G7 W S Y10", moves=moves)
    lines = ["help", "rules", "sort", "hint", "", "\x1b[2Jx", "x" * 100_000, "99", "discard g1"]
    played = tenphases("play", "--resume", "--hints", "--file", write(file, game), typed=lines)
    advice = hint(game.view(0))
    assert say("en", f"hint.{advice.code}", **advice.details) in played.stdout
    assert say("en", "help.open") in played.stdout
    assert say("en", "rules.points", low=5, high=10, skip=15, wild=25) in played.stdout
    assert "Your hand: R3 R9 B1 B12 G5 G7 Y2 Y10" in played.stdout
    assert played.stdout.count("longer than 500") == 1
    assert "\x1b" not in played.stdout
    assert read(file).ply == game.ply


def test_several_people_get_hints_only_where_the_table_allows_them(folder):
    def hinted(*flags):
        return "The move:" in tenphases("play", *flags, typed=["hint"]).stdout

    assert hinted("Ann")
    assert not hinted("Ann", "Ben")
    assert hinted("--resume", "--hints")
    assert hinted("--resume")


def test_home_rules_show_no_points():
    assert " point" not in tenphases("play", *SHORT, typed=["rules", *FIRST_LISTED]).stdout


@pytest.mark.parametrize(
    ("locale", "title"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "Десять фаз"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "Ten Phases"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "uk:ru"}, "Десять фаз"),
        ({"LANG": "de_DE.UTF-8"}, "Ten Phases"),
    ],
)
def test_the_language_follows_the_locale(locale, title):
    unset = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES"])
    assert tenphases("play", **unset | locale).stdout.startswith(title)


@pytest.mark.skipif(os.name == "nt", reason="a Windows console is coloured without codes")
def test_a_narrow_window_is_coloured_unless_no_color_and_never_overflows(tmp_path):
    def shown(name, **more):
        flags = "--file", tmp_path / name, "--lang", "ru", "--rules", "classic", *SHORT
        lines = ["help", "rules", *FIRST_LISTED]
        played = tenphases("play", *flags, typed=lines, FORCE_COLOR="1", COLUMNS="30", **more)
        return played.stdout.splitlines()[:-1]  # the last is a command to copy

    coloured, plain = shown("a.json"), shown("b.json", NO_COLOR="1")
    assert coloured != plain
    assert [COLOR_CODE.sub("", line) for line in coloured] == plain
    assert max(map(cell_len, plain)) <= 30


@pytest.mark.slow
def test_a_pipe_carries_russian_whatever_the_locale(file):
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    lines = "\ufeffвзять\r\n".encode() + b"\xff\xfe\n"
    played = process("play", "--lang", "ru", "--file", file, input=lines, environment=legacy)
    assert (played.returncode, played.stderr) == (0, b"")
    assert "Игрок берёт карту из колоды." in played.stdout.decode()


def read_until(stream, awaited):
    shown = b""
    while awaited not in shown:
        more = os.read(stream, 1 << 16)
        assert more, shown
        shown += more
    return shown.decode()


@pytest.mark.slow
@posix_only
def test_one_keyboard_wipes_a_hand_before_the_next_and_ctrl_c_leaves_cleanly(file):
    import pty

    write(file, dealt("R9 B1 G5 Y2 R3 B12 G7 W S Y10"))
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.PIPE}
    flags = "--resume", "--file", file
    with interruptible("play", *flags, environment={"NO_COLOR": "1"}, **streams) as game:
        os.close(theirs)
        try:
            assert "Your hand" not in read_until(ours, b"> ")
            for line in b"\n", b"draw\n":
                os.write(ours, line)
                assert "Your hand: B1 Y2" in read_until(ours, b"Ann> ")
            os.write(ours, b"discard r9\n")
            _, wipe, left = read_until(ours, b"> ").rpartition("\x1b[3J")
            assert wipe
            assert "Ann discards R9" in left
            assert "Ben is next" in left
            assert "Your hand" not in left
            assert "Y12" not in left  # the card that Ann drew
            os.write(ours, b"undo\n")
            again = read_until(ours, b"> ")
            assert "Ann takes a move back" in again and "Ann is next" in again
            assert "Your hand" not in again
            game.send_signal(signal.SIGINT)
            # Python's readline notices a signal that beat it to its wait only at the next line.
            os.write(ours, b"\n")
            assert "The game is saved" in read_until(ours, b"game.json\r\n")
            assert (game.wait(30), game.stderr.read()) == (0, b"")
        finally:
            os.close(ours)
    assert read(file).ply == 1


def test_undo_against_bots_takes_their_replies_back_and_marks_the_game(file):
    tenphases("play", "Ann", "easy", "--file", file, *SHORT)
    start = json.loads(file.read_bytes())
    tenphases("play", "--resume", "--file", file, typed=["draw", "11"])
    assert read(file).ply > len(start["rounds"][0]["moves"]) + 2
    told = tenphases("play", "--resume", "--file", file, typed=["undo", "отмена", "undo"]).stdout
    assert json.loads(file.read_bytes()) == start | {"assisted": True}
    assert told.count("Ann takes a move back.") == 2
    assert told.count("marked as assisted") == told.count("no move of yours") == 1


def test_undo_among_people_never_takes_back_a_blind_draw(file):
    write(file, dealt("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"))
    typed = ["take", "undo", "draw", "discard R1", "undo", "undo"]
    told = tenphases("play", "--resume", "--file", file, typed=typed).stdout
    assert read(file).to_record()["rounds"][0]["moves"] == ["draw"]
    assert told.count("no move of yours") == 1 and "assisted" not in file.read_text()


def after_typing(file, *lines, language="en"):
    """Ann has drawn, and moves 9 and 10 discard Y12 and W. Answers with her move, if any."""
    game = dealt("R9 B1 G3 Y3 R5 B7 G7 W S Y11", drawn="Y12", phase="run9", moves="draw")
    game.bots = (None, "easy")
    flags = "--resume", "--file", write(file, game), "--lang", language
    told = tenphases("play", *flags, typed=lines).stdout
    return "".join(read(file).to_record()["rounds"][0]["moves"][1:2]), told


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["9"], ""),
        (["9", "2"], "discard R9"),
        (["9", "1"], "discard Y12"),
        (["9", "", "1"], "discard B1"),
        (["9)"], "discard Y12"),
        (["12", "1"], "discard Y12"),
        (["10", ""], ""),
        (["9" * 5000, "1"], "discard B1"),
        (["10", "да"], "discard W"),
        (["discard w", "no", "discard 9"], "discard R9"),
    ],
)
def test_a_terminal_asks_about_a_number_that_is_a_card_and_about_a_wild(
    at_a_terminal, file, lines, move
):
    assert after_typing(file, *lines)[0] == move


@pytest.mark.parametrize(("line", "move"), [("9", "discard Y12"), ("10", "discard W")])
def test_a_pipe_is_never_asked(file, line, move):
    assert after_typing(file, line)[0] == move


def test_d_with_a_card_is_explained_and_plays_nothing(file):
    move, told = after_typing(file, "d 12")
    assert (move, "“discard 12”" in told) == ("", True)
    write(file, dealt("R9 B1 G3 Y3 R5 B7 G7 W S Y12", top="G12"))
    assert "“discard 12”" in tenphases("play", "--resume", "--file", file, typed=["d 12"]).stdout
    assert read(file).ply == 0


@pytest.mark.parametrize("seed", range(12))
def test_a_hints_number_plays_the_hint(at_a_terminal, file, seed):
    game = Game(["Ann", "Ben"], Rules.preset("home"), seed, bots=[None, "easy"])
    while game.turn or game.ply < 6 * seed or (seed % 2 and not game.view(0).drawn):
        game.play(make_bot("easy", seed).choose(game.view(game.turn)))
    advised, flags = hint(game.view(0)).move, ("--resume", "--file", write(file, game))
    number = re.search(r"\(number (\d+)\)", tenphases("play", *flags, typed=["hint"]).stdout)[1]
    tenphases("play", *flags, typed=["hint", number])
    moves = [move for each in read(file).to_record()["rounds"] for move in each["moves"]]
    assert moves[game.ply] == str(advised)


@pytest.mark.parametrize(("language", "lines"), [("en", "score history"), ("ru", "счет история")])
def test_score_and_history_are_told(file, language, lines):
    game = dealt("R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", phase="run10", moves="draw")
    game.play("open R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"), game.play("discard Y12")
    flags = "--resume", "--file", write(file, game), "--lang", language
    _, score, history, _ = tenphases("play", *flags, typed=lines.split()).stdout.split("Ben> ")
    points = say(language, "terminal.points", count=game.standings[1].points)
    assert f"Ben: {say(language, 'terminal.phase', phase=1)}, {points}" in score
    assert say(language, "terminal.round_out", name="Ann") in history
    top = game.view().discards[-1]
    assert say(language, "event.turn_up", name="Ann", card=top) in history


@pytest.mark.parametrize(
    ("release", "level"), [("v1", "easy"), ("v1.1", "beginner"), ("v1.2", "expert")]
)
def test_each_releases_save_is_resumed_with_its_bots_and_hints(file, release, level):
    saved = (ROOT / "tests" / "fixtures" / release / "save.json").read_bytes()
    file.write_bytes(saved)
    typed = ["", "hint", "1"]
    assert "The move: " in tenphases("play", "--resume", "--file", file, typed=typed).stdout
    before, after = json.loads(saved), json.loads(file.read_bytes())
    moves = before["rounds"][0]["moves"]
    assert after["rounds"][0]["moves"][: len(moves)] == moves != after["rounds"][0]["moves"]
    assert (after["bots"], after["hints"]) == ([None, None, level], True)
