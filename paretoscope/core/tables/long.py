"""Give a long or a transposed table one row a model."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Note, Notes, Option
from paretoscope.core.phrases import count, lines_named, named, quoted

from .error_bars import without_spread
from .files import MAX_TABLE_CELLS
from .frame import Body, TypedFrame, frame_from_body, shape_notes
from .grid import number_repeats
from .layout import (
    Layout,
    WideFrame,
    blank_cells,
    check_shape,
    count_distinct,
    filled_down,
    metric_columns,
    unused_name_header,
    with_brackets,
)
from .roles import marks_unknown_by_minus_one
from .rows import errors_of_means, section_lines, unify_spellings, variant_columns, with_variants
from .syntax import standard_unit
from .vocabulary import (
    describes_data_set,
    model_likeness,
    names_runs,
    names_units,
    names_values,
    read_hint,
    splits_tasks,
)
from .wide import with_pairs_split, with_table_metric

# Reshape a table with one row a score to one row a model.


def from_long(frame: TypedFrame, layout: Layout) -> WideFrame:
    """Spread the scores of `frame` over the models and benchmarks of `layout`, averaging repeats."""
    notes = Notes()
    keys = [
        header for header in (layout.model_column, layout.benchmark_column) if header is not None
    ]
    value = layout.value_column
    if value is None:
        value = _likeliest_value(frame, keys, notes)
    text = _named_rows(frame, keys, notes)
    tasks = text[keys[-1]]
    if layout.model_column is None:
        models = pd.Series("model", index=text.index, dtype=tasks.dtype)
        notes.doubt(
            "names", "No column names a model, so all scores were read as those of one model."
        )
    else:
        models = text[layout.model_column]
    notes.insert(0, Note("layout", f"Each row is one score: {quoted(value)}, for {named(keys)}."))

    others = [header for header in text.columns if header not in (*keys, value)]
    models, tasks = _tell_apart(frame, text[others], models, tasks, notes)

    rows, model_names = frame.factorize(models)
    columns, task_names = frame.factorize(tasks)
    shape = len(model_names), len(task_names)
    check_shape(*shape)
    if shape[0] * shape[1] > MAX_TABLE_CELLS:
        raise InputError(
            f"{shape[0]:,} models on {shape[1]:,} benchmarks make more than {MAX_TABLE_CELLS:,} cells; "
            "keep fewer, or choose other columns."
        )
    cells = rows.astype(np.int64) * shape[1] + columns
    values = frame.numbers[value].reindex(text.index)
    repeated = (np.bincount(cells) > 1)[cells]
    if repeated.any():
        labels = [h for h in others if h not in frame.numbers or names_runs(h)]
        _note_repeats(text.loc[repeated, labels], cells[repeated], notes)
        if marks_unknown_by_minus_one(value, values):
            notes.add(
                "minus-one",
                f"−1 was read as “unknown” in {quoted(value)}, and not averaged.",
                [value],
            )
            values = values.mask(values == -1)
        if lines := values.index[repeated & values.isna().to_numpy()].tolist():
            notes.add("runs", f"Left out of an average, for lack of a score: {lines_named(lines)}.")
    with np.errstate(all="ignore"):
        means = values.groupby(cells).mean() if repeated.any() else values.set_axis(cells)
    scores = np.full(shape, np.nan)
    scores.flat[means.index.to_numpy()] = means.where(np.isfinite(means)).to_numpy()

    errors = np.full(shape, np.nan)
    if value in frame.errors or repeated.any():
        stated = pd.Series(frame.errors.get(value, np.nan), frame.text.index).loc[text.index]
        errors.flat[np.unique(cells)] = errors_of_means(values, stated, cells, notes)

    headers = task_names.tolist()
    name_column = unused_name_header(headers)
    index = pd.RangeIndex(1, shape[0] + 1)
    unreadable = {}
    for (line, header), cell in frame.unreadable.items():
        if header == value and line in text.index:
            at = text.index.get_loc(line)
            unreadable[int(rows[at]) + 1, headers[columns[at]]] = cell
    wide = TypedFrame(
        text=pd.DataFrame({name_column: model_names.array}, index=index),
        numbers=pd.DataFrame(scores, index=index, columns=headers),
        unreadable=unreadable,
        symbols=_symbols(text[value], columns, headers, frame.symbols.get(value, "")),
        notes=[*notes, *frame.notes],
        errors={headers[j]: errors[:, j] for j in np.flatnonzero(np.isfinite(errors).any(axis=0))},
    )
    describing = metric_columns(text, [header for header in others if header not in frame.numbers])
    metric = without_spread(value) if value in frame.errors else value
    if describing and (names_values(metric) or read_hint(metric).higher is None):
        firsts = text.iloc[np.unique(columns, return_index=True)[1]]
        metrics = [" ".join(row) for row in firsts[describing].to_numpy()]
    else:
        metrics = ["" if names_values(metric) else metric] * len(headers)
    by_header = dict(zip(headers, metrics, strict=True))
    return with_table_metric(WideFrame(wide, name_column, by_header, value), frame)


def _tell_apart(
    frame: TypedFrame, others: pd.DataFrame, models: pd.Series, tasks: pd.Series, notes: Notes
) -> tuple[pd.Series, pd.Series]:
    """Extend the names of models and of tasks by the other columns that separate colliding rows."""
    for header in others.columns:
        is_label = header not in frame.numbers or (frame.numbers[header].dropna() % 1 == 0).all()
        if not is_label or not splits_tasks(header) or names_runs(header):
            continue
        if count_distinct(models, tasks, others[header]) > count_distinct(models, tasks):
            tasks = with_brackets(
                tasks, others[header], header=header if header in frame.numbers else ""
            )
            notes.add(
                "names",
                f"Benchmarks of the same name were told apart by {quoted(header)}.",
                [header],
            )
    rest = others[[h for h in others.columns if not splits_tasks(h)]]
    variants = variant_columns(frame, rest, [models, tasks])
    return with_variants(frame, models, rest[variants], notes), tasks


class _ValueEvidence(NamedTuple):
    """The signs that a column holds the scores, strongest first."""

    is_called_value: bool
    is_named_metric: bool
    may_be_score: bool
    has_decimals: bool


def _likeliest_value(frame: TypedFrame, keys: list[str], notes: Notes) -> str:
    """A column called "score" or the like, or else the first that is named as a metric."""

    def evidence(header: str) -> _ValueEvidence:
        hint, values = read_hint(header), frame.numbers[header].dropna()
        has_errors = header in frame.errors
        is_score = (hint.role in ("benchmark", "average") or has_errors) and not names_runs(header)
        is_score &= header not in frame.companions
        is_metric = is_score and hint.higher is not None
        return _ValueEvidence(
            names_values(header), is_metric, is_score, bool((values != values.round()).any())
        )

    evidences = {header: evidence(header) for header in frame.numbers.columns if header not in keys}
    if not evidences:
        raise InputError("A long table needs a column of numbers beside its models and benchmarks.")
    value = max(evidences, key=evidences.__getitem__)
    rivals = [
        header
        for header, signs in evidences.items()
        if header != value and signs.may_be_score and (signs.is_named_metric or signs.has_decimals)
    ]
    if not evidences[value].may_be_score:
        notes.doubt(
            "value-column",
            f"The scores come from {quoted(value)}, which does not look like a score; check the "
            "value column, and that the file holds the scores as plain numbers.",
            [value],
        )
    elif rivals:
        doubt = f"The scores come from {quoted(value)}; choose another value column for {named(rivals)}."
        others = (Option(header, read_options={"value_column": header}) for header in rivals)
        text = "Which column holds the scores to compare?"
        notes.append(Note("value-column", text, doubt=doubt, options=(Option(value), *others)))
    return value


def _named_rows(frame: TypedFrame, keys: list[str], notes: Notes) -> pd.DataFrame:
    """The rows that have a model and a benchmark, taken from above where a cell is empty."""
    text = frame.text.copy(deep=False)
    blank = [header for header in keys if blank_cells(text[header]).any()]
    for header in keys:
        text[header] = unify_spellings(frame, filled_down(text[header]), header, notes)
    if blank:
        notes.doubt(
            "names",
            f"Empty cells in {named(blank)} were taken to repeat the name above them.",
            blank,
        )
    skipped = np.any([blank_cells(text[header]) for header in keys], axis=0)
    if sections := section_lines(frame):
        skipped |= text.index.isin(sections)
    if skipped.all():
        raise InputError(
            f"No row has both a name in {named(keys)} and a score; choose other columns."
        )
    if skipped.any():
        notes.add(
            "skipped-rows",
            f"Skipped for lack of a name or a score: {lines_named(text.index[skipped])}.",
        )
    return text[~skipped] if skipped.any() else text


def _note_repeats(labels: pd.DataFrame, cells: np.ndarray, notes: Notes) -> None:
    """Say that rows were averaged: as a doubt, unless a seed or the like explains them."""
    pairs = pd.Series(cells, index=labels.index)
    n_scores = pairs.nunique()
    differing = [
        header for header in labels.columns if count_distinct(pairs, labels[header]) > n_scores
    ]
    said = f"Repeated runs were averaged: {len(cells):,} rows into {count(n_scores, 'score')}"
    if differing:
        said += f", over {named(differing)}"
    if differing and all(map(names_runs, differing)):
        notes.add("runs", f"{said}.", differing)
    else:
        notes.doubt(
            "runs",
            f"{said}; if they are not runs of one model on one benchmark, rename them.",
            differing,
        )


def _symbols(
    cells: pd.Series, columns: np.ndarray, headers: list[str], symbol: str
) -> dict[str, str]:
    """The value column's sign, for the benchmarks whose own cells carry it."""
    if not symbol:
        return {}
    signed = cells.str.contains(symbol, regex=False).to_numpy(dtype=bool)
    return {headers[j]: symbol for j in np.unique(columns[signed])}


# Reshape a table with one column a model to one row a model.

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
