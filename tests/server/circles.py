"""Circles on a real server or on a host in memory."""

from dataclasses import replace

ONE_PHASE = {"phases": ["set2"]}


def new_circle(site, founder, *others):
    """Each member's id is their place in the answer."""
    made = site.call("POST", "/api/circles", {"name": "Sundays", "member": founder})
    assert made.status_code == 201, made.text
    first = site.person(made.json()["code"], made.json()["token"], "circles")
    joined = [first.holding(None).ok("POST", "/members", {"name": name}) for name in others]
    return [first, *(first.holding(each["token"]) for each in joined)]


def circle_table(member, members, **more):
    body = {"members": members, "rules": ONE_PHASE, "settings": {"pace": "instant"}} | more
    return replace(member, kind="tables", **member.ok("POST", "/tables", body))


def enter_win(pad, seat, players=2):
    pad.ok("PUT", "/rounds/1", {"results": [{"opened": n == seat} for n in range(players)]})


def pad_won_by(member, members, seat):
    made = member.ok("POST", "/pads", {"members": members, "rules": ONE_PHASE})
    pad = replace(member, kind="pads", **made)
    enter_win(pad, seat, len(members))
    return pad


def tally(member):
    return {each["name"]: (each["games"], each["wins"]) for each in member.sees()["members"]}
