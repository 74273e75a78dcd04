"""Steps at a named circle: its members, its founder and its link."""

from datetime import UTC, datetime

from tests.rooms.promises.choices import NothingToTry
from tests.rooms.promises.steps import NAMES, step


def ask_as_founder(world, name, body=None, must=False, **in_path):
    """Send a request that only the founder may make, mostly with their token."""
    people = world.people
    token = world.caller(people.token_of(people.founder))
    is_founder = people.holder(token) == people.founder
    return world.ask(name, None, token, body, may=is_founder, must=must and is_founder, **in_path)


def someone_else(world):
    people = world.people
    world.pick(people.members)
    return world.person(id_ for id_ in people.present + people.members if id_ != people.founder)


@step("circles", 0.5)
def show_circle(world):
    world.pick(world.people.members)
    world.ask("show_circle", None, world.caller(), may=False)


@step("circles", 0.5)
def show_member_results(world):
    member = world.pick(world.people.members)
    world.ask("show_member_results", None, world.caller(), may=False, member=member)


@step("circles", 3)
def add_member(world):
    people = world.people
    if not people.naming or len(people.members) > world.pick([4, 4, 4, 6]):
        raise NothingToTry
    has_phone = world.chance(0.8) and len(people.members) != 3
    body = {"name": world.pick(NAMES), "phone": has_phone} | world.attempt()
    token = world.caller(*people.tokens("live")) if world.chance(0.4) or not has_phone else None
    caller = people.holder(token)
    may = body["phone"] or people.is_member(caller)
    if joined := world.ask("add_member", None, token, body, may=may, must=may):
        if body["phone"] and caller is not None and not people.is_member(caller):
            assert (joined["id"], joined["token"]) == (caller, token), "8: a guest is doubled"
        else:
            added = people.add(joined["token"], None if body["phone"] else caller)
            assert joined["id"] == added, "8: a person is doubled"
        people.naming.members.add(joined["id"])


@step("circles", 0.5)
def change_member(world):
    people, id_ = world.people, world.pick(world.people.members)
    token, body = world.caller(people.token_of(id_)), {"name": world.pick(NAMES)}
    caller = people.holder(token)
    may = caller in (id_, people.founder) or (people.is_member(caller) and not people.token_of(id_))
    world.ask("change_member", None, token, body, may=may, must=may, member=id_)


@step("circles")
def change_circle(world):
    people = world.people
    heir = world.pick(
        id_ for id_ in people.members if people.token_of(id_) and id_ != people.founder
    )
    if ask_as_founder(world, "change_circle", {"founder": heir}, must=True):
        people.founder = heir


@step("circles", 0.5)
def replace_link(world):
    world.pick(world.people.members)
    world.mishap = None if world.mishap == "full" else world.mishap
    if shown := ask_as_founder(world, "replace_link", must=True):
        world.people.replace_link(shown["code"])


@step("harms", 2)
def remove_member(world):
    people, id_ = world.people, someone_else(world)
    token = world.caller(people.token_of(id_), *[people.token_of(people.founder)] * 2)
    caller = people.holder(token)
    may = caller in (id_, people.founder)
    if world.ask("remove_member", None, token, may=may, must=may, member=id_):
        people.remove(id_, caller)


@step("harms", 2)
def merge_members(world):
    people = world.people
    busy = {id_ for game in world.games if game.is_unfinished for id_ in game.players}
    members = [id_ for id_ in people.members if id_ not in busy or world.chance(0.2)]
    id_ = world.person(members)
    into = world.pick(each for each in members if each != id_)
    if ask_as_founder(world, "merge_members", {"into": into}, member=id_):
        people.remove(id_, people.founder, into)
        people.founder = people.current(people.founder)


@step("harms", 0.7)
def delete_circle(world):
    people = world.people
    world.pick(people.members)
    if ask_as_founder(world, "delete_circle", must=True):
        if not (people.deleted and people.is_recent(people.deleted_at)):
            people.deleted = people.naming
        people.naming, people.deleted_at = None, world.memory.now
        people.deleted_tick = people.tick()


@step("undoing", 3)
def restore_circle(world):
    people = world.people
    is_recent = world.pick([people.is_recent(people.deleted_at)] * bool(people.deleted))
    if ask_as_founder(world, "restore_circle", must=is_recent):
        assert is_recent, "3: a circle is restored after 30 days"
        people.naming, people.deleted = people.deleted, None
        people.naming.members.add(people.founder)


@step("undoing", 2)
def restore_member(world):
    people = world.people
    world.pick(people.members)
    person = world.pick(each for each in people.persons.values() if each.departure)
    is_recent = people.is_recent(person.departure.at)
    if ask_as_founder(world, "restore_member", must=is_recent, member=person.id):
        assert is_recent, "3: a person is restored after 30 days"
        people.restore(person.id)


@step("circles", 0.5)
def post_daily_result(world):
    people = world.people
    token = world.caller(people.token_of(world.pick(people.members)))
    may, day = people.is_member(people.holder(token)), datetime.fromtimestamp(world.memory.now, UTC)
    body = {"score": {"turns": 5, "points": 0}, "helps": [], "late": False}
    world.ask("post_daily_result", None, token, body, may=may, must=may, day=day.date())
    seen = world.ask("show_daily_board", None, token, may=False, must=may)
    assert seen.is_accepted == may, "1, 4: someone outside the circle sees its results"
