"""Ask about values that are likely not as meant: on another scale, of a failed run, or mistyped."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Edit, Note, Option
from paretoscope.core.phrases import listed, named, quoted

from .scales import SCORE_ROLES, largest, medians, sample_rows, with_scales
from .table import BenchmarkTable

SUSPECT_KINDS = ("guess-failed", "guess-decimal", "guess-scale")
_MIN_ROWS = 5
_FAILURE_CODES = (-99, -999, -9_999, -99_999, 999, 9_999, 99_999)
_MAX_EDITS = 2_000
_MAX_SLIPS = 3
_MAX_SLIP = 20_000  # A point that is left out shifts a number by a few digits only.
_MIN_RESCALING = 15
# A slipped value is this many times the median, while the others are within this ratio.
_MIN_JUMP = 4.0
_MAX_SPREAD = 2.5


def _edits(
    table: BenchmarkTable, names: list[str], cells: Mask, values: Floats
) -> tuple[Edit, ...]:
    """Type the `values` into the marked `cells` of the columns `names`. NaN empties a cell."""
    return tuple(
        Edit(table.scores.index[row], names[at], f"{values[row, at]:.12g}".replace("nan", ""))
        for row, at in np.argwhere(cells)[:_MAX_EDITS].tolist()
    )


def _scores_of(table: BenchmarkTable) -> list[str]:
    """The columns that could be fractions or percentages, for all that the file says."""
    return [
        name
        for name, column in table.columns.items()
        if column.role in SCORE_ROLES
        and not column.unit_stated
        and column.unit in ("", "fraction", "percent")
    ]


def _rows_in_percent(values: Floats) -> Mask:
    """Mark the rows of percentages, if they and rows of fractions make up the table."""
    large = np.asarray((values > 1).any(axis=1))
    small = values[~large & (values > 0).any(axis=1)] if large.any() else values[:0]
    if values.shape[1] < 2 or not len(small) or (values > 100).any():
        return np.zeros_like(large)
    are_large = 2 * (values > 1).sum() > (values[large] > 0).sum()  # In most of their columns.
    with np.errstate(all="ignore"):
        ratios = np.fmin.reduce(values[large]) / medians(small)
    return large & bool(are_large and medians(ratios[:, None])[0] > _MIN_RESCALING)


def on_one_scale(table: BenchmarkTable) -> BenchmarkTable:
    """Divide by 100 a few rows of percentages, which would beat all rows of fractions."""
    names = _scores_of(table)
    values = table.scores[names].to_numpy(float)
    rows = _rows_in_percent(values)
    is_few = 0 < 2 * rows.sum() <= len(rows) and rows.sum() * len(names) <= _MAX_EDITS
    if not is_few or not all(table.higher_is_better[name] for name in names):
        return table
    scores, errors, models = table.scores.copy(), table.errors.copy(), table.scores.index[rows]
    scores.loc[rows, names] = (values[rows] / 100).round(12)
    errors.loc[rows, errors.columns.intersection(names)] /= 100
    doubt = f"All scores of {named(models)} were divided by 100, since the others are on 0–1."
    restored = _edits(table, names, rows[:, None] & np.isfinite(values), values)
    options = (Option("Yes: divide by 100"), Option("No: keep as written", edits=restored))
    text = f"Are the scores of {named(models, limit=3)} from 0 to 100, and the others from 0 to 1?"
    notes = [*table.note_records, Note("row-scale", text, tuple(names), doubt, options)]
    return with_scales(replace(table, scores=scores, errors=errors, note_records=notes), names)


def suspect_questions(
    table: BenchmarkTable, settled: Collection[tuple[str, str]] = ()
) -> list[Note]:
    """The questions on the values of `table`, except the `settled` cells, by model and column."""
    names, questions = table.benchmarks, []
    values = table.scores[names].to_numpy(dtype=float, copy=bool(settled))
    for model, column in settled:
        if column in names:
            values[table.scores.index.get_loc(model), names.index(column)] = np.nan
    for find, ask in ((_failed, _ask_failed), (_rescaled, _ask_scale), (_slipped, _ask_slips)):
        with np.errstate(all="ignore"):
            cells, likely = find(table, values)
        if cells.any():
            edits = _edits(table, names, cells, likely)
            columns = tuple(dict.fromkeys(edit.column for edit in edits))
            questions.append(replace(ask(edits, values[cells]), subject=columns))
            values = np.where(cells, np.nan, values)
    return questions


def _failed(table: BenchmarkTable, values: Floats) -> tuple[Mask, Floats]:
    """Cells such as −999, far from the rest of their column, and rows of 0 where no other comes near it."""
    coded = (values <= -99) | (values >= 999)
    if coded.any():
        coded[coded] = np.isin(values[coded], _FAILURE_CODES)
        rest = np.where(coded, np.nan, values)
        is_far = np.abs(values) > _MIN_JUMP * np.fmax.reduce(np.abs(rest))
        coded &= is_far | ((values < 0) & (np.fmin.reduce(rest) >= 0))
    rows = (values == 0).any(axis=1)
    rows[rows] = ~(np.abs(values[rows]) > 0).any(axis=1)
    if rows.any() and (~rows).sum() > 1:
        rest = np.where(coded, np.nan, values)[~rows]
        lowest, highest = np.fmin.reduce(rest), np.fmax.reduce(rest)
        wins = np.array([not table.higher_is_better[name] for name in table.benchmarks])
        # A weak model may well score 0 where others score a few per cent, and on any single benchmark.
        whole = np.where(highest <= 1, 1, np.maximum(highest, 100))
        zeros = (values == 0) & rows[:, None]
        far = zeros & np.where(wins, lowest > highest / 100, lowest >= whole / 5)
        coded |= (
            zeros
            & ((far & wins).any(axis=1) | (far.any(axis=1) & (zeros.sum(axis=1) > 1)))[:, None]
        )
    return coded & (len(values) > 2), np.broadcast_to(np.nan, values.shape)


def _rescaled(table: BenchmarkTable, values: Floats) -> tuple[Mask, Floats]:
    """The fewer of the fractions and the percentages, in rows or columns that fall into the two."""
    is_open = np.isin(table.benchmarks, _scores_of(table))
    rows = _rows_in_percent(values if is_open.all() else values[:, is_open])[:, None]
    if rows.any():
        small, large = (np.isfinite(values) & is_open & own for own in (~rows, rows))
    else:
        first = values[:_MAX_EDITS]
        is_open &= ~((first > 1) & (first <= 20)).any(axis=0) & (first > 20).any(axis=0)
        is_open &= np.fmin.reduce(values) <= 1
        for at in np.flatnonzero(is_open):
            column = values[:, at]
            low, high = column[(column > 0) & (column <= 1)], column[column > 1]
            # A few low scores among scores that vary widely are no sign of another scale.
            is_clear = 4 * len(low) > len(high) or high.max() <= _MAX_SPREAD * high.min()
            is_open[at] = is_clear and high.max() <= 100 and 200 * low.min(initial=2) >= high.min()
        if not is_open.any():
            return rows, values
        small, large = (values > 0) & (values <= 1) & is_open, (values > 1) & is_open
        large &= small.any(axis=0)
    return (small, values * 100) if small.sum() <= large.sum() else (large, values / 100)


def _slipped(table: BenchmarkTable, values: Floats) -> tuple[Mask, Floats]:
    """The cells that are far off a column of like values, each with its value without the slip, or NaN."""
    sample = sample_rows(pd.DataFrame(values, copy=False)).to_numpy()
    middles, highs = medians(sample), np.fmax.reduce(values)
    signs = np.array([1 if table.higher_is_better[name] else -1 for name in table.benchmarks])
    units = np.array([table.columns[name].unit for name in table.benchmarks])
    ceilings = np.where(signs < 0, np.inf, np.where(middles <= 1, 1, 100))
    is_tight = largest(sample, 1 + _MAX_SLIPS) <= -_MAX_SPREAD * largest(-sample, 2)
    is_tight &= (highs > _MIN_JUMP * middles) | (np.fmin.reduce(values) < middles / _MIN_JUMP)
    slips = {}
    for at in np.flatnonzero((middles > 0) & (is_tight | (highs > 1.5 * ceilings))).tolist():
        column, middle, ceiling = values[:, at], middles[at], ceilings[at]
        if table.columns[table.benchmarks[at]].role not in SCORE_ROLES or (column < 0).any():
            continue
        is_off = (column > _MIN_JUMP * middle) | ((column > 0) & (column < middle / _MIN_JUMP))
        is_off &= (column > middle) | (np.isfinite(column).sum() > _MIN_ROWS)
        rest = column[~is_off & np.isfinite(column)]
        if not 0 < rest.max() <= _MAX_SPREAD * rest.min() or not is_off.any():
            is_off = column > 1.5 * ceiling
            rest = column[~is_off & np.isfinite(column)]
            is_off &= len(rest) > 2 and ceiling / 5 < rest.max() <= min(ceiling, highs[at] / 3)
        # Within the reach of other percentages, a high score may be just a strong model's.
        reach = np.delete(highs * (units == units[at]) * (units[at] in ("percent", "fraction")), at)
        is_off &= (column < middle) | (column > np.fmax.reduce(reach, initial=0))
        if len(rest) > 2 and is_off.sum() <= min(1 + len(rest) // 10, _MAX_SLIPS):
            for row in np.flatnonzero(is_off).tolist():
                mended = column[row] / 10 ** np.round(np.log10(column[row] / middle))
                fits = rest.min() / 1.3 <= mended <= rest.max() * 1.3
                slips[row, at] = mended if fits and column[row] / _MAX_SLIP <= mended else np.nan
    cells, likely = np.zeros(values.shape, bool), values.copy() if slips else values
    per_row, worst = (
        Counter(row for row, _ in slips),
        np.fmin.reduce(values * signs) if slips else highs,
    )
    for (row, at), mended in slips.items():
        # A model that is far off on several benchmarks is just that good or bad. So is one that has
        # the worst scores on half of the others, or a bad score that no slip explains.
        is_weak = np.delete(values[row] * signs <= worst, at).sum() >= (len(signs) - 1) / 2 > 0
        is_bad = (values[row, at] - middles[at]) * signs[at] < 0
        is_far = not is_bad and values[row, at] > 2 * _MIN_JUMP * middles[at]
        cells[row, at] = per_row[row] == 1 and (
            is_far if np.isnan(mended) else not (is_bad and is_weak)
        )
        likely[row, at] = mended
    return cells, likely


def _written(value: float) -> str:
    return f"{value + 0.0:.12g}".replace("-", "−")


def _ask_failed(edits: tuple[Edit, ...], values: Floats) -> Note:
    models = named(dict.fromkeys(edit.model for edit in edits))
    scores = f"scores of {listed(list(map(_written, np.unique(values))))} for {models}"
    doubt = f"The {scores} were taken as written, but they may stand for a run that failed."
    options = (Option("Keep as written"), Option("Treat as missing", edits=edits))
    return Note("guess-failed", f"Do the {scores} stand for a failed run?", (), doubt, options)


def _ask_scale(edits: tuple[Edit, ...], values: Floats) -> Note:
    models = named(dict.fromkeys(edit.model for edit in edits))
    columns = named(dict.fromkeys(edit.column for edit in edits), limit=3)
    own, others, how = (
        ("0–1", "0–100", "Multiply") if values.max() <= 1 else ("0–100", "0–1", "Divide")
    )
    doubt = (
        f"Taken as written, although in {columns}, {models} is on {own} and the rest on {others}."
    )
    options = (Option("Keep as written"), Option(f"{how} by 100", edits=edits))
    text = f"Are the scores of {models} on {own} in {columns}?"
    return Note("guess-scale", text, (), doubt, options)


def _ask_slips(edits: tuple[Edit, ...], values: Floats) -> Note:
    cells = [
        f"{_written(value)} for {quoted(edit.model)} in {quoted(edit.column)}"
        for value, edit in zip(values, edits, strict=False)
    ]
    missing = Option("Treat as missing", edits=tuple(replace(edit, text="") for edit in edits))
    mended = Option(
        f"Read as {listed([edit.text or 'missing' for edit in edits], limit=3)}", edits=edits
    )
    options = (
        Option("Keep as written"),
        *([mended] if any(edit.text for edit in edits) else []),
        missing,
    )
    doubt = f"Taken as written, although a decimal point may have slipped: {listed(cells)}."
    return Note(
        "guess-decimal",
        f"Has the decimal point slipped in {listed(cells, limit=2)}?",
        (),
        doubt,
        options,
    )
