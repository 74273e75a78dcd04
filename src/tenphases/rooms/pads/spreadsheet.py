"""A pad as a spreadsheet."""

import csv
import io

from tenphases.engine.standings import Race
from tenphases.rooms.base.request import Cells
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadResult
from tenphases.text import say


def pad_rows(pad: Pad, language: str) -> Cells:
    """The titles, then a row for each player in each round that counts. A name comes first."""

    def word(key: str) -> str:
        return say(language, f"csv.{key}")

    columns = ["player", "round", "phase", "opened", "points", "total", "winner"]
    if not pad.rules.scored:
        columns = [column for column in columns if column not in ("points", "total")]
    rows: Cells = [[*map(word, columns)]]
    races = pad.progress().races
    counted = zip(pad.rounds, races, races[1:], strict=False)
    for number, (played, before, after) in enumerate(counted, 1):
        for seat, result in enumerate(played.results):
            if result is None:
                continue
            cells: dict[str, str | int] = {
                "player": pad.players[seat],
                "round": number,
                "phase": _attempted(before, after, seat, result),
                "opened": word("yes" if result.opened else "no"),
                "points": result.points or 0,
                "total": after.standings[seat].points,
                "winner": word("yes") if after.winner == seat else "",
            }
            rows.append([cells[column] for column in columns])
    return rows


def as_csv(rows: Cells, language: str) -> bytes:
    text = io.StringIO()
    # Excel splits by its locale's separator. A name is quoted and comes first, so that it stays
    # whole even where the separator is the wrong one.
    sheet = csv.writer(text, delimiter=say(language, "csv.separator"), quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerows([_as_text(str(name)), *others] for name, *others in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Cyrillic


def _attempted(before: Race, after: Race, seat: int, result: PadResult) -> int | str:
    was, now = before.standings[seat], after.standings[seat]
    if now.completed != was.completed:
        return now.completed[-1]
    choices = was.choices(before.rules)
    return choices[0] if len(choices) == 1 else result.phase or ""


def _as_text(name: str) -> str:
    """Excel reads `=1+1` as a formula, and `1-2` as a date, quoted or not."""
    return name if name[0].isalpha() else f"'{name}"
