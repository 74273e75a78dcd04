"""Steps by which people come into a game in play, are left out of it, or return to it."""

from tests.rooms.promises.games import MOST_PLAYERS, Table
from tests.rooms.promises.steps import NAMES, is_offered, step
from tests.rooms.promises.table_steps import in_play, may_host

MOST_ASKING = 7


def a_host(world, table):
    """Return a token that is mostly the host's, who acts by it, and whether it is sure to host."""
    people = world.people
    token = world.caller(people.token_of(table.shown_owner), people.token_of(table.maker))
    return token, table.actor(token), is_offered(world, table, token, "host")


def a_start(world, table):
    """Return where a latecomer is to begin, and whether the table offers that."""
    offer = table.shown["offer"] or {"has_room": False, "bots": [], "head_start": 0, "points": 0}
    if world.chance(0.6 if offer["bots"] else 0.1):
        ids = offer["bots"] * 9 + [seat["id"] for seat in table.shown["seats"]]
        return {"replaces": (id_ := world.pick(ids))}, id_ in offer["bots"]
    offered = {name: offer[name] for name in ("head_start", "points")}
    other = {"head_start": world.pick(range(table.most_head_start + 1)), "points": 35}
    return world.pick([{}, offered, other]), offer["has_room"]


def note_admitted(world, table, id_, host, start):
    """Check the seat that the host has just given to that person, or with None to a bot."""
    old, owner = table.shown, table.owner
    replaced = start.get("replaces")
    assert replaced is None or table.is_free(replaced), "3: a seat is taken from its person"
    if id_ is not None:
        table.requests.pop(id_, None), table.tell("joined", id_, host)
    world.follow()
    number, seat = max(enumerate(table.shown["seats"]), key=lambda each: each[1]["id"])
    assert (seat["person"], seat["late"]) == (id_, True), "8: a latecomer is missing"
    assert owner in (None, table.shown_owner), "4: a latecomer has become the owner"
    if replaced is None:
        wanted = old["offer"] | start
        phase = old["seats"][0]["phase"] if table.always_advances else wanted["head_start"] + 1
        expected = len(old["seats"]), phase, wanted["points"], False
    else:
        at, was = next(each for each in enumerate(old["seats"]) if each[1]["id"] == replaced)
        expected = at, was["phase"], was["points"], was["playing"]
        world.reached["a seat taken from a bot"] += id_ is not None
    assert (number, seat["phase"], seat["points"], seat["playing"]) == expected, "7: a wrong start"


def note_return(table, seat, by):
    table.left.pop(seat["id"], None), table.out.discard(seat["id"])
    if seat["id"] in table.seats:
        table.tell("back", table.seats[seat["id"]], by)


@step("latecomers", 3)
def ask_to_join(world):
    people, table = world.people, in_play(world)
    token = world.caller(*people.tokens("live")) if world.chance(0.4) else None
    id_, (start, is_possible) = people.holder(token), a_start(world, table)
    body = {"name": world.pick(NAMES), "replaces": start.get("replaces")} | world.attempt()
    own = table.seat_named(id_)
    must = is_possible and len(table.waiting) < MOST_ASKING and not own
    if not (asked := world.ask("ask_to_join", table, token, body, may=True, must=must)):
        return
    if own:
        note_return(table, own, id_)
        return
    assert (asked["token"] is None) == (id_ is not None), "1, 8: the wrong person asks"
    id_ = people.add(asked["token"]) if id_ is None else id_
    assert asked["person"] == id_, "8: a person is doubled"
    table.requests[id_] = body["replaces"]
    if world.chance(0.7):
        world.check()
        world.pick([answer_join_request] * 4 + [withdraw_join_request])(world)


@step("latecomers", 2)
def answer_join_request(world):
    table = world.game(Table, lambda table: table.requests)
    id_, offer = world.pick(table.requests), table.shown["offer"]
    token, host, must = a_host(world, table)
    approve, (start, is_possible) = world.chance(0.8), a_start(world, table)
    is_possible = is_possible if start else offer and (offer["has_room"] or offer["bots"])
    must &= id_ in table.waiting and bool(is_possible or not approve)
    body, may = {"approve": approve} | start, may_host(table, host)
    if not world.ask("answer_join_request", table, token, body, may=may, must=must, person=id_):
        return
    wished = table.requests.pop(id_)
    if not approve:
        table.tell("not_let_in", id_, host)
        return
    if not start and (wished in offer["bots"] or not offer["has_room"]):
        start = {"replaces": wished if wished in offer["bots"] else offer["bots"][0]}
    note_admitted(world, table, id_, host, start)


@step("latecomers", 0.5)
def withdraw_join_request(world):
    table = world.game(Table, lambda table: table.requests)
    id_ = world.pick(table.requests)
    token = world.caller(world.people.token_of(id_))
    may = world.people.holder(token) == id_
    if world.ask("withdraw_join_request", table, token, may=may, must=may, person=id_):
        del table.requests[id_]


@step("latecomers", 3)
def add_a_latecomer(world):
    people, table = world.people, in_play(world)
    world.pick([table] * (table.status != "lobby"))
    (token, host, must), (start, is_possible) = a_host(world, table), a_start(world, table)
    members = [{"member": id_} for id_ in people.members]
    who = world.pick([{"bot": "easy"}, {"name": world.pick(NAMES)}, *members[-3:]])
    id_, caller = who.get("member"), people.holder(token)
    own = table.seat_named(id_)
    may = may_host(table, host) or (own and may_return(table, own, token))
    must &= is_possible and not own and (id_ is None or people.is_member(caller))
    body = who | start | world.attempt()
    if not (added := world.ask("add_seat", table, token, body, may=may, must=must)):
        return
    if own:
        note_return(table, own, caller)
        return
    if "name" in who:
        id_ = people.add(added["token"])
        world.presence.note_call(id_, added["token"], is_accepted=False)
    note_admitted(world, table, id_, host, start)


@step("latecomers", 2)
def go_on_without(world):
    table = in_play(world)
    if world.chance(0.7):
        world.wait(world.pick([31.7, 31.7, 131.9]))
    guests = [each for each in table.staying if each["person"] != table.shown_owner]
    seat, (token, host, must) = world.pick(guests * 3 + table.shown["seats"]), a_host(world, table)
    id_, owner = seat["person"], table.owner
    others = [each for each in table.staying if each is not seat]
    must &= table.status == "playing" and not table.shown["solo"] and table.can_go_on(others)
    now = world.peek(table.kind, table.code).json().get("seats", ())
    is_away = any(each["away"] for each in now if each["id"] == seat["id"])
    must &= id_ is None or (is_away and world.people.holder(token) not in (id_, seat["companion"]))
    may = may_host(table, host) and not (id_ is not None and is_at(world, table, seat))
    if world.ask("go_on_without", table, token, may=may, must=must, seat_id=seat["id"]):
        assert table.can_go_on(others), "3: a game is left to bots, or to one player"
        table.out.add(seat["id"])
        if id_ is not None:
            table.left.pop(seat["id"], None), table.tell("left_out", table.seats[seat["id"]], host)
        world.follow()
        assert owner in (None, table.shown_owner), "4: leaving someone out makes an owner"


def is_at(world, table, seat):
    """Whether the seat's person surely has this table open."""
    sockets = world.presence.sockets
    return any(each[:2] == (table, table.token_at(seat)) for each in sockets)


def may_return(table, seat, token):
    """Whether the token is the seat's person's own, or may be their companion's."""
    people = table.people
    id_, caller = people.current(table.seats.get(seat["id"])), people.holder(token)
    return None not in (id_, caller) and (caller == id_ or not people.token_of(id_))


@step("latecomers", 3)
def return_to_game(world):
    people = world.people
    table = world.game(Table, lambda table: table.status == "playing" and (table.left or table.out))
    seat = world.pick(s for s in table.shown["seats"] if s["has_left"] or s["id"] in table.out)
    id_ = seat["person"] if seat["former"] is None else seat["former"]
    token = world.caller(*[people.token_of(id_)] * 3, people.token_of(table.shown_owner))
    caller = people.holder(token)
    may = may_return(table, seat, token) or may_host(table, caller)
    has_room = seat in table.staying or len(table.staying) < MOST_PLAYERS
    is_open = table.shown["offer"] or (seat["playing"] and table.status == "playing")
    is_own = id_ is not None and caller == id_
    must = is_open and has_room and not (seat["has_left"] and id_ is None)
    must = bool(must) and (is_own or is_offered(world, table, token, "host"))
    if world.ask("return_to_game", table, token, may=may, must=must, seat_id=seat["id"]):
        note_return(table, seat, caller)
