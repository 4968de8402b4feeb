"""Read a user's files as a benchmark table: `read_table`, and the steps that it runs in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_list, wrong
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import lines_named, listed, named, quoted
from paretoscope.core.tables.tools.file import ToolFile
from paretoscope.core.tables.tools.read import holds_scores, read_tool
from paretoscope.core.tables.tools.runs import Run

from .error_bars import with_companions
from .files import File, Source, Sources, load_files
from .formats import read_grid
from .frame import TypedFrame, frame_from_grid
from .grid import Grid
from .layout import (
    Layout,
    WideFrame,
    check_options,
    detect_layout,
    name_candidates,
    unique_names,
    with_named_rows,
)
from .long import from_long, from_transposed
from .matching import Matches
from .questions import text_doubts, with_questions
from .roles import assign_roles, choice_notes, direction_notes, marks_unknown_by_minus_one
from .rows import model_scores
from .several import Input, Unread, read_inputs
from .table import BenchmarkTable, Reading
from .vocabulary import names_runs, words_of
from .wide import from_wide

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
    return read_inputs(_inputs(path_or_bytes), partial(_open, options), match)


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


def _open(
    given: _Options, source: File | pd.DataFrame, is_guided: bool
) -> BenchmarkTable | Run | Unread:
    """A known tool's file is read by what it states, unless options say how to read it."""
    options = given if is_guided else _Options()

    @cache
    def grid() -> Grid:
        cells = source if isinstance(source, File) else with_named_rows(source, "benchmark")
        return read_grid(cells, sheet=options.sheet, encoding=options.encoding)

    is_unguided = options == _Options(encoding=options.encoding)
    found = read_tool(ToolFile(source, options.encoding, grid)) if is_unguided else None
    return found or Unread(grid(), partial(_guessed, options=options))


def _guessed(grid: Grid, options: _Options) -> BenchmarkTable:
    layout, header_row, _, model_column, benchmark_column, value_column, _ = options
    frame = frame_from_grid(grid, header_row=header_row, with_errors=True)
    chosen = detect_layout(frame, layout, model_column, benchmark_column, value_column)
    wide = _reshape(frame, chosen)
    table = _build_table(wide)

    notes = Notes(
        [*filter(None, [chosen.question]), *_unfinished_doubts(frame), *table.note_records]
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


# Build a benchmark table from a frame with one row a model.

_DETAIL_ROLES = ("size", "count", "date", "other")


def _build_table(wide: WideFrame) -> BenchmarkTable:
    """Set aside the rows that are no models, name the others, judge the columns, and ask where unsure."""
    frame, name_column = wide.frame, wide.name_column
    notes = Notes()
    scores = model_scores(wide, notes)
    if not any(scores[header].notna().any() for header in scores):
        raise InputError("The file holds no scores; it needs a column of numbers beside the names.")
    scores = _without_minus_one(scores, notes)

    errors = _errors(frame, scores)
    roles = assign_roles(
        scores,
        frame.symbols,
        wide.metrics,
        with_errors=[] if wide.value_column else list(errors.columns),
        companions=frame.companions,
        are_tasks=wide.value_column is not None,
    )
    other_text = [h for h in frame.text.columns if h != name_column and h not in scores]
    details = other_text + [h for h, c in roles.columns.items() if c.role in _DETAIL_ROLES]
    text = frame.text if len(scores) == len(frame.text) else frame.text.loc[scores.index]
    names = unique_names(text, name_column, details)
    name_at = dict(zip(scores.index, names.index.tolist(), strict=True)) if frame.unreadable else {}
    unreadable = {
        (name_at[line], header): cell
        for (line, header), cell in frame.unreadable.items()
        if line in name_at and header != name_column
    }
    runs = [header for header in text.columns if names_runs(header)] if names.was_mended else []
    if runs:
        notes.doubt(
            "runs",
            f"Each {quoted(runs[0])} of a model was read as a model of its own, so lucky runs may "
            "make the front; average them first, or give one row a score, whose runs are averaged.",
            runs[:1],
        )
    notes += [*names.notes, *frame.notes, *unreadable_notes(unreadable)]
    notes += [*text_doubts(text[other_text], len(roles.benchmarks)), *roles.doubts]
    notes += [*direction_notes(roles), *choice_notes(roles, other_text)]
    table = BenchmarkTable(
        scores=scores.set_axis(names.index),
        higher_is_better=roles.higher_is_better,
        benchmarks=roles.benchmarks,
        note_records=notes,
        columns=roles.columns,
        unreadable=unreadable,
        details=text[other_text].set_axis(names.index),
        errors=errors.set_axis(names.index),
    )
    return with_questions(table)


def unreadable_notes(unreadable: Mapping[tuple[str, str], str]) -> list[Note]:
    """Name the cells that became missing although they held something."""
    if not unreadable:
        return []
    cells = [
        f"{quoted(cell, limit=25)} for {quoted(model)} in {quoted(column)}"
        for (model, column), cell in islice(unreadable.items(), 5)
    ]
    if len(unreadable) > len(cells):
        cells.append(f"{len(unreadable) - len(cells):,} more")
    text = f"Counted as missing, for not being a finite number: {listed(cells)}."
    return [Note("unreadable", text, doubt=text)]


def _errors(frame: TypedFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """The standard errors in `frame` of those of its numbers that are among the `scores`."""
    found = {name: frame.errors[name] for name in scores.columns if name in frame.errors}
    if not found:
        return pd.DataFrame(index=scores.index)
    errors = pd.DataFrame(found, frame.numbers.index).loc[scores.index]
    return errors.where(np.isfinite(errors) & scores[list(found)].notna())


def _without_minus_one(scores: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    suspects = scores.columns[(scores.to_numpy() == -1).any(axis=0)]
    marked = [name for name in suspects if marks_unknown_by_minus_one(name, scores[name])]
    if not marked:
        return scores
    notes.add(
        "minus-one",
        f"−1 was read as “unknown” in {named(marked)}, where nothing else is negative.",
        marked,
    )
    return scores.replace({name: {-1.0: float("nan")} for name in marked})


# Point out the rows that a table of no known tool marks as runs that did not finish.

_STATES = "fail|failed|error|crashed|killed|pruned|abandoned|cancell?ed|running"


def _unfinished_doubts(frame: TypedFrame) -> Notes:
    """A doubt for each column of `frame` that is headed like "status" and marks such rows."""
    notes = Notes()
    for header in frame.text.columns:
        if words_of(header).rpartition(" ")[2] in ("state", "status"):
            states = frame.text[header]
            marked = states[states.str.fullmatch(_STATES, case=False)]
            if len(marked):
                notes.doubt(
                    "unfinished",
                    f"{quoted(header)} says {named(marked.unique())} in "
                    f"{lines_named(marked.index.tolist())}. Any scores there were counted; "
                    "remove the rows of runs that did not finish.",
                    [header],
                )
    return notes
