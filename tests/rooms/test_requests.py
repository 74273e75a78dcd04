"""Requests are read by their declared types, alike on every backend."""

import pytest

from tenphases import Refusal
from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.pads.operations import RoundResults
from tenphases.rooms.tables.lobby_operations import NewTable
from tenphases.rooms.tables.play_operations import NewMove
from tenphases.rooms.tables.settings import SettingsChange


@pytest.mark.parametrize(
    ("kind", "written", "code", "field"),
    [
        (NewMove, [], "bad_json", None),
        (NewMove, {"move": "draw"}, "field_missing", "ply"),
        (NewMove, {"move": "draw", "ply": True}, "field_wrong", "ply"),
        (NewMove, {"move": "draw", "ply": 1.0}, "field_wrong", "ply"),
        (NewMove, {"move": "draw", "ply": 10**10}, "field_wrong", "ply"),
        (NewMove, {"move": None, "ply": 1}, "field_wrong", "move"),
        (NewTable, {"name": "A", "settings": []}, "field_wrong", "settings"),
        (NewTable, {"name": "A", "settings": {"pace": []}}, "field_wrong", "settings.pace"),
        (
            NewTable,
            {"name": "A", "settings": {"timer": 14 * 86_400 + 1}},
            "field_wrong",
            "settings.timer",
        ),
        (NewTable, {"name": "A", "settings": {"hint": True}}, "field_unknown", "settings.hint"),
        (RoundResults, {"results": "ab"}, "field_wrong", "results"),
        (RoundResults, {"results": [None, {"opened": 1}]}, "field_wrong", "results.1.opened"),
    ],
)
def test_a_bad_field_is_named(kind, written, code, field):
    with pytest.raises(Refusal) as refused:
        from_json(kind, written)
    assert (refused.value.code, refused.value.details.get("field")) == (code, field)


def test_optional_fields_may_be_absent_or_null_and_later_ones_are_ignored():
    written = {"name": "A", "settings": {"pace": "fast", "timer": None}, "later": 1}
    assert from_json(NewTable, written) == NewTable("A", None, SettingsChange("fast"))
