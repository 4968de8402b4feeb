"""Everything that we take from openpyxl beyond its public interface.

requirements.txt bounds openpyxl's version for the sake of this file, and
tests/core/tables/formats/test_openpyxl_internals.py fails if a new version breaks it.
"""

from collections.abc import Iterator
from typing import Any

_LAST_ROW = 2**20


def sheet_path(sheet: Any) -> str:
    """The name of a read-only sheet's XML part in the workbook's archive."""
    return str(sheet._worksheet_path)


def stored_rows(sheet: Any, width: int | None) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Yield the number and the cells of each row, passing over runs of rows that the file omits.

    openpyxl yields one and the same tuple for all omitted rows, of which there may be a million.
    """
    previous = None
    for number, cells in enumerate(sheet.iter_rows(max_row=_LAST_ROW, max_col=width), 1):
        if cells is not previous:
            yield number, cells
        previous = cells
