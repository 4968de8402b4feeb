"""A table's cells under their headers, as text and as numbers, whatever its rows and columns mean."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note
from paretoscope.core.phrases import named, quoted
from paretoscope.core.tables.cells import type_columns
from paretoscope.core.tables.formats import Grid, Source, read_grid, without_markup

from .body import Body, NoNumbersError
from .header import split_header


@dataclass(frozen=True, eq=False)
class TypedFrame:
    """A table's cells, indexed by their line in the file (from 1), under unique headers.

    `text` has every column as written, so that a name such as 007 survives. `numbers` has those
    that are mainly numbers, as floats: NaN where missing, never infinite. `unreadable` maps
    (line, column) to the text of its cells that are neither numbers nor missing marks, and
    `symbols` gives the sign (%, $) that a column's cells carried. `header_row` is where the
    header starts, from 0. `errors` has the standard errors of those columns that have any, where
    they were asked for, and `companions` maps each column of errors to that of its scores.
    `captions` are the titles, captions and headings that introduce the table, nearest first.
    `paired` are the columns in which some cells hold several values.
    """

    text: pd.DataFrame
    numbers: pd.DataFrame
    unreadable: dict[tuple[int, str], str]
    symbols: dict[str, str]
    notes: list[Note]
    header_row: int | None = None
    decimal_hint: str = ""
    errors: dict[str, Floats] = field(default_factory=dict)
    companions: dict[str, str] = field(default_factory=dict)
    captions: tuple[str, ...] = ()
    paired: frozenset[str] = frozenset()
    _factorized: dict[Hashable, tuple[pa.Array, Indices, pd.Index]] = field(
        default_factory=dict, init=False, repr=False
    )

    def factorize(self, labels: pd.Series) -> tuple[Indices, pd.Index]:
        """`pd.factorize` for `labels` from a column of `text`. It is slow, and several steps need it."""
        cells, known = pa.array(labels), self._factorized.get(labels.name)
        if known is None or not known[0].equals(cells):
            known = self._factorized[labels.name] = (cells, *pd.factorize(labels))
        return known[1:]


def read_frame(
    path_or_bytes: Source | pd.DataFrame,
    *,
    header_row: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> TypedFrame:
    r"""Read any table that has a column of numbers, without judging what it is about.

    `path_or_bytes`, `header_row`, `sheet` and `encoding` are as in `read_table`.

    >>> frame = read_frame(b"site;y\n007;0,5\nnorth;n/a\nsouth;2\neast;1")
    >>> frame.text["site"].tolist(), frame.numbers["y"].tolist()
    (['007', 'north', 'south', 'east'], [0.5, nan, 2.0, 1.0])
    """
    grid = read_grid(path_or_bytes, sheet=sheet, encoding=encoding)
    return frame_from_grid(grid, header_row=header_row)


def frame_from_grid(
    grid: Grid, *, header_row: int | None = None, with_errors: bool = False
) -> TypedFrame:
    """Find the header of `grid`, unless `header_row` gives it, and convert its columns.

    `with_errors` reads the standard errors that follow the values.
    """
    grid = without_markup(grid)
    body = split_header(grid, header_row=header_row)
    body = replace(body, notes=[*grid.notes, *body.notes], captions=body.captions + grid.captions)
    return frame_from_body(body, decimal_hint=grid.decimal_hint, with_errors=with_errors)


def frame_from_body(body: Body, *, decimal_hint: str = "", with_errors: bool = False) -> TypedFrame:
    """Convert named columns of cells, of which one at least must hold numbers."""
    frame = convert_body(body, decimal_hint=decimal_hint, with_errors=with_errors)
    if frame.numbers.columns.empty:
        raise NoNumbersError
    return frame


def convert_body(body: Body, *, decimal_hint: str = "", with_errors: bool = False) -> TypedFrame:
    """Convert named columns of cells, whatever they hold."""
    typed = type_columns(body.columns, decimal_hint=decimal_hint, with_errors=with_errors)
    index = pd.Index(body.lines, name="line")
    text = {name: pd.arrays.ArrowExtensionArray(cells) for name, cells in body.columns.items()}
    values = np.array([column.values for column in typed.numbers.values()])
    values = values.reshape(len(typed.numbers), len(index)).T
    return TypedFrame(
        text=pd.DataFrame(text, index=index, copy=False),
        numbers=pd.DataFrame(values, index, list(typed.numbers), copy=False),
        unreadable={
            (line, name): cell
            for name, column in typed.numbers.items()
            if len(column.unreadable)
            for line, cell in zip(
                body.lines[column.unreadable].tolist(),
                body.columns[name].take(column.unreadable).to_pylist(),
                strict=True,
            )
        },
        symbols={name: column.symbol for name, column in typed.numbers.items() if column.symbol},
        notes=[*body.notes, *typed.notes],
        header_row=body.header_row,
        decimal_hint=decimal_hint,
        errors={name: c.errors for name, c in typed.numbers.items() if c.errors is not None},
        captions=body.captions,
        paired=frozenset(name for name, column in typed.numbers.items() if column.has_pairs),
    )


def with_rows(frame: TypedFrame, keep: Mask) -> TypedFrame:
    """Return `frame` with only the rows that `keep` marks."""
    text = frame.text[keep]
    return replace(
        frame,
        text=text,
        numbers=frame.numbers[keep],
        unreadable={at: cell for at, cell in frame.unreadable.items() if at[0] in text.index},
        errors={header: errors[keep] for header, errors in frame.errors.items()},
    )


def shape_notes(frame: TypedFrame) -> list[Note]:
    """The notes of `frame` that still hold when its cells are converted again."""
    return [note for note in frame.notes if note.kind != "cells"]


def find_column(frame: TypedFrame, wanted: str) -> str:
    """Return the header of `frame` that `wanted` means, forgiving case and spacing where that is safe."""
    headers = list(frame.text.columns)
    if wanted in headers:
        return wanted
    key = str(wanted).casefold().split()
    alike = [header for header in headers if header.casefold().split() == key]
    if len(alike) != 1:
        raise InputError(
            f"There is no column {quoted(str(wanted))}; choose from {named(headers, limit=12)}."
        )
    return alike[0]
