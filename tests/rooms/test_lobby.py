import pytest

from tenphases.rooms.base.codes import ALPHABET, read_code
from tenphases.rooms.base.names import distinct_name
from tests.refusals import refused_with
from tests.server.people import new_game, new_table, refusal


def names(person):
    return [seat["name"] for seat in person.sees()["seats"]]


def test_a_new_table_is_a_lobby_under_home_rules(memory):
    made = memory.call("POST", "/api/tables", {"name": "Аня"}).json()
    table = memory.call("GET", f"/api/tables/{made['code']}").json()
    assert (table["status"], table["seat"], table["ply"], table["turn"]) == ("lobby", None, 0, None)
    assert table["rules"]["preset"] == "home"
    assert table["settings"] == {"pace": "normal", "timer": 0, "hints": False, "undo": True}


def test_a_lobby_and_a_game_have_the_same_fields(memory):
    assert new_table(memory).sees().keys() == new_game(memory)[0].sees().keys()


def test_rules_are_a_preset_or_switches(memory):
    assert new_table(memory, rules="classic").sees()["scored"]
    assert new_table(memory, rules={"phases": ["run7"]}).sees()["rules"]["phases"] == ["run7"]
    answer = memory.call("POST", "/api/tables", {"name": "A", "rules": {"speed": 1}})
    assert refusal(answer) == (422, "unknown_switch")


def test_each_join_raises_the_version_and_equal_names_are_told_apart(memory):
    host = new_table(memory, "  Anna ")
    before = host.sees()["version"]
    assert host.invite("anna").sees()["seat"] == 1
    host.invite("Anna")
    assert names(host) == ["Anna", "anna 2", "Anna 3"]
    assert host.sees()["version"] == before + 2


@pytest.mark.parametrize(
    "name", ["", " \t", "\u200b", "\u3164", "\u2065", "\U000e0002", "a\x00b", "\ud800", "x" * 41]
)
def test_a_blank_unencodable_or_long_name_is_refused(name):
    with refused_with("bad_player_name"):
        distinct_name(name, [])


@pytest.mark.parametrize("name", ["李明", "👩‍👧", "<b>O'Neil</b>", "مریم", "x" * 40])
def test_any_script_is_a_name(name):
    assert distinct_name(name, []) == name


@pytest.mark.parametrize("name", ["Ann\u200b", "A\u00adnn", "\ufeffANN", "Ann \u2065", "Ａnn"])
def test_names_that_look_alike_are_numbered(name):
    assert distinct_name(name, ["Ann", "Ann\u200d 2"]) == f"{name} 3"


def test_a_number_fits_within_the_longest_name():
    assert distinct_name("x" * 40, ["x" * 40, "x" * 38 + " 2"]) == "x" * 38 + " 3"


def test_a_name_cannot_turn_round_the_text_after_it():
    assert distinct_name("Ann\u202e\n Lee", []) == "Ann Lee"


def test_only_the_host_adds_bots_and_starts(memory):
    host = new_table(memory)
    assert host.refusal("POST", "/start") == (409, "player_count")
    guest = host.invite("Boris")
    assert guest.refusal("POST", "/seats", {"bot": "easy"}) == (403, "host_only")
    assert host.holding(None).refusal("POST", "/seats", {"bot": "easy"}) == (401, "bad_token")
    assert host.refusal("POST", "/seats", {"bot": "genius"}) == (422, "bad_switch")
    assert host.ok("POST", "/seats", {"bot": "easy"}) == {"seat": 2, "id": 2}
    assert guest.refusal("POST", "/start") == (403, "host_only")
    assert host.ok("POST", "/start")["status"] == "playing"
    assert guest.refusal("POST", "/seats", {"name": "Late"}) == (409, "already_started")


def test_a_table_seats_seven(memory):
    host = new_table(memory)
    for _ in range(6):
        host.invite("Guest")
    assert host.refusal("POST", "/seats", {"name": "Eighth"}) == (409, "table_full")


def test_when_the_host_leaves_the_earliest_person_is_host_and_the_last_deletes_the_lobby(memory):
    host = new_table(memory)
    host.ok("POST", "/seats", {"bot": "easy"})
    boris, vera = host.invite("Boris"), host.invite("Вера")
    host.ok("PATCH", "", {"order": [3, 1, 0, 2]})
    assert vera.refusal("DELETE", "/seats/2") == (403, "host_only")
    host.ok("DELETE", "/seats/0")
    assert host.refusal("GET") == (401, "bad_token")
    assert (names(boris), boris.sees()["host"]) == (["Вера", "Dot", "Boris"], 2)
    boris.ok("DELETE", "/seats/3")
    boris.ok("DELETE", "/seats/2")
    assert boris.refusal("GET") == (404, "no_such_room")


def test_rules_and_order_change_in_the_lobby_and_settings_at_any_time(memory):
    host = new_table(memory)
    guest = host.invite("Boris")
    assert host.refusal("PATCH", "", {"rules": "classic", "order": [0, 0]}) == (422, "bad_order")
    assert not host.sees()["scored"]
    assert host.ok("PATCH", "", {"rules": "classic", "order": [1, 0]})["seat"] == 1
    host.ok("POST", "/start")
    assert host.ok("GET", "/record")["players"] == ["Boris", "Аня"]
    assert host.refusal("PATCH", "", {"rules": "home"}) == (409, "already_started")
    assert guest.refusal("PATCH", "", {"settings": {"hints": True}}) == (403, "host_only")
    assert host.refusal("PATCH", "", {"settings": {"hint": True}}) == (422, "field_unknown")
    changed = host.ok("PATCH", "", {"settings": {"hints": True}})
    assert changed["settings"] == {"pace": "instant", "timer": 0, "hints": True, "undo": True}


@pytest.mark.parametrize("typed", ["abc kmp", "ABC-KMP", "АВС КМР", "фис льз", " ａｂｃｋｍｐ "])
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "ABCKMP"


def test_every_letter_of_a_code_is_read_from_the_russian_layout():
    layout = str.maketrans("QWERTYUIOPASDFGHJKLZXCVBNM", "йцукенгшщзфывапролдячсмить")
    for sign in ALPHABET:
        assert read_code((sign * 6).translate(layout)) == sign * 6
    assert read_code("tx ol io") == "TX0110"
    assert read_code("ABCKM") is read_code("ABCKMZ") is None


def test_a_name_is_changed_in_the_lobby_by_its_owner_or_the_host(memory):
    host = new_table(memory)
    guest = host.invite("Player")
    host.ok("PATCH", "/seats/0", {"name": "Ann"})
    guest.ok("PATCH", "/seats/1", {"name": " ann "})
    assert names(host) == ["Ann", "ann 2"]
    assert guest.refusal("PATCH", "/seats/0", {"name": "X"}) == (403, "host_only")
    host.ok("POST", "/start")
    assert guest.refusal("PATCH", "/seats/1", {"name": "X"}) == (409, "already_started")
