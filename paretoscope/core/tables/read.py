"""Read a user's files as a benchmark table: `read_table`, and the steps that it runs in order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby, islice
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paretoscope.core.arguments import as_choice, as_list, wrong
from paretoscope.core.defaults import FAILED_RUNS, LAYOUTS
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import listed, named, quoted
from paretoscope.core.tables.tools.file import ToolFile
from paretoscope.core.tables.tools.read import holds_scores, read_tool
from paretoscope.core.tables.tools.runs import Run

from .error_bars import without_spread
from .files import File, Source, Sources, check_shape, load_files
from .formats import read_grid, without_markup
from .frame import MAX_HEADER_ROWS, frame_of, split_header
from .grid import Grid
from .labels import differs_within, first_labels, name_candidates, tested_on
from .layout import Layout, choose_layout, with_named_rows
from .long import from_long, from_transposed
from .matching import Matches
from .questions import with_questions
from .roles import assign_roles, column_notes, judge_header, without_minus_one
from .runs import find_failures
from .scales import SCORE_ROLES, with_scales
from .several import Input, Unread, read_inputs
from .table import BenchmarkTable, Reading
from .vocabulary import Evidence, announces, leaning, mentions, read_hint
from .wide import Wide, from_wide, unique_names, with_models_only, with_sections

Columns = str | Sequence[str] | None


class _Options(NamedTuple):
    """The options of `read_table` that are about one file, in the order in which they take effect."""

    encoding: str | None = None
    sheet: str | int | None = None
    header_row: int | None = None
    header_rows: int | None = None
    layout: str | None = None
    model_column: Columns = None
    benchmark_column: Columns = None
    value_column: Columns = None
    success_column: str | None = None
    failed_runs: str | None = None


READ_OPTIONS = (*_Options._fields, "match")
"""The keywords of `read_table`, which the commands and the links offer too."""
_NUMBERS = ("header_row", "header_rows")
_COLUMNS = ("model_column", "benchmark_column", "value_column")

TableSource = (
    BenchmarkTable | pd.DataFrame | Sources | Sequence[BenchmarkTable | pd.DataFrame | Source]
)
"""A table: already read, as a DataFrame, as a path or a file's content, or as a list of those."""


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
    header_rows: int | None = None,
    sheet: str | int | None = None,
    model_column: Columns = None,
    benchmark_column: Columns = None,
    value_column: Columns = None,
    success_column: str | None = None,
    failed_runs: str | None = None,
    encoding: str | None = None,
    match: Matches | None = None,
) -> BenchmarkTable:
    r"""Read a table of models' scores on benchmarks. Any option that is left out is guessed.

    Parameters
    ----------
    path_or_bytes
        A DataFrame, a folder, a zip archive, a list of tables or files to join, or
        a file's path or its content: delimited text, a workbook, Parquet, JSON, YAML, Markdown, HTML,
        LaTeX or a terminal's output. The format is told from the content. A DataFrame, with the names
        in its index or in a column, is read as if it had been saved as CSV, and is not changed.
    layout
        "wide" (one row a model), "transposed" (one column a model) or "long" (one row a score).
    header_row
        The line on which the header starts, counting from 0.
    header_rows
        How many rows the header has, or 0 if there is none.
    sheet
        A workbook's sheet or a document's table, by name or by number from 0.
    model_column
        The header above the models' names, in a wide or long table, or several that make them up.
    benchmark_column
        Likewise for the benchmarks' names, in a transposed or long table.
    value_column
        The header above the scores in a long table, or several for as many benchmarks a task.
    success_column
        The header of a column that says whether a run succeeded. "status=optimal" also says how.
    failed_runs
        In a long table they count as the "worst" score or as "missing", and in a wide one they are
        left out. "keep" takes them as written.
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
    columns = _headers(model_column), _headers(benchmark_column), _headers(value_column)
    options = _Options(
        encoding, sheet, header_row, header_rows, layout, *columns, success_column, failed_runs
    )
    for name, value in options._asdict().items():
        kind = Integral if name in _NUMBERS else tuple if name in _COLUMNS else str | Integral
        if isinstance(value, bool) or not isinstance(value, kind | None):
            raise wrong(name, "a row's number" if name in _NUMBERS else "a name", value)
    if not 0 <= (header_rows or 0) <= MAX_HEADER_ROWS:
        raise InputError(f"A header has from 0 to {MAX_HEADER_ROWS} rows, not {header_rows}.")
    for value, choices, name in (
        (layout, LAYOUTS, "layout"),
        (failed_runs, FAILED_RUNS, "failed_runs"),
    ):
        if value is not None:
            as_choice(value, choices, name)
    if match is not None and not isinstance(match, Mapping):
        match = as_list(match, "match", 'pairs of columns, such as {"arc": "ARC-C"}')
    return read_inputs(_inputs(path_or_bytes), partial(_open, options), match)


def _headers(given: Any) -> Any:
    """One header or several as a tuple, and none as None. Anything else is left to be refused."""
    headers = [given] if isinstance(given, str | Integral) and type(given) is not bool else given
    return tuple(map(str, headers)) or None if isinstance(headers, list | tuple) else given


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
    """Find the header, the layout and the runs that failed, and give the table one row a model."""
    grid = without_markup(grid)
    body = split_header(grid, header_row=options.header_row, header_rows=options.header_rows)
    frame, captions = frame_of(grid, body), body.captions + grid.captions
    frame, failures = with_sections(frame, body.remarks, "".join(body.captions[:1])), None
    if options.success_column is not None or any(
        announces(h, "success", "failure") for h in frame.label_headers
    ):
        failures = find_failures(frame, options.success_column, options.failed_runs)
    outcome = failures.header if failures else None
    models, tasks, values = given = [tuple(getattr(options, name) or ()) for name in _COLUMNS]
    layout = choose_layout(frame, Layout(options.layout, models, tasks, values), outcome)
    notes = Notes(layout.questions)
    if "item" in layout.models[1:] and not models:
        said = "With a row for each model and “item”, this looks like results on single items."
        notes.doubt("layout", f"{said} If so, give it as your results, and not as the table.")
    if layout.kind == "wide":
        wide = from_wide(frame, layout.models, captions, failures, notes)
    elif layout.kind == "long":
        wide = from_long(frame, layout, captions, failures, notes)
    elif options.success_column is None:
        wide, failures = from_transposed(frame, layout.tasks, captions, notes), None
    else:
        raise InputError("Where each column is a model, no column says whether a run succeeded.")
    keys = {*layout.models, *layout.tasks, *frame.numbers.columns, *wide.frame.numbers.columns}
    text = [header for header in frame.text.columns if header not in keys]
    if unread := [header for header in text if _is_like_scores(frame.text[header].iloc[:30])]:
        said = f"The cells of {named(unread)} were not read as numbers."
        notes.doubt("roles", f"{said} If they are scores, write one number in each cell.", unread)
    conditions = [h for h in text if layout.kind != "transposed" and announces(h, "task", "metric")]
    if unlike := [header for header in conditions if differs_within(frame, layout.tasks, header)]:
        said = f"The models were compared although they differ in {named(unlike)}."
        notes.doubt("layout", f"{said} If that says what was measured, mark it as the benchmarks.")
    if layout.models and (endings := tested_on(first_labels(frame, layout.models[0]))):
        said = f"Names that differ only in {named(endings)} were taken for different models."
        advice = "If that says what was tested, give each model one row, with a column for each."
        notes.doubt("names", f"{said} {advice}")
    table = _build_table(wide, notes)

    marks = dict(zip(_COLUMNS, (layout.models, layout.tasks, layout.values), strict=True))
    # The columns that only tell rows apart are found again, and need not be passed back.
    taken: dict[str, Any] = {
        name: own[: len(chosen)] if len(chosen) > 1 else next(iter(own), None)
        for (name, own), chosen in zip(marks.items(), given, strict=True)
    }
    if len(layout.models) > 1 and layout.models[0] in frame.numbers:
        taken["model_column"] = layout.models
    if any(leaning(h) >= 0 and not announces(h, "condition") for h in layout.tasks[1:]):
        taken["benchmark_column"] = layout.tasks
    reading = Reading(
        form=grid.form,
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
        header_row=body.header_row,
        header_rows=body.header_rows,
        layout=str(layout.kind),
        success_column=options.success_column or (outcome if failures else None),
        failed_runs=failures.treatment if failures else None,
        marks=marks | {"success_column": (failures.header,) if failures else ()},
        is_plain=(layout.kind, body.header_row, body.header_rows)
        == ("wide", int(grid.lines[0]) - 1, 1)
        and len(grid.sheets) < 2
        and not layout.questions,
        **taken,
    )
    labels = {*name_candidates(frame), *layout.models, *layout.tasks}
    return replace(
        table,
        model_column=next(iter(layout.models), ""),
        text_columns=[header for header in frame.text.columns if header in labels],
        reading=reading,
    )


@dataclass(frozen=True)
class Preview:
    """The top of a file as it is written, for a user to point at, even if no table can be read from it.

    `rows` has each row's cells by the number that `header_row` would give it, and `header` the numbers
    of the header's rows. `headers` has the name of each column by its position.
    """

    reading: Reading
    rows: dict[int, list[str]]
    header: list[int]
    headers: dict[int, str]


_PREVIEW_ROWS = 40


def preview(file: File, **options: Any) -> Preview:
    r"""Show the top of a `file` under those of `read_table`'s `options` that come before the layout.

    >>> preview(File("", b"Title\n\nmodel,a\nA,1")).header
    [2]
    """
    (file, *_), first = load_files(file), options.get("header_row")
    grid = without_markup(
        read_grid(file, sheet=options.get("sheet"), encoding=options.get("encoding"))
    )
    try:
        body = split_header(grid, header_row=first, header_rows=options.get("header_rows"))
        first, height, headers = (
            body.header_row,
            body.header_rows,
            dict(zip(body.positions, body.columns, strict=True)),
        )
    except InputError:
        height, headers = 0 if first is None else options.get("header_rows", 1), {}
    start = int(grid.lines.searchsorted((first or 0) + 1))
    at = np.union1d(grid.filled_rows(0, _PREVIEW_ROWS), grid.filled_rows(start, _PREVIEW_ROWS))
    rows = dict(zip((grid.lines[at] - 1).tolist(), grid.rows_at(at), strict=True))
    reading = Reading(form=grid.form, encoding=grid.encoding, sheet=grid.sheet, sheets=grid.sheets)
    return Preview(reading, rows, [row for row in rows if row >= (first or 0)][:height], headers)


# Build a benchmark table from a frame with one row a model.

_DETAIL_ROLES = ("size", "count", "date", "other")
_SETTING = re.compile(r"[^,(=]{1,60}=[^,)]*")  # A task called "size=100" is no size.
_LIKE_A_SCORE = r"[\w@/]+=\d*\.\d+$|\W{0,3}\d+(?:[.,]\d+(?:$|[^.\d])|\s*[%±(–]| ?/ ?\d+(?:$| \()|$)"


def _build_table(wide: Wide, notes: Notes) -> BenchmarkTable:
    """Set aside the rows that are no models, judge the columns, name the rows, and ask where unsure."""
    column = wide.name_column
    frame = wide.frame if column is None else with_models_only(wide.frame, column, notes)
    scores = frame.numbers.drop(columns=[column], errors="ignore")
    check_shape(*scores.shape)
    if not any(np.isfinite(column).any() for column in scores.to_numpy().T):
        raise InputError("The file holds no scores; it needs a column of numbers beside the names.")
    scores = without_minus_one(scores, notes)
    errors = wide.errors.values.filter(scores.columns).reindex(scores.index)
    hints = {}
    for name in scores.columns.tolist():
        # The header of a score may speak of its error too, as in "Accuracy (mean ± std)".
        header = without_spread(name) if name in errors and not wide.are_tasks else name
        context = wide.metrics.get(name, "")
        if wide.are_tasks:  # In "news (mean_f1)", the metric does not make the task an average.
            is_mean = read_hint(context).role == "average"
            header = _SETTING.sub("", header.removesuffix(f" ({context})" * is_mean))
        hint = judge_header(header, frame.symbols.get(name, ""), context, is_task=wide.are_tasks)
        hint = (
            replace(hint, role="spread", is_firm=True) if name in wide.errors.companions else hint
        )
        hints[name] = replace(hint, evidence=Evidence.WORD) if name in wide.unsure else hint
    table = assign_roles(scores, hints, wide.metrics, has_names=column is not None)

    text = [header for header in frame.text.columns if header != column and header not in scores]
    details = text + [name for name, own in table.columns.items() if own.role in _DETAIL_ROLES]
    names = unique_names(
        frame, column, [header for header in details if header in frame.text], notes
    )
    name_at = dict(zip(scores.index, names.tolist(), strict=True)) if frame.unreadable else {}
    unreadable = {
        (name_at[line], header): cell
        for (line, header), cell in frame.unreadable.items()
        if header in scores
    }
    notes += [*frame.notes, *unreadable_notes(unreadable), *column_notes(table, text)]
    table = replace(
        table,
        scores=scores.set_axis(names),
        note_records=notes,
        unreadable=unreadable,
        details=frame.text[text].set_axis(names),
        errors=errors.where(np.isfinite(errors) & scores[errors.columns].notna()).set_axis(names),
    )
    return with_questions(with_scales(table, list(hints)))


def _is_like_scores(cells: pd.Series) -> bool:
    """Whether a column of text may hold scores, such as 28/30."""
    header = str(cells.name)
    pattern = _LIKE_A_SCORE + r"|list of \d" * (read_hint(header).evidence is Evidence.METRIC)
    is_like = cells.str.match(pattern).sum() > (cells != "").sum() / 2
    return is_like and read_hint(header).role in SCORE_ROLES and not mentions(header, "variant")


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
