"""What the Python docs promise. Removing a name from here needs a line in the changelog."""

import copy
import inspect
import pickle
from functools import cached_property
from operator import attrgetter
from types import FunctionType

import pytest

import tenphases.client
import tenphases.lab.gym_env
import tenphases.text
from tenphases import Card, Game, make_bot
from tests.bots.selfplay import finished

PARAMETERS = {
    "Game": "players rules seed",
    "Game.play": "self move",
    "Game.legal_moves": "self",
    "Game.copy": "self",
    "Game.view": "self seat",
    "Game.to_record": "self",
    "Game.from_record": "record seed",
    "Game.from_view": "view seed",
    "Game.from_position": "hands rules discard phases seed melds points turn drawn",
    "hint": "view",
    "move_values": "view",
    "review": "game seat",
    "luck": "game",
    "Rules.preset": "name switches",
    "Card.parse": "text",
    "Move.parse": "text",
    "Phase.parse": "text",
    "openings": "cards phase",
    "best_opening": "cards phase melds",
    "make_bot": "level seed",
    "simulate": "bots games seed rules head_start paired records workers",
    "client.Client": "link token on_link",
    "client.Client.sit": "self name bot",
    "client.Client.turns": "self",
    "client.Client.play": "self move",
    "client.Client.view": "self",
    "client.Client.close": "self",
    "lab.gym_env.AgainstBots": "rivals rules round_reward render_mode",
    "lab.gym_env.AgainstBots.action_masks": "self",
    "lab.gym_env.AgainstBots.actions_of": "self move",
    "text.explain": "language refusal",
    "text.read_phases": "text",
}
MEMBERS = {
    "game": "turn winner ply players rules standings round last_round",
    "standing": "phase points completed",
    "rules": "first_opener_hits first_must_open skips_stack winner skip_target always_advance "
    "phases phase_order scored",
    "view": "seat hand legal drawn phase rules round ply dealer turn stage discards draw_pile "
    "tie_break winner players melds events last_round",
    "player": "name phase points cards opened skips playing goal completed",
    "meld": "kind cards owner low high color parity fits",
    "phase": "size sets runs colors",
    "event": "kind seat cards target wilds",
    "result": "round goals out openers hands melds last_turn before after stalled tie_break",
    "card": "number color points",
    "hint": "move code details",
    "review": "decisions mistakes fine_moves accuracy judged",
    "mistake": "round move played better cost clear describe view played_moves better_moves",
    "luck": "wilds wilds_expected wilds_spread missing missing_expected missing_spread",
    "refusal": "code details round move",
}
METHODS_AND_PROPERTIES = (FunctionType, classmethod, staticmethod, property, cached_property)


def needing_docstrings():
    """Yield each public name with its object, then each class's public methods and properties."""
    for name in tenphases.__all__:
        public = getattr(tenphases, name)
        if callable(public):  # all but `__version__`
            yield name, public
        for owner in public.__mro__ if inspect.isclass(public) else ():
            if owner.__module__.startswith("tenphases."):
                for member, value in vars(owner).items():
                    if not member.startswith("_") and isinstance(value, METHODS_AND_PROPERTIES):
                        yield f"{name}.{member}", getattr(owner, member)


def has_own_docstring(public):
    """Return whether someone wrote the docstring, and neither `dataclass` nor `Enum` made it."""
    docstring = (public.__doc__ or "").strip()  # `inspect.getdoc` would take an inherited one
    is_signature = inspect.isclass(public) and docstring.startswith(f"{public.__name__}(")
    return docstring not in ("", "An enumeration.") and not is_signature


@pytest.fixture(scope="module")
def game():
    game, bot = Game(["A", "B"], seed=1), make_bot("easy", 1)
    while not ((view := game.view(game.turn)).last_round and view.melds):
        game.play(bot.choose(view))
    return game


@pytest.mark.parametrize("name", PARAMETERS)
def test_functions_keep_their_parameters(name):
    promised = PARAMETERS[name].split()
    assert (
        list(inspect.signature(attrgetter(name)(tenphases)).parameters)[: len(promised)] == promised
    )


def test_objects_keep_their_members(game):
    view = game.view(0)
    assert isinstance(view, tenphases.View)
    careless = finished(["beginner"] * 2, tenphases.Rules.preset(phases=["run9"] * 2))
    objects = {
        "game": game,
        "standing": game.standings[0],
        "rules": game.rules,
        "view": view,
        "player": view.players[0],
        "meld": view.melds[0],
        "event": view.events[0],
        "result": view.last_round,
        "phase": view.phase,
        "card": Card.parse("R5"),
        "hint": tenphases.hint(game.view(game.turn)),
        "review": tenphases.review(game)[0],
        "mistake": next(m for seat in tenphases.review(careless) for m in seat.mistakes),
        "luck": tenphases.luck(game)[0],
        "refusal": tenphases.BadRecord("empty_file"),
    }
    for kind, members in MEMBERS.items():
        assert [name for name in members.split() if not hasattr(objects[kind], name)] == [], kind


def test_help_describes_every_public_name():
    found = list(needing_docstrings())
    assert {"simulate", "Card.parse", "Rules.preset", "Game.turn", "Phase.size"} <= {*dict(found)}
    assert [name for name, public in found if not has_own_docstring(public)] == []


def test_refusals_are_value_errors():
    assert issubclass(tenphases.IllegalMove, tenphases.Refusal)
    assert issubclass(tenphases.BadRecord, tenphases.Refusal)
    assert issubclass(tenphases.Refusal, ValueError)


def test_a_game_can_be_copied_and_pickled(game):
    for twin in (
        game.copy(),
        copy.copy(game),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
    ):
        assert twin.view(twin.turn) == game.view(game.turn)
        twin.play(twin.legal_moves()[0])
        assert twin.ply == game.ply + 1
