import pytest

from tests.engine.positions import dealt, hand, legal, played, refusal, refused, table


def ready(cards, phase, **switches):
    return dealt(cards, moves="draw", draws="Y10", phases=[phase, "run9"], **switches)


def test_the_groups_may_come_in_any_order_and_are_laid_as_written():
    game = played(ready("R9 B9 G9 R1 B2 G3 Y4", "set3+run4"), "open R1 B2 G3 Y4 / R9 B9 G9")
    assert table(game) == ["R1 B2 G3 Y4", "R9 B9 G9"]
    assert len(game.view(0).hand) == 4


def test_two_sets_may_share_a_number():
    game = played(ready("R5 R5 B5 B5 G5 W", "set3+set3"), "open R5 R5 B5 / B5 G5 W")
    assert [meld.low for meld in game.view().melds] == [5, 5]


@pytest.mark.parametrize(
    ("phase", "opening", "code"),
    [
        ("set3+set3", "W W W / R5 B5 G5", "only_wilds"),
        ("set3+set3", "R5 B5 G5", "wrong_groups"),
        ("set3", "R5 B5 G5 W", "wrong_groups"),
        ("set3", "R5 B5 S", "skip_in_group"),
        ("set3", "R5 B5 R6", "not_a_set"),
        ("set3", "R5 B5 Y5", "not_in_hand"),
        ("set3", "R5 R5 W", "too_few_copies"),
        ("run3", "R5 W R6", "not_a_run"),
        ("run3", "R12 R1 W", "not_a_run"),
        ("run3", "W R12 W", "not_a_run"),
        ("run3", "W R1 W", "not_a_run"),
        ("color3", "R5 R6 B5", "not_a_color"),
    ],
)
def test_what_is_no_opening(phase, opening, code):
    assert refusal(ready("W W W R5 B5 G5 R6 S R12 R1", phase), f"open {opening}") == code


def test_the_refusal_names_the_group_at_fault():
    game = ready("R1 B2 G3 Y4 R9 B9 G9 Y8", "set4+run4")
    error = refused(game, "open R1 B2 G3 Y4 / R9 B9 G9 Y8")
    assert (error.code, error.details) == ("not_a_set", {"cards": ["R9", "B9", "G9", "Y8"]})


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [("W R5 W W", 4, 7), ("R9 B8 W G6", 6, 9), ("R11 W W W", 8, 11), ("W W W R2", 2, 5)],
)
def test_a_run_is_read_rising_and_if_that_is_impossible_falling(written, low, high):
    (run,) = played(ready(written, "run4"), f"open {written}").view().melds
    assert (run.low, run.high) == (low, high)


def test_each_written_group_is_the_earliest_that_lets_the_rest_fit():
    def kinds(opening):
        game = played(ready(opening.replace("/", ""), "set3+run3"), f"open {opening}")
        return [meld.kind for meld in game.view().melds]

    assert kinds("R5 W W / B7 W W") == ["set", "run"]
    assert kinds("R5 W W / B7 G7 W") == ["run", "set"]


def test_a_phase_is_opened_once_a_round():
    game = played(ready("R5 B5 G5 R6 B6 G6", "set3"), "open R5 B5 G5")
    assert refusal(game, "open R6 B6 G6") == "already_opened"


def test_while_nobody_has_opened_a_held_phase_must_be_opened():
    game = ready("R5 B5 G5 S", "set3")
    assert legal(game) == ["open R5 B5 G5"]
    assert refusal(game, "discard R5") == refusal(game, "skip 1") == "must_open"


def test_after_the_first_opening_the_others_may_wait():
    game = dealt("R5 B5 G5", "R6 B6 G6", phases=["set3", "run9"])
    played(game, "draw, open R5 B5 G5, discard Y12, draw, discard R6")
    assert "B6 G6" in hand(game, 1)


def test_in_classic_nobody_has_to_open():
    assert played(ready("R5 B5 G5", "set3", preset="classic"), "discard R5").turn == 1
