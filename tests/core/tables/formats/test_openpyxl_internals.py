"""If one of these fails, openpyxl has changed: mend openpyxl_internals.py before raising its bound."""

import io
import zipfile

import openpyxl

from paretoscope.core.tables.formats.openpyxl_internals import sheet_path, stored_rows
from tests.support.formats import book_of, saved


def test_a_sheet_still_knows_its_part_of_the_archive():
    data = io.BytesIO(saved(book_of(First=[[111]], Second=[[222]])))
    sheet = openpyxl.load_workbook(data, read_only=True)["Second"]
    assert b"<v>222</v>" in zipfile.ZipFile(data).read(sheet_path(sheet))


def test_omitted_rows_are_still_one_object():
    book = book_of(S=[[1]])
    book["S"]["A5000"] = 2
    sheet = openpyxl.load_workbook(io.BytesIO(saved(book)), read_only=True)["S"]
    rows = [(number, cells[0].value) for number, cells in stored_rows(sheet, 1)]
    assert rows == [(1, 1), (2, None), (5000, 2)]
