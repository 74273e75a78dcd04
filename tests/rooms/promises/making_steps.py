"""Steps that make rooms: the circle's first, its later games, and those of outsiders."""

from tenphases.rooms.operations import OPERATIONS
from tests.rooms.promises.games import MOST_PLAYERS, Pad, Table
from tests.rooms.promises.people import People
from tests.rooms.promises.steps import (
    NAMES,
    QUICK,
    SETTINGS,
    VARIANTS,
    is_new_rematch,
    leaders,
    step,
)

FIRST_ROOMS = {
    "make_table": ("tables", {"name": "Ann", "rules": QUICK, "settings": SETTINGS}),
    "make_screen_table": ("tables", {"rules": QUICK, "settings": SETTINGS}),
    "make_solo_table": ("tables", {"name": "Ann", "game": "guided", "settings": SETTINGS}),
    "make_pad": ("pads", {"players": NAMES[:3], "rules": QUICK}),
    "make_circle": ("circles", {"name": "Sundays", "member": "Ann"}),
}


def make_room(world, name):
    """Make a room in a circle of its own, and return its maker."""
    kind, body = FIRST_ROOMS[name]
    before = {*world.memory.disk.rows}
    made = world.ask(name, None, None, body | world.attempt(), may=True, must=True)
    count = len(world.memory.disk.rows.keys() - before)
    assert count == 1 + (OPERATIONS[name].path != "/api/circles"), "8: a room is missing or doubled"
    return world.memory.person(made["code"], made["token"], kind)


def found_circle(world, name):
    """Begin anew, with a room whose circle the model then follows."""
    world.mishap = None
    maker = make_room(world, name)
    shown = maker.peek()
    people = world.people = People(world.memory, shown.get("circle_id") or shown["id"])
    players = [people.add(by=3) for _ in shown.get("players", ())]
    people.founder = people.add(maker.token)
    if maker.kind == "circles":
        people.name(maker.code, people.founder, [], since=0)
    elif maker.kind == "pads":
        world.games = [Pad(people, maker.code, people.founder, players)]
    elif name == "make_screen_table":
        world.games = [Table(people, maker.code, people.founder, is_screen=True)]
    else:
        world.games = [Table(people, maker.code)]
    world.first_game = maker.code
    world.follow()


@step("new games", 0.5)
def make_an_outside_room(world):
    """Make another circle's room, in which no token of this circle can do anything."""
    outsider = make_room(world, world.pick(FIRST_ROOMS))
    world.outsiders.append(outsider)
    token = world.people.token_of(world.people.founder)
    assert not outsider.holding(token).call("DELETE").is_success, "4: a power reaches outside"


def some_members(world, least):
    members = world.people.members
    world.need_room_for_game()
    world.pick(members[least - 1 :])
    chosen = world.random.sample(members, min(len(members), world.pick([least, 2, 3, 3])))
    if world.centre in members:
        chosen = [*dict.fromkeys([*chosen, world.centre, world.pick(members)])]
    return chosen, world.caller(*map(world.people.token_of, chosen * 2 + members))


@step("new games", 4)
def make_circle_table(world):
    people, (chosen, token) = world.people, some_members(world, 1)
    maker = people.holder(token)
    body = {
        "members": chosen,
        "rules": world.pick(VARIANTS),
        "settings": SETTINGS,
    } | world.attempt()
    body["device"] = world.pick([None, *filter(people.token_of, chosen)])
    may = people.is_member(maker)
    if made := world.ask("make_circle_table", None, token, body, may=may, must=may):
        world.games.append(new := Table(people, made["code"], None if maker in chosen else maker))
        world.follow()
        kept = [min(people.persons[id_].head_start, new.most_head_start) for id_ in chosen]
        assert [seat["head_start"] for seat in new.shown["seats"]] == kept, "a head start is lost"


@step("new games", 1.5)
def make_circle_pad(world):
    people, (chosen, token) = world.people, some_members(world, 1)
    guests, maker = NAMES[: max(2 - len(chosen), world.pick([0, 1]))], people.holder(token)
    body = {"members": chosen, "guests": guests, "rules": QUICK} | world.attempt()
    may = people.is_member(maker)
    if made := world.ask("make_circle_pad", None, token, body, may=may, must=may):
        players = [*chosen, *[people.add(by=maker) for _ in guests]]
        world.games.append(Pad(people, made["code"], maker, players))


@step("new games", 4)
def rematch(world):
    world.need_room_for_game()
    old = world.game(Table, lambda table: table.status in ("finished", "abandoned"))
    token = world.caller(*old.seat_tokens())
    own = old.seat_of(token)
    may = bool(own) and old.status in ("finished", "abandoned")
    made = world.ask("rematch", old, token, may=may, must=may)
    if is_new_rematch(world, made, old.shown["rematch"]):
        screen = (old.maker, True) if old.is_screen else ()
        world.games.append(new := Table(world.people, made["code"], *screen))
        world.follow()
        people = {seat["person"] for seat in old.staying} - {None}
        people |= {own["person"]} if len(people) < MOST_PLAYERS else set()
        assert new.players == people, "4: a rematch is for other people"
        assert old.owner not in people - {new.owner}, "4: a rematch has another owner"
        kept = {(s["id"], s["head_start"]) for s in new.shown["seats"]}
        first = [s for s in old.staying if not s["late"] and s["id"] in dict(kept)]
        assert {(s["id"], s["head_start"]) for s in first} <= kept, "a head start is lost"


@step("new games")
def next_pad(world):
    world.need_room_for_game()
    old = world.game(Pad)
    token = world.caller(*leaders(world, old))
    made = world.ask("next_pad", old, token, may=old.actor(token) == old.keeper)
    if is_new_rematch(world, made, old.shown["next_pad"]):
        staying = [old.holder(n) for n in old.shown["order"] if n not in old.shown["left"]]
        staying = [each for each in dict.fromkeys(staying) if each is not None]
        world.games.append(new := Pad(world.people, made["code"], old.maker, staying))
        new.keepings = [*old.keepings]


@step("new games", 3)
def make_circle_of_table(world):
    people = world.people
    table = world.game(Table, lambda table: table.status in ("finished", "abandoned"))
    token = world.caller(*table.seat_tokens())
    own = table.seat_of(token)
    may = bool(own) and not people.naming
    if named := world.ask("make_circle_of_table", table, token, may=may):
        seats = [each for each in table.shown["seats"] if each is own or not each["bot"]]
        left = {table.former(each["id"]) for each in table.shown["seats"]}
        players = ({each["person"] for each in seats} | left) - {None}
        people.name(named["code"], people.holder(token), players, table.made)


@step("new games", 2)
def make_circle_of_pad(world):
    people, pad = world.people, world.game(Pad)
    token, seat = world.caller(*leaders(world, pad)), world.pick([None, *pad.shown["order"]])
    keeper, own = pad.keeper, pad.holder(seat)
    may = pad.actor(token) == keeper and not people.naming
    if named := world.ask("make_circle_of_pad", pad, token, {"seat": seat}, may=may):
        players = {*map(pad.holder, pad.shown["order"])} - {None}
        if own is not None and keeper not in players:
            assert not people.token_of(own), "4: naming a circle takes a person from their phone"
            people.remove(own, keeper if people.was_named else None, into=keeper)
            players.remove(own)
        people.name(named["code"], keeper, players, pad.made)
