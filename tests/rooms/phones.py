"""The ways in which a person comes to another phone, for tests in memory."""

from dataclasses import replace

BAD_TOKEN = 401, "bad_token"
BAD_TICKET = 403, "bad_ticket"
NO_ROOM = 404, "no_such_room"
AWAY = 31
"""After so many seconds with no call or socket, a person is away."""
YES, NO = {"approve": True}, {"approve": False}


def at(room, person):
    """Return that person at that room."""
    return room.holding(person.token)


def circle_of(game):
    """Return the same person at the game's circle, which need not have a name."""
    return replace(game, kind="circles", code=game.holding(None).peek()["circle_id"])


def rematch(game):
    return replace(game, **game.ok("POST", "/rematch"))


def without_phone(member, name):
    """Add a member who has no token, and return their id."""
    return member.ok("POST", "/members", {"name": name, "phone": False})["id"]


def redeemed(room, ticket):
    """Return the new phone that opens that link."""
    return room.holding(room.holding(None).ok("POST", "/tickets/redeem", ticket)["token"])


def moved(person):
    """Return the phone that opens the caller's own link, or at a pad, its new keeper."""
    return redeemed(person, person.ok("POST", "/tickets"))


def claim(room, id_):
    """Ask to be that member, or the person in that seat. Return the phone and the claim's path."""
    field = "member" if room.kind == "circles" else "seat"
    made = room.holding(None).ok("POST", "/claims", {field: id_})
    return room.holding(made["token"]), f"/claims/{made['id']}"


def let_in(voucher, id_):
    """Return a new phone that has that person on the voucher's word, given while they are away."""
    voucher.site.wait(AWAY)
    new, path = claim(voucher, id_)
    voucher.ok("POST", path, YES)
    return new


def by_operator(room, person_id):
    """Return the phone that opens the operator's link for that person."""
    circle_id = room.code[:12] if room.kind == "circles" else circle_of(room).code
    return redeemed(room, {"ticket": room.site.operators_ticket(circle_id, person_id)})


def own_games(*people, **more):
    """Return the front page of a phone that keeps those people's tokens."""
    tokens = [{"room": each.code, "token": each.token} for each in people]
    answer = people[0].site.call("POST", "/api/games", {"tokens": tokens, **more})
    assert answer.is_success, answer.text
    return answer.json()


def notices(shown):
    """Return each notice as its kind, its person's name, and the name of who did it."""
    return [(n["kind"], n["person"]["name"], n["by"] and n["by"]["name"]) for n in shown["notices"]]
