"""Read a user's file as a benchmark table."""

from dataclasses import replace

from paretoscope.core.phrases import quoted

from .build import build_table
from .formats import Grid, Source, read_grid
from .layout import (
    Layout,
    TypedFrame,
    WideFrame,
    check_options,
    detect_layout,
    frame_from_grid,
    from_long,
    from_transposed,
    name_candidates,
)
from .table import BenchmarkTable, Reading

_PREVIEW_ROWS = 12


def read_table(
    path_or_bytes: Source,
    *,
    layout: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
    model_column: str | None = None,
    benchmark_column: str | None = None,
    value_column: str | None = None,
    encoding: str | None = None,
) -> BenchmarkTable:
    r"""Read a table of scores, with every guess in `.notes` and the options taken in `.reading`.

    `layout` is "wide" (one row a model), "transposed" (one column a model) or "long" (one row a
    score). `header_row` counts the file's lines from 0, and `sheet` picks a workbook's sheet or a
    document's table. The other options are headers: `model_column` in a wide or long table,
    `benchmark_column` in a transposed or long one, and `value_column` in a long one.

    >>> table = read_table(b"Rank;Model;Accuracy;WER\n1;A;80,5;7\n2;B;70;5")
    >>> table.benchmarks, table.higher_is_better["WER"], table.scores["Accuracy"].tolist()
    (['Accuracy', 'WER'], False, [80.5, 70.0])
    >>> table = read_table(b"model,task,loss\nA,x,1\nA,x,2\nA,y,3\nB,x,4\nB,y,1")
    >>> table.reading.layout, table.higher_is_better["x"], table.scores["x"].tolist()
    ('long', False, [1.5, 4.0])
    """
    check_options(layout, model_column, benchmark_column, value_column)
    grid = read_grid(path_or_bytes, sheet=sheet, encoding=encoding)
    frame = frame_from_grid(grid, header_row=header_row)
    detected = detect_layout(frame, layout, model_column, benchmark_column, value_column)
    wide = _reshape(frame, detected)
    table = build_table(wide)

    doubts = [detected.doubt] if detected.doubt else []
    notes = [*doubts, *table.notes]
    if detected.layout == "wide" and model_column is None and detected.model_column is not None:
        source = quoted(detected.model_column) if detected.model_column else "the first column"
        notes.append(f"The models' names come from {source}.")
    labels = {*name_candidates(frame), detected.model_column, detected.benchmark_column}
    return replace(
        table,
        notes=notes,
        doubts=[*doubts, *table.doubts],
        model_column=detected.model_column or "",
        text_columns=[header for header in frame.text.columns if header in labels],
        reading=_reading(grid, frame, replace(detected, value_column=wide.value_column)),
    )


def _reshape(frame: TypedFrame, detected: Layout) -> WideFrame:
    if detected.layout == "long":
        return from_long(frame, detected)
    if detected.layout == "transposed":
        return from_transposed(frame, detected.benchmark_column or "")
    return WideFrame(frame, detected.model_column)


def _reading(grid: Grid, frame: TypedFrame, detected: Layout) -> Reading:
    """The options taken, and a preview from the file's start to some rows below its header."""
    first = int(grid.lines.searchsorted(frame.text.index[0]))
    rows = grid.head(first + _PREVIEW_ROWS)
    preview = [(int(line) - 1, tuple(row)) for line, row in zip(grid.lines, rows, strict=False)]
    keys = (detected.model_column, detected.benchmark_column)
    return Reading(
        form=grid.form,
        encoding=grid.encoding,
        layout=detected.layout,
        header_row=frame.header_row,
        sheet=grid.sheet,
        model_column=detected.model_column,
        benchmark_column=detected.benchmark_column,
        value_column=detected.value_column,
        sheets=grid.sheets,
        headers=tuple(frame.text.columns),
        value_columns=tuple(header for header in frame.numbers.columns if header not in keys),
        preview=tuple(preview[-5 * _PREVIEW_ROWS :]),
        is_plain=detected.layout == "wide"
        and first == 1
        and len(grid.sheets) < 2
        and not detected.doubt,
    )
