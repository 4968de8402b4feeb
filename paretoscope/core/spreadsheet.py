"""Tables as files that a spreadsheet opens safely."""

import csv
import re
from typing import TypeVar

import pandas as pd

Cell = TypeVar("Cell")

# Spreadsheets also start a formula at the full-width signs, and after leading blanks.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?%?")


def to_csv(frame: pd.DataFrame) -> bytes:
    """CSV in UTF-8 with a byte-order mark, which Excel needs to read accents. No index is written.

    Text that a spreadsheet would run gets a leading apostrophe; numbers stay numbers.

    >>> to_csv(pd.DataFrame({"model": ["=1+1"], "a": [-2.5]})).decode("utf-8-sig").split()
    ['"model","a"', '"\\'=1+1",-2.5']
    """
    safe = frame.set_axis([as_text(header) for header in frame.columns], axis=1)
    for position, dtype in enumerate(frame.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(as_text).to_numpy())
    text = safe.to_csv(index=False, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig", errors="replace")


def as_text(cell: Cell) -> Cell | str:
    """The cell, with a leading apostrophe if a spreadsheet would run it."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
