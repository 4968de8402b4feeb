"""Reshape a table with one column a model to one row a model."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import lines_named, named, quoted
from paretoscope.core.tables.cells import standard_unit
from paretoscope.core.tables.columns import read_hint

from .body import Body, number_repeats
from .context import with_table_metric
from .frame import TypedFrame, frame_from_body, shape_notes
from .pairs import with_pairs_split
from .reshape import (
    WideFrame,
    check_shape,
    count_distinct,
    filled_down,
    metric_columns,
    unused_name_header,
    with_brackets,
)
from .rows import section_lines
from .vocabulary import describes_data_set, model_likeness, names_units

_MIN_FLAG_ROWS = 5
_MIN_COUNT_RATIO = 20


def from_transposed(frame: TypedFrame, benchmark_column: str) -> WideFrame:
    """Transpose `frame`, whose rows are named in `benchmark_column`.

    The cells are converted to numbers again, since here a unit or a decimal mark belongs to a row.
    """
    notes = Notes()
    notes.add("layout", f"Each column is a model; {quoted(benchmark_column)} names the benchmarks.")
    text = frame.text
    if sections := section_lines(frame):
        notes.add("skipped-rows", f"Skipped as a heading or a remark: {lines_named(sections)}.")
        text = text.drop(index=sections)
    check_shape(0, len(text))
    numbers = frame.numbers.loc[text.index].drop(columns=benchmark_column, errors="ignore")
    labels = [
        h
        for h in text.columns
        if h != benchmark_column and h not in numbers and h not in frame.companions
    ]
    numbers = numbers.drop(columns=list(frame.companions), errors="ignore")
    descriptive = _descriptive_columns(numbers)
    models = [header for header in numbers.columns if header not in descriptive]
    if not models or text.empty:
        raise InputError("No column holds a model's scores; choose another layout.")
    if descriptive:
        notes.doubt(
            "roles",
            f"Left out for describing the benchmarks: {named(descriptive, limit=8)}; "
            "if one is a model, start its header with “model”.",
            descriptive,
        )
    if labels:
        notes.add("roles", f"Not read as models, for holding no numbers: {named(labels)}.", labels)

    names = _benchmark_names(text, benchmark_column, labels, notes)
    # The cells stay in one Arrow array, model after model, and only their positions are rearranged.
    cells = pa.concat_arrays([pa.array(column.array) for _, column in text[models].items()])
    table = np.arange(len(cells)).reshape(len(models), len(text)).T
    # The errors that had columns of their own move with their cells.
    apart = {score: frame.errors[score] for score in frame.companions.values()}
    stated = pd.DataFrame(apart, frame.text.index, dtype=float)
    errors = stated.reindex(text.index, columns=models).to_numpy(float)
    metrics = {}
    if describing := metric_columns(text, labels):
        metrics = dict(zip(names, map(" ".join, text[describing].to_numpy()), strict=True))
    if measures := _metrics_under_models(models):
        notes.add(
            "layout",
            f"Each model has a column for {named(measures)}, so each is a benchmark.",
            measures,
        )
        models = [header.rpartition(" ")[0] for header in models[:: len(measures)]]
        table, errors = (
            part.reshape(len(names), len(models), -1).swapaxes(1, 2).reshape(-1, len(models))
            for part in (table, errors)
        )
        metrics = {f"{name} ({measure})": measure for name in names for measure in measures}
        names = number_repeats([f"{name} ({measure})" for name in names for measure in measures])
        check_shape(len(models), len(names))
    name_column = unused_name_header(names)
    columns = {name_column: pa.array(models, pa.string())}
    cells = cells.take(table.ravel())
    for at, name in enumerate(names):
        columns[name] = cells.slice(at * len(models), len(models))
    body = Body(columns, np.arange(1, len(models) + 1), [*notes, *shape_notes(frame)])
    transposed = frame_from_body(body, decimal_hint=frame.decimal_hint, with_errors=True)
    if apart:
        moved = {
            name: row for name, row in zip(names, errors, strict=True) if name in transposed.numbers
        }
        transposed = replace(transposed, errors=moved | transposed.errors)
    symbols = transposed.symbols
    for header in filter(names_units, labels):
        units = (standard_unit(cell.strip("()[] ")) for cell in text[header])
        symbols = {name: unit for name, unit in zip(names, units, strict=False) if unit} | symbols
    transposed = replace(transposed, symbols=symbols)
    if not apart:
        transposed = with_pairs_split(transposed, name_column, (benchmark_column, *frame.captions))
    return with_table_metric(WideFrame(transposed, name_column, metrics), frame, benchmark_column)


def _metrics_under_models(headers: list[str]) -> list[str]:
    """The metrics that repeat under every model, as a second header row leaves them.

    >>> _metrics_under_models(["A MSE", "A MAE", "B MSE", "B MAE"])
    ['MSE', 'MAE']
    """
    parts = [header.rpartition(" ") for header in headers]
    models = list(dict.fromkeys(part[0] for part in parts))
    metrics = list(dict.fromkeys(part[2] for part in parts))
    if len(models) < 2 or len(models) * len(metrics) != len(headers):
        return []
    is_grid = headers == [f"{model} {metric}" for model in models for metric in metrics]
    return metrics if is_grid and any(read_hint(m).higher is not None for m in metrics) else []


def _benchmark_names(text: pd.DataFrame, column: str, labels: list[str], notes: Notes) -> list[str]:
    """A name for every row. Repeats are told apart by the other labels, or numbered."""
    names = filled_down(text[column]) if labels else text[column]
    for header in dict.fromkeys([*metric_columns(text, labels), *labels]):
        parts = filled_down(text[header])
        if count_distinct(names, parts) > names.nunique():
            names = names.where(~names.duplicated(keep=False), with_brackets(names, parts))
            notes.add(
                "names", f"Repeated benchmarks were told apart by {quoted(header)}.", [header]
            )
    titles = [" ".join(name.split()) or f"line {line}" for line, name in names.items()]
    if len(set(titles)) < len(titles):
        notes.add("names", "Benchmarks with the same name were numbered.")
    return number_repeats(titles)


def _descriptive_columns(numbers: pd.DataFrame) -> list[str]:
    """Columns describing the data sets: by their header, or as flags or counts among fractional scores."""
    descriptive = {header for header in numbers.columns if describes_data_set(header)}
    rest = numbers.drop(columns=list(descriptive))
    scores = rest.to_numpy()
    whole = pd.Series(~(scores > np.floor(scores)).any(axis=0), rest.columns)
    if 0 < 2 * whole.sum() < len(whole):
        ceiling = rest.loc[:, ~whole].abs().max(axis=1)
        for header in whole.index[whole]:
            values = rest[header].dropna()
            is_flag = len(values) >= _MIN_FLAG_ROWS and set(values) | {0} == {0, 1}
            is_count = (values / _MIN_COUNT_RATIO > ceiling.loc[values.index]).mean() > 0.5
            if (is_flag or is_count) and model_likeness([header]) <= 0:
                descriptive.add(header)
    return [h for h in numbers.columns if h in descriptive and not h.casefold().startswith("model")]
