from tenphases.engine.record import RoundRecord
from tenphases.rooms.games.views import TableEventView
from tests.rooms.tables import seated
from tests.rooms.twins import game_at_the_deal
from tests.server.people import on_turn


def test_the_record_and_the_log_are_whole_and_no_part_is_written_twice(memory, monkeypatch):
    people, rounds, events = seated(memory, rules={"phases": ["set2", "run3", "set2"]}), [], []
    to_json, each, shown = RoundRecord.to_json, TableEventView.each, []
    while people[0].peek()["winner"] is None:
        on_turn(people).move()
        with monkeypatch.context() as patch:
            patch.setattr(RoundRecord, "to_json", lambda one: rounds.append(one) or to_json(one))
            patch.setattr(TableEventView, "each", lambda some: events.extend(some) or each(some))
            shown.append((people[0].ok("GET", "/record"), people[0].ok("GET", "/log")))

    entries = memory.stored(people[0].code)
    game, moves = game_at_the_deal(entries, 2), [e["move"] for e in entries if e["kind"] == "move"]
    for move, (record, log) in zip(moves, shown, strict=True):
        game.play(move), game.deal_if_due()
        assert record == game.to_record(finished_only=True) | {"players": ["a", "b"]}
        assert log == {"events": list(map(vars, each(game.view().events)))}
    assert len(rounds) == len(game.rounds) > 2
    assert len(events) < 2 * game.ply
