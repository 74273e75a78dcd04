"""The list of what a phone can do, and the steps that tables and pads share."""

from collections import defaultdict

from tests.rooms.promises.games import Harm, Table

STEPS = defaultdict(dict)
"""By topic, each step and its weight. A step that sends an operation has its name."""
QUICK = {"phases": ["parity2+parity2", "parity3+parity2", "parity3+parity3"]}
"""Nearly every hand opens at once and nearly every card hits, so a round takes a turn or two."""
NO_POINTS = dict.fromkeys(("low", "high", "skip", "wild"), 0)
VARIANTS = [
    *[QUICK] * 2,
    QUICK | {"always_advance": True},
    QUICK | {"phase_order": "any"},
    QUICK | {"winner": "fewest_points", "card_points": NO_POINTS, "phases": QUICK["phases"][:1]},
]
"""A table's rules. The last nearly always end in a tie-break."""
SETTINGS = {"pace": "slow", "hints": True}
NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve"]


def step(topic, weight=1):
    """Declare the function below as something that may happen, `weight` times as often."""

    def add(function):
        STEPS[topic][function] = weight
        return function

    return add


def is_offered(world, game, token, power):
    """Whether the game's page would offer that to this token."""
    shown = world.peek(game.kind, game.code, token).json()
    return power in shown.get("powers", ()) or (
        power == "restore" and "restorable" in shown.get("details", ())
    )


def leaders(world, game):
    """Return the tokens of the founder and of whoever runs the game."""
    runner = game.shown_owner if isinstance(game, Table) else game.keeper
    return [*map(world.people.token_of, (runner, runner, world.people.founder))]


def delete(world, name, game):
    token = world.caller(*leaders(world, game))
    actor = game.actor(token)
    may = "delete" in game.powers(actor)
    if world.ask(name, game, token, may=may, must=may):
        game.deletion = Harm(world.memory.now, actor)


def restore(world, name, kind):
    people = world.people
    game = world.pick(g for g in world.games if isinstance(g, kind) and (g.deletion or g.ending))
    token = world.caller(people.token_of(game.owner), people.token_of(people.founder))
    actor, harm = game.actor(token), game.deletion or game.ending
    is_entitled = actor is not None and actor in (game.owner, people.founder)
    may = is_entitled or actor == harm.by or (game.owner is None and actor in game.players)
    must = (is_entitled and people.is_recent(harm.at)) or is_offered(world, game, token, "restore")
    if world.ask(name, game, token, may=may and people.is_recent(harm.at), must=must):
        game.deletion = None
        game.ending = None if game.ending and people.is_recent(game.ending.at) else game.ending


def summarize(world, name, game):
    token = world.caller()
    found = world.ask(name, game, None, {"tokens": [token or ""]}, may=False, must=True)
    if found.is_accepted and world.people.holder(token) is None:
        assert not (found["places"] or found["overseer"]), "1: a lost token opens"


def is_new_rematch(world, made, earlier):
    """Whether the answer is a game that was not there, given the code of any earlier rematch."""
    is_there = any(game.code == earlier and not game.deletion for game in world.games)
    assert not (made and is_there), "8: there are two rematches"
    return bool(made)
