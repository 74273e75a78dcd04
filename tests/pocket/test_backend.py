"""The pocket's backend on this Python, over a stand-in for the browser's database."""

import json
from collections import defaultdict
from types import SimpleNamespace

import pytest

from tenphases.pocket.backend import Pocket
from tenphases.rooms.base.sequential import RETRY_SECONDS
from tests.needs import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
SHOWN = json.loads((FIXTURES / "people-1.1" / "pocket-shown.json").read_bytes())


class Device:
    def __init__(self, database=None):
        self.now, self.fault, self.shown = SHOWN["written_at"], None, []
        self.rooms, self.rows = {}, defaultdict(dict)
        if database:
            stored = json.loads(database.read_bytes())
            self.rooms = {room["code"]: room for room in stored["rooms"]}
            for row in stored["entries"]:
                self.rows[row["code"]][row["version"]] = row
        self.pocket = Pocket(self._database, self._show, lambda: self.now)

    async def _database(self, name, written):
        if self.fault in (name, "all"):
            return json.dumps({"fault": "failed"})
        return json.dumps({"result": getattr(self, f"_{name}")(*json.loads(written))})

    def _records(self):
        return [*self.rooms.values()]

    def _versions(self, codes):
        return [(code, self.rooms[code]["version"]) for code in codes if code in self.rooms]

    def _read(self, code, since):
        return [row for version, row in self.rows.get(code, {}).items() if version >= since]

    def _append(self, additions):
        if any(len(self.rows[a["code"]]) + 1 != a["rows"][0]["version"] for a in additions):
            return False
        return self._upgrade(additions)

    def _upgrade(self, additions):
        for each in additions:
            code, last = each["code"], each["rows"][-1]
            old = self.rooms[code] if "index" in self.rooms.get(code, ()) else {}
            self.rooms[code] = {
                "code": code,
                "version": last["version"],
                "changed_at": last["at"],
                "index": each["index"],
                "listing": each["listing"] or old.get("listing"),
                "tokens": [*{*old.get("tokens", ()), *each["tokens"]}],
            }
            self.rows[code] |= {row["version"]: row for row in each["rows"]}
        return True

    def _relist(self, games):
        for each in games:
            if self.rooms[each["code"]]["version"] == each["version"]:
                self.rooms[each["code"]]["listing"] = each["listing"]

    def _erase(self, code):
        del self.rooms[code], self.rows[code]

    def _show(self, link, message):
        self.shown.append((link, json.loads(message)["table"]["ply"]))

    def send(self, type, file=None, **message):
        written = json.dumps({"type": type, "language": "en", **message})
        with pytest.raises(StopIteration) as done:  # nothing here waits, so it needs no event loop
            self.pocket.receive(written, file).send(None)
        outcome = json.loads(done.value.value)
        return outcome["error"]["code"] if "error" in outcome else outcome["answer"]

    def call(self, operation, token=None, **request):
        return self.send("call", name=operation, request=request, token=token)

    def saved(self):
        """Return the rooms as a backup file lists them."""
        return [
            {"code": code, "tokens": room["tokens"], "entries": self._read(code, 0)}
            for code, room in self.rooms.items()
        ]

    def restore(self, rooms):
        """Return the counts that are not nought."""
        file = SimpleNamespace(to_bytes=json.dumps(rooms).encode)
        return {what: count for what, count in self.send("restore", file).items() if count}

    def tokens(self):
        return {token for room in self.rooms.values() for token in room["tokens"]}

    def sleep(self):
        self.now += self.pocket.seconds_to_wake()
        return self.send("wake")

    def new_game(self, *others):
        code, token = self.call("make_table", name="Ann").values()
        for seat in others:
            self.call("add_seat", token, code=code, **seat)
        self.call("start_game", token, code=code)
        return {"kind": "table", "code": code, "token": token}


def test_a_link_that_met_a_passing_fault_is_served_soon_after():
    device = Device()
    table = device.new_game({"name": "Ben"})
    device.send("watch", link=1, **table)
    device.fault = "all"
    assert device.send("watch", link=2, **table) == "storage_failed"
    device.fault = None
    assert device.pocket.seconds_to_wake() == RETRY_SECONDS
    device.sleep()
    assert device.shown == [(1, 0), (2, 0)]


def test_a_bots_move_that_cannot_be_stored_is_not_shown_and_is_tried_again_without_haste():
    device = Device()
    device.send("watch", link=1, **device.new_game({"bot": "easy"}, {"bot": "easy"}))
    device.fault = "append"
    began = device.now = device.now + 1
    assert [device.sleep(), device.sleep()] == ["storage_failed"] * 2
    assert (device.now, {ply for _, ply in device.shown}) == (began + RETRY_SECONDS, {0})
    device.fault = None
    assert (device.sleep(), device.shown[-1]) == (None, (1, 1))


def test_a_circle_that_went_two_ways_is_kept_twice_and_no_win_changes_hands():
    here, there = Device(), Device()
    code, token, _ = here.call("make_circle", name="Ours", member="Ann").values()
    assert there.restore(here.saved()) == {"restored_circles": 1}
    (
        here.call("add_member", code=code, name="Olga"),
        there.call("add_member", code=code, name="Pete"),
    )
    pad = there.call(
        "make_circle_pad", token, code=code, members=[0, 1], rules={"phases": ["set2"]}
    )
    there.call("enter_round", token, n=1, results=[{"opened": False}, {"opened": True}], **pad)

    def wins(circle):
        return {
            m["name"]: m["wins"] for m in here.call("show_circle", token, code=circle)["members"]
        }

    assert here.restore(there.saved()) == {"restored": 1, "restored_circles": 1}
    assert here.restore(there.saved()) == {"present": 1, "present_circles": 1}
    (copy,) = [each for each in here.rooms if len(each) == 12 and each != code[:12]]
    assert (wins(code), wins(copy)) == ({"Ann": 0, "Olga": 0}, {"Ann": 0, "Pete": 1})
    assert len(here.rooms) == 3


def test_a_backup_brings_back_a_game_that_was_deleted_and_leaves_a_damaged_one_out():
    device = Device()
    table = device.new_game({"name": "Ben"})
    saved = device.saved()
    device.call("end_game", table["token"], code=table["code"])
    device.call("delete_table", table["token"], code=table["code"])
    damaged = {"code": "000000", "tokens": [], "entries": [{"at": 1, "body": "{"}]}
    assert device.restore([*saved, damaged, 7]) == {"restored": 1, "damaged": 2}
    kept = [{"room": table["code"], "token": table["token"]}]
    games = device.call("list_own_games", tokens=kept)["games"]
    assert sorted(each["game"]["status"] for each in games) == ["abandoned", "playing"]


def opened_from(source):
    if source == "database":
        return Device(FIXTURES / "people-1.1" / "pocket-database.json")
    file, device = FIXTURES / "people-1.1" / "pocket-backup.json", Device()
    assert "damaged" not in device.restore(json.loads(file.read_bytes())["games"])
    return device


@pytest.mark.parametrize("source", ["database", "backup"])
def test_what_release_1_1_kept_in_a_browser_shows_each_token_its_hand(source):
    device, hands = opened_from(source), 0
    for room in SHOWN["rooms"].values():
        for label, then in room.get("shown", {}).items():
            token = SHOWN["tokens"][label]["token"]
            now = device.call(f"show_{room['kind']}", token, code=room["code"])
            fields = then.keys() & {"seat", "hand", "keeper", "member", "standings", "winner"}
            assert {f: now[f] for f in fields} == {f: then[f] for f in fields}, (room, label)
            assert token.partition("~")[0] in device.tokens()
            hands += bool(then.get("hand"))
    assert hands > 10


def tallies(device):
    """Return the members of each of the fixture's circles, each with their results."""
    members = []
    for room in (each for each in SHOWN["rooms"].values() if each["kind"] == "circle"):
        for member in device.call("show_circle", code=room["code"]).get("members", ()):
            results = device.call("show_member_results", code=room["code"], member=member["id"])
            members.append((member, results))
    return members


def test_release_1_1s_games_have_expected_wins_and_places_from_the_browser_and_from_its_file():
    members = tallies(opened_from("database"))
    assert members == tallies(opened_from("backup"))
    assert any(results["rivals"] for _, results in members)
    for member, results in members:
        shares = [1 / len(each["game"]["players"]) for each in results["recent"]]
        assert member["expected_wins"] == pytest.approx(sum(shares), abs=1e-5)


def test_results_that_were_stored_without_places_get_them_even_on_a_full_disk():
    device = Device()
    code, token, _ = device.call("make_circle", name="Ours", member="Ann").values()
    players = {"members": [0], "guests": ["Ben", "Cat"], "rules": {"phases": ["set2", "set3"]}}
    pad = device.call("make_circle_pad", token, code=code, **players)
    for n in (1, 2):
        results = [{"opened": each} for each in (False, True, n == 1)]
        device.call("enter_round", token, n=n, results=results, first=1, **pad)
    room = device.rooms[pad["code"]]
    whole = room["listing"]["result"]
    room["listing"]["result"] = json.dumps(json.loads(whole)[:7])
    for device.fault in ("relist", None):
        (recent,) = device.call("show_member_results", code=code, member=0)["recent"]
        assert (recent["place"], room["listing"]["result"] == whole) == (3, not device.fault)


def test_an_old_backup_adds_nothing_to_the_device_that_wrote_it():
    file = FIXTURES / "people-1.1" / "pocket-backup.json"
    counts = opened_from("database").restore(json.loads(file.read_bytes())["games"])
    assert counts == {"present": 21, "present_circles": 3}


def test_an_upgrade_that_cannot_be_stored_changes_nothing_and_is_tried_again():
    device = Device(FIXTURES / "pocket-1" / "database.json")
    before, device.fault = json.dumps(device.saved()), "upgrade"
    assert device.call("show_table", code="5K8PCX") == "storage_failed"
    assert json.dumps(device.saved()) == before
    device.fault = None
    assert device.call("show_table", code="5K8PCX")["status"] == "playing"
