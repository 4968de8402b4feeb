"""What a list's radius promises about the table itself, and how far that is proved."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paretoscope.core.phrases import count, listed

from . import amounts
from .comparison import everywhere, noise_source

if TYPE_CHECKING:
    from paretoscope.core.advice.recommend import Recommendation

_MAX_BENCHMARKS = 12


def statement(result: Recommendation) -> str:
    """What holds on the table's own benchmarks, and why it may not."""
    comparison = result.comparison
    if len(result.indices) == len(comparison.names):
        return ""
    said = _promise(result)
    said = f"On the table itself, {said[0].lower()}{said[1:]}"
    if comparison.is_estimated.any():
        return f"{said} Some of those scores are estimates, so that is no certificate."
    if comparison.has_error_bars and result.radius > 0:
        return f"{said} It takes the scores as measured, and leaves their error bars out."
    return said


def in_own_units(result: Recommendation) -> str:
    """The radius on each benchmark, unless it is 0 or in the scores' units already."""
    comparison = result.comparison
    if comparison.scale == "raw" or result.radius == 0:
        return ""
    gaps = [amounts.promise_on_benchmark(comparison, *each) for each in result.own_gaps.items()]
    return (
        f"In each benchmark's own units that gap is at most {listed(gaps, limit=_MAX_BENCHMARKS)}."
    )


def caveats(result: Recommendation) -> list[str]:
    """What a reader should know before going by the radius, the gravest first."""
    comparison = result.comparison
    n_models, n_front = len(comparison.names), len(comparison.front)
    notes = []
    if result.promises_nothing:
        way_out = "Allow more models" if result.t is None else "Lower t"
        notes.append(
            "The radius promises next to nothing: it is at least half the distance from the best "
            f"model to the worst on a typical benchmark. {way_out}, or choose fewer benchmarks."
        )
    notes += _length(result)
    if len(result.indices) < n_models and (result.radius > 0 or result.t is not None):
        notes.append(_proof(result))
    if result.thinned and not result.is_optimal:
        notes.append(
            "The front is too large to search whole, so the list was chosen from a part of it. "
            "The radius is measured against every model."
        )
    if comparison.has_crowded_front:
        notes.append(
            f"{n_front:,} of the {n_models:,} models are on the Pareto front, so being on it says "
            "little. Go by the list, or choose fewer benchmarks."
        )
    return notes


def _promise(result: Recommendation) -> str:
    """What the radius says."""
    comparison = result.comparison
    where = everywhere(comparison.benchmarks)
    alone = len(result.indices) == 1
    if result.radius == 0 and comparison.noise.any() and (rivals := result.close_rivals):
        matched = (
            "It scores no worse than any other model"
            if alone
            else "Whichever model you skip, one of them scores no worse"
        )
        return (
            f"{matched} {where}. But {noise_source(comparison)} leave room for "
            f"{listed(rivals, limit=2)} to be better."
        )
    if result.radius == 0:
        if alone:
            return f"It is at least as good as every other model {where}."
        return f"Whichever model you skip, one of them is at least as good as it {where}."
    amount = amounts.gap(comparison, result.radius, limit=result.t)
    opening = "It is" if alone else "Whichever model you skip, one of them is"
    other = "any other model" if alone else "it"
    if comparison.scale in ("range", "tolerance"):
        return f"{opening} behind {other} by at most {amount}, {where}."
    return f"{opening} at most {amount} behind {other} {where}."


def _length(result: Recommendation) -> list[str]:
    """Why the list holds spare models, or fewer than were allowed."""
    n, filled = len(result.indices), result.filled
    notes = []
    if filled:
        notes.append(
            f"{count(n - len(filled), 'model')} would promise as much: {listed(filled, limit=3)} "
            f"only {'fills' if len(filled) == 1 else 'fill'} the list up to {n:,}."
        )
    if result.t is None and n < min(result.size, len(result.comparison.names)):
        notes.append(
            f"The list stops at {n:,} of the {result.size:,} models allowed: the scores of every other "
            "model are matched or beaten by one in it."
        )
    return notes


def _proof(result: Recommendation) -> str:
    """Whether a better list could exist."""
    n = len(result.indices)
    keeping = " that holds those you keep" if result.comparison.constraints.keep else ""
    if result.is_optimal:
        if result.t is None:
            return f"Proved best: no list of {count(n, 'model')}{keeping} has a smaller radius."
        return f"Proved minimal: no shorter list{keeping} stays within t."
    if result.size_bound is not None:
        return (
            "This is the shortest list found, not proved minimal: staying within t takes at least "
            f"{count(result.size_bound, 'model')}."
        )
    if result.radius_bound is not None:
        found = "This is the tightest list found, not proved best"
        if result.radius_bound <= 0:
            return f"{found}."
        bound = amounts.gap(result.comparison, result.radius_bound, up=False)
        return f"{found}: no list of {count(n, 'model')} gets below about {bound}."
    better = "have a smaller radius" if result.t is None else "need fewer models"
    return f"The list is the {result.method_label}, not proved best: a cover may {better}."
