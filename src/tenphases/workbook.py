"""Writing rows as an Excel file, both on the server and in the version that runs in a browser."""

import io
from collections.abc import Sequence
from datetime import datetime

import xlsxwriter

# The creation date is fixed, so that the same rows always give the same bytes.
_CREATED = datetime(2000, 1, 1)


def workbook(title: str, rows: Sequence[Sequence[str | int]]) -> bytes:
    """Return an .xlsx file with one sheet, named `title`, whose first row is the column headings.

    A string is stored as text, even if it looks like a number or a formula.
    """
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet(title)
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        sheet.write_row(0, 0, rows[0], bold)
        for row, cells in enumerate(rows[1:], 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell)
                elif cell.startswith("<r>"):  # XlsxWriter would take it for its own markup
                    sheet.write_rich_string(row, column, cell[:1], text, cell[1:], text)
                elif cell:
                    sheet.write_string(row, column, cell, text)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return file.getvalue()
