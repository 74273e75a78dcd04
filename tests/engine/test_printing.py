"""What a programmer sees of a position, a move and a refusal."""

import pickle
from xml.etree import ElementTree

import pytest

from tenphases import BadRecord, Card, Game, IllegalMove, Move, Refusal
from tests.engine.positions import dealt


def test_a_view_prints_as_the_position():
    hand = "R7 B7 G7 R4 B4 G4 Y1 Y2 W S"
    moves = "draw, open R7 B7 G7 / R4 B4 G4, discard Y9"
    view = dealt(hand, draws="Y9", preset="classic", moves=moves).view(0)
    first, second = (player.name for player in view.players)
    assert str(view).splitlines() == [
        f"round 1, {second} to draw",
        f"  0 {first}  phase 1 set3+set3, 4 in hand, 0 points",
        "    group 0   R7 B7 G7",
        "    group 1   R4 B4 G4",
        f"> 1 {second}  phase 1 set3+set3, 10 in hand, 0 points",
        "draw pile 86",
        "discard       Y9",
        "hand, seat 0  Y1 Y2 W S",
    ]
    assert repr(view) == "<View seat=0 round=1 ply=3 stage=draw>"


def test_a_notebooks_picture_has_the_seats_own_cards_and_names_stay_text():
    game = Game(["<script>&", "B\x1b[2J"], seed=1)
    view = game.view(0)
    texts = [each.text for each in ElementTree.fromstring(view._repr_svg_()).iter() if each.text]
    assert "<script>&" in texts[1]
    cards = [text for text in texts if len(text) < 4]
    assert cards == [*map(str, (view.discards[-1], *view.hand))]
    assert "\x1b" not in str(view)
    assert "hand, seat" not in str(game.view())


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("choose 2", ""),
        ("draw", ""),
        ("take", ""),
        ("open R5 B5 W / G2 G3 G4", "R5 B5 W G2 G3 G4"),
        ("hit W 2 low", "W"),
        ("discard R5", "R5"),
        ("skip 1", "S"),
    ],
)
def test_a_move_tells_its_kind_and_the_cards_that_it_plays(text, cards):
    move = Move.parse(text)
    assert (move.kind, move.cards) == (text.split()[0], tuple(map(Card.parse, cards.split())))


def test_a_refusal_reads_as_an_english_sentence_and_keeps_its_code():
    refusal = pickle.loads(pickle.dumps(IllegalMove("run_needs", numbers=[2, 7])))
    assert (str(refusal), refusal.code) == ("That run needs a 2 or a 7.", "run_needs")
    assert "move 5 of round 2" in str(BadRecord.of(refusal, 2, 5))
    assert str(Refusal("a_code_of_my_own")) == "a_code_of_my_own"
