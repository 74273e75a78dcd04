from dataclasses import replace

import pytest

from tenphases import Card, Game, Phase, best_opening
from tenphases.bots import LEVELS
from tests.server.people import SHORT, new_game, new_table, next_move, on_turn, play


@pytest.mark.parametrize("preset", ["home", "classic"])
def test_a_whole_game_against_every_bot_leaves_a_record_that_replays(memory, preset):
    people = new_game(memory, 1, LEVELS, {"preset": preset, **SHORT})
    table = play(people)
    game = Game.from_record(people[0].holding(None).ok("GET", "/record"))
    assert (table["status"], table["turn"], table["legal"]) == ("finished", None, [])
    assert (game.winner, game.ply) == (table["winner"], table["ply"])
    assert game.bots == (None, *LEVELS)


def test_a_move_is_stored_when_it_is_answered(memory):
    mover = on_turn(new_game(memory))
    table = mover.ok("POST", "/moves", {"move": " DRAW ", "ply": 0})
    assert (table["ply"], len(table["hand"])) == (1, 11)
    assert table["drawn"] in table["hand"]
    entry = {"kind": "move", "ply": 0, "seat": table["seat"], "move": "draw"}
    assert memory.stored(mover.code)[-1] == entry


def test_a_refused_move_changes_nothing_and_says_why_in_the_players_language(memory):
    people = new_game(memory)
    mover = on_turn(people)
    other = people[1 - people.index(mover)]
    before, draw = mover.sees(), {"move": "draw", "ply": 0}
    assert other.refusal("POST", "/moves", draw) == (422, "not_your_turn")
    assert mover.holding(None).refusal("POST", "/moves", draw) == (401, "bad_token")
    assert mover.refusal("POST", "/moves", draw | {"ply": 1}) == (409, "stale_ply")
    assert mover.refusal("POST", "/moves", draw | {"ply": -1}) == (409, "stale_ply")
    assert mover.refusal("POST", "/moves", draw | {"move": "skip 0"}) == (422, "draw_first")
    assert mover.refusal("POST", "/moves", draw | {"move": "dance"}) == (422, "unreadable_move")
    assert mover.refusal("POST", "/moves", {"move": "draw"}) == (422, "field_missing")
    answer = other.call("POST", "/moves", draw, **{"Accept-Language": "ru"})
    assert answer.json()["message"] == "Сейчас не ваш ход."
    assert mover.sees() == before
    assert new_table(memory).refusal("POST", "/moves", draw) == (409, "not_started")


def test_a_repeated_move_counts_once(memory):
    people = new_game(memory)
    mover, draw = on_turn(people), {"move": "draw", "ply": 0}
    answers = [mover.ok("POST", "/moves", draw) for _ in range(6)]
    assert {table["ply"] for table in answers} == {1}
    assert mover.refusal("POST", "/moves", draw | {"move": "take"}) == (409, "stale_ply")
    assert people[1 - people.index(mover)].refusal("POST", "/moves", draw) == (409, "stale_ply")
    later = play(people, until=lambda table: table["ply"] == 5)
    assert mover.ok("POST", "/moves", draw)["version"] == later["version"]


def test_the_record_holds_finished_rounds_alone(memory):
    people = new_game(memory, rules=SHORT)
    assert people[0].ok("GET", "/record")["rounds"] == []
    play(people, until=lambda table: table["last_round"])
    assert len(people[0].ok("GET", "/record")["rounds"]) == 1
    people[0].ok("POST", "/end")
    assert len(people[0].ok("GET", "/record")["rounds"]) == 1


def test_events_reach_back_to_everyones_last_turn_and_the_log_has_them_all(memory):
    people = new_game(memory, 3, rules={"phases": ["set8"]})
    table = play(people, until=lambda table: table["ply"] >= 40)
    log = people[0].holding(None).ok("GET", "/log")["events"]
    assert len(log) == table["event_count"] > len(table["events"])
    assert table["events"] == log[-len(table["events"]) :]
    assert {event["seat"] for event in table["events"] if event["kind"] == "draw"} == {0, 1, 2}


def test_the_listed_opening_is_the_best_and_others_can_be_asked_for(memory):
    people = new_game(memory, rules={"phases": ["run3", "run3"]})
    table = play(people, until=lambda t: t["legal"] and t["legal"][0].startswith("open"))
    mover, hand = people[table["seat"]], table["hand"]
    best = best_opening(map(Card.parse, hand), Phase.parse("run3"))
    assert [move for move in table["legal"] if move.startswith("open")] == [str(best)]
    assert [each["move"] for each in mover.ok("POST", "/openings")["openings"]] == [str(best)]

    cards = [card.text for card in best.cards]
    listed = mover.ok("POST", "/openings", {"cards": cards[::-1]})["openings"]
    assert str(best) in [each["move"] for each in listed]
    assert all(sorted(each["melds"][0]["cards"]) == sorted(cards) for each in listed)
    assert mover.refusal("POST", "/openings", {"cards": cards[:2]}) == (422, "opening_size")
    assert mover.refusal("POST", "/openings", {"cards": "R1 R1 R1"}) == (422, "not_in_hand")
    assert mover.sees()["version"] == table["version"]


def test_cards_that_do_not_make_the_phase_are_refused(memory):
    host, _ = new_game(memory, rules={"phases": ["set8+set2"]})
    answer = host.refusal("POST", "/openings", {"cards": host.sees()["hand"]})
    assert answer == (422, "not_the_phase")


def test_hints_are_off_among_people_until_the_host_allows_them(memory):
    people = new_game(memory)
    mover = on_turn(people)
    assert mover.refusal("GET", "/hint") == (403, "hints_off")
    assert people[0].ok("PATCH", "", {"settings": {"hints": True}})["hints_allowed"]
    hint = mover.ok("GET", "/hint")
    russian = mover.call("GET", "/hint", **{"Accept-Language": "ru"}).json()
    assert hint["move"] == russian["move"] in mover.sees()["legal"]
    assert hint["reason"] != russian["reason"]
    assert people[1 - people.index(mover)].refusal("GET", "/hint") == (422, "not_your_turn")
    assert on_turn(new_game(memory, 1, ["easy"])).ok("GET", "/hint")["reason"]


def test_the_host_ends_or_deletes_a_game(memory):
    host, guest = people = new_game(memory)
    mover = on_turn(people)
    move = next_move(mover.sees())
    assert guest.refusal("POST", "/end") == guest.refusal("DELETE") == (403, "host_only")
    table = host.ok("POST", "/end")
    assert (table["status"], table["winner"], table["turn"]) == ("abandoned", None, None)
    assert mover.sees()["legal"] == []
    assert mover.refusal("POST", "/moves", move) == (422, "game_over")
    with guest.socket() as socket:
        socket.next()
        host.ok("DELETE")
        assert socket.refusal == "no_such_room"
    assert host.refusal("GET") == (404, "no_such_room")


def test_a_rematch_is_made_once_and_keeps_seats_rules_and_tokens(memory):
    host, guest = people = new_game(memory, 2, ["easy"], "classic", timer=60)
    assert guest.refusal("POST", "/rematch") == (409, "not_over")
    old = host.ok("POST", "/end")
    (code,) = {each.ok("POST", "/rematch")["code"] for each in people * 3}
    new = replace(guest, code=code).sees()
    assert (new["status"], new["seat"], host.sees()["rematch"]) == ("lobby", 1, code)
    assert (new["rules"], new["settings"]) == (old["rules"], old["settings"])
    assert [seat["bot"] for seat in new["seats"]] == [None, None, "easy"]


def test_a_rematch_that_was_deleted_can_be_made_again(memory):
    host, guest = new_game(memory)
    host.ok("POST", "/end")
    replace(host, **host.ok("POST", "/rematch")).ok("DELETE")
    again = replace(guest, **guest.ok("POST", "/rematch"))
    assert again.sees()["status"] == "lobby"
    assert host.sees()["rematch"] == host.ok("POST", "/rematch")["code"] == again.code


def test_a_rematch_against_bots_starts_at_once(memory):
    (host,) = new_game(memory, 1, ["easy"])
    host.ok("POST", "/end")
    assert on_turn([replace(host, **host.ok("POST", "/rematch"))]).sees()["legal"]


def test_reactions_are_a_fixed_few_from_seats_and_are_limited(memory):
    host, guest = new_game(memory)
    assert host.refusal("POST", "/reactions", {"reaction": "free text"}) == (422, "field_wrong")
    assert host.holding(None).refusal("POST", "/reactions", {"reaction": "wow"})[0] == 401
    answers = [host.call("POST", "/reactions", {"reaction": "wow"}) for _ in range(6)]
    assert [each.status_code for each in answers] == [204] * 5 + [429]
    assert answers[-1].json()["details"]["retry_after"] > 0
    guest.ok("POST", "/reactions", {"reaction": "ouch"})
    assert [each["reaction"] for each in host.sees()["reactions"]] == ["wow", "ouch"]
