"""Exporting a score pad as the rows of a spreadsheet, and as CSV."""

import csv
import io

from tenphases.engine.standings import Race
from tenphases.rooms.base.request import Cells
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadResult
from tenphases.text import say

_COLUMNS = ("player", "round", "phase", "opened", "points", "total", "winner")
"""The exported columns. `points` and `total` are left out if the rules do not keep score."""


def pad_rows(pad: Pad, language: str) -> Cells:
    """Return a header row, then a row for each player in each scored round, with the name first."""
    words = {key: say(language, f"csv.{key}") for key in (*_COLUMNS, "yes", "no")}
    rows: Cells = [[words[column] for column in _COLUMNS]]
    races, names, yes = pad.progress().races, pad.players, words["yes"]
    counted = zip(pad.rounds, races, races[1:], strict=False)
    for number, (played, before, after) in enumerate(counted, 1):
        rows += [
            [
                names[seat],
                number,
                _attempted(before, after, seat, result),
                yes if result.opened else words["no"],
                result.points or 0,
                after.standings[seat].points,
                yes if after.winner == seat else "",
            ]
            for seat, result in enumerate(played.results)
            if result
        ]
    return rows if pad.rules.scored else [[*row[:4], row[-1]] for row in rows]


def as_csv(rows: Cells, language: str) -> bytes:
    text = io.StringIO()
    # Excel splits by its locale's separator. A name is quoted and comes first, so that it stays
    # whole even where the separator is the wrong one.
    sheet = csv.writer(text, delimiter=say(language, "csv.separator"), quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerows([_as_text(str(name)), *others] for name, *others in rows)
    return text.getvalue().encode("utf-8-sig")  # without a BOM, Excel garbles Cyrillic


def _attempted(before: Race, after: Race, seat: int, result: PadResult) -> int | str:
    was, now = before.standings[seat], after.standings[seat]
    if now.completed != was.completed:
        return now.completed[-1]
    choices = was.choices(before.rules)
    return choices[0] if len(choices) == 1 else result.phase or ""


def _as_text(name: str) -> str:
    """Return `name`, with an apostrophe in front unless it starts with a letter.

    Otherwise Excel reads `=1+1` as a formula and `1-2` as a date, even in quotes.
    """
    return name if name[0].isalpha() else f"'{name}"
