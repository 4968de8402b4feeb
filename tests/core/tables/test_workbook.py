"""Workbooks."""

import datetime
import io
import zipfile

import pytest

from paretoscope.core.errors import InputError
from paretoscope.core.tables import files, read_table, workbook
from paretoscope.core.tables.formats import read_grid
from tests.support.formats import book_of, rows_of, saved, written


def test_the_default_is_the_visible_sheet_with_most_numbers():
    book = book_of(About=[["Read me"]], Old=[["A", 1, 2, 3]], Scores=[["m", "a"], ["A", 1]])
    book["Old"].sheet_state = "hidden"
    grid = read_grid(saved(book))
    assert (grid.sheet, grid.sheets) == ("Scores", ("About", "Old", "Scores"))
    assert "“Scores” was read" in grid.notes[0].text
    assert rows_of(saved(book), sheet=1) == [["A", "1", "2", "3"]]


def test_cells_read_as_they_are_shown():
    book = book_of(S=[["A", 0.07, 7, datetime.date(2024, 5, 1), "#N/A", "=1+1", True]])
    book["S"]["B1"].number_format = "0.0%"
    book["S"]["C1"].number_format = '0"%"'
    grid = read_grid(saved(book))
    assert grid.head(1) == [["A", "7%", "7", "2024-05-01", "#N/A", "", "True"]]
    assert "missing: F1;" in grid.notes[0].text


def test_merged_headers_are_spread_and_a_title_is_not():
    book = book_of(S=[["Title"], [], ["model", "QA"], [None, "EM", "F1"], ["A", 1, 2]])
    for cells in ("A1:C1", "A3:A4", "B3:C3"):
        book["S"].merge_cells(cells)
    assert rows_of(saved(book))[:3] == [
        ["Title", "", ""],
        ["model", "QA", "QA"],
        ["model", "EM", "F1"],
    ]


def test_a_far_cell_with_only_a_format_costs_nothing():
    book = book_of(S=[["m", "a"], ["A", 1]])
    book["S"]["XFD1048576"].number_format = "0%"
    assert rows_of(saved(book)) == [["m", "a"], ["A", "1"]]


def rewritten(data, changes):
    """The workbook with each text of `changes` replaced in every part."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            for before, after in changes.items():
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return buffer.getvalue()


def test_strict_open_xml():
    book = book_of(S=[["model", "a"], ["A", 0.5]])
    book["S"]["B2"].number_format = "0%"
    strict = {
        f"schemas.openxmlformats.org/{kind}/2006/{part}": f"purl.oclc.org/ooxml/{kind}/{part}"
        for kind, part in (("spreadsheetml", "main"), ("officeDocument", "relationships"))
    }
    assert rows_of(rewritten(saved(book), strict)) == [["model", "a"], ["A", "50%"]]


def test_prefixed_tags_and_single_quotes():
    book = book_of(S=[["model", "a"], ["A", 0.5]])
    book["S"]["B2"].number_format = "0%"
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    changes = {"<sheetData>": f'<sheetData xmlns:x="{main}">', "<c ": "<x:c ", "</c>": "</x:c>"}
    data = rewritten(saved(book), changes | {'r="B2"': "r='B2'"})
    assert rows_of(data) == [["model", "a"], ["A", "50%"]]


def test_an_error_is_named():
    table = read_table(saved(book_of(S=[["model", "a"], ["A", "#DIV/0!"], ["B", 1]])))
    assert table.unreadable == {("A", "a"): "#DIV/0!"}


def test_escaped_characters_are_decoded():
    data = written([["model", "Quiz\r\nscore", "a_x000D_b"], ["A", 1, 2]])
    assert list(read_table(data).scores) == ["Quiz score", "a_x000D_b"]


def test_formulas_that_were_never_computed_are_not_zeros():
    data = written([["model", "a", "b"], ["A", 1, "=B2*2"], ["B", 2, "=B3*2"]])
    table = read_table(data)
    assert list(table.scores) == ["a"]
    assert "never computed count as missing: C2 and C3" in table.doubts[0]
    with pytest.raises(InputError, match="never computed"):
        read_table(written([["model", "a"], ["A", "=1+1"]]))


def test_cells_need_no_references():
    references = {f' r="{cell}"': "" for cell in ("A1", "B1", "A2", "B2")}
    data = rewritten(written([["m", "a"], ["A", 1]]), references)
    assert rows_of(data) == [["m", "a"], ["A", "1"]]


def test_cells_far_apart_are_refused():
    book = book_of(S=[["m", "a"], ["A", 1]])
    book["S"]["ZZ1000000"] = 1
    with pytest.raises(InputError, match="10,000,000 cells"):
        read_grid(saved(book))


def test_too_many_rows_are_refused_before_a_cell_is_read(monkeypatch):
    monkeypatch.setattr(files.Limit.ROWS, "most", 3)
    assert len(rows_of(written([["A", 1]] * 3))) == 3
    monkeypatch.delattr(workbook, "_shown")
    with pytest.raises(InputError, match="the limit for models"):
        read_grid(written([["A", 1]] * 4))
