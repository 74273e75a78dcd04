"""Steps that bring a person to a new phone, or take them back."""

from unittest.mock import patch

from tenphases.rooms import limits
from tests.rooms.memory import DAY
from tests.rooms.promises.games import Pad, Table
from tests.rooms.promises.people import TEN_MINUTES, Claim
from tests.rooms.promises.steps import leaders, step


def somewhere(world, circle_name, table_name):
    """Return one of two operations that do the same, and its table or None for the circle."""
    tables = [each for each in world.games if isinstance(each, Table) and not each.deletion]
    return (table_name, world.pick(tables)) if tables and world.chance(0.5) else (circle_name, None)


def someone(world):
    """Return a person, and most often one who has cards."""
    playing = [g for g in world.games if isinstance(g, Table) and g.status == "playing"]
    return world.person(
        world.people.present + [id_ for game in playing for id_ in game.players] * 3
    )


def issue(world, name, game, token, id_, is_used=None, **in_path):
    people, caller = world.people, world.people.holder(token)
    may = id_ in people.present and caller in {id_, *people.vouchers(id_)}
    if made := world.ask(name, game, token, may=may, must=may, **in_path):
        people.issue(made["ticket"], id_, caller, TEN_MINUTES if caller == id_ else DAY)
        if world.chance(0.7) if is_used is None else is_used:
            redeem(world, made["ticket"])


@step("phones")
def issue_member_ticket(world):
    token = world.caller(*world.people.tokens("live"))
    issue(world, "issue_member_ticket", None, token, world.people.holder(token))


@step("phones")
def issue_seat_ticket(world):
    table = world.game(Table)
    token = world.caller(*table.seat_tokens())
    seat = table.seat_of(token)
    issue(world, "issue_seat_ticket", table, token, seat and seat["person"])


@step("phones", 2)
def issue_link_back(world):
    people, id_ = world.people, someone(world)
    token = world.caller(*map(people.token_of, sorted(people.vouchers(id_))))
    issue(world, "issue_link_back", None, token, id_, member=id_)


@step("phones", 0.7)
def ask_the_operator(world):
    people, id_ = world.people, someone(world)
    ticket = world.memory.operators_ticket(people.circle_id, id_)
    people.issue(ticket, id_, None, DAY)
    if world.chance(0.8):
        redeem(world, ticket)


@step("pads", 3)
def issue_pad_ticket(world):
    pad = world.game(Pad)
    token, keeper = world.caller(*leaders(world, pad)), pad.keeper
    may = pad.actor(token) == keeper
    if made := world.ask("issue_pad_ticket", pad, token, may=may, must=may):
        world.people.issue(made["ticket"], keeper, keeper, TEN_MINUTES, pad.code)
        if world.chance(0.8):
            redeem(world, made["ticket"], pad)


@step("phones", 2)
def redeem_an_old_ticket(world):
    redeem(world, world.pick([*world.people.tickets][-5:]))


def redeem(world, text, game=None):
    people = world.people
    rooms = [each for each in world.games if not each.deletion] + [None] * bool(people.naming)
    game, ticket = game or world.pick(rooms), people.good_ticket(text)
    name = {None: "member", "tables": "seat", "pads": "pad"}[game and game.kind]
    if ticket and ticket.pad:
        is_own_pad = isinstance(game, Pad) and game.code == ticket.pad
        ticket = ticket if is_own_pad and game.keeper == ticket.person else None
    token = world.caller() if ticket and ticket.pad and world.chance(0.5) else None
    is_free = ticket and is_away(world, ticket.person)
    world.mishap, body = world.mishap or world.pick([None, None, "repeat"]), {"ticket": text}
    is_good = bool(ticket)
    given = world.ask(
        f"redeem_{name}_ticket", game, token, body | world.attempt(), may=is_good, must=is_good
    )
    if not given:
        return
    people.dead_tickets[text] = people.tickets.pop(text)
    if ticket.pad:
        is_known = people.holder(token) not in (None, ticket.person)
        taker = people.holder(token) if is_known else people.add(given["token"], ticket.person)
        assert given["token"] == people.token_of(taker), "8: a keeper is doubled"
        game.pass_on(ticket.person, taker)
        return
    phone = people.new_phone(given["token"], ticket.person)
    if ticket.by == ticket.person:
        people.move(ticket.person, phone)
    elif ticket.by is None:
        people.hand_over(ticket.person, phone, by=None)
    else:
        claim = Claim(phone, world.memory.now + TEN_MINUTES, ticket.by)
        people.claims[given.json.get("claim") or -people.tick()] = claim
        check_word(world, claim, is_free)


def is_away(world, id_):
    return not world.people.token_of(id_) or world.presence.is_away(id_)


def check_word(world, claim, is_free):
    world.follow()
    is_in = world.people.state(claim.phone.token) == "live"
    assert is_in or not is_free, "7: a word waits for a person who is away"


def make_claim(world, name, game, body, id_, must):
    people = world.people
    must &= sum(each.phone.person == id_ for each in people.open_claims().values()) < 7
    if made := world.ask(name, game, None, body | world.attempt(), may=True, must=must):
        phone = people.new_phone(made["token"], id_)
        people.claims[made["id"]] = Claim(phone, world.memory.now + TEN_MINUTES)
        if world.chance(0.6):
            world.wait(world.pick([0, 31.7, 31.7]))
            answer_a_claim(world, made["id"])
        elif world.chance(0.3):
            cancel_a_claim(world)


@step("phones", 2)
def claim_member(world):
    id_ = world.pick(world.people.members)
    make_claim(world, "claim_member", None, {"member": id_}, id_, must=True)


@step("phones", 3)
def claim_seat(world):
    table = world.game(Table, lambda table: table.status == "playing" or world.chance(0.3))
    seat = world.pick(table.shown["seats"])
    is_held = seat["person"] is not None
    make_claim(world, "claim_seat", table, {"seat": seat["id"]}, seat["person"], must=is_held)


@step("phones", 2)
def answer_a_claim(world, number=None):
    people = world.people
    number = number or world.pick(people.open_claims())
    claim = world.pick([people.claims[number]] if number in people.open_claims() else [])
    id_, vouchers = claim.phone.person, sorted(people.vouchers(claim.phone.person))
    token, approve = world.caller(*map(people.token_of, [id_, *vouchers * 3])), world.chance(0.9)
    caller, is_free, was_approved = (
        people.holder(token),
        is_away(world, id_),
        people.is_approved(claim),
    )
    may = caller in [id_, *vouchers]
    name, game = somewhere(world, "answer_member_claim", "answer_claim")
    if not world.ask(name, game, token, {"approve": approve}, may=may, must=may, claim_id=number):
        return
    if not approve:
        del people.claims[number]
    elif caller == id_:
        people.move(id_, claim.phone)
    else:
        claim.approver = caller
        claim.expires = claim.expires if was_approved else world.memory.now + TEN_MINUTES
        check_word(world, claim, is_free)


@step("phones", 0.7)
def cancel_a_claim(world):
    number, claim = world.pick(world.people.open_claims().items())
    name, game = somewhere(world, "cancel_member_claim", "cancel_claim")
    token = world.caller(claim.phone.token)
    may = token == claim.phone.token
    if world.ask(name, game, token, may=may, must=may, claim_id=number):
        del world.people.claims[number]


@step("phones", 1.5)
def drop_phone(world):
    people, id_ = world.people, someone(world)
    world.pick([id_] if id_ != people.founder and people.token_of(id_) else [])
    world.wait(world.pick([0, 31.7]))
    token = world.caller(people.token_of(id_), *[people.token_of(people.founder)] * 2)
    caller, was_present = people.holder(token), world.presence.is_present(people.token_of(id_))
    may = id_ != people.founder and (
        caller == id_ or (caller == people.founder and not was_present)
    )
    body = {"companion": world.pick([None, people.holder(world.caller())])}
    if world.ask("drop_phone", None, token, body, may=may, member=id_):
        people.move(id_, None) if caller == id_ else people.hand_over(id_, None, caller)


def lost_token(world):
    """Return a token that has lost its person, and whether it can take them back."""
    people = world.people
    dead = people.tokens(None)[-2:] if world.chance(0.15) else []
    formers = people.tokens("former")
    own = [each for each in formers if people.phone(each).person == world.centre]
    token = world.caller(world.pick(own or formers + dead))
    return token, people.state(token) == "former"


@step("undoing", 6)
def take_a_person_back(world):
    token, may = lost_token(world)
    name, game = somewhere(world, "reclaim_member", "reclaim_seat")
    if world.ask(name, game, token, may=may, must=may):
        world.people.take_back(world.people.phone(token))
        world.reached["a taking back"] += 1


@step("phones", 0.5)
def accept_handover(world):
    token, may = lost_token(world)
    if world.ask("accept_handover", None, token, may=may, must=may):
        person = world.people.persons[world.people.phone(token).person]
        person.formers = [each for each in person.formers if each.phone.token != token]


@step("phones", 0.1)
def use_up_the_tickets(world):
    """Whoever holds a person makes tickets until that is refused. The next day it works again."""
    people, id_ = world.people, world.pick(filter(world.people.token_of, world.people.present))
    token, world.mishap = people.token_of(id_), None
    with patch.object(limits, "CHANGES_A_DAY_EACH", 3):
        while made := world.ask("issue_member_ticket", None, token):
            people.issue(made["ticket"], id_, id_, TEN_MINUTES)
    world.wait(DAY)
    if world.people and people.token_of(id_) == token:
        with patch.object(limits, "CHANGES_A_DAY_EACH", 3):
            made = world.ask("issue_member_ticket", None, token, must=True)
        people.issue(made["ticket"], id_, id_, TEN_MINUTES)
