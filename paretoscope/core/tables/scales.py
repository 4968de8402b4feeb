"""Which unit each column is measured in, which columns share one, and the doubts about that."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from paretoscope.core.arrays import Floats
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import named

from .syntax import MIXED
from .vocabulary import names_grade, names_rate, stated_unit, words_of

_MAX_MAGNITUDE_RATIO = 5.0
_MAX_GRADE = 10
_CLEARLY_PERCENT = 30
_SCORE_ROLES = ("benchmark", "average", "mirror", "constant")
_UNIT_OF_SYMBOL = {
    "%": "percent",
    "ms": "milliseconds",
    "s": "seconds",
    "min": "minutes",
    "h": "hours",
}


@dataclass(frozen=True)
class ScaleCheck:
    """The benchmarks whose scale is in doubt.

    `mixed` seem to hold both fractions and percentages. `differing` groups the columns by unit if
    they cannot be compared. If that is for their magnitudes alone, `extremes` has the largest value
    of the smallest and of the largest column. `low` were read as percentages, though none exceeds 10.
    """

    mixed: list[str]
    differing: dict[str, list[str]]
    extremes: dict[str, float]
    low: list[str]


def are_comparable(scores: pd.DataFrame, units: Mapping[str, str]) -> bool:
    """Whether a gap of 1 means the same in all the columns of `scores` that `units` names.

    It does when their units are known and equal, or all unknown and of like magnitude.
    """
    kinds = set(units.values())
    if kinds != {""}:
        return len(kinds) <= 1 and (MIXED not in kinds or len(units) == 1)
    scores = scores[list(units)]
    sizes = scores.abs().max()
    sizes = sizes[sizes > 0]
    if sizes.empty or sizes.max() / _MAX_MAGNITUDE_RATIO <= sizes.min():
        return True
    return bool(sizes.max() <= _MAX_GRADE and all(_is_whole(scores[name]) for name in scores))


def guess_units(
    scores: pd.DataFrame, roles: Mapping[str, str], symbols: Mapping[str, str]
) -> dict[str, str]:
    """Each column's unit: from its cells' sign, its header, or its range among its neighbours."""
    units, maxima = {}, {}
    values = dict(zip(scores.columns, scores.to_numpy(dtype=float).T, strict=True))
    lows, highs = _by_column(np.fmin, scores), _by_column(np.fmax, scores)
    for name in scores.columns:
        symbol = symbols.get(name, "")
        unit = _UNIT_OF_SYMBOL.get(symbol, symbol) or stated_unit(name, roles[name])
        if not unit and roles[name] in ("rank", "count", "date"):
            unit = roles[name]
        units[name] = unit
        if not unit and roles[name] in _SCORE_ROLES and lows[name] >= 0 and highs[name] <= 100:
            maxima[name] = float(highs[name])
    # A column that maxima out at 4 is a hard benchmark beside percentages, and unknown otherwise.
    highest = max(maxima.values(), default=0.0)
    has_percent = highest > _MAX_GRADE or "percent" in units.values()
    has_clear_percent = highest > _CLEARLY_PERCENT or "percent" in units.values()
    for name, maximum in maxima.items():
        if maximum > _CLEARLY_PERCENT and lows[name] < 1 and _mixes_scales(values[name]):
            units[name] = MIXED
        elif (
            has_percent
            and 1 < maximum <= _MAX_GRADE
            and _is_grade(name, scores[name], has_clear_percent)
        ):
            units[name] = "marks"
        elif maximum > 1 or (highest > 1 and _is_whole(scores[name])):
            units[name] = "percent" if has_percent else ""
        elif has_percent or not 1 < highest <= 2:
            units[name] = "fraction"
    return units


def check_scales(
    scores: pd.DataFrame, units: Mapping[str, str], symbols: Mapping[str, str]
) -> ScaleCheck:
    """Find the columns of `units` that are, or may be, on another scale than the others."""
    mixed = [name for name, unit in units.items() if unit == MIXED and name not in symbols]
    units = {name: unit for name, unit in units.items() if unit != MIXED}
    differing: dict[str, list[str]] = {}
    extremes = {}
    if not are_comparable(scores, units):
        for name, unit in units.items():
            differing.setdefault(unit, []).append(name)
    if len(differing) == 1:
        sizes = scores[list(units)].abs().max()
        smallest, largest = str(sizes[sizes > 0].idxmin()), str(sizes.idxmax())
        extremes = {name: float(sizes[name]) for name in (smallest, largest)}
    highs = _by_column(np.fmax, scores)
    maxima = {name: highs[name] for name, unit in units.items() if unit == "percent"}
    low = []
    if max(maxima.values(), default=0) > _CLEARLY_PERCENT:
        low = [
            name
            for name, maximum in maxima.items()
            if maximum <= _MAX_GRADE and not (name in symbols or "%" in name or names_rate(name))
        ]
    return ScaleCheck(mixed, differing, extremes, low)


def _by_column(extreme: np.ufunc, scores: pd.DataFrame) -> dict[str, float]:
    """Each column's `np.fmin` or `np.fmax`, which takes a fraction of the time that pandas takes."""
    found = extreme.reduce(scores.to_numpy(dtype=float), initial=np.nan)
    return dict(zip(scores.columns.tolist(), found.tolist(), strict=True))


def _is_grade(name: str, column: pd.Series, has_clear_percent: bool) -> bool:
    """Whether scores up to 10 are marks, which crowd the maximum, rather than low percentages."""
    return names_grade(name) or (
        has_clear_percent and not names_rate(name) and column.median() >= 5
    )


def _mixes_scales(values: Floats) -> bool:
    """Whether a column falls into values up to 1 and values about a hundred times those."""
    if ((values > 1) & (values <= 2 * _MAX_GRADE)).any():
        return False
    low = values[(values > 0) & (values < 1)]
    return bool(len(low) and 100 * low.min() >= values[values > 1].min() / 2)


def _is_whole(column: pd.Series) -> bool:
    values = column.dropna().to_numpy(dtype=float)
    return bool((values == np.round(values)).all())


# Put the doubts about the columns' scales into sentences.

_RANGE_NAMES = {"fraction": "0–1", "marks": "0–10", "percent": "0–100", "": "another"}


def scale_doubts(check: ScaleCheck, shown: Mapping[str, str]) -> Notes:
    """Word the findings of `check`, calling each column by its name in `shown`."""

    def columns(names: list[str], limit: int = 5) -> str:
        return named([shown[name] for name in names], limit=limit)

    notes = Notes()
    if check.mixed:
        notes.doubt(
            "scales",
            f"In {columns(check.mixed)}, some values look like fractions (0–1) and others like "
            "percentages (0–100). All were taken as written; if that is wrong, write them on one scale.",
            [shown[name] for name in check.mixed],
        )
    if check.extremes:
        scales = [f"up to {size:.4g} in {columns([name])}" for name, size in check.extremes.items()]
    else:
        ranges = {_RANGE_NAMES.get(unit, unit): names for unit, names in check.differing.items()}
        # A loss is its own unit, and "rmse in RMSE" would say nothing.
        own = [unit for unit, names in ranges.items() if unit == words_of(shown[names[0]])]
        scales = [
            f"{scale} in {columns(ranges[scale], limit=3)}"
            for scale in sorted(ranges)
            if scale not in own
        ]
        if own:
            scales.append(f"its own in {columns([n for unit in own for n in ranges[unit]])}")
    if scales:
        notes.doubt(
            "scales",
            f"The scales differ: {', '.join(scales)}. Raw gaps in them cannot be compared, so "
            "together they are scaled by range unless you choose otherwise.",
        )
    if check.low:
        notes.doubt(
            "scales",
            f"No value exceeds 10 in {columns(check.low)}, read as percentages like the other "
            "scores; if they are on a scale of their own, scale by range.",
            [shown[name] for name in check.low],
        )
    return notes
