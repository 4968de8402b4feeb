"""Read a user's file as a benchmark table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from paretoscope.core.arguments import as_list, wrong
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import quoted

from .build import build_table
from .formats import File, Grid, Source, Sources, load_files, read_grid
from .join import Matches
from .layout import (
    Layout,
    TypedFrame,
    WideFrame,
    check_options,
    detect_layout,
    frame_from_grid,
    from_long,
    from_transposed,
    from_wide,
    name_candidates,
    with_companions,
    with_named_rows,
)
from .several import Input, read_several
from .table import BenchmarkTable, Reading
from .tools import holds_scores, read_tool_table
from .unfinished import unfinished_doubts

READ_OPTIONS = (
    "sheet",
    "layout",
    "header_row",
    "model_column",
    "benchmark_column",
    "value_column",
    "encoding",
    "match",
)
"""The keywords of `read_table`, which the commands and the links offer too."""

TableSource = (
    BenchmarkTable | pd.DataFrame | Sources | Sequence[BenchmarkTable | pd.DataFrame | Source]
)
"""A table: already read, as a DataFrame, as a path or a file's content, or as a list of those."""

_PREVIEW_ROWS = 12
_MAX_PREVIEW_ROWS = 60


class _Options(NamedTuple):
    """The options of `read_table` that are about one file."""

    layout: str | None = None
    header_row: int | None = None
    sheet: str | int | None = None
    model_column: str | None = None
    benchmark_column: str | None = None
    value_column: str | None = None
    encoding: str | None = None


def as_table(source: TableSource) -> BenchmarkTable:
    """Return `source` if it is a `BenchmarkTable`, and otherwise read it with `read_table`.

    >>> as_table(pd.DataFrame({"accuracy": [80, 60]}, index=["A", "B"])).scores.index.tolist()
    ['A', 'B']
    """
    return source if isinstance(source, BenchmarkTable) else read_table(source)


def read_table(
    path_or_bytes: TableSource,
    *,
    layout: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
    model_column: str | None = None,
    benchmark_column: str | None = None,
    value_column: str | None = None,
    encoding: str | None = None,
    match: Matches | None = None,
) -> BenchmarkTable:
    r"""Read a table of models' scores on benchmarks. Any option that is left out is guessed.

    Parameters
    ----------
    path_or_bytes
        A DataFrame, a folder, a zip archive, a list of tables or files to join, or
        a file's path or its content: delimited text, xlsx, JSON, JSON Lines, Markdown, HTML, LaTeX
        or a terminal's output. The format is told from the content. A DataFrame, with the names in
        its index or in a column, is read as if it had been saved as CSV, and is not changed.
    layout
        "wide" (one row a model), "transposed" (one column a model) or "long" (one row a score).
    header_row
        The line on which the header starts, counting from 0.
    sheet
        A workbook's sheet or a document's table, by name or by number from 0.
    model_column
        The header above the models' names, in a wide or long table.
    benchmark_column
        The header above the benchmarks' names, in a transposed or long table.
    value_column
        The header above the scores, in a long table.
    encoding
        The encoding of a text file, such as "cp1250". A workbook needs none.
    match
        With several files, columns to take for others, as in {"arc_challenge": "ARC-C"}.

    Returns
    -------
    BenchmarkTable
        The scores, with every guess in `notes` and the value that each option took in `reading`.

    Raises
    ------
    InputError
        If the file holds no table of scores, is past a limit, or does not fit the options.

    Examples
    --------
    >>> table = read_table(b"Rank;Model;Accuracy;WER\n1;A;80,5;7\n2;B;70;5")
    >>> table.benchmarks, table.higher_is_better["WER"], table.scores["Accuracy"].tolist()
    (['Accuracy', 'WER'], False, [80.5, 70.0])
    >>> table = read_table(b"model,task,loss\nA,x,1\nA,x,2\nA,y,3\nB,x,4\nB,y,1")
    >>> table.reading.layout, table.higher_is_better["x"], table.scores["x"].tolist()
    ('long', False, [1.5, 4.0])
    """
    options = _Options(
        layout, header_row, sheet, model_column, benchmark_column, value_column, encoding
    )
    for name, value in options._asdict().items():
        if isinstance(value, bool) or not isinstance(value, str | Real | None):
            raise wrong(name, "a row's number" if name == "header_row" else "a name", value)
    if match is not None and not isinstance(match, Mapping):
        match = as_list(match, "match", 'pairs of columns, such as {"arc": "ARC-C"}')
    check_options(layout, model_column, benchmark_column, value_column)
    inputs = _inputs(path_or_bytes)
    first = inputs[0]
    if len(inputs) == 1 and not match and not isinstance(first, BenchmarkTable):
        return _read_one(first, options)
    return read_several(
        inputs,
        lambda one, with_options: _read_one(one, options if with_options else _Options()),
        match,
    )


def _inputs(source: TableSource) -> list[Input]:
    sources: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    inputs: list[Input] = []
    for is_table, group in groupby(
        sources, lambda one: isinstance(one, pd.DataFrame | BenchmarkTable)
    ):
        run = list(group)
        inputs += run if is_table else load_files(run, wanted=holds_scores)
    if not inputs:
        raise InputError("The list of tables is empty. Give at least one.")
    return inputs


def _read_one(source: File | pd.DataFrame, options: _Options) -> BenchmarkTable:
    """A known tool's file is read by what it states, unless options say how to read it."""

    @cache
    def grid() -> Grid:
        cells = source if isinstance(source, File) else with_named_rows(source, "benchmark")
        return read_grid(cells, sheet=options.sheet, encoding=options.encoding)

    is_unguided = options == _Options(encoding=options.encoding)
    if is_unguided and (table := read_tool_table(source, encoding=options.encoding, grid=grid)):
        return table
    return _guessed(grid(), options)


def _guessed(grid: Grid, options: _Options) -> BenchmarkTable:
    layout, header_row, _, model_column, benchmark_column, value_column, _ = options
    frame = frame_from_grid(grid, header_row=header_row, with_errors=True)
    chosen = detect_layout(frame, layout, model_column, benchmark_column, value_column)
    wide = _reshape(frame, chosen)
    table = build_table(wide)

    notes = Notes(
        [*filter(None, [chosen.question]), *unfinished_doubts(frame), *table.note_records]
    )
    if chosen.kind == "wide" and model_column is None and chosen.model_column is not None:
        source = quoted(chosen.model_column) if chosen.model_column else "the first column"
        notes.add("names", f"The models' names come from {source}.")
    labels = {*name_candidates(frame), chosen.model_column, chosen.benchmark_column}
    return replace(
        table,
        note_records=notes,
        model_column=chosen.model_column or "",
        text_columns=[header for header in frame.text.columns if header in labels],
        reading=_reading(grid, frame, replace(chosen, value_column=wide.value_column)),
    )


def _reshape(frame: TypedFrame, chosen: Layout) -> WideFrame:
    frame = with_companions(frame)
    if chosen.kind == "wide":
        return from_wide(frame, chosen.model_column)
    if chosen.kind == "long":
        wide = from_long(frame, chosen)
    else:
        wide = from_transposed(frame, chosen.benchmark_column or "")
    # The errors may also have had rows of their own, which are columns now.
    return replace(wide, frame=with_companions(wide.frame))


def _reading(grid: Grid, frame: TypedFrame, chosen: Layout) -> Reading:
    """The options taken, and a preview from the file's start to some rows below its header."""
    first = int(grid.lines.searchsorted(frame.text.index[0]))
    rows = grid.head(first + _PREVIEW_ROWS)
    preview = [(int(line) - 1, tuple(row)) for line, row in zip(grid.lines, rows, strict=False)]
    keys = (chosen.model_column, chosen.benchmark_column)
    return Reading(
        form=grid.form,
        encoding=grid.encoding,
        layout=chosen.kind,
        header_row=frame.header_row,
        sheet=grid.sheet,
        model_column=chosen.model_column,
        benchmark_column=chosen.benchmark_column,
        value_column=chosen.value_column,
        sheets=grid.sheets,
        headers=tuple(frame.text.columns),
        value_columns=tuple(header for header in frame.numbers.columns if header not in keys),
        preview=tuple(preview[-_MAX_PREVIEW_ROWS:]),
        is_plain=chosen.kind == "wide"
        and first == 1
        and len(grid.sheets) < 2
        and not chosen.question,
    )
