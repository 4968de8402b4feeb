"""One model against a list: what it is good and bad at, and why it is in the list or not."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from paretoscope.core.phrases import gap_text, listed, number

from . import amounts
from .comparison import everywhere, missing_cells, noise_source

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison
    from paretoscope.core.advice.recommend import Recommendation
    from paretoscope.core.advice.standings import Distance, Profile, Standing


def strength(comparison: Comparison, profile: Profile) -> str:
    """Where a model is best, or else where it comes closest to the best."""
    doubt = " (within noise)" if profile.is_lead_within_noise else ""
    if len(profile.best_on) == len(comparison.benchmarks) > 1:
        return f"best on every benchmark{doubt}"
    if profile.best_on:
        return f"best on {listed(profile.best_on, limit=3)}{doubt}"
    closest = profile.closest
    return f"within {_distance(comparison, closest, up=True)} of the best on {closest.benchmark}"


def deficit(comparison: Comparison, profile: Profile) -> str:
    """Where a model is furthest behind the best."""
    furthest = profile.furthest
    if furthest.own_gap == 0:
        return "never behind the best"
    amount = _distance(comparison, furthest, up=False)
    if comparison.scale == "rank":
        amount = f"{amounts.gap(comparison, furthest.gap)} ({amount})"
    return f"{amount} behind the best on {furthest.benchmark}"


def cost(comparison: Comparison, name: str, column: str) -> str:
    """One of a model's costs. The model may be absent from the table."""
    value = comparison.table.scores[column].get(name, math.nan)
    return "unknown" if math.isnan(value) else number(value)


def explain(result: Recommendation, name: str) -> str:
    """Answer "why is my model not in the list?"."""
    comparison = result.comparison
    if name in comparison.excluded:
        return f"{name} is not compared: {comparison.ruled_out[name]}."
    if name in comparison.left_out:
        cells = missing_cells(comparison.table, name, comparison.left_out[name])
        return f"{name} is left out: {cells}. Fill that in, or drop the column, to compare it."
    if name in result.models:
        return _listed_model(result, name)

    standing = result.standing(name)
    if standing.beaten_by is None:
        return (
            f"{name} is on the Pareto front: no model beats it. {_stand_in(comparison, standing)}"
        )
    if not standing.is_surely_beaten:
        return (
            f"{name} scores no better than {standing.beaten_by} "
            f"{everywhere(comparison.benchmarks)}, but {noise_source(comparison)} leave room for "
            f"it to be the better one. {_stand_in(comparison, standing)}"
        )
    how = f"better on {comparison.benchmarks[0]}"
    if len(comparison.benchmarks) > 1:
        how = f"at least as good {everywhere(comparison.benchmarks)} and better on at least one"
    beaten = f"{name} is beaten by {standing.beaten_by}, which is"
    if standing.beaten_by in result.models:
        return f"{beaten} in the list and is {how}."
    return f"{beaten} {how}. {_stand_in(comparison, standing)}"


def _listed_model(result: Recommendation, name: str) -> str:
    comparison, profile = result.comparison, result.profile(result.models.index(name))
    role = "is in the list"
    if name in result.comparison.constraints.keep:
        role += " because you keep it"
    elif name in result.filled:
        role += " only to fill it up"
    return (
        f"{name} {role}. It is {strength(comparison, profile)}, and {deficit(comparison, profile)}."
    )


def _stand_in(comparison: Comparison, standing: Standing) -> str:
    opening, behind = f"In the list, {standing.stand_in} stands for it", standing.stand_in_behind
    if behind.own_gap <= 0 and not standing.is_surely_matched:
        return f"{opening}."
    if behind.own_gap <= 0:
        return f"{opening}, and is at least as good {everywhere(comparison.benchmarks)}."
    amount = amounts.on_benchmark(comparison, behind.benchmark, behind.own_gap)
    if behind.is_estimated:
        amount = f"an estimated {amount}"
    if comparison.scale != "raw":
        amount += f" ({amounts.gap(comparison, behind.gap)})"
    return f"{opening}, and is at worst {amount} behind it, on {behind.benchmark}."


def _distance(comparison: Comparison, distance: Distance, *, up: bool) -> str:
    if distance.ratio is not None:
        return f"a factor of {gap_text(distance.ratio, up=up)}"
    amount = amounts.on_benchmark(comparison, distance.benchmark, distance.own_gap, up=up)
    return f"an estimated {amount}" if distance.is_estimated else amount
