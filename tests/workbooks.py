"""An Excel file as another library reads it."""

import io

import openpyxl


def workbook_rows(content):
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    return list(sheet.values)
