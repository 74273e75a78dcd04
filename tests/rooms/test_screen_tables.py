"""A table that the hosting computer opens as a big screen, with no seat."""

import pytest


@pytest.fixture
def screen(memory):
    return memory.person(**memory.call("POST", "/api/tables/screen", {}).json())


def test_the_first_to_sit_down_hosts_and_the_screen_stays_the_owner(screen):
    assert screen.sees()["seats"] == []
    ann, ben = screen.invite("Ann"), screen.invite("Ben")
    assert ben.refusal("POST", "/start") == (403, "host_only")
    table = ann.ok("POST", "/start")
    assert (table["host"], table["owner"], table["founder"]) == (0, None, 0)
    assert ann.refusal("DELETE") == (403, "owner_only")
    shown = screen.sees()
    assert (shown["seat"], shown["hand"], "delete" in shown["powers"]) == (None, [], True)


def test_the_lobby_stays_open_when_everyone_has_got_up_again(screen):
    ann = screen.invite("Ann")
    ann.ok("POST", "/seats", {"bot": "easy"}), ann.ok("POST", "/seats", {"bot": "easy"})
    ann.ok("DELETE", "/seats/0")
    assert screen.refusal("POST", "/start") == (409, "only_bots")
    screen.invite("Ben").ok("POST", "/leave")
    cy = screen.invite("Cy")
    assert [seat["name"] for seat in cy.sees()["seats"]] == ["Dot", "Sunny", "Cy"]
    assert cy.ok("POST", "/start")["host"] == 2


def test_the_screen_owns_the_rematch_too_even_after_a_restart(memory, screen):
    ann, _ = screen.invite("Ann"), screen.invite("Ben")
    ann.ok("POST", "/start"), ann.ok("POST", "/end")
    code = ann.ok("POST", "/rematch")["code"]
    memory.restart()
    assert memory.person(code, ann.token).sees()["host"] == 0
    assert memory.person(code, ann.token).refusal("DELETE") == (403, "owner_only")
    assert "delete" in memory.person(code, screen.token).sees()["powers"]


def test_the_screen_runs_the_circle_but_is_not_listed_among_its_members(memory, screen):
    ann, _ = screen.invite("Ann"), screen.invite("Ben")
    ann.ok("POST", "/start"), ann.ok("POST", "/end")
    path = f"/api/circles/{ann.ok('POST', '/circle')['code']}"
    memory.restart()
    as_screen = {"Authorization": f"Bearer {screen.token}"}
    circle = memory.call("PATCH", path, {"name": "Sundays"}, **as_screen).json()
    assert [each["name"] for each in circle["members"]] == ["Ann", "Ben"]
    assert (circle["name"], circle["member"], circle["founder"], circle["screen"]) == (
        "Sundays",
        0,
        0,
        0,
    )


def test_the_players_keep_their_looks_in_the_screens_circle(memory, screen):
    ann, _ = screen.invite("Ann"), screen.invite("Ben")
    looks = [seat["look"] for seat in ann.ok("POST", "/start")["seats"]]
    ann.ok("POST", "/end")
    circle = memory.call("GET", f"/api/circles/{ann.ok('POST', '/circle')['code']}").json()
    assert [each["look"] for each in circle["members"]] == looks
    assert [seat["look"] for seat in ann.sees()["seats"]] == looks


def test_someone_who_left_early_is_in_the_circle_but_not_someone_who_was_put_out(memory, screen):
    ann, ben, _, _ = (screen.invite(name) for name in ("Ann", "Ben", "Cy", "Stranger"))
    ann.ok("DELETE", "/seats/3"), ann.ok("POST", "/start")
    ben.ok("POST", "/leave", {"bot": False})
    ann.ok("POST", "/end")
    circle = memory.call("GET", f"/api/circles/{ann.ok('POST', '/circle')['code']}").json()
    assert [each["name"] for each in circle["members"]] == ["Ann", "Ben", "Cy"]
