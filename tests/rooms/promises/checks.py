"""Compare what the backend shows with the model. Each message starts with its promise's number."""

from collections import Counter
from copy import copy

from tenphases import Game
from tests.rooms.promises.games import MOST_PLAYERS, Table, is_staying

PASSING = ("host", "waiting_for", "time_left", "reactions")
"""The fields of a table that change with who is there."""
OF_A_GAME = (
    *("left_game", "left_no_bot", "unseated", "left_out"),
    *("back", "joined", "not_let_in", "keeps_pad"),
)
"""The kinds of notice that a game keeps, and not its circle."""


def lasting(shown):
    """Return a room as it was shown, without what is in no entry."""
    kept = {name: value for name, value in shown.items() if name not in PASSING}
    unknown = {"away": None, "awaited": None}
    return kept | {"seats": [seat | unknown for seat in shown.get("seats", ())]}


def front_page(world):
    """Return the list of every phone's games, from another process, so that nobody is present."""
    other, people = copy(world.memory), world.people
    other.process = world.peer
    world.peer.note_changes()
    tokens = [{"room": people.circle_id, "token": token} for token in people.phones]
    body = {"tokens": tokens, "pads": [game.code for game in world.games]}
    return other.call("POST", "/api/games", body).json()


def token_states(page):
    return {each["token"]: each["state"] for own in page["circles"] for each in own["tokens"]}


def check_tokens(people, page):
    expected = {token: people.state(token) for token in people.phones if people.state(token)}
    assert token_states(page) == expected, "1: a token is not what it should be"
    for found in page["games"]:
        given = [each["token"] for each in found["places"]] + [found["overseer"], found["restorer"]]
        assert all(people.state(each) == "live" for each in given if each), "1: a lost token opens"
    for own in page["circles"]:
        assert own["founder"] == people.founder, "4: someone else is the founder"
        told = {each["person"]["id"] for each in own["tokens"] if each["state"] != "waiting"}
        check_notices(people, own, people.notices, told)


def check_dead_tickets(world):
    """Try each ticket that has just died, where it would have worked."""
    people = world.people
    rooms = [f"{game.kind}/{game.code}" for game in world.games if not game.deletion]
    rooms += [f"circles/{people.naming.link}"] if people.naming else []
    while rooms and people.dead_tickets:
        text, ticket = people.dead_tickets.popitem()
        path = f"/api/{f'pads/{ticket.pad}' if ticket.pad else rooms[-1]}/tickets/redeem"
        assert not world.memory.call("POST", path, {"ticket": text}).is_success, (
            "1: a dead ticket works"
        )


def check_notices(people, shown, happened, concerned):
    told = {(n["kind"], n["person"]["id"], n["by"] and n["by"]["id"]) for n in shown["notices"]}
    recent = {each for each, at in happened.items() if people.is_recent(at)}
    assert {each for each in recent if each[1] in concerned} <= told, "6: somebody is not told"
    assert told <= happened.keys(), "6: something is told that did not happen"


def check_circle(world):
    people = world.people
    answer = world.peek("circles", (people.naming and people.naming.link) or people.circle_id)
    assert answer.is_success == bool(people.naming), "3: the circle is there or gone wrongly"
    if not people.naming:
        return
    shown = answer.json()
    vouchers = {each["id"]: {*each["vouchers"]} for each in shown["members"]}
    screens = {game.maker for game in world.games if getattr(game, "is_screen", False)}
    assert vouchers.keys() == {*people.members} - screens, "3: the members are wrong"
    assert vouchers == {id_: people.vouchers(id_) for id_ in vouchers}, "7: wrong vouchers"
    check_notices(people, shown, people.notices, people.persons)
    listed = [g for g in world.games if not g.deletion and g.made >= people.naming.since]
    codes = [each["code"] for each in shown["games"]]
    assert codes == [each.code for each in reversed(listed)], "8: a game is missing or doubled"
    games, wins = Counter(), Counter()
    for players, winner in (game.result() for game in listed):
        games.update({*map(people.current, players)})
        wins[people.current(winner)] += 1
    tally = {each["id"]: (each["games"], each["wins"]) for each in shown["members"]}
    assert tally == {id_: (games[id_], wins[id_]) for id_ in tally}, "5: the tally is wrong"
    world.reached["a win in a tally"] += any(wins[id_] for id_ in tally)


def check_game(world, game, page):
    """Check what a spectator was shown, and that the lists say the same of the game."""
    people, shown = world.people, game.shown
    assert shown["circle_id"] == people.circle_id, "8: a game is outside its circle"
    concerned = {*game.players, *[person for _, person, _ in game.notices]}
    check_notices(people, shown, people.notices | game.notices, concerned & game.players)
    check_notices(people, shown | {"notices": _of_game(shown)}, game.notices, concerned)
    (_check_table if isinstance(game, Table) else _check_pad)(game, shown)
    summary = world.memory.call("POST", f"/api/{game.kind}/{game.code}/summary").json()["game"]
    listed = {each["game"]["code"]: each["game"] for each in page["games"]}
    differences = {name for name in summary if summary[name] != listed[game.code][name]}
    assert not differences, f"8: a list lags behind its game in {differences}"


def _of_game(shown):
    return [n for n in shown["notices"] if n["kind"] in OF_A_GAME]


def _check_table(table, shown):
    held = {id_: who for id_ in table.seats if (who := table.holder(id_)) is not None}
    seated = {each["id"]: each["person"] for each in shown["seats"] if each["person"] is not None}
    is_full = len(shown["seats"]) == MOST_PLAYERS and not shown["round"]
    assert seated == held or is_full, "3: a seat is with the wrong person"
    assert table.owner in (None, table.shown_owner), "4: someone else is the owner"
    is_stopped = table.ending or (not held and shown["round"] and shown["winner"] is None)
    assert (shown["status"] == "abandoned") == bool(is_stopped), "3: it is ended wrongly"
    for seat, listed in zip(shown["seats"], shown["vouchers"], strict=True):
        vouchers = set() if seat["person"] is None else table.people.vouchers(seat["person"])
        assert {*listed} == vouchers, "7: wrong vouchers"
        if seat["person"] is not None and not table.token_at(seat):
            assert seat["stand_in"], "7: the game waits for a seat that no phone opens"
        assert not (seat["awaited"] and seat["timeouts"]), "the timer plays for one yet to come"
    for field in ("name", "look"):
        assert len({s[field] for s in shown["seats"]}) == len(shown["seats"]), f"a shared {field}"
    if shown["round"]:
        _check_coming_and_going(table, shown)


def _check_coming_and_going(table, shown):
    seats, is_on = shown["seats"], shown["status"] == "playing"
    assert 2 <= sum(seat["playing"] for seat in seats) <= MOST_PLAYERS, "a round is out of size"
    assert len(seats) <= 12, "a game has too many seats"
    asking = [(each["person"], each["replaces"]) for each in shown["join_requests"]]
    assert asking == [(id_, table.requests[id_]) for id_ in table.waiting], "6: wrong requests"
    is_open = is_on and not (shown["tie_break"] or shown["solo"])
    assert bool(shown["offer"]) == is_open, "7: a table is open or closed wrongly"
    if offer := shown["offer"]:
        has_room = len(table.staying) < MOST_PLAYERS and len(seats) < 12
        assert offer["has_room"] == has_room, "7: a seat is offered or withheld wrongly"
        assert all(map(table.is_free, offer["bots"])), "3: a person's seat is offered"
        staying = [seat for number, seat in enumerate(seats) if is_staying(shown, number)]
        assert staying == table.staying, "3: the wrong seats are to be dealt in"
    for seat in seats:
        assert not is_on or seat["former"] == table.former(seat["id"]), "7: a wrong way back"
        if seat["playing"] and is_on and seat["id"] in table.out - table.owed:
            assert seat["bot"] or seat["stand_in"], "7: the game waits for someone who has gone"


def check_deal(table):
    """Check who has just been dealt in."""
    playing = [seat for seat in table.shown["seats"] if seat["playing"]]
    expected = [seat for seat in table.staying if seat["playing"] or not table.shown["tie_break"]]
    assert playing == expected, "3: the wrong seats are dealt in"


def check_record(world, table):
    """Check that the table's record replays to the standings that it shows."""
    shown, record = table.shown, world.peek("tables", f"{table.code}/record").json()
    if shown["round"]:
        game = Game.from_record(record)
        names = zip(game.players, game.standings, strict=True)
        replayed = [(name, [*each.completed], each.points) for name, each in names]
        expected = [(seat["name"], seat["completed"], seat["points"]) for seat in shown["seats"]]
        assert (replayed, game.winner) == (expected, shown["winner"]), "5: the record differs"


def _check_pad(pad, shown):
    assert shown["owner"] == pad.owner, "4: someone else is the owner"
    assert shown["kept_by"]["id"] == pad.keeper, "3: the pad is with the wrong keeper"
    assert shown["ended"] == bool(pad.ending and shown["winner"] is None), "3: it is ended wrongly"


def check_phones(world, game, is_new_deal=False):
    """Check what the game shows to each live token, and to some of the lost ones."""
    people = world.people
    lost = [token for token in people.phones if people.state(token) != "live"]
    tokens = [*people.tokens("live"), *world.random.sample(lost, min(len(lost), 2))]
    if isinstance(game, Table):
        tokens += [each for each in game.seat_tokens() if "~" in each]
        tokens.append(f"{world.random.choice(tokens)}~{world.random.choice([*people.persons])}")
    for token in tokens:
        answer = world.peek(game.kind, game.code, token)
        check_own_view(world, game, token, answer.json() if answer.is_success else {}, is_new_deal)


def check_own_view(world, game, token, shown, is_new_deal=False):
    """Check a game as that token was shown it. `shown` is empty if it was refused."""
    people, is_table = world.people, isinstance(game, Table)
    if people.holder(token) is None:
        assert not shown.get("powers") and shown.get("seat") is None, "1: a lost token opens"
        return
    if shown:
        offered, allowed = {*shown["powers"]}, game.powers(game.actor(token))
        assert offered >= allowed, "7: a power is not offered"
        assert offered <= allowed, "4, 7: a power is offered to the wrong person"
    if not is_table:
        assert shown["keeper"] == (people.holder(token) == game.keeper), "1: the wrong keeper"
    else:
        seat = None if shown.get("seat") is None else shown["seats"][shown["seat"]]
        own = game.seat_of(token)
        assert (seat and seat["id"]) == (own and own["id"]), "1: a token opens the wrong seat"
        if seat and shown["status"] != "finished" and shown["round"]:
            _check_hand(world, game, token, seat, shown, is_new_deal)
        elif shown.get("hand_hidden"):
            raise AssertionError("2: a hand is hidden where none is in play")


def _check_hand(world, table, token, seat, shown, is_new_deal):
    phone, hand = world.people.phone(token), table.hand(seat["id"])
    is_own = table.seats[seat["id"]] == phone.person
    if is_new_deal:
        assert not shown["hand_hidden"], "2: a phone cannot play from the next deal"
        phone.may_see.add(hand)
    if not seat["playing"]:
        assert not (shown["hand"] or shown["legal"]), "2: a seat that is not dealt in has cards"
    elif shown["hand_hidden"]:
        world.reached["a hidden hand"] += 1
        cards = [shown[each] for each in ("hand", "legal", "drawn", "next_turn_hits", "can_undo")]
        assert not any(cards), "2: a hidden hand shows"
        assert seat["stand_in"], "2: no bot plays a hidden hand"
        is_due = is_own and hand in phone.own_hands and seat["id"] not in table.out
        assert not is_due, "2: a hand is not returned"
    else:
        check_may_see(table, token, seat)
        phone.own_hands |= {hand} if is_own and not table.is_alone else set()


def check_may_see(table, token, seat):
    """A latecomer's seat has a new id, so no phone may see the hand that a bot had there."""
    is_inherited = seat["id"] in table.late and table.hand(seat["id"]) not in table.people.dealt
    is_alone = table.is_alone and not is_inherited
    may_see = table.hand(seat["id"]) in table.people.phone(token).may_see
    assert is_alone or may_see or not seat["playing"], "2: a dealt hand is shown"


def check_sockets(world):
    """Check that each socket has been sent the game as it is, or has been ended."""
    for game, token, socket in [*world.presence.sockets]:
        answer = world.peek(game.kind, game.code, token)
        assert answer.is_success == (not socket.refusal), "1: a socket outlasts its token"
        if socket.refusal:
            world.close_socket(socket)
        else:
            assert lasting(socket.latest()) == lasting(answer.json()), "6: a socket is not told"


def everything_shown(world):
    """Return what each room shows to a spectator and to each live token."""
    people = world.people
    rooms = [(game.kind, game.code) for game in world.games] + [("circles", people.circle_id)]
    tokens = [None, *people.tokens("live")]
    return {(*r, t): lasting(world.peek(*r, t).json()) for r in rooms for t in tokens}
