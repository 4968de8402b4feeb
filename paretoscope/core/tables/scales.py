"""The scale of each column of scores, judged so that no single odd row decides."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .syntax import MIXED
from .table import BenchmarkTable
from .vocabulary import Evidence, mentions

SCORE_ROLES = ("benchmark", "average")
_SAMPLE_CELLS = 24_000
_MIN_SAMPLE_ROWS = 100
_MAX_ODD_ROWS = 10
_DIVERGED = 10
_MAX_MAGNITUDE_RATIO = 5
_MAX_GRADE = 10
_CLEARLY_PERCENT = 30
_RANGES = {"fraction": "0–1", "marks": "0–10", "percent": "0–100"}


def sample_rows(scores: pd.DataFrame) -> pd.DataFrame:
    """All rows of `scores`, or of a large table some that are evenly spaced."""
    limit = max(_SAMPLE_CELLS // max(scores.shape[1], 1), _MIN_SAMPLE_ROWS)
    return scores.iloc[:: -(-len(scores) // limit) or 1]


def usual_rows(values: Floats, higher: Mask, is_assumed: Mask) -> Mask:
    """Mark all rows but the odd ones, which are taken out one by one, so that adding one changes nothing.

    A row is odd if it is the worst in most columns, and in one further from the others than they are
    from each other, or in all near 0 beside them. So is one with a value that has diverged, where that
    is no sure sign of merit.

    >>> errors, no = np.array([[4.0, 7], [5, 6], [6, 8], [900, 7]]), np.zeros(2, bool)
    >>> usual_rows(errors, no, no).tolist()
    [True, True, True, False]
    """
    keep = np.ones(len(values), bool)
    for _ in range(min(_MAX_ODD_ROWS, len(values) - 2) if values.size else 0):
        losses = np.where(keep[:, None], np.where(higher, -values, values), np.nan)
        worst, next_worst = largest(losses, 1), largest(losses, 2)
        sizes = np.where(higher & ~is_assumed & (losses < 0), np.nan, np.abs(losses))
        with np.errstate(all="ignore"):
            apart = np.nan_to_num((losses - next_worst) / (next_worst - np.fmin.reduce(losses)))
            jump = np.nan_to_num(sizes / largest(np.abs(losses), 2), posinf=0).max(axis=1)
            fall = np.fmin.reduce(-largest(-np.abs(losses), 2) / np.abs(losses), axis=1)
        needed = np.maximum(0.75 * np.isfinite(losses).sum(axis=1), min(2, values.shape[1]))
        apart = np.maximum(apart.max(axis=1), np.nan_to_num(fall) / _DIVERGED)
        # Where a word's direction is a guess, the worst model may stand at either end.
        is_end = (losses == worst) | (is_assumed & ~higher & (losses == np.fmin.reduce(losses)))
        is_last = is_end.sum(axis=1) >= needed
        oddness = np.maximum(jump / _DIVERGED, is_last * apart)
        if oddness.max() <= 1:
            break
        keep[oddness.argmax()] = False
    return keep


def largest(values: Floats, place: int | Floats) -> Floats:
    """Each column's value in this `place` from the top, or its last if it has fewer. NaN is no value."""
    ordered = -np.sort(-values, axis=0)
    at = np.minimum(place, np.isfinite(values).sum(axis=0)).astype(int) - 1
    return np.asarray(ordered[at, np.arange(values.shape[1])])


def medians(values: Floats) -> Floats:
    """Each column's median: the upper of two, and NaN for a column without values."""
    return largest(values, np.ceil(np.isfinite(values).sum(axis=0) / 2))


def are_round(values: pd.Series) -> bool:
    """Whether numbers look chosen and not measured: whole, or of at most two digits."""
    return all(value % 1 == 0 or float(f"{value:.2g}") == value for value in values.dropna())


def usual_scores(table: BenchmarkTable, columns: Sequence[str]) -> Floats:
    """These `columns` of `table`, in a sample of its rows without the odd ones."""
    sample = sample_rows(table.scores)
    judged = [
        n for n in table.benchmarks if table.columns[n].role in SCORE_ROLES
    ] or table.benchmarks
    higher = np.array([table.higher_is_better[name] for name in judged], bool)
    own = [table.columns[name] for name in judged]
    is_assumed = np.array([c.direction_assumed or c.evidence is Evidence.WORD for c in own], bool)
    keep = usual_rows(sample[judged].to_numpy(float), higher, is_assumed)
    return sample[list(columns)].to_numpy(float)[keep]


def share_a_unit(table: BenchmarkTable, columns: Sequence[str]) -> bool:
    """Whether a gap of 1 means the same in all of these `columns` of `table`.

    It does when all are on one bounded scale, or have one unit, known or not, and a like magnitude.
    """
    units = {table.columns[name].unit for name in columns}
    if len(units) > 1 or len(columns) < 2 or units <= {MIXED, *_RANGES}:
        return len(columns) < 2 or (len(units) == 1 and units != {MIXED})
    values = np.abs(usual_scores(table, columns))
    sizes = medians(np.where(values > 0, values, np.nan))
    are_points = np.fmax.reduce(values, axis=None) <= _MAX_GRADE and not (values % 1 > 0).any()
    return bool(
        are_points or not np.fmax.reduce(sizes) / _MAX_MAGNITUDE_RATIO > np.fmin.reduce(sizes)
    )


def with_scales(table: BenchmarkTable, names: Collection[str]) -> BenchmarkTable:
    """Return `table` with the units of the columns `names` guessed from their values, and notes on that."""
    columns = table.columns
    open_ = [
        n
        for n, c in columns.items()
        if c.role in (*SCORE_ROLES, "mirror", "training", "constant") and not c.unit_stated
    ]
    values = usual_scores(table, open_)
    # Neither of these hangs on the worst of several models, which has the top value where lower is better.
    is_lower = np.array([not table.higher_is_better[name] for name in open_], bool)
    tops = largest(values, 1 + (is_lower & (np.isfinite(values).sum(axis=0) > 2)))
    is_bounded = (largest(values, np.ceil(0.75 * np.isfinite(values).sum(axis=0))) >= 0) & (
        tops <= 100
    )
    is_bounded &= 2 * is_bounded.sum() >= len(open_)
    is_stated = any(column.unit_stated and column.unit == "percent" for column in columns.values())
    highest = max(tops[is_bounded].max(initial=0), 100 * is_stated)
    is_whole, middles = ~np.any(values % 1 > 0, axis=0), medians(values)
    units, low = dict.fromkeys(open_, ""), []
    # An accuracy of 0.8 is a fraction beside marks of 7, but an error of 0.8 may be like those of 7.
    same_scale_up_to = _MAX_GRADE if is_lower.all() else 2
    for at in np.flatnonzero(is_bounded).tolist():
        name, top = open_[at], tops[at]
        if top <= 1 and not (highest > 1 and is_whole[at]):
            units[name] = "" if 1 < highest <= same_scale_up_to else "fraction"
        elif highest > _MAX_GRADE:  # Scores up to 4 are a hard benchmark beside percentages.
            is_open = top <= _MAX_GRADE and not mentions(
                f"{name} {columns[name].direction_reason}", "rate"
            )
            is_low = is_open and highest > _CLEARLY_PERCENT
            is_grade = is_open and (mentions(name, "grade") or (is_low and middles[at] >= 5))
            units[name] = "marks" if is_grade else "percent"
            low += [name] if is_low and not is_grade and name in table.benchmarks else []
    guessed = {name: replace(columns[name], unit=units[name]) for name in names if name in units}
    table = replace(table, columns=columns | guessed)
    kept = [note for note in table.note_records if note.kind != "scales"]
    return replace(table, note_records=[*kept, *_scale_notes(table, low)])


def _scale_notes(table: BenchmarkTable, low: list[str]) -> Notes:
    """That a cost is on another scale than a score needs no note. A guess that decides it needs a doubt."""
    notes = Notes()
    scores = [name for name in table.benchmarks if table.columns[name].role in SCORE_ROLES]
    if not share_a_unit(table, scores):
        by_range: dict[str, list[str]] = {}
        for name in scores:
            by_range.setdefault(_RANGES.get(table.columns[name].unit, "their own"), []).append(name)
        ranges = ", ".join(
            f"{scale} in {named(by_range[scale], limit=3)}" for scale in sorted(by_range)
        )
        (notes.add if "their own" in by_range else notes.doubt)(
            "scales",
            f"The scales differ: {ranges}. Raw gaps in them cannot be compared, so "
            "together they are scaled by range unless you choose otherwise.",
        )
    elif low:
        notes.doubt(
            "scales",
            f"No value exceeds 10 in {named(low)}, read as percentages like the other "
            "scores; if they are on a scale of their own, scale by range.",
            low,
        )
    return notes
