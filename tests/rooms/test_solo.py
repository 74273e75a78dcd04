"""Tables for one person, and hints for one seat."""

import pytest

from tests.server.people import new_game, refusal

DAY = "2026-12-29"


def start(memory, game, key="", name="Аня", **more):
    body = {"name": name, "game": game, "key": key, "settings": {"pace": "instant"}, **more}
    return memory.call("POST", "/api/solo", body)


def alone(memory, game, key="", **more):
    return memory.person(**start(memory, game, key, **more).json())


def finish(me, ask_hints=False):
    while True:
        table = me.until(lambda table: table["turn"] in (1, None))
        if table["status"] == "finished":
            return table
        if ask_hints:
            me.ok("POST", "/moves", {"move": me.ok("GET", "/hint")["move"], "ply": table["ply"]})
        else:
            me.move(table)


def test_the_deal_of_the_day_is_one_round_and_the_same_for_everyone(memory):
    ann, ben = alone(memory, "daily", DAY), alone(memory, "daily", "20261229", name="Dot")
    assert (
        ann.sees()["hand"]
        == ben.sees()["hand"]
        != alone(memory, "daily", "2026-12-30").sees()["hand"]
    )
    assert [seat["name"] for seat in ben.sees()["seats"]] == ["Sunny", "Dot"]
    mine, theirs = finish(ann), finish(ben)
    assert ann.ok("GET", "/record")["rounds"] == ben.ok("GET", "/record")["rounds"]
    moves = ann.ok("GET", "/log")["events"]
    turns = sum(each["seat"] == 1 and each["kind"] in ("draw", "take") for each in moves)
    own = [each["kind"] for each in moves if each["seat"] == 1]
    opened = (
        sum(kind in ("draw", "take") for kind in own[: own.index("open")])
        if "open" in own
        else None
    )
    score = {"turns": turns, "points": mine["seats"][1]["points"], "opened": opened}
    expected = {"game": "daily", "key": DAY, "helps": [], "score": score, "stars": None}
    assert mine["solo"] == theirs["solo"] == ann.ok("POST", "/summary")["game"]["solo"] == expected
    assert mine["round"] == 1
    assert memory.call("GET", f"/api/solo/par/{DAY}").json().keys() == score.keys()


def test_each_kind_of_help_is_noted_for_good(memory):
    me = alone(memory, "daily", DAY)
    me.ok("GET", "/hint"), me.ok("GET", "/hint")
    assert me.sees()["solo"]["helps"] == ["hints"]
    table = me.ok("POST", "/moves", {"move": "take", "ply": 0})
    assert me.ok("POST", "/undo", {"ply": table["ply"]})["solo"]["helps"] == ["hints", "undo"]
    me.ok("PUT", "/seats/0/stand-in")
    memory.wait(1)
    assert me.sees()["solo"]["helps"] == ["hints", "undo", "bot"]


def test_the_guided_game_has_its_second_deal_too(memory):
    table = finish(alone(memory, "guided"), ask_hints=True)
    assert (table["winner"], table["round"], table["ply"]) == (1, 2, 33)


def test_a_game_of_the_path_has_its_rules_its_bots_and_its_stars(memory):
    step = memory.call("GET", "/api/solo/path").json()["steps"][10]
    table = finish(alone(memory, "path", step["key"]), ask_hints=True)
    assert table["rules"] == step["rules"]
    assert [seat["bot"] for seat in table["seats"] if seat["bot"]] == step["rivals"]
    won, _, unaided = table["solo"]["stars"]
    assert (won, unaided) == (table["winner"] == 1, False)


def test_a_prepared_deal_seats_one_person_and_its_rematch_is_dealt_afresh(memory):
    me = alone(memory, "daily", DAY)
    hand, stranger = me.sees()["hand"], me.holding(None)
    assert stranger.refusal("POST", "/seats", {"name": "Ben"}) == (409, "already_started")
    (bot,) = [seat["id"] for seat in me.sees()["seats"] if seat["bot"]]
    assert stranger.refusal("POST", "/claims", {"seat": bot}) == (404, "no_such_seat")
    me.ok("POST", "/end")
    again = memory.person(me.ok("POST", "/rematch")["code"], me.token).sees()
    assert again["solo"] is None and again["hand"] != hand


@pytest.mark.parametrize(
    ("game", "key", "code"),
    [
        ("daily", "2026-02-30", "bad_date"),
        ("path", "nowhere", "field_wrong"),
        ("x", "", "field_wrong"),
    ],
)
def test_an_unknown_game_is_refused(memory, game, key, code):
    assert refusal(start(memory, game, key)) == (422, code)


def test_the_host_allows_hints_for_one_seat_and_a_rematch_keeps_that(memory):
    host, child = new_game(memory, bots=["easy"])
    assert child.refusal("GET", "/hint") == (403, "hints_off")
    assert child.refusal("PUT", "/seats/1/hints") == (403, "host_only")
    assert host.refusal("PUT", "/seats/2/hints") == (404, "no_such_seat")
    table = host.ok("PUT", "/seats/1/hints")
    assert [seat["hints"] for seat in table["seats"]] == [False, True, False]
    allowed = [each.sees()["hints_allowed"] for each in (host, child, host.holding(None))]
    assert allowed == [False, True, False]
    assert child.ok("GET", "/hint")["move"] in ("draw", "take")
    assert host.refusal("GET", "/hint") == (403, "hints_off")

    host.ok("POST", "/end")
    code = host.ok("POST", "/rematch")["code"]
    host, child = (memory.person(code, each.token) for each in (host, child))
    assert child.sees()["hints_allowed"]
    host.ok("DELETE", "/seats/1/hints")
    assert not child.sees()["hints_allowed"]


def test_a_bots_win_earns_no_star_and_is_marked_for_the_record(memory):
    me = alone(memory, "path", "first_colors")
    me.ok("PUT", "/seats/0/stand-in")
    me.until(lambda table: table["status"] == "finished")
    game = me.ok("POST", "/summary")["game"]
    assert (game["winning_seat"], game["solo"]["stars"]) == (1, [False] * 3)
    assert [(p["level"], p["stood_in"]) for p in game["players"]] == [
        ("beginner", False),
        (None, True),
    ]
