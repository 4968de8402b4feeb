"""Workbooks."""

import datetime

from paretoscope.core.tables.formats import read_grid
from tests.support.formats import book_of, rows_of, saved


def test_the_default_is_the_visible_sheet_with_most_numbers():
    book = book_of(About=[["Read me"]], Old=[["A", 1, 2, 3]], Scores=[["m", "a"], ["A", 1]])
    book["Old"].sheet_state = "hidden"
    grid = read_grid(saved(book))
    assert (grid.sheet, grid.sheets) == ("Scores", ("About", "Old", "Scores"))
    assert "“Scores” was read" in grid.notes[0]
    assert rows_of(saved(book), sheet=1) == [["A", "1", "2", "3"]]


def test_cells_read_as_they_are_shown():
    book = book_of(S=[["A", 0.07, 7, datetime.date(2024, 5, 1), "#N/A", "=1+1", True]])
    book["S"]["B1"].number_format = "0.0%"
    book["S"]["C1"].number_format = '0"%"'
    grid = read_grid(saved(book))
    assert grid.head(1) == [["A", "7%", "7", "2024-05-01", "", "", "true"]]
    assert "missing: F1;" in grid.notes[0]
    assert "E1 (#N/A)" in grid.notes[1]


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
