"""Give a long or a transposed table one row a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, lines_named, named

from .cells import filled_cells
from .error_bars import Errors, find_errors, without_spread
from .files import check_shape
from .frame import NoNumbersError, TypedFrame
from .grid import number_repeats
from .headers import is_about_rows, models_in_headers, shared_endings
from .labels import distinct, filled_down
from .layout import Layout
from .runs import Failures, averaged
from .scales import SCORE_ROLES
from .vocabulary import announces, mentions, model_likeness, read_hint
from .wide import (
    Wide,
    as_settings,
    heading_rows,
    joined,
    named_like_summaries,
    retyped,
    unify_spellings,
    with_brackets,
    with_pairs_split,
    with_rows,
    with_table_metric,
)

# Reshape a table with one row a score.

_TREATMENTS = {"As the worst score": "worst", "As missing": "missing", "As written": "keep"}


def from_long(
    frame: TypedFrame,
    layout: Layout,
    captions: Sequence[str],
    failures: Failures | None,
    notes: Notes,
) -> Wide:
    """Spread the scores of `frame` over the models and benchmarks of `layout`, averaging repeats."""
    keys = [*layout.models, *layout.tasks]
    labels = named(header or "column 1" for header in keys)
    notes.add("layout", f"Each row is one score: {named(layout.values)}, for {labels}.")
    others = [header for header in frame.text.columns if header not in layout.values]
    if unused := [header for header in frame.numbers if header in others and header not in keys]:
        notes.add(
            "roles", f"Not read: {named(unused)}. Several value columns can be chosen.", unused
        )
    frame = with_pairs_split(frame, others, captions, notes)
    values = [header for header in frame.numbers.columns if header not in others]
    stated = find_errors(frame, notes).values.filter(values)
    frame, models, tasks = _labelled(frame, layout, notes)
    (rows, names), (columns, titles) = frame.factorize(models), frame.factorize(tasks)
    check_shape(len(names), len(titles) * len(values))
    cells, shape = rows * len(titles) + columns, (len(names), len(titles) * len(values))

    def spread(by_cell: pd.DataFrame) -> Floats:
        table = np.full((len(names) * len(titles), len(values)), np.nan)
        table[by_cell.index] = by_cell.reindex(columns=values).to_numpy()
        return table.reshape(shape)

    numbers, has_failed = frame.numbers[values], np.zeros(len(cells), bool)
    if failures and failures.treatment != "keep":
        has_failed = numbers.index.isin(failures.lines)
        numbers = numbers[~has_failed].reindex(numbers.index)
    if (repeated := (np.bincount(cells) > 1)[cells]).any():
        _note_repeats(frame.text.loc[repeated, others], cells[repeated], frame, notes)
        means, errors = averaged(numbers, stated, cells, values, notes)
    else:
        means, errors = numbers.set_axis(cells), stated.reindex(numbers.index).set_axis(cells)
    headers = [
        f"{task} ({value})" if len(values) > 1 else task for task in titles for value in values
    ]
    index = pd.RangeIndex(1, len(names) + 1)
    scores = pd.DataFrame(spread(means), index, headers, copy=False)
    metrics = dict(zip(headers, _metrics(frame, others, values, columns), strict=True))
    if failures and has_failed.any():
        failed = spread(pd.DataFrame(1.0, cells[has_failed], values)) == 1
        scores = _with_failures(scores, failed, metrics, failures, notes)

    unreadable = {}
    symbols: dict[str, str] = {}
    for (line, header), cell in frame.unreadable.items():
        if header in values and not has_failed[at := frame.text.index.get_loc(line)]:
            unreadable[
                int(rows[at]) + 1, headers[columns[at] * len(values) + values.index(header)]
            ] = cell
    for at, value in enumerate(values):
        if symbol := frame.symbols.get(value):  # It is for the benchmarks whose own cells carry it.
            signed = np.unique(
                columns[frame.text[value].str.contains(symbol, regex=False).to_numpy(bool)]
            )
            symbols |= {headers[task * len(values) + at]: symbol for task in signed}
    column = _unused_header(headers)
    text = pd.DataFrame({column: names.array}, index=index)
    table = TypedFrame(text, scores, unreadable, symbols, frame.notes)
    found = find_errors(
        table, notes
    )  # The errors may have had rows of their own, which are columns now.
    if len(errors.columns):
        found = replace(
            found, values=pd.DataFrame(spread(errors), index, headers).fillna(found.values)
        )
    return with_table_metric(Wide(table, column, found, metrics, are_tasks=True), captions, notes)


def _labelled(
    frame: TypedFrame, layout: Layout, notes: Notes
) -> tuple[TypedFrame, pd.Series, pd.Series]:
    """The rows that have a model and a benchmark, taken from above where a cell is empty, and those."""
    keys = [*layout.models[:1], layout.tasks[0]]
    text = frame.text.assign(
        **{h: unify_spellings(frame, filled_down(frame.text[h]), notes) for h in keys}
    )
    if blank := [header for header in keys if not filled_cells(pa.array(frame.text[header])).all()]:
        notes.doubt(
            "names", f"Empty cells in {named(blank)} were taken to repeat the name above.", blank
        )
    keep = np.all(
        [filled_cells(pa.array(text[header])) for header in keys], axis=0
    ) & ~heading_rows(frame)
    if blank:  # A row of totals has no name to take from above.
        keep &= ~named_like_summaries(frame.text[keys[0]] + frame.text[keys[-1]])
    if not keep.any():
        raise InputError(
            f"No row has both a name in {named(keys)} and a score; choose other columns."
        )
    if not keep.all():
        notes.add(
            "skipped-rows",
            f"Skipped for lack of a name or a score: {lines_named(text.index[~keep])}.",
        )
        frame, text = with_rows(frame, keep), text[keep]
    tasks = joined(frame, layout.tasks, text[layout.tasks[0]])
    if layout.models:
        return frame, joined(frame, layout.models, text[layout.models[0]]), tasks
    notes.doubt("names", "No column names a model, so all scores were read as those of one model.")
    return frame, pd.Series("model", index=text.index, dtype=tasks.dtype), tasks


def _note_repeats(labels: pd.DataFrame, cells: Indices, frame: TypedFrame, notes: Notes) -> None:
    """Say that rows were averaged: as a doubt, unless a seed or the like explains them."""
    differing = [
        header
        for header in labels.columns
        if (header not in frame.numbers or announces(header, "repeat"))
        and distinct(cells, pd.factorize(labels[header])[0]) > distinct(cells)
    ]
    said = (
        f"Repeated runs were averaged: {len(cells):,} rows into {count(distinct(cells), 'score')}"
    )
    said += f", over {named(differing)}" if differing else ""
    runs = [header for header in differing if announces(header, "repeat")]
    if runs and all(header in runs or mentions(header, "record") for header in differing):
        notes.add("runs", f"{said}.", differing)
    else:
        advice = "if they are not runs of one model on one benchmark, mark the column that tells them apart"
        notes.doubt("runs", f"{said}; {advice}.", differing)


def _metrics(
    frame: TypedFrame, others: list[str], values: list[str], columns: Indices
) -> list[str]:
    """What each benchmark measures: the header of its values, or else what its first row says."""
    firsts = frame.text.iloc[:0]
    if describing := _metric_columns(frame.text, [h for h in others if h not in frame.numbers]):
        firsts = frame.text.iloc[np.unique(columns, return_index=True)[1]]
    said = [" ".join(row) for row in firsts[describing].to_numpy()] or [""] * (
        int(columns.max()) + 1
    )
    own = [without_spread(value) if value in frame.annotated else value for value in values]
    own = ["" if announces(metric, "value") else metric for metric in own]
    is_firm = [read_hint(metric).higher is not None for metric in own]
    return [m if firm else row or m for row in said for m, firm in zip(own, is_firm, strict=True)]


def _with_failures(
    scores: pd.DataFrame,
    failed: np.ndarray,
    metrics: dict[str, str],
    failures: Failures,
    notes: Notes,
) -> pd.DataFrame:
    """Give a score where all runs `failed`. Left empty, it would be estimated, which rewards giving up."""
    hints = [read_hint(metrics[header] or header) for header in scores.columns]
    if failures.treatment == "missing" or any(hint.higher is None for hint in hints):
        notes.append(failures.note("count as missing", {"As missing": "", "As written": "keep"}))
        return scores
    is_cost = np.array([hint.role == "cost" and not hint.higher for hint in hints])
    is_higher = np.array([bool(hint.higher) for hint in hints])
    lowest, highest = scores.min().to_numpy(), scores.max().to_numpy()
    worst = np.where(is_higher, lowest, highest)
    # A failure must not tie with the best, as it would where only one model succeeded.
    is_best = lowest == highest
    worst += np.abs(worst) * np.where(is_higher, -1.0 * is_best, is_cost | is_best)
    how = "twice the highest" if is_cost.all() else "the worst"
    taken = f"count as {how} of those that succeeded on their benchmark"
    if (is_best & ~is_cost & failed.any(axis=0)).any():
        taken += ", or as worse where that is also the best"
    notes.append(failures.note(taken, _TREATMENTS))
    return scores.mask(failed & scores.isna().to_numpy(), pd.Series(worst, scores.columns), axis=1)


def _metric_columns(text: pd.DataFrame, headers: Iterable[str]) -> list[str]:
    """Those of `headers` that say what each row measures: a metric, a unit or an arrow."""
    return [h for h in headers if announces(h, "metric", "unit") or text[h].iloc[0] in ("↑", "↓")]


def _unused_header(taken: Sequence[str]) -> str:
    return number_repeats([*taken, "model"])[-1]


# Reshape a table with one column a model.

_MIN_FLAG_ROWS = 5
_MIN_COUNT_RATIO = 20


def from_transposed(
    frame: TypedFrame, tasks: Sequence[str], captions: Sequence[str], notes: Notes
) -> Wide:
    """Transpose `frame`, whose rows are named in the columns `tasks`.

    Cells that are not all bare numbers are converted again, since here a unit belongs to a row.
    """
    rows = f"{named(tasks)} names the benchmarks" if any(tasks) else "each row is a benchmark"
    notes.add("layout", f"The headers name the models, and {rows}.")
    stated = find_errors(replace(frame, annotated={}), notes)
    are_tasks = any(header in frame.numbers for header in tasks)
    are_bare = not (frame.annotated or frame.symbols or frame.unreadable)
    are_bare &= all(note.kind != "cells" for note in frame.notes)
    headings = heading_rows(frame)
    if are_tasks:  # Below folds or sizes, a row called "mean" or "std" is none of them.
        headings |= named_like_summaries(frame.text[tasks[0]])
    if headings.any():
        notes.add(
            "skipped-rows",
            f"Skipped as a heading, a remark or a summary: {lines_named(frame.text.index[headings])}.",
        )
        frame = with_rows(frame, ~headings)
    text, skipped = frame.text, {*tasks, *stated.companions}
    if text.empty:
        raise NoNumbersError
    check_shape(0, len(text))
    labels = [
        header for header in text.columns if header not in skipped and header not in frame.numbers
    ]
    numbers = frame.numbers.drop(columns=list(skipped), errors="ignore")
    if split := models_in_headers(numbers):
        facts = [header for header in numbers.columns if header not in split]
    else:
        facts = _facts(numbers[~named_like_summaries(text[tasks[0]])] if tasks else numbers)
    names, used = _benchmark_names(frame, tasks, [*_metric_columns(text, labels), *labels, *facts])
    if unused := [header for header in facts if header not in used]:
        said = f"Not read as models, since they describe the rows: {named(unused, limit=8)}."
        is_scored = any(h.role in SCORE_ROLES and h.evidence for h in map(read_hint, unused))
        if split and all(map(is_about_rows, unused)) and not is_scored:
            notes.add("roles", said, unused)
        else:
            notes.doubt(
                "roles", f"{said} If one is a model, start its header with “model”.", unused
            )
    headers = [header for header in numbers.columns if header not in facts]
    if not headers:
        raise InputError("No column holds a model's scores; choose another layout.")

    if not split and (endings := shared_endings(headers)):
        said = f"Headers that differ only in {named(endings)} were taken for different models."
        advice = "If those are metrics, give each model one column, and add a column “metric”."
        notes.doubt("names", f"{said} {advice}")
    parts = pd.DataFrame([split.get(header, (header, "")) for header in headers])
    (of_model, model_names), (of_measure, measures) = pd.factorize(parts[0]), pd.factorize(parts[1])
    described = map(" ".join, text[_metric_columns(text, [*labels, *tasks[1:]])].to_numpy())
    contexts = [measure or row for row in described for measure in measures]
    if split and len(names) == 1 and not tasks:
        names = measures.tolist()
    elif len(measures) > 1:
        names = number_repeats([f"{name} ({measure})" for name in names for measure in measures])
    metrics, models = dict(zip(names, contexts, strict=True)), model_names.tolist()
    check_shape(len(models), len(names))
    # Each place gets the number of its cell, counted down the columns. One past the last is empty.
    n_cells, column = len(headers) * len(text), _unused_header(names)
    slots = np.full((len(models), len(text), len(measures)), n_cells)
    slots[of_model, :, of_measure] = np.arange(n_cells).reshape(len(headers), -1)
    places, lines = slots.reshape(len(models), -1), range(1, len(models) + 1)

    def moved(values: pd.DataFrame) -> pd.DataFrame:
        flat = np.append(values.reindex(text.index, columns=headers).to_numpy(float).T, np.nan)
        return pd.DataFrame(flat[places], lines, names, copy=False)

    if are_bare:
        table = retyped(frame, {column: models}, lines)
        table = replace(table, numbers=moved(numbers).dropna(axis=1, how="all"))
    else:
        own = [pa.array(column.array) for _, column in text[headers].items()]
        cells = pa.concat_arrays([*own, pa.array([""], own[0].type)]).take(places.T.ravel())
        columns = {name: cells.slice(at * len(lines), len(lines)) for at, name in enumerate(names)}
        table = retyped(frame, {column: models, **columns}, lines)
        table = with_pairs_split(table, [column], [*tasks, *captions], notes)
    found = find_errors(table, notes)
    if stated.companions:
        found = Errors(moved(stated.values).combine_first(found.values), found.companions)
    are_tasks |= bool(split)
    return with_table_metric(
        Wide(table, column, found, metrics, are_tasks), [*tasks[:1], *captions], notes
    )


def _benchmark_names(
    frame: TypedFrame, tasks: Sequence[str], details: list[str]
) -> tuple[list[str], list[str]]:
    """A name for every row, and those of the `details` that told repeats apart. Others are numbered."""
    text = frame.text
    used: list[str] = []
    if not tasks:
        return [f"row {at + 1}" for at in range(len(text))], used
    is_bare = tasks[0] in frame.numbers and not (
        announces(tasks[0], "task") or tasks[0] in frame.symbols
    )
    first = filled_down(text[tasks[0]]) if details or tasks[1:] else None
    names = (as_settings if is_bare else joined)(frame, tasks, first)
    for header in details:
        if not names.is_unique:
            told = with_brackets(names, filled_down(text[header])).where(
                names.duplicated(keep=False), names
            )
            if told.nunique() > names.nunique():
                names, used = told, [*used, header]
    titles = [" ".join(name.split()) or f"line {line}" for line, name in names.items()]
    return number_repeats(titles), used


def _facts(numbers: pd.DataFrame) -> list[str]:
    """Columns describing the data sets: by their header, or as flags or counts among fractional scores."""
    facts = {
        h
        for h in numbers.columns
        if h[:1] == "#" or mentions(h, "fact") or announces(h, "condition", "repeat")
        if "shot" not in h.lower() or not (numbers[h] % 1).any()  # "Few-shot" may hold scores.
    }
    rest = numbers.drop(columns=list(facts))
    scores = rest.to_numpy()
    whole = pd.Series(~(scores > np.floor(scores)).any(axis=0), rest.columns)
    if 0 < 2 * whole.sum() < len(whole):
        ceiling = rest.loc[:, ~whole].abs().max(axis=1)
        for header in whole.index[whole]:
            values = rest[header].dropna()
            is_flag = len(values) >= _MIN_FLAG_ROWS and set(values) | {0} == {0, 1}
            if is_flag or (values / _MIN_COUNT_RATIO > ceiling.loc[values.index]).mean() > 0.5:
                facts.add(header)
    facts = {h for h in facts if model_likeness([h]) <= 0 and not h.casefold().startswith("model")}
    # A model's spread and its count bear its name. "YOLO n" is a model, if it has decimals.
    facts |= {
        h
        for h in numbers.columns
        if mentions(h, "about a model")
        and (read_hint(h).role == "spread" or (not (numbers[h] % 1).any() and not whole.all()))
    }
    return [header for header in numbers.columns if header in facts]
