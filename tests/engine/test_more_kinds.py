"""One-colour runs, even-or-odd groups, their one-colour form, and phases of five groups."""

import pickle

import pytest

from tenphases import Phase
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import read_meld
from tenphases.engine.phases import MOST_GROUPS
from tenphases.text import LANGUAGES, explain, messages
from tests.engine.positions import dealt, legal, played, refusal, refused, table


def opened(phase, cards, held=""):
    hand = f"{cards.replace('/', '')} {held}"
    return dealt(hand, preset="classic", phases=[phase] * 2, moves=f"draw, open {cards}")


def test_a_one_colour_run_takes_the_next_number_in_its_colour():
    game = opened("colorrun4", "R5 R6 W R8", "R4 B4 R7 B9 R9 W")
    assert legal(game, "hit") == ["hit R4 0", "hit R9 0", "hit W 0 high", "hit W 0 low"]
    assert explain("en", refused(game, "hit B4 0")) == "That run needs a red 4 or 9."
    assert table(played(game, "hit W 0 low, hit R9 0")) == ["W R5 R6 W R8 R9"]
    assert refusal(game, "hit B9 0") == "colorrun_needs"


def test_a_one_colour_run_may_be_written_falling():
    (meld,) = opened("colorrun4", "G9 G8 W G6").view().melds
    assert (meld.low, meld.high, meld.color, str(meld)) == (6, 9, "G", "G6 W G8 G9")


def test_an_even_or_odd_group_takes_any_card_of_that_parity():
    game = opened("parity6", "R2 B2 G4 Y6 G12 W", "Y10 Y3 W")
    assert {"hit Y10 0", "hit W 0"} <= {*legal(game, "hit")}
    assert explain("en", refused(game, "hit Y3 0")) == "That group needs an even number or a Wild."


def test_its_one_colour_form_takes_a_card_of_that_parity_and_colour():
    game = opened("colorparity5", "G1 G3 G3 G9 W", "G5 G6 R5")
    (meld,) = game.view().melds
    assert (meld.color, meld.parity) == ("G", "odd")
    assert pickle.loads(pickle.dumps(meld)) == meld
    assert [refusal(game, f"hit {card} 0") for card in ("G6", "R5")] == ["colorparity_needs"] * 2
    assert table(played(game, "hit G5 0")) == ["G1 G3 G3 G9 W G5"]


@pytest.mark.parametrize(
    ("phase", "cards", "code"),
    [
        ("colorrun3", "R5 B6 R7", "not_a_colorrun"),
        ("colorrun3", "R5 R6 R8", "not_a_colorrun"),
        ("colorrun3", "R11 R12 W", "not_a_colorrun"),
        ("parity3", "R2 R4 R5", "not_a_parity"),
        ("colorparity3", "R2 R4 B6", "not_a_colorparity"),
        ("colorparity3", "R2 R4 R5", "not_a_colorparity"),
        ("parity3", "W W W", "only_wilds"),
    ],
)
def test_what_is_no_such_group(phase, cards, code):
    assert refusal(dealt(cards, phases=[phase], moves="draw"), f"open {cards}") == code


def test_five_groups_are_laid_in_any_order():
    game = opened("set2+run2+color2+parity2+colorrun2", "Y7 Y8 / R2 B4 / G1 G6 / R9 B10 / R3 B3")
    kinds = [meld.kind for meld in game.view().melds]
    assert kinds == ["colorrun", "parity", "color", "run", "set"]


@pytest.mark.parametrize("kind", Kind)
def test_a_kind_has_its_words_and_its_pictures_are_true(kind):
    families = "group.{} rules.{} takes.{} page.meld.{} page.group_short.{}"
    keys = (families + " refusal.not_a_{} refusal.{}_needs").replace("{}", kind).split()
    assert [key for language in LANGUAGES for key in keys if key not in messages(language)] == []
    for variant in range(MOST_GROUPS):
        cards = kind.shape.example(variant)
        assert Phase.parse(f"{kind}{len(cards)}").size == kind.shape.largest
        assert all(read_meld(cards[:size], kind) for size in range(2, len(cards) + 1))
