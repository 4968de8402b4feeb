"""Read the standard error that is written after a value: 85.2 ± 0.3, 85.2 (0.3) or 85.2 [84, 86]."""

import re
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paretoscope.core.arrays import Floats, Mask

from .shapes import parse_shapes
from .units import SPELLINGS, unit_ratio

_NUMBER = r"[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?"
_UNIT = "(?i:" + "|".join(sorted(SPELLINGS, key=len, reverse=True)) + ")"
_GAP = "[ \u00a0\u202f\u2009]*"
_PLUS_MINUS = rf"(?:±|\+/?[-−]){_GAP}[$€£¥]?(?P<a>{_NUMBER}){_GAP}(?P<unit>{_UNIT})?"
_BRACKETS = rf"\((?i:s\.?e\.?m?|sd|std)?[ =:]*(?P<a>{_NUMBER}){_GAP}(?P<unit>{_UNIT})?\)"
_OFFSETS = rf"\+(?P<a>{_NUMBER}){_GAP}[/,]{_GAP}[-−](?P<b>{_NUMBER})"
_BOUNDS = (
    rf"(?:^|[(\[]){_GAP}(?P<a>[-−]?{_NUMBER})%?{_GAP}(?:[,;–-]|to){_GAP}"
    rf"(?P<b>[-−+]?{_NUMBER})%?{_GAP}(?:$|[)\]])"
)
_INTERVAL = re.compile(
    r"(?i)(?<![a-z])(ci|ic(?=\W?9)|conf(idence|\.)?[ _-]?int\w*|interval|margin[ _]of[ _]error|moe)(?![a-z])"
)
_LEVEL = re.compile(
    r"(?i)(?<![\d.])(68|80|90|95|99)(?= ?%|[ _-]?ci)|(?<=ci)[ _-]?(68|80|90|95|99)\b"
)
MAX_ERROR_SHARE = 0.5
"""A number that is usually above this share of its score is another score, unless it says otherwise."""


@dataclass(frozen=True, eq=False)
class Spreads:
    """Standard `errors`, NaN where a cell has none, and the clauses that say how they were read."""

    errors: Floats
    remarks: list[str]


def names_interval(header: str) -> bool:
    """Whether `header` speaks of a confidence interval."""
    return bool(_INTERVAL.search(header))


def interval_level(header: str) -> tuple[int, float]:
    """The confidence in per cent that `header` states, or 95, and its half-width in standard errors.

    >>> interval_level("acc CI"), interval_level("acc (90% CI)")
    ((95, 1.96), (90, 1.64))
    """
    stated = _LEVEL.search(header)
    level = int(stated[1] or stated[2]) if stated else 95
    return level, round(NormalDist().inv_cdf(0.5 + level / 200), 2)


def read_spreads(cells: pa.Array, values: Floats, header: str, *, mark: str = ".") -> Spreads:
    """Read the errors in `cells`, which have no markup, in the unit in which each value is written.

    `values` are the scores as written, `header` may announce an interval, and `mark` is the
    decimal mark.
    """
    level, width = interval_level(header)
    as_interval = f"a {level}% interval, which reaches {width} standard errors each way"
    is_interval = names_interval(header)
    half = f"half of {as_interval}" if is_interval else "one standard error"
    divisor = width if is_interval else 1

    plus_minus = _amounts(cells, _PLUS_MINUS, values, mark)
    bracketed = _amounts(cells, _BRACKETS, values, mark)
    if not _are_errors(bracketed, values):
        bracketed[:] = np.nan
    above, below = _pairs(cells, _OFFSETS, mark)
    low, high = _pairs(cells, _BOUNDS, mark)
    is_around = ((low <= values) & (values <= high)) | ((low < 0) & (high > 0))
    readings = [
        (plus_minus / divisor, f"the number after ± was read as {half}"),
        ((above + below) / 2 / width, f"a pair like +2/−1 was read as {as_interval}"),
        (np.where(is_around, high - low, np.nan) / 2 / width, f"a range was read as {as_interval}"),
        (bracketed / divisor, f"the number in brackets was read as {half}"),
    ]
    errors, remarks = np.full(len(values), np.nan), []
    for found, remark in readings:
        is_new = np.isnan(errors) & np.isfinite(found) & np.isfinite(values)
        if is_new.any():
            errors[is_new] = found[is_new]
            remarks.append(remark)
    return Spreads(errors, remarks)


def _numbers(cells: pa.Array, mark: str) -> Floats:
    shapes = parse_shapes(cells.fill_null(""))
    return np.full(len(cells), np.nan) if shapes is None else shapes.values(mark)


def _pairs(cells: pa.Array, pattern: str, mark: str) -> tuple[Floats, Floats]:
    first, second = pc.extract_regex(cells, pattern).flatten()
    return _numbers(first, mark), _numbers(second, mark)


def _amounts(cells: pa.Array, pattern: str, values: Floats, mark: str) -> Floats:
    """The number that `pattern` finds in each cell, converted if its unit is not the value's."""
    digits, units = pc.extract_regex(cells, pattern).flatten()
    amounts = _numbers(digits, mark)
    spellings = [unit for unit in units.unique().to_pylist() if unit]
    if not spellings:
        return amounts
    own_units = pc.extract_regex(cells, rf"^[^0-9]*{_NUMBER}{_GAP}(?P<unit>{_UNIT})?").flatten()[0]
    for own in own_units.drop_null().unique().to_pylist():
        for spelling in spellings:
            rows: Mask = (
                pc.and_(pc.equal(units, spelling), pc.equal(own_units, own))
                .fill_null(False)
                .to_numpy(zero_copy_only=False)
            )
            unit, target = SPELLINGS.get(spelling.lower(), ""), SPELLINGS.get(own.lower(), "")
            if unit == "%" and target not in ("", "%"):  # As in 120 ms ± 5%.
                amounts[rows] *= np.abs(values[rows]) / 100
            elif target or pattern == _BRACKETS:
                amounts[rows] *= unit_ratio(unit, target)
    return amounts


def _are_errors(bracketed: Floats, values: Floats) -> bool:
    """Whether the numbers in brackets are errors, and not ranks, counts or second scores."""
    given = np.isfinite(bracketed) & np.isfinite(values)
    bracketed, values = bracketed[given], values[given]
    if 2 * (bracketed > MAX_ERROR_SHARE * np.abs(values)).sum() >= len(values):
        return False
    if (bracketed % 1).any():
        return True
    steps = np.diff(values[np.argsort(bracketed)])
    is_ranking = bracketed.min() == 1 < bracketed.max() and (
        (steps <= 0).all() or (steps >= 0).all()
    )
    return not is_ranking and not (values % 1).any()
