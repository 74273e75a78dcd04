"""What release 1.1 stored opens whole, with its people worked out. Never rewrite the fixtures."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache

import pytest

from tenphases.pocket.store import in_todays_format
from tenphases.rooms.base.entries import Row
from tenphases.rooms.upgrade.indexing import indexed
from tests.needs import ROOT
from tests.rooms.memory import DAY, Memory

FOLDER = ROOT / "tests" / "fixtures" / "people-1.1"
WRITTEN = json.loads((FOLDER / "games.json").read_bytes())
CASES = {case["name"]: case for case in WRITTEN["cases"]}
NOW = WRITTEN["written_at"]

# Where one person had two live tokens: the one that goes, and the latest game's, which stays.
SUPERSEDED = {
    "handover_after_rematch": {"ben_new": "ben"},
    "chain": {"ben": "ben_new"},
    "chain_reused_id": {"ben": "ben_new"},
    "chain_middle_deleted": {"ben": "ben_new"},
    "pad_chain": {"keeper": "keeper_new"},
    "lent_seat": {"ben": "borrower"},
    "lent_seat_by_another": {"ben": "borrower"},
    "lent_seat_finished": {"ben": "borrower"},
}
# What release 1.1 showed differently, since each room kept its own idea of who is who.
_LENT = {".handovers", ".games.devices", ".in_play.devices"}
CHANGED = {
    "handover_after_rematch": {".handovers"},
    "circle_handover": {".handovers"},
    "deleted_circle": {".circle", ".seats.member", ".players.member"},
    "chain_founds_circle": {".circle", ".seats.member"},
    "pad_chain_founds_circle": {".circle"},
    "lent_seat": _LENT,
    "lent_seat_by_another": _LENT | {".handovers.until"},
    "lent_seat_finished": _LENT,
    "companion_moved": {".members.phone", ".games.devices", ".in_play.devices"},
    "removed_member": {".games.devices"},
    "merge": {".games.devices"},
    "program": {".owner"},
    "pad_chain": {".ranking"},  # and it ranked a leaver among those who stayed
}
# These change without any entry, or are numbered afresh.
UNSTORED = {"away", "claims", "legal", "host"}


@cache
def old_rooms():
    rooms = defaultdict(list)
    with closing(sqlite3.connect(f"{(FOLDER / 'games.db').as_uri()}?immutable=1", uri=True)) as db:
        for code, *row in db.execute("SELECT code, version, at, body FROM entries ORDER BY 1, 2"):
            rooms[code].append(Row(*row))
    return {**rooms}


@cache
def upgraded_rooms():
    rooms = in_todays_format(old_rooms(), NOW)
    return [*indexed(rooms, rooms.get, NOW)]


class Case:
    def __init__(self, name, additions=None):
        self.written, self.memory = CASES[name], Memory()
        self.memory.now = NOW
        for addition in additions or upgraded_rooms():
            self.memory.disk.put(addition)
        self.memory.restart()

    def at(self, room, label=None):
        """Return whoever holds the token of that label, at the room of that label."""
        token = label and self.written["tokens"][label]["token"]
        room = self.written["rooms"][room]
        return self.memory.person(room["code"], token, room["kind"])


def opens(person):
    """Return what the token is in its room: a seat's or a member's id, "keeper", or None."""
    seen = person.call("GET").json()
    if person.kind == "pads":
        return "keeper" if seen.get("keeper") else None
    if person.kind == "circles":
        return seen.get("member")
    return None if seen.get("seat") is None else seen["seats"][seen["seat"]]["id"]


def opened(then):
    return {"seat": then.get("id"), "member": then.get("id"), "keeper": "keeper"}.get(then["is"])


def differences(now, then, path=""):
    if isinstance(then, dict) and isinstance(now, dict):
        fields = sorted(then.keys() - UNSTORED)
        return [each for f in fields for each in differences(now[f], then[f], f"{path}.{f}")]
    if isinstance(then, list) and len(now) == len(then):
        return [each for pair in zip(now, then, strict=True) for each in differences(*pair, path)]
    return [] if now == then else [(path, now, then)]


@pytest.mark.parametrize("name", CASES)
def test_live_tokens_stay_live_and_dead_ones_dead(name):
    case, superseded = Case(name), SUPERSEDED.get(name, {})
    tokens = case.written["tokens"]
    for label, token in tokens.items():
        for room, then in token["at"].items():
            earlier = [tokens[old]["at"][room] for old, new in superseded.items() if new == label]
            expected = next((x for x in map(opened, [then, *earlier]) if x is not None), None)
            if (name, label, room) == ("companion_moved", "kid_own", "circle"):
                expected = 2  # the phone that had the seat now holds the person
            if "~" in token["token"] and room == "circle":
                continue  # it holds its companion's token
            assert opens(case.at(room, label)) == (None if label in superseded else expected)


@pytest.mark.parametrize("name", CASES)
def test_each_room_is_shown_as_it_was(name):
    case, changed = Case(name), []
    for label, room in case.written["rooms"].items():
        viewers = {} if room["deleted"] else {None: room["watched"], **room["shown"]}
        for viewer in viewers.keys() - SUPERSEDED.get(name, {}).keys():
            # Release 1.1 wrote to a lagging game as it showed it.
            then = viewers[viewer] | {"version": room["stored_version"]}
            if "keeper" in then and viewer in SUPERSEDED.get(name, {}).values():
                then["keeper"] = True
            changed += differences(case.at(label, viewer).sees(), then)
    assert {path for path, *_ in changed} == CHANGED.get(name, set()), changed


@pytest.mark.parametrize(
    ("name", "room", "old", "new"),
    [
        ("handover", "table", "ben", "ben_new"),
        ("handover_in_rematch", "first", "ben", "ben_new"),
        ("two_handovers", "table", "ben", "ben_third"),
        ("two_handovers", "table", "ben_second", "ben_third"),
        ("circle_handover", "playing", "ben", "ben_new"),
        ("circle_two_handovers", "circle", "ann", "ann_third"),
        ("lent_seat", "table", "ben", "borrower"),
        ("lent_seat_finished", "circle", "ben", "borrower"),
    ],
)
def test_an_old_token_still_takes_its_person_back_in_every_room(name, room, old, new):
    case = Case(name)
    held = {label: opens(case.at(label, new)) for label in case.written["rooms"]}
    case.at(room, old).ok("POST", "/reclaim")
    assert {label: opens(case.at(label, old)) for label in held} == held
    assert {opens(case.at(label, new)) for label in held} == {None}


def test_a_handover_cannot_be_undone_for_longer_than_was_promised():
    case = Case("handover")
    case.memory.wait(7 * DAY)
    assert case.at("table", "ben").refusal("POST", "/reclaim") == (401, "bad_token")


@pytest.mark.parametrize(
    ("name", "room"), [("waiting_claim", "table"), ("circle_waiting_claim", "circle")]
)
def test_a_waiting_claim_can_be_approved_by_its_old_id(name, room):
    case = Case(name)
    (claim,) = case.written["claims"].values()
    case.memory.wait(5)
    case.at(room, "ann").ok("POST", f"/claims/{claim['id']}", {"approve": True})
    assert opens(case.at(room, "claimant")) == 1


@pytest.mark.parametrize(
    ("name", "room"), [("approved_claim", "table"), ("circle_approved_claim", "circle")]
)
def test_an_approved_claim_takes_effect_once_its_person_is_away(name, room):
    case = Case(name)
    assert case.at(room, "ben").sees()["claims"][0]["approved_by"] == "Ann"
    case.memory.wait(31)
    assert opens(case.at(room, "claimant")) == 1


def test_unused_tickets_still_work():
    case = Case("tickets")
    case.memory.wait(5)
    for ticket in case.written["tickets"].values():
        stranger = case.at(ticket["room"])
        token = stranger.ok("POST", "/tickets/redeem", {"ticket": ticket["ticket"]})["token"]
        expected = "keeper" if stranger.kind == "pads" else ticket["holder"]
        assert opens(stranger.holding(token)) == expected


def test_people_who_have_played_together_can_vouch_for_each_other():
    assert Case("chain").at("third").sees()["vouchers"][0] == [1, 2, 3]


def test_a_chain_of_rematches_is_one_circle_whose_founder_owned_its_first_game():
    case = Case("chain_reused_id")
    ben = case.at("second", "ben_new")
    circle = case.memory.person(ben.ok("POST", "/circle")["code"], ben.token, "circles").sees()
    names = {member["id"]: member["name"] for member in circle["members"]}
    assert (names[circle["founder"]], circle["game_count"]) == ("Ann", 3)


def test_a_keeper_who_was_handed_a_pad_is_a_guest_whom_the_founder_can_remove():
    case = Case("circle_pad_handed_over")
    founder = case.at("circle", "ann")
    (guest,) = founder.sees()["guests"]
    founder.ok("DELETE", f"/members/{guest['id']}")
    assert [opens(case.at(pad, "keeper_new")) for pad in ("pad", "rematch")] == [None, None]


def test_no_row_is_lost_or_retimed_and_a_second_upgrade_changes_nothing():
    rooms = {addition.code: addition.rows for addition in upgraded_rooms()}
    for code, rows in old_rooms().items():
        assert [row[:2] for row in rooms[code]] == [row[:2] for row in rows]
    assert in_todays_format(rooms, NOW) == rooms


def test_a_damaged_room_is_left_as_it_is_and_stops_no_other():
    rooms, written = {**old_rooms()}, CASES["lagging_game"]["rooms"]
    circle, table = written["circle"]["code"][:12], CASES["chain"]["rooms"]["second"]["code"]
    for code in (circle, table):
        rooms[code] = [*rooms[code][:-1], rooms[code][-1]._replace(body='{"kind')]
    new = in_todays_format(rooms, NOW)
    assert (new[circle], new[table]) == (rooms[circle], rooms[table])
    additions = [*indexed(new, new.get, NOW)]
    assert Case("chain", additions).at("second").refusal("GET") == (500, "damaged")
    assert opens(Case("chain", additions).at("third", "ben_new")) == 1
    assert opens(Case("lagging_game", additions).at("table", "ann")) == 0


def test_a_member_who_has_kept_a_pad_since_lending_a_seat_keeps_their_token():
    rooms, written = {**old_rooms()}, CASES["lent_seat_finished"]["rooms"]
    tables = (rooms[each["code"]] for each in written.values() if each["kind"] == "tables")
    entries = (json.loads(row.body) for rows in tables for row in rows)
    follows = [each for each in entries if each["kind"] == "in_circle"][-1]
    (device,) = [each for each in follows["devices"] if each["member"] == 1]
    pad = {"kind": "pad", "rules": {"preset": "home"}, "players": ["A", "B"], "key": device["key"]}
    follows |= {"seats": [], "devices": [device | {"holder": 0}]}
    rooms["000000"] = [Row(1, NOW, json.dumps(pad)), Row(2, NOW, json.dumps(follows))]
    new = in_todays_format(rooms, NOW)
    case = Case("lent_seat_finished", [*indexed(new, new.get, NOW)])
    assert [opens(case.at("circle", each)) for each in ("ben", "borrower")] == [1, None]
