"""Reading the rows to predict for. Unlike other tables, they may have one column, or no numbers."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from paretoscope.core.errors import InputError
from paretoscope.core.tables import NoTableError, Source, TypedFrame, load_files, read_frame

from .inputs import DataSource

_POSITION = "paretoscope position"
_SEPARATORS = ",;\t|"
_NUMBER_WITH_COMMA = re.compile(r"\s*[+\-−]?[\d.\s]*,[\d.,\s]*([eE][+-]?\d+)?\s*")


def read_new_rows(
    source: DataSource, needed: Sequence[str], encoding: str | None = None
) -> tuple[TypedFrame, pd.DataFrame]:
    """The cells to compute with, and the rows to hand back. `needed` are the columns to look for.

    >>> frame, rows = read_new_rows(b"dose\\n1,5\\n-2", ["dose"])
    >>> frame.numbers["dose"].tolist(), rows["dose"].tolist()
    ([1.5, -2.0], ['1.5', '-2'])
    """
    try:
        if isinstance(source, pd.DataFrame):
            return _read_every_row(source), source
        frame = _read_file(source, needed, encoding)
        return frame, _without_commas(frame)
    except NoTableError as error:
        hint = "The first line should name the columns. If it does, add a column of row numbers."
        raise InputError(f"In the new rows: {error} {hint}") from None
    except InputError as error:
        raise InputError(f"In the new rows: {error}") from None


def _read_every_row(table: pd.DataFrame) -> TypedFrame:
    # The reader skips rows that are empty or that begin like a remark. With a number in front
    # none does, so that there is one prediction for each row.
    is_indexed = any(name is not None and name not in table for name in table.index.names)
    numbered = table.reset_index(drop=not is_indexed, allow_duplicates=True)
    numbered.insert(0, _POSITION, range(len(table)))
    frame = read_frame(numbered)
    return replace(frame, text=frame.text.drop(columns=_POSITION))


def _read_file(source: Source, needed: Sequence[str], encoding: str | None) -> TypedFrame:
    text = _text(source, encoding)
    # This comes first, because the reader would split a lone column at its decimal commas.
    if (table := _lone_column(text, needed)) is not None:
        return _read_every_row(table)
    try:
        return read_frame(source, encoding=encoding)
    except NoTableError:
        if (table := _named_columns(text, needed)) is None:
            raise
    return _read_every_row(table)


def _text(source: Source, encoding: str | None) -> str:
    """The text of a file, or "" if it is of another kind. The reader then says what is wrong."""
    try:
        file, *others = load_files([source])
        return "" if others or file.is_found else file.text(encoding).content.strip()
    except InputError:
        return ""


def _lone_column(text: str, needed: Sequence[str]) -> pd.DataFrame | None:
    """The lines of `text` as one column, if the first is the name of a `needed` one."""
    header, _, body = text.partition("\n")
    if not body or _key(_unquoted(header)) not in map(_key, needed):
        return None
    return pd.DataFrame({_unquoted(header): [_unquoted(line) for line in body.split("\n")]})


def _named_columns(text: str, needed: Sequence[str]) -> pd.DataFrame | None:
    """The cells of `text`, if a separator gives rows of one length under the `needed` names."""
    for separator in _SEPARATORS:
        try:
            rows = list(filter(None, csv.reader(io.StringIO(text), delimiter=separator)))
        except csv.Error:
            return None
        is_regular = len(rows) > 1 and len(set(map(len, rows))) == 1
        if is_regular and set(map(_key, needed)) <= set(map(_key, rows[0])):
            return pd.DataFrame(rows[1:], columns=rows[0])
    return None


def _key(name: str) -> tuple[str, ...]:
    return tuple(name.casefold().split())


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _without_commas(frame: TypedFrame) -> pd.DataFrame:
    """The cells as written, but numbers such as -0,5 in the notation of the predictions."""
    rows = frame.text.reset_index(drop=True)
    for header, values in frame.numbers.items():
        if header in rows and rows[header].str.contains(",", regex=False).any():
            rows[header] = [
                f"{value:.15g}" if pd.notna(value) and _NUMBER_WITH_COMMA.fullmatch(cell) else cell
                for cell, value in zip(rows[header], values, strict=True)
            ]
    return rows
