"""Chances, and gaps and losses on each of the scales of a comparison, in words."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, gap_text, in_unit

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison

# The logarithm of the largest ratio that is written out. A larger one could overflow.
_MAX_LOG_RATIO = 200


def share(value: float | None) -> str:
    """A chance or a weight, which is never rounded to certainty.

    >>> share(0.5), share(0.999), share(0.0)
    ('50%', 'over 99%', 'under 1%')
    """
    if value is None:
        return ""
    return "over 99%" if value > 0.99 else "under 1%" if value < 0.01 else f"{value:.0%}"


def unit_of_t(comparison: Comparison) -> str:
    """What one unit of t means."""
    if comparison.scale == "tolerance":
        return "t counts your tolerances: t = 1 is one tolerance on each benchmark."
    if comparison.scale == "range":
        worst = "worst that is not hopeless" if comparison.has_hopeless_scores else "worst"
        return (
            f"t is a share of each benchmark's range, from its best model to its {worst}: "
            "t = 0.1 is 10% of that range."
        )
    if comparison.scale == "rank":
        places = count(comparison.places_per_unit, "place")
        return (
            f"t is a share of each benchmark's ranking: t = 1 is the {places} from first to last."
        )
    unit = _shared_unit(comparison)
    meaning = {
        "percent": "t = 1 is one point out of 100",
        "fraction": "on scores from 0 to 1, t = 0.01 is one point",
    }.get(unit, f"t = 1 is a difference of {in_unit(1, unit)}")
    return f"t is in the scores' own units: {meaning}."


def gap(
    comparison: Comparison,
    value: float,
    *,
    up: bool = True,
    limit: float | None = None,
    of: str = "the benchmark's range",
) -> str:
    """A gap between risks. It is rounded up, but not past `limit` if that can be avoided.

    Pass `up=False` for a figure that is not a promise, to round it to the nearest. On the range
    scale the gap is a percentage `of` something; pass "" where the sentence has said of what.
    """
    if comparison.scale == "raw":
        return in_unit(value, _shared_unit(comparison), up=up, limit=limit)
    if comparison.scale == "rank":
        return count(comparison.places(value), "place")
    if comparison.scale == "tolerance":
        return f"{gap_text(value, up=up, limit=limit)} × your tolerance"
    share = gap_text(100 * value, up=up, limit=None if limit is None else 100 * limit)
    return f"{share}% of {of}" if of else f"{share}%"


def loss(comparison: Comparison, value: float, *, of: str = "the range") -> str:
    """A loss in the units of t, to the nearest. A mean need not be a whole number of places."""
    if comparison.scale != "rank":
        return gap(comparison, value, up=False, of=of)
    places = gap_text(value * comparison.places_per_unit, up=False)
    return "1 place" if places == "1" else f"{places} places"


def loss_axis(comparison: Comparison) -> tuple[float, str]:
    """The factor from the units of t to those that `loss` writes, and the latter's name."""
    if comparison.scale == "range":
        return 100, "% of range"
    if comparison.scale == "rank":
        return comparison.places_per_unit, "places"
    if comparison.scale == "tolerance":
        return 1, "tolerances"
    unit = _shared_unit(comparison)
    if unit in ("percent", "fraction"):
        return 100 if unit == "fraction" else 1, "points"
    return 1, unit or "the scores' own units"


def on_benchmark(comparison: Comparison, benchmark: str, value: float, *, up: bool = True) -> str:
    """A difference between two scores on one benchmark. An unknown quantity is not given in points."""
    column = comparison.table.columns[benchmark]
    return in_unit(value, column.unit * (comparison.scale == "raw" or column.is_known), up=up)


def promise_on_benchmark(comparison: Comparison, benchmark: str, value: float) -> str:
    """One of `Comparison.own_gaps`. On a log scale it is a share of the other model's score."""
    if benchmark not in comparison.logged:
        return f"{on_benchmark(comparison, benchmark, value)} on {benchmark}"
    if comparison.higher_is_better[comparison.benchmarks.index(benchmark)]:
        return f"{gap_text(-100 * math.expm1(-value))}% less on {benchmark}"
    return f"{gap_text(100 * math.expm1(min(value, _MAX_LOG_RATIO)))}% more on {benchmark}"


def _shared_unit(comparison: Comparison) -> str:
    return comparison.units[0] if len(set(comparison.units)) == 1 else ""
