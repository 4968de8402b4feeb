"""Ask about values that are likely no scores: a failed run, or a slipped decimal point."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Edit, Note, Option
from paretoscope.core.phrases import listed, named, quoted
from paretoscope.core.tables.cells import MIXED
from paretoscope.core.tables.table import BenchmarkTable

KEYS = ("guess-failed", "guess-decimal")

_FAILURE_CODES = (-99, -999, -9_999, -99_999, 999, 9_999, 99_999)
_MAX_EDITS = 2_000
_MAX_SLIPS = 20
_MIN_OTHERS = 3
_MIN_OTHERS_FOR_A_LOW_SLIP = 5
# A slipped value is this many times the nearest other, while those are within this ratio.
_MIN_JUMP = 4.0
_MAX_SPREAD = 2.5
_SAMPLE_ROWS = 1_000


def suspect_questions(
    table: BenchmarkTable, settled: Collection[tuple[str, str]] = ()
) -> list[Note]:
    """The questions on the values of `table`, except the `settled` cells, by model and column."""
    names = table.benchmarks
    values = table.scores[names].to_numpy(dtype=float, copy=bool(settled))
    for model, column in settled:
        if column in names:
            values[table.scores.index.get_loc(model), names.index(column)] = np.nan
    if len(values) < _MIN_OTHERS or not names:
        return []
    with np.errstate(all="ignore"):
        failed = _failure_codes(values)
        failed |= _zero_rows(table, _without(values, failed))
        slips = _slips(table, _without(values, failed))
    questions = [_failed_question(table, values, failed)] if failed.any() else []
    if slips:
        questions.append(_slip_question(table, values, slips))
    return questions


def _without(values: Floats, cells: Mask) -> Floats:
    return np.where(cells, np.nan, values) if cells.any() else values


def _failure_codes(values: Floats) -> Mask:
    """Cells such as −999, where the rest of their column is far smaller in size."""
    coded = (values <= -99) | (values >= 999)
    coded[coded] = np.isin(values[coded], _FAILURE_CODES)
    if not coded.any():
        return coded
    rest = np.where(coded, np.nan, values)
    is_far = np.abs(values) > _MIN_JUMP * np.fmax.reduce(np.abs(rest))
    return np.asarray(coded & (is_far | ((values < 0) & (np.fmin.reduce(rest) >= 0))))


def _zero_rows(table: BenchmarkTable, values: Floats) -> Mask:
    """The cells of rows that are 0 throughout, where no other model comes near 0 on some benchmark."""
    is_zero = values == 0
    rows = is_zero.any(axis=1)
    rows[rows] = (is_zero[rows] | np.isnan(values[rows])).all(axis=1)
    if not rows.any() or (~rows).sum() < 2:
        return np.zeros_like(is_zero)
    lowest, highest = np.fmin.reduce(values[~rows]), np.fmax.reduce(values[~rows])
    wins = np.array([not table.higher_is_better[name] for name in table.benchmarks])
    # A weak model may well score 0 where others score a few per cent, and on any single benchmark.
    whole = np.where(highest <= 1, 1, np.maximum(highest, 100))
    is_far = np.where(wins, lowest > highest / 100, lowest >= whole / 5)
    cells = is_zero & rows[:, None]
    is_odd = (cells & is_far & wins).any(axis=1)
    is_odd |= (cells & is_far).any(axis=1) & (cells.sum(axis=1) > 1)
    return np.asarray(cells & is_odd[:, None])


def _slips(table: BenchmarkTable, values: Floats) -> dict[tuple[int, int], float]:
    """The likely value of each cell, by row and column, that is a power of ten off its column."""
    highs = np.nan_to_num(np.fmax.reduce(values)).clip(min=0)
    # High strays leave few values near the top, and a low one is alone far below it. The first rows
    # rule out both for most columns, which then need no sorting.
    first = values[:_SAMPLE_ROWS]
    may_stray = (first > highs / 2).sum(axis=0) <= _MIN_OTHERS
    may_stray |= (first < highs / (_MAX_SPREAD + 1)).sum(axis=0) <= 1
    units = np.array([table.columns[name].unit for name in table.benchmarks])
    slips: dict[tuple[int, int], float] = {}
    for at in np.flatnonzero(may_stray).tolist():
        column = table.columns[table.benchmarks[at]]
        if column.role not in ("benchmark", "average") or column.unit == MIXED:
            continue
        if (values[:, at] < 0).any():
            continue
        higher = table.higher_is_better[table.benchmarks[at]]
        # Within the reach of other percentages, a high score may be just a strong model's.
        others = (units == column.unit) & (np.arange(len(units)) != at)
        reach = highs[others].max(initial=0) if column.unit in ("percent", "fraction") else 0
        for value, mended in _strays(np.sort(values[np.isfinite(values[:, at]), at]), higher):
            rows = np.flatnonzero(values[:, at] == value).tolist()
            if not mended < value <= reach:
                slips |= {(row, at): mended for row in rows}
    # A model that is far off on several benchmarks is just that good or bad. So is one that has
    # the worst scores on the others.
    per_row = Counter(row for row, _ in slips)
    alone = [cell for cell in slips if per_row[cell[0]] == 1][:_MAX_SLIPS]
    return {
        cell: slips[cell]
        for cell in alone
        if not _is_just_weak(table, values, *cell, mended=slips[cell])
    }


def _strays(ordered: Floats, higher: bool) -> list[tuple[float, float]]:
    """The values at the ends of a sorted column that a power of ten would bring among the rest."""
    if len(ordered) <= _MIN_OTHERS:
        return []
    for n_high in range(1, min(1 + len(ordered) // 10, _MIN_OTHERS) + 1):
        rest, high = ordered[:-n_high], ordered[-n_high:]
        is_tight = rest[-1] <= _MAX_SPREAD * rest[0] and high[0] >= _MIN_JUMP * rest[-1]
        ceiling = 1 if rest[-1] <= 1 else 100
        is_past_ceiling = higher and ceiling / 5 < rest[-1] <= ceiling < high[0] / 1.5
        if (is_tight or (is_past_ceiling and high[0] >= 2 * rest[-1])) and rest[-1] > 0:
            return _mended(high, rest, (0.1, 0.01, 0.001))
    low, rest = ordered[:1], ordered[1:]
    is_tight = rest[-1] <= _MAX_SPREAD * rest[0] and rest[0] >= _MIN_JUMP * low[0] > 0
    if is_tight and len(rest) >= _MIN_OTHERS_FOR_A_LOW_SLIP:
        return _mended(low, rest, (10, 100))
    return []


def _mended(strays: Floats, rest: Floats, factors: tuple[float, ...]) -> list[tuple[float, float]]:
    middle = float(rest[len(rest) // 2]) or float(rest[-1])
    pairs = [
        (value, value * min(factors, key=lambda factor: abs(np.log(value * factor / middle))))
        for value in strays.tolist()
    ]
    return [pair for pair in pairs if rest[0] / 1.3 <= pair[1] <= rest[-1] * 1.3]


def _is_just_weak(table: BenchmarkTable, values: Floats, row: int, at: int, mended: float) -> bool:
    """Whether a bad score fits a model that is also the worst on half of the other benchmarks."""
    signs = np.array([1 if table.higher_is_better[name] else -1 for name in table.benchmarks])
    if (values[row, at] - mended) * signs[at] > 0:
        return False
    is_worst = np.delete(values[row] * signs <= np.fmin.reduce(values * signs), at)
    return bool(2 * is_worst.sum() >= len(is_worst))


def _written(value: float) -> str:
    return f"{value:.12g}".replace("-", "−")


def _failed_question(table: BenchmarkTable, values: Floats, failed: Mask) -> Note:
    all_rows = np.flatnonzero(failed.any(axis=1))
    rows = all_rows[failed[all_rows].sum(axis=1).cumsum() <= _MAX_EDITS]
    models = table.scores.index[rows].tolist()
    edits = tuple(
        Edit(model, table.benchmarks[at], "")
        for model, row in zip(models, rows, strict=True)
        for at in np.flatnonzero(failed[row])
    )
    columns = tuple(dict.fromkeys(edit.column for edit in edits))
    codes = listed([_written(code + 0.0) for code in np.unique(values[rows][failed[rows]])])
    doubt = (
        f"The scores of {codes} for {named(models)} in {named(columns, limit=3)} were taken as "
        "written, but they may stand for a run that failed."
    )
    if more := len(all_rows) - len(rows):
        doubt += f" The same holds for {more:,} further models; empty those cells in the file."
    options = (Option("Keep as written"), Option("Treat as missing", edits=edits))
    text = f"Do the scores of {codes} for {named(models, limit=3)} stand for a failed run?"
    return Note("guess-failed", text, columns, doubt, options)


def _slip_question(
    table: BenchmarkTable, values: Floats, slips: dict[tuple[int, int], float]
) -> Note:
    edits = tuple(
        Edit(table.scores.index[row], table.benchmarks[at], f"{mended:.12g}")
        for (row, at), mended in slips.items()
    )
    cells = [
        f"{_written(values[cell])} for {quoted(edit.model)} in {quoted(edit.column)}"
        for cell, edit in zip(slips, edits, strict=True)
    ]
    options = (
        Option("Keep as written"),
        Option(f"Read as {listed([edit.text for edit in edits], limit=3)}", edits=edits),
        Option("Treat as missing", edits=tuple(Edit(e.model, e.column, "") for e in edits)),
    )
    doubt = f"Taken as written, although a decimal point may have slipped: {listed(cells)}."
    text = f"Has the decimal point slipped in {listed(cells, limit=2)}?"
    columns = tuple(dict.fromkeys(edit.column for edit in edits))
    return Note("guess-decimal", text, columns, doubt, options)
