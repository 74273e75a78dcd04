from tests.engine.positions import dealt, legal, played, refusal


def turns(game, count):
    return [game.turn] + [played(game, "pass").turn for _ in range(count - 1)]


def test_a_skip_names_any_other_player():
    game = dealt("S", "", "", moves="draw")
    assert legal(game, "skip") == ["skip 1", "skip 2"]
    assert refusal(game, "skip 0") == "skip_self"
    assert refusal(game, "skip 3") == "no_such_player"
    assert refusal(game, "discard S") == "skip_needs_target"
    assert turns(played(game, "skip 2"), 4) == [1, 0, 1, 2]


def test_a_skip_must_be_held():
    assert refusal(dealt("", moves="draw"), "skip 1") == "not_in_hand"


def test_between_two_players_a_skip_gives_another_turn():
    game = dealt("S", moves="draw, skip 1")
    assert (game.turn, legal(game)) == (0, ["draw"])


def test_at_home_each_skip_costs_one_more_turn():
    game = dealt("S", "S", "", moves="draw, skip 2, draw, skip 2")
    assert turns(game, 5) == [0, 1, 0, 1, 2]


def test_in_classic_a_player_with_a_lost_turn_pending_cannot_be_named():
    game = dealt("S", "S", "", preset="classic", moves="draw, skip 2, draw")
    assert legal(game, "skip") == ["skip 0"]
    assert refusal(game, "skip 2") == "already_skipped"


def test_skip_target_next():
    game = dealt("S", "", "", skip_target="next", moves="draw")
    assert legal(game, "skip") == ["skip 1"]
    assert refusal(game, "skip 2") == "skip_next_only"
