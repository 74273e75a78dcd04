import json

from tenphases.engine.record import RoundRecord
from tenphases.rooms.games.views import TableEventView
from tenphases.rooms.tables import play
from tests.rooms.clocked import ClockedTable


def test_the_record_and_the_log_are_whole_and_no_part_is_written_twice(monkeypatch):
    at, rounds, events = ClockedTable(rules={"phases": ["set2", "run3", "set2"]}), [], []
    to_json, each = RoundRecord.to_json, TableEventView.each
    game = at.table.game
    while game.winner is None:
        at.move()
        with monkeypatch.context() as patch:
            patch.setattr(RoundRecord, "to_json", lambda one: rounds.append(one) or to_json(one))
            patch.setattr(TableEventView, "each", lambda some: events.extend(some) or each(some))
            record, log = play.finished_record(at.table, None), play.round_log(at.table, None)
        assert json.loads(record) == game.to_record(finished_only=True)
        assert json.loads(log) == {"events": list(map(vars, each(game.view().events)))}
    assert len(rounds) == len(game.rounds) > 2
    assert len(events) < 2 * game.ply
