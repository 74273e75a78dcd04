from tests.engine.positions import dealt, legal, played, refusal, refused, table


def opened(group, phase, holding):
    moves = f"draw, open {group}"
    return dealt(
        f"{group} {holding}", draws="Y10", moves=moves, preset="classic", phases=[phase] * 2
    )


def test_the_worked_example_of_ann_and_ben():
    game = dealt(
        "R7 B7 G7 R9 B8 G7 Y6 Y7 R12 R12",
        "R4 B4 G4 R2 B3 G4 Y5 B7 R5 G10",
        draws="Y1 B11",
        phases=["set3+run4", "run9"],
        moves="draw, open R7 B7 G7 / R9 B8 G7 Y6",
    )
    assert refusal(game, "hit Y7 0") == "first_opener_waits"
    played(game, "discard Y1, draw")
    assert refusal(game, "hit B7 0") == "open_first"
    assert refusal(game, "open R4 B4 G4 / Y6 G7 B8 R9") == "not_in_hand"
    played(game, "open R4 B4 G4 / R2 B3 G4 Y5")
    assert refusal(game, "hit B11 1") == "run_needs"
    played(game, "hit B7 0, hit G10 1, hit B11 1")
    assert table(game)[:2] == ["R7 B7 G7 B7", "Y6 G7 B8 R9 G10 B11"]


def test_first_opener_hits_from_the_next_turn():
    game = dealt("R7 B7 G7 Y7 R4 B4 G4", moves="draw, open R7 B7 G7 / R4 B4 G4")
    assert legal(game, "hit") == []
    assert table(played(game, "discard Y12, pass, draw, hit Y7 0"))[0] == "R7 B7 G7 Y7"


def test_a_wild_in_a_run_keeps_its_number():
    game = opened("R3 W B5 G6", "run4", "Y4 Y2 Y7")
    error = refused(game, "hit Y4 0")
    assert (error.code, error.details) == ("run_needs", {"numbers": [2, 7]})
    assert table(played(game, "hit Y2 0, hit Y7 0")) == ["Y2 R3 W B5 G6 Y7"]


def test_a_set_takes_its_number_and_a_colour_group_its_colour():
    assert refused(opened("R3 B3 W", "set3", "R4"), "hit R4 0").details == {"number": 3}
    game = opened("R3 R9 W", "color3", "R4 B3")
    assert refused(game, "hit B3 0").details == {"color": "R"}
    assert table(played(game, "hit R4 0")) == ["R3 R9 W R4"]


def test_an_end_is_needed_only_where_both_fit_and_printed_for_every_wild_on_a_run():
    game = opened("R2 B3 G4", "run3", "W W R6")
    assert legal(game, "hit W") == ["hit W 0 high", "hit W 0 low"]
    assert refusal(game, "hit W 0") == "which_end"
    game.play("hit W 0 low")
    assert refusal(game, "hit W 0 low") == "run_ends_there"
    game.play("hit W 0")
    assert refusal(game, "hit R6 0 low") == "wrong_end"
    game.play("hit R6 0 high")
    assert game.to_record()["rounds"][0]["moves"][2:] == ["hit W 0 low", "hit W 0 high", "hit R6 0"]


def test_a_wild_fits_any_group_but_a_run_of_all_twelve():
    game = dealt(
        "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10",
        "R11 R12 W B3 B4 B5",
        draws="W",
        preset="classic",
        phases=["run3", "set3"],
        moves="draw, open R1 B2 G3",
    )
    played(game, ",".join(f"hit {card} 0" for card in ["Y4", "R5", "B6", "G7", "Y8", "R9"]))
    played(game, "discard B10, take, open B3 B4 B5, hit B10 0, hit R11 0, hit R12 0")
    assert refusal(game, "hit W 0") == "run_is_full"
    assert legal(game, "hit W") == ["hit W 1 high", "hit W 1 low"]


def test_neither_a_skip_nor_a_missing_group_is_hit():
    game = opened("R3 B3 G3", "set3", "S Y3")
    assert refusal(game, "hit S 0") == "skip_in_group"
    assert refusal(game, "hit Y3 1") == "no_such_group"


def test_an_event_tells_what_each_wild_became():
    moves = "draw, open R5 B5 W / W G3 G4 W, hit W 1 low, hit W 1 high, hit W 0"
    game = dealt("R5 B5 G3 G4 W W W W W W", preset="classic", phases=["set3+run4"] * 2, moves=moves)
    assert [event.wilds for event in game.view().events[-4:]] == [(5, 2, 5), (1,), (6,), (5,)]
