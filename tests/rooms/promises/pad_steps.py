"""Steps at a score pad."""

from tests.rooms.promises import steps
from tests.rooms.promises.games import Harm, Pad
from tests.rooms.promises.steps import NAMES, is_offered, leaders, step


def ask_as_keeper(world, name, pad, body=None, is_possible=False, **in_path):
    """Send a keeper's request, and return its token if it has changed something."""
    token = world.caller(*leaders(world, pad)[:1])
    may = pad.actor(token) == pad.keeper
    outcome = world.ask(name, pad, token, body, may=may, must=may and is_possible, **in_path)
    return token if outcome else None


def is_going_on(pad):
    return pad.shown["winner"] is None and not pad.ending


@step("pads", 6)
def enter_round(world):
    pad = world.game(Pad, lambda pad: is_going_on(pad) or world.chance(0.3))
    players, number = pad.shown["players"], pad.shown["next_round"]
    number -= number > 1 and (not is_going_on(pad) or world.chance(0.1))
    opener = world.pick([0, 0, 1])
    results = [None if p["left"] else {"opened": n == opener} for n, p in enumerate(players)]
    if token := ask_as_keeper(world, "enter_round", pad, {"results": results}, n=number):
        pad.note_playing(token)


@step("harms")
def remove_round(world):
    pad = world.game(Pad, lambda pad: pad.shown["rounds"])
    last = world.pick(pad.shown["rounds"][-1:])
    if ask_as_keeper(world, "remove_round", pad, is_possible=True, n=len(pad.shown["rounds"])):
        world.follow()
        kept = [each["results"] for each in pad.shown["removed_rounds"]]
        assert any(each == last["results"][: len(each)] for each in kept), "3: a round is lost"


@step("undoing", 3)
def restore_round(world):
    people, pad = world.people, world.game(Pad, lambda pad: pad.shown["removed_rounds"])
    removed = world.pick(
        each for each in pad.shown["removed_rounds"] if people.is_recent(each["at"])
    )
    token = world.caller(*map(people.token_of, (pad.owner, people.founder)))
    actor = pad.actor(token)
    may = actor is not None and actor in (pad.owner, people.founder, pad.keeper)
    must = may and is_going_on(pad) and removed["number"] <= pad.shown["next_round"]
    world.ask("restore_round", pad, token, may=may, must=must, removal=removed["id"])


@step("pads")
def add_player(world):
    people, pad = world.people, world.game(Pad, lambda pad: len(pad.seats) < 5)
    member = world.pick([None, *people.members])
    body = {"name": world.pick(NAMES), "member": member} | world.attempt()
    if ask_as_keeper(world, "add_player", pad, body, is_possible=True):
        pad.seats[len(pad.seats)] = people.add(by=pad.keeper) if member is None else member
        world.follow()
        assert len(pad.shown["players"]) == len(pad.seats), "8: a player is doubled"


@step("pads")
def change_player(world):
    pad = world.game(Pad)
    body = world.pick([{"name": world.pick(NAMES)}, {"playing": world.chance(0.5)}])
    ask_as_keeper(world, "change_player", pad, body, seat=world.pick(pad.seats))


@step("pads")
def remove_player(world):
    pad = world.game(Pad)
    late = world.pick(seat for seat, each in enumerate(pad.shown["players"]) if each["late"])
    ask_as_keeper(world, "remove_player", pad, seat=late)


@step("pads", 0.5)
def change_pad(world):
    pad = world.game(Pad)
    order = world.random.sample(pad.shown["order"], len(pad.shown["order"]))
    ask_as_keeper(world, "change_pad", pad, {"order": order}, is_possible=True)


def end_or_resume(world, name, pad):
    token = world.caller(*leaders(world, pad))
    actor = pad.actor(token)
    may = actor == pad.keeper or pad.is_overseen_by(actor)
    must = pad.shown["winner"] is None and is_offered(world, pad, token, "end")
    if world.ask(name, pad, token, may=may, must=must):
        pad.ending = Harm(world.memory.now, actor) if name == "end_pad" else None


@step("harms")
def end_pad(world):
    end_or_resume(world, "end_pad", world.game(Pad, is_going_on))


@step("undoing", 2)
def resume_pad(world):
    end_or_resume(world, "resume_pad", world.game(Pad, lambda pad: pad.ending))


@step("harms")
def delete_pad(world):
    steps.delete(world, "delete_pad", world.game(Pad))


@step("undoing", 3)
def restore_pad(world):
    steps.restore(world, "restore_pad", Pad)


@step("pads")
def keep_circle_pad(world):
    people, pad = world.people, world.game(Pad)
    token = world.caller(people.token_of(people.founder))
    may = pad.actor(token) == people.founder
    if world.ask("keep_circle_pad", pad, token, may=may, must=may):
        pad.pass_on(people.founder, people.founder)


@step("pads", 0.2)
def read_a_pad(world):
    pad = world.game(Pad)
    for name in ("show_pad", "export_pad", "export_workbook"):
        world.ask(name, pad, world.caller(), may=False, must=True)


@step("pads", 0.5)
def summarize_pad(world):
    steps.summarize(world, "summarize_pad", world.game(Pad))
