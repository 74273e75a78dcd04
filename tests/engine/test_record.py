import json

import pytest

from tenphases import BadRecord, Game, Rules, make_bot
from tenphases.engine.record_file import LARGEST_RECORD_BYTES, read_record_bytes
from tests.engine.positions import dealt, phases, points, snapshot
from tests.needs import ROOT


@pytest.fixture(scope="module")
def finished():
    game = Game(["Аня", "Boris"], Rules.preset(phases=["set3", "run4"]), 1, bots=[None, "easy"])
    bot = make_bot("easy", 1)
    while game.winner is None:
        game.play(bot.choose(game.view(game.turn)))
    return game


def failure(record):
    with pytest.raises(BadRecord) as raised:
        Game.from_record(record)
    return raised.value.code, raised.value.round, raised.value.move


def test_a_record_spells_out_its_rules_and_bots(finished):
    record = finished.to_record()
    assert record["bots"] == [None, "easy"]
    assert record["rules"] == {
        "preset": "home",
        "first_opener_hits": False,
        "first_must_open": True,
        "skips_stack": True,
        "winner": "first_to_open",
        "skip_target": "any",
        "always_advance": False,
        "phases": ["set3", "run4"],
    }


def test_an_unfinished_game_plays_on_with_the_seed_given(finished):
    record = finished.to_record()
    del record["rounds"][1:]
    first, again, other = (Game.from_record(record, seed) for seed in (1, 1, 2))
    assert (first.winner, first.view().round) == (None, 2)
    assert snapshot(first) == snapshot(again) != snapshot(other)


def dawdled(game, plies):
    """Nobody opens, so each round has reshuffles before it stalls."""
    while game.ply < plies:
        legal = game.legal_moves()
        game.play(legal[0] if str(legal[0]) == "draw" else min(legal, key=str))
    return game


@pytest.mark.parametrize("ply", [0, 7, 250, 400, 700])
@pytest.mark.parametrize("finished_only", [False, True])
def test_with_its_own_seed_a_record_goes_on_as_the_game_would_have(ply, finished_only):
    whole = dawdled(Game(["a", "b"], seed=5), 1000).to_record()
    assert len(whole["rounds"]) == 3 and all(each["reshuffles"] for each in whole["rounds"][:2])
    record = dawdled(Game(["a", "b"], seed=5), ply).to_record(finished_only=finished_only)
    assert dawdled(Game.from_record(record, 5), 1000).to_record() == whole


def test_a_game_that_changed_its_seed_goes_on_with_either_and_repeats_no_deck():
    begun = dawdled(Game(["a", "b"], seed=5), 250).to_record()
    record = dawdled(Game.from_record(begun, 6), 700).to_record()
    whole = dawdled(Game.from_record(begun, 6), 1300).to_record()
    assert dawdled(Game.from_record(record, 6), 1300).to_record() == whole
    rounds = dawdled(Game.from_record(record, 5), 1300).rounds
    assert len({each.deck for each in rounds}) == len(rounds) == 4


def test_a_seed_that_made_none_of_the_record_starts_with_its_first_deck(finished):
    record = finished.to_record()
    del record["rounds"][1:]
    assert Game.from_record(record, 2).rounds[1].deck == Game(["a", "b"], seed=2).rounds[0].deck


def test_finished_only_leaves_out_the_live_deck():
    assert dealt("", moves="pass").to_record(finished_only=True)["rounds"] == []


def test_a_rewound_game_meets_the_same_cards(finished):
    again = finished.rewound()
    for played in finished.rounds:
        for move in played.moves:
            again.play(move)
            assert again.last_move == move
    assert snapshot(again) == snapshot(finished)


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda r: r.update(version=3), ("newer_record", None, None)),
        (lambda r: r.update(version=True), ("bad_field", None, None)),
        (lambda r: r.pop("players"), ("missing_field", None, None)),
        (lambda r: r.update(players=["A"]), ("player_count", None, None)),
        (lambda r: r.update(players=["A", "\ud800"]), ("bad_player_name", None, None)),
        (lambda r: r.update(bots=[None]), ("bad_field", None, None)),
        (lambda r: r["rules"].update(jokers=2), ("unknown_switch", None, None)),
        (lambda r: r["rounds"].insert(1, 5), ("bad_field", 2, None)),
        (lambda r: r["rounds"][1].update(dealer=0), ("wrong_dealer", 2, None)),
        (lambda r: r["rounds"][1].update(deck="R1 R2"), ("deck_size", 2, None)),
        (lambda r: r["rounds"][1].update(deck="W " * 108), ("deck_lacks", 2, None)),
        (lambda r: r["rounds"][1]["moves"].insert(1, "draw"), ("already_drawn", 2, 2)),
        (lambda r: r["rounds"][1]["moves"].insert(1, 7), ("unreadable_move", 2, 2)),
        (lambda r: r["rounds"][0]["moves"].pop(), ("round_unfinished", 1, None)),
        (lambda r: r["rounds"][0].update(reshuffles=["R1"]), ("unused_reshuffle", 1, None)),
    ],
)
def test_a_bad_record_names_the_cause_and_the_place(finished, spoil, expected):
    record = finished.to_record()
    spoil(record)
    assert failure(record) == expected


def test_nothing_follows_the_end_of_a_round_or_of_the_game(finished):
    record = finished.to_record()
    record["rounds"].append(record["rounds"][0])
    assert failure(record) == ("game_over", len(record["rounds"]), None)
    record["rounds"][0]["moves"].append("draw")
    assert failure(record) == ("round_over", 1, len(record["rounds"][0]["moves"]))


@pytest.mark.parametrize("reshuffles", [[], ["R1 R2"]])
def test_a_reshuffle_must_be_listed_and_be_the_discards(reshuffles):
    record = dealt(*[""] * 7, preset="classic", moves="pass," * 38).to_record()
    record["rounds"][0]["reshuffles"] = reshuffles
    assert failure(record) == ("wrong_reshuffle", 1, 75)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_is_read_as_editors_save_it(finished, encoding):
    record = {**finished.to_record(), "note": "[[[ mine"}
    text = json.dumps(record, indent=2, ensure_ascii=False).upper().replace("\n", "\r\n")
    for word in ("null", "true", "false"):
        text = text.replace(word.upper(), word)
    game = Game.from_record(read_record_bytes(text.encode(encoding)))
    assert (game.players, game.rounds) == (("АНЯ", "BORIS"), finished.rounds)


@pytest.mark.parametrize(
    ("saved", "code"),
    [
        (b"", "empty_file"),
        (b'{"version": 1, "players": ["A', "not_json"),
        (b'{"version": 1,, "rounds": []}', "not_json"),
        ('{"players": ["Аня", "Боря"]}'.encode("cp1251"), "unknown_encoding"),
        (b'{"version": 1, "players": ["A", "B"], "rounds": []}\xff', "unknown_encoding"),
        (b'{"rounds": []} x', "not_json"),
        (b"[" * 100_000, "nested_too_deeply"),
        (("[" * 33 + "]" * 33).encode("utf-16"), "nested_too_deeply"),
        (b"[" * 32 + b"]" * 32, "not_a_record"),
        (b" " * (LARGEST_RECORD_BYTES + 1), "file_too_large"),
        (b"9" * 10_000, "not_a_record"),
        (b"[]", "not_a_record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause(saved, code):
    with pytest.raises(BadRecord) as raised:
        Game.from_record(read_record_bytes(saved))
    assert raised.value.code == code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_cut_anywhere_is_refused(encoding):
    saved = json.dumps({"players": ["Аня 🙂\\"], "n": -1.5}, ensure_ascii=False).encode(encoding)
    for length in range(len(saved)):
        with pytest.raises(BadRecord):
            read_record_bytes(saved[:length])


def test_whole_numbers_may_be_written_with_a_point(finished):
    record = json.loads(json.dumps(finished.to_record()), parse_int=float)
    assert Game.from_record(record).to_record() == finished.to_record()


@pytest.mark.parametrize(
    ("name", "winner", "final_phases", "final_points"),
    [
        ("v1/home", 0, [10, 10], [165, 210]),
        ("v1/classic", 1, [2, 2, 2], [10, 0, 25]),
        ("v1/unfinished", None, [1, 1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0]),
        ("v1.2/coming-and-going", 1, [4, 4, 2, 4], [5, 30, 20, 50]),
    ],
)
def test_records_of_each_release_open_whole(name, winner, final_phases, final_points):
    record = read_record_bytes((ROOT / "tests" / "fixtures" / f"{name}.json").read_bytes())
    game = Game.from_record(record)
    assert (game.winner, phases(game), points(game)) == (winner, final_phases, final_points)
    assert (list(game.players), game.to_record()["rounds"]) == (record["players"], record["rounds"])
