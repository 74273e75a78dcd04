"""Steps at a table: filling it, playing, and ending it."""

from tests.rooms.promises import checks, steps
from tests.rooms.promises.games import Harm, Table
from tests.rooms.promises.steps import NAMES, is_offered, leaders, step
from tests.server.people import next_move

HAND_OPERATIONS = ["give_hint", "list_openings", "undo_move", "make_move"]


def lobby(world):
    return world.game(Table, lambda table: table.status == "lobby")


def in_play(world):
    return world.game(Table, lambda table: table.status == "playing")


def may_host(table, actor):
    """Anyone seated may, since the role passes on when the owner is away."""
    return actor is not None and actor in {*table.players, table.people.current(table.maker)}


def ask_as_host(world, name, table, body=None, is_possible=False, **in_path):
    """Send a host's request, and return its token if it has changed something."""
    token = world.caller(*leaders(world, table)[:1], world.people.token_of(table.maker))
    may = may_host(table, table.actor(token))
    must = is_possible and is_offered(world, table, token, "host")
    return token if world.ask(name, table, token, body, may=may, must=must, **in_path) else None


def ask_from_a_seat(world, name, table, body=None, **in_path):
    token = world.caller(*table.seat_tokens())
    return world.ask(name, table, token, body, may=bool(table.seat_of(token)), **in_path)


def any_seat(world, table):
    return world.pick(table.shown["seats"])["id"]


@step("lobbies", 5)
def add_seat(world):
    people = world.people
    table = world.game(Table, lambda t: t.status == "lobby" and len(t.shown["seats"]) < 4)
    world.pick([table] * (table.status == "lobby"))
    is_open, kind = len(table.seats) < 6, world.random.random()
    if kind < 0.15:
        add_a_bot(world, table)
    elif kind < 0.4 and people.members:
        token, id_ = world.caller(), world.pick(people.present)
        may = people.holder(token) == id_ or people.is_member(people.holder(token))
        world.ask("add_seat", table, token, {"member": id_} | world.attempt(), may=may)
    else:
        body = {"name": world.pick(NAMES)} | world.attempt()
        must = is_open and len(table.shown["seats"]) < 7
        if seated := world.ask("add_seat", table, None, body, may=True, must=must):
            id_ = people.add(seated["token"])
            world.presence.note_call(id_, seated["token"], is_accepted=False)
            world.follow()
            assert table.seats[seated["id"]] == id_, "8: a person is doubled"


def add_a_bot(world, table):
    ask_as_host(world, "add_seat", table, {"bot": "easy"} | world.attempt())


@step("lobbies", 5)
def start_game(world):
    table = world.game(Table, lambda t: t.status == "lobby" and len(t.shown["seats"]) > 1)
    is_possible = table.status == "lobby" and len(table.shown["seats"]) > 1 and bool(table.players)
    if token := ask_as_host(world, "start_game", table, is_possible=is_possible):
        table.note_playing(token)
        given = [seat["head_start"] for seat in table.shown["seats"]]
        world.follow()
        assert [len(s["completed"]) for s in table.shown["seats"]] == given, "a head start is lost"


@step("lobbies", 0.5)
def rename_seat(world):
    table = lobby(world)
    body, seat_id = {"name": world.pick(NAMES)}, any_seat(world, table)
    ask_as_host(world, "change_seat", table, body, table.status == "lobby", seat_id=seat_id)


@step("lobbies", 1.5)
def give_a_head_start(world):
    table = lobby(world)
    seat, phases = world.pick(table.shown["seats"]), world.pick(range(3))
    is_possible = table.status == "lobby" and phases <= table.most_head_start
    body = {"head_start": phases}
    if ask_as_host(world, "change_seat", table, body, is_possible, seat_id=seat["id"]):
        if seat["person"] is not None:
            world.people.persons[seat["person"]].head_start = phases
        check_seat_has(world, table, seat, body)


@step("lobbies", 0.7)
def choose_a_look(world):
    table = lobby(world)
    seat, body = world.pick(table.shown["seats"]), {"look": world.pick([0, 1, 2, 17, 23, 29])}
    token = world.caller(table.token_at(seat), *leaders(world, table)[:1])
    is_own = table.seat_of(token) is seat
    is_on_phone = is_own or world.people.holder(token) in {seat["companion"]} - {None}
    may = may_host(table, table.actor(token)) and (is_on_phone or seat["member"] is None)
    is_free = body["look"] not in [each["look"] for each in table.shown["seats"]]
    must = is_own and is_free and table.status == "lobby" and seat["member"] is None
    if world.ask("change_seat", table, token, body, may=may, must=must, seat_id=seat["id"]):
        check_seat_has(world, table, seat, body)


def check_seat_has(world, table, seat, fields):
    world.follow()
    shown = next(each for each in table.shown["seats"] if each["id"] == seat["id"])
    assert shown | fields == shown, "8: a seat's change is lost"


@step("lobbies", 0.7)
def change_table(world):
    table = world.game(Table)
    ids = [seat["id"] for seat in table.shown["seats"]]
    body = {"settings": {"timer": world.pick([0, 0, 20, 3600])}}
    if table.status == "lobby":
        body["order"] = world.random.sample(ids, len(ids))
    ask_as_host(world, "change_table", table, body, is_possible=True)


@step("lobbies", 0.7)
def allow_or_withdraw_hints(world):
    table, name = world.game(Table), world.pick(["allow_hints", "withdraw_hints"])
    ask_as_host(world, name, table, seat_id=any_seat(world, table))


@step("harms")
def remove_seat(world):
    table = lobby(world)
    seat = world.pick(table.shown["seats"])
    token = world.caller(*leaders(world, table)[:1], table.token_at(seat))
    actor = table.actor(token)
    is_owner = seat["person"] is not None and seat["person"] == table.shown_owner
    runners = seat["person"], world.people.current(table.maker)
    may = may_host(table, actor) and (
        not is_owner or actor in runners or table.is_overseen_by(actor)
    )
    if world.ask("remove_seat", table, token, may=may, seat_id=seat["id"]):
        note_leaving(world, table, [seat], actor, to_bot=True)


@step("harms", 2)
def leave_game(world):
    table = world.game(Table, lambda table: table.status in ("lobby", "playing"))
    token = world.caller(*table.seat_tokens())
    seat, to_bot = table.seat_of(token), world.chance(0.4)
    own = [each for each in table.shown["seats"] if seat and each["person"] == seat["person"]]
    others = [each for each in table.staying if each not in own]
    is_last = all(each["person"] is None for each in others)
    is_possible = to_bot or is_last or table.status != "playing" or table.can_go_on(others)
    may = bool(seat) and is_possible
    if world.ask("leave_game", table, token, {"bot": to_bot}, may=may, must=may):
        note_leaving(world, table, own, seat["person"], to_bot)


def note_leaving(world, table, leaving, by, to_bot):
    people, id_, seats = world.people, leaving[0]["person"], table.shown["seats"]
    if id_ is None:
        return
    ids = [seat["id"] for seat in leaving]
    is_last = all(each["person"] is None for each in table.staying if each["id"] not in ids)
    if is_last and (table.status != "lobby" or id_ == table.shown_owner):
        harm = Harm(world.memory.now, by)
        table.deletion, table.ending = (harm, None) if table.status == "lobby" else (None, harm)
        return
    for seat in leaving:
        table.left[seat["id"]], named = people.tick(), table.seats[seat["id"]]
        table.out |= set() if to_bot or table.status == "lobby" else {seat["id"]}
        kind = "left_no_bot" if seat["id"] in table.out else "left_game"
        table.tell(kind, named, named) if by == id_ else table.tell("unseated", named, by)
    if id_ == people.founder and table.code == world.first_game and not people.was_named:
        phones = [people.holder(table.token_at(s)) for s in sorted(seats, key=lambda s: s["id"])]
        people.founder = next((each for each in phones if each not in (None, id_)), id_)


@step("harms", 2)
def end_game(world):
    table = in_play(world)
    token = world.caller(*leaders(world, table))
    actor = table.actor(token)
    may = may_host(table, actor) or table.is_overseen_by(actor)
    must = table.status == "playing" and is_offered(world, table, token, "end")
    if world.ask("end_game", table, token, may=may, must=must):
        table.ending = Harm(world.memory.now, actor)


@step("harms", 1.5)
def delete_table(world):
    steps.delete(world, "delete_table", world.game(Table))


@step("undoing", 4)
def restore_table(world):
    steps.restore(world, "restore_table", Table)


@step("playing", 10)
def make_move(world):
    play_on(world, in_play(world), world.pick([1, 2, 2, 7, 15, 35]))


def play_on(world, table, moves):
    """Make at most so many moves. When it is a bot's turn, somebody watches."""
    for _ in range(moves):
        if table.status != "playing" or table.deletion or not table.seat_tokens():
            break
        seat = table.shown["seats"][table.shown["turn"]]
        token = None if seat["stand_in"] and world.chance(0.9) else table.token_at(seat)
        shown = world.peek("tables", table.code, token).json()
        if not shown["legal"]:
            world.ask("show_table", table, None, may=False)
            world.wait(1.3)
            continue
        checks.check_may_see(table, token, seat)
        world.ask("make_move", table, token, next_move(shown), must=True)
        table.note_move(seat["id"], token), world.follow()


@step("playing", 6)
def reach_for_a_hand(world):
    """Ask for a hint or an opening, or undo a move. Each gives away something of a hand."""
    table = in_play(world)
    on_turn = table.shown["turn"] is not None and table.shown["seats"][table.shown["turn"]]
    token = world.caller(*table.seat_tokens(), *[on_turn and table.token_at(on_turn)] * 3)
    seat, shown = table.seat_of(token), world.peek("tables", table.code, token).json()
    name = "undo_move" if shown.get("can_undo") else world.pick(HAND_OPERATIONS)
    body = {"ply": table.shown["ply"], "move": "discard W"}
    must = bool(shown.get("can_undo"))
    outcome = world.ask(name, table, token, body, may=bool(seat), must=must)
    if outcome.is_accepted or outcome.json["code"] == "not_in_hand":
        assert seat, "1: a lost token opens"
        if table.status != "finished":
            checks.check_may_see(table, token, seat)
    if outcome and name == "make_move":
        table.note_move(seat["id"], token)


@step("playing")
def read_a_table(world):
    """Read its log, or its record, which has only the rounds that are over."""
    table, name = world.game(Table), world.pick(["show_log", "show_record", "save_record"])
    read = world.ask(name, table, world.caller(), may=False, must=True)
    if name == "show_record" and read.is_accepted:
        over = table.shown["last_round"]["round"] if table.shown["last_round"] else 0
        assert len(read["rounds"]) == over, "2: a record has a round that is in play"
        checks.check_record(world, table)


@step("playing", 0.5)
def summarize_table(world):
    steps.summarize(world, "summarize_table", world.game(Table))


@step("playing", 1.5)
def hand_to_bot(world):
    table = in_play(world)
    ask_from_a_seat(world, "hand_to_bot", table, seat_id=any_seat(world, table))


@step("playing")
def take_from_bot(world):
    table = in_play(world)
    seat = world.pick(each for each in table.shown["seats"] if each["stand_in"])
    token = world.caller(table.token_at(seat))
    may = table.seat_of(token) is seat
    world.ask("take_from_bot", table, token, may=may, must=may, seat_id=seat["id"])


@step("playing", 2)
def do_something_small(world):
    name = world.pick(["play_by_program", "play_in_person", "resume_timer", "react"])
    ask_from_a_seat(world, name, world.game(Table), {"reaction": "wow"})


@step("playing", 4)
def change_companion(world):
    people, table = world.people, world.game(Table, lambda table: table.status != "finished")
    seats = [each for each in table.shown["seats"] if each["person"] is not None]
    seat = world.pick(each for each in seats if not people.token_of(each["person"]))
    id_ = people.holder(world.pick(people.tokens("live")))
    body = {"person": id_}
    if token := ask_as_host(world, "change_companion", table, body, True, seat_id=seat["id"]):
        passed_on = people.phone(token).may_see & {table.hand(seat["id"])}
        for phone in people.phones.values():
            phone.may_see |= passed_on if phone.person == id_ else set()
