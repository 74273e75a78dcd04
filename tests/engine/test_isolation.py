"""Nothing that a bot is given, or copies, lets it change a game."""

import copy
import pickle
from collections.abc import Mapping, MutableMapping, MutableSequence, MutableSet
from dataclasses import fields, is_dataclass

import pytest

from tenphases import Game, make_bot
from tests.engine.positions import snapshot


@pytest.fixture(scope="module")
def game():
    game, bot = Game(["Ann", "Ben"], seed=1), make_bot("easy", 1)
    while not (game.results and game.view().melds):
        game.play(bot.choose(game.view(game.turn)))
    return game


def parts_of(value):
    yield value
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    else:
        parts = value.items() if isinstance(value, Mapping) else value
    if not isinstance(parts, str) and hasattr(parts, "__iter__"):
        for part in parts:
            yield from parts_of(part)


def test_no_part_of_a_view_can_be_changed(game):
    view = game.view(game.turn)
    parts = list(parts_of(view))
    assert any(part is view.melds[0].places for part in parts)
    for part in parts:
        assert not isinstance(part, MutableMapping | MutableSequence | MutableSet), part
        assert not is_dataclass(part) or part.__dataclass_params__.frozen, part


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_plays_on_alone(game, twin):
    before, other, bot = snapshot(game), twin(game), make_bot("easy", 1)
    assert snapshot(other) == before
    while len(other.results) < 3:
        other.play(bot.choose(other.view(other.turn)))
    assert snapshot(game) == before
