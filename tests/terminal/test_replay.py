import json
from random import Random

import pytest

from tenphases import Game, Rules, make_bot
from tenphases.coach.luck import luck
from tenphases.coach.review import review
from tests.needs import CASES
from tests.terminal.prompt import dealt, tenphases, write


def careless_game():
    rules = Rules.preset("classic", phases=["set3+set3", "set3+run4"])
    game, bot, rng = Game(["Аня", "Ben"], rules, seed=1), make_bot("easy", 1), Random(1)
    while game.winner is None:
        game.play(bot.choose(game.view(1)) if game.turn else rng.choice(game.legal_moves()))
    return game


GAME = careless_game()
RECORD = GAME.to_record()
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=1)


def replay(tmp_path, saved, *flags, **environment):
    (tmp_path / "game.json").write_bytes(saved)
    return tenphases("replay", tmp_path / "game.json", *flags, **environment)


def changed(**fields):
    return json.dumps(RECORD | fields).encode()


def test_replay_prints_each_round_and_the_result(tmp_path):
    shown = replay(tmp_path, TEXT.encode())
    assert shown.exit_code == 0
    assert shown.stdout.count("End of round") == len(GAME.results)
    assert f"{GAME.players[GAME.winner]} wins!" in shown.stdout
    for name, standing in zip(GAME.players, GAME.standings, strict=True):
        progress = f"phase {standing.phase}" if standing.left else "every phase done"
        assert f"{name}: {progress}, {standing.points} points" in shown.stdout
    assert "Review" not in shown.stdout


@pytest.mark.parametrize("language", ["en", "ru"])
def test_review_adds_each_players_costliest_decisions_and_luck(tmp_path, language):
    shown = replay(tmp_path, TEXT.encode(), "--review", "--lang", language).stdout
    mistakes = [mistake for player in review(GAME) for mistake in player.mistakes]
    assert mistakes
    assert all(f"{mistake.move}: {mistake.describe(language)}" in shown for mistake in mistakes)
    assert all(f": {player.wilds}. " in shown for player in luck(GAME))


def test_an_unfinished_round_shows_no_hand(tmp_path):
    file = write(tmp_path / "game.json", dealt("R9 B1 G5 Y2 R3 B12 G7 W S Y10", moves="draw"))
    shown = tenphases("replay", file, "--review")
    assert shown.exit_code == 0
    assert "No winner yet" in shown.stdout
    assert "nothing to review" in shown.stdout
    assert "B12" not in shown.stdout


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-16"), id="UTF-16, CRLF"),
        pytest.param(TEXT.replace('"discard ', '" DISCARD   ').encode(), id="case, spacing"),
        pytest.param(changed(note={"by": "me"}, hints="?"), id="extra keys"),
    ],
)
def test_a_record_reads_the_same_however_an_editor_saved_it(tmp_path, saved):
    assert replay(tmp_path, saved).stdout == replay(tmp_path, TEXT.encode()).stdout


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (b"", "empty"),
        (TEXT[:900].encode(), "damaged or cut short"),
        (b"[1, 2]", "not a game record"),
        (changed(version=3), "version 3"),
        (changed(rules={"jokers": 2}), "no rule called “jokers”"),
        (
            changed(rounds=[RECORD["rounds"][0] | {"moves": ["draw"] * 2}]),
            "damaged, at move 2 of round 1",
        ),
        (b" " * 2_000_001, "larger than 2 MB"),
        (b"[" * 100_000, "nested more than"),
        (TEXT.encode("cp1251"), "not text in UTF-8"),
    ],
    ids=lambda value: ascii(value) if isinstance(value, str) else "",
)
def test_a_bad_record_gets_its_cause_and_a_failing_status(tmp_path, saved, reason):
    shown = replay(tmp_path, saved)
    assert (shown.exit_code, shown.stdout) == (1, "")
    assert reason in shown.stderr


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for file in tmp_path / "absent.json", tmp_path:
        shown = tenphases("replay", file)
        assert shown.exit_code == 1
        assert str(file) in shown.stderr


def test_names_send_no_control_codes_and_no_markup(tmp_path):
    names = ["\x1b]0;x\x07\x9b2J\r\nBen wins!\u202e", "[red]:smile:[/x] {0}"]
    shown = replay(tmp_path, changed(players=names, bots=[None, "\x1b[H"]), "--review").stdout
    assert all(char.isprintable() for char in shown.replace("\n", ""))
    assert "\nBen" not in shown
    assert names[1] in shown


@pytest.mark.usefixtures("cases")
def test_whole_games_written_elsewhere_replay_to_a_winner():
    shown = [tenphases("replay", file).stdout for file in (CASES / "games").glob("*.json")]
    assert [text.count(" wins!") for text in shown if text] == [1] * 4
