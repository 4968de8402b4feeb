"""A recommendation and its bound, in plain sentences."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from paretoscope.core.phrases import count, listed, named, number

from . import amounts, models, radius
from .comparison import estimates, everywhere

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison
    from paretoscope.core.advice.recommend import Reason, Recommendation

_MAX_NAMED = 5
_MAX_COSTS = 3
# Below this confidence the headline says that there are few benchmarks to go by.
_LOW_CONFIDENCE = 0.8


class Answer(NamedTuple):
    """What to try, and the sentences that say what that promises."""

    advice: str
    promise: str = ""


def headline(result: Recommendation) -> str:
    """The `answer` as one text."""
    return " ".join(answer(result)).strip()


def answer(result: Recommendation, *, with_bound: bool = True) -> Answer:
    """What to try and, unless there is no time for that, the most that it is likely to lose."""
    n, n_models = len(result.indices), len(result.comparison.names)
    if n == n_models:
        return _whole_table(result)
    advice = f"Try {result.models[0]}." if n == 1 else f"Try these {n:,} models."
    return Answer(advice, bound(result) if with_bound else "")


def _whole_table(result: Recommendation) -> Answer:
    comparison, n = result.comparison, len(result.indices)
    everyone = result.models[0] if n == 1 else "both models" if n == 2 else f"all {n:,} models"
    if comparison.excluded:
        return Answer(f"Try {everyone}: the others are ruled out.")
    if comparison.left_out:
        return Answer(f"Try {everyone}: no other has the scores to be compared.")
    advice = f"Try {everyone}: the list holds the whole table."
    if n > 1 and len(comparison.front) == 1 and not comparison.is_estimated.any():
        leader, where = comparison.names[comparison.front[0]], everywhere(comparison.benchmarks)
        return Answer(advice, f"{leader} scores at least as well as the rest {where}.")
    return Answer(advice)


def bound(result: Recommendation) -> str:
    """The calibrated bound."""
    comparison, n = result.comparison, len(result.indices)
    if result.loss_bound is None:
        return f"{_with('only one benchmark or group', comparison)} cannot say what that may lose."
    best = "it" if n == 1 else "the better of them" if n == 2 else "the best of them"
    n_models = len(comparison.names)
    everyone = "the better of the two" if n_models == 2 else f"the best of all {n_models:,}"
    if result.loss_bound == 0:
        claim = f"{best} scores as well as {everyone}"
    elif comparison.scale == "range":
        amount = amounts.gap(comparison, result.loss_bound, of="the gap from best to worst")
        aside = ", hopeless scores aside" * comparison.has_hopeless_scores
        claim = f"{best} trails {everyone} by at most {amount}{aside}"
    else:
        claim = f"{best} is within {amounts.gap(comparison, result.loss_bound)} of {everyone}"
    sentence = f"On {odds(result.confidence)} tasks like these, {claim}."
    if result.confidence < _LOW_CONFIDENCE:
        sentence += f" {_few(result)} can promise no more."
    return sentence


def odds(confidence: float) -> str:
    """A share in small whole numbers. It is rounded down, so that the claim stays true.

    >>> odds(0.9), odds(0.93), odds(8 / 9), odds(0.75), odds(0.5), odds(0.78)
    ('9 of 10', '9 of 10', '8 of 9', '3 of 4', '1 of 2', '3 of 4')
    """
    out_of = min(math.floor(1 / max(1 - confidence, 1e-9) + 1e-6), 10)
    if out_of < 2:
        return f"{math.floor(10 * confidence)} of 10"
    return f"{out_of - 1} of {out_of}"


def support(result: Recommendation) -> str:
    """Where the bound comes from, and the average loss."""
    comparison, hidden = result.comparison, result.hidden
    if not hidden.losses or hidden.expected is None:
        return ""
    n_hidden, n_tasks = len(hidden.losses), len(comparison.tasks)
    which = f"each of {count(n_hidden, 'benchmark')}"
    if n_hidden < n_tasks:
        which = f"{n_hidden:,} of the {n_tasks:,} benchmarks"
    opening = f"We hid {which} in turn and chose a list from the rest."
    if not any(hidden.losses.values()):
        return f"{opening} It always held a model with the top score."
    return f"{opening} On average it lost {amounts.loss(comparison, hidden.expected)}."


def caveats(result: Recommendation) -> list[str]:
    """The radius, and what a reader should know before trusting the headline."""
    return [text for text in (support(result), radius.statement(result), *limits(result)) if text]


def limits(result: Recommendation, *, with_bound: bool = True) -> list[str]:
    """What the recommendation rests on, the gravest first."""
    comparison, said = result.comparison, []
    if with_bound and result.loss_bound and comparison.scale == "range":
        said.append(_range_example(result, result.loss_bound))
    if with_bound and result.hidden.losses:
        said.append("The bound holds only if your task is like one more benchmark of this table.")
        if copies := [
            " + ".join(each[:3]) + " + …" * (len(each) > 3) for each in result.hidden.near_copies
        ]:
            said.append(f"It counts near-copies as one benchmark: {listed(copies, limit=3)}.")
        if result.hidden.allows_for_holes:
            said.append("It is widened to allow for the many missing scores.")
    said += table_limits(comparison, result.models) + absent_leader(comparison)
    if costs := comparison.compared_costs:
        said.append(f"The mean is of the scores alone, without {named(costs, limit=3)}.")
    if result.is_about_radius:
        said += radius.caveats(result)
    if result.t is None and len(result.indices) > result.size:
        said.append(
            f"You keep {len(result.indices):,} models, which is more than the {result.size:,} asked for."
        )
    if comparison.has_error_bars and comparison.chance_on_front is None:
        said.append("The table is too large to work out each model's chance of being on the front.")
    return said


def table_limits(comparison: Comparison, names: Sequence[str]) -> list[str]:
    """The estimated scores, those of the models with these `names` first, and who was not compared."""
    said = []
    if comparison.is_estimated.any():
        said.append(f"{estimates(comparison)} {_estimates_of(comparison, names)}".strip())
    if comparison.left_out:
        said.append(
            f"{count(len(comparison.left_out), 'model')} could not be compared, for lack of scores."
        )
    if diverged := comparison.diverged:
        said.append(f"Ruled out for a loss that has diverged: {named(diverged)}.")
    if limited := [name for name in comparison.excluded if name not in diverged]:
        rules = [
            *comparison.constraints.limit,
            *(f"not {name}" for name in comparison.constraints.exclude),
        ]
        which = f"{count(len(limited), 'model')}: {named(limited, limit=3)}"
        said.append(f"Your limits ({listed(rules, limit=3)}) leave out {which}.")
    return said


def weights(comparison: Comparison) -> str:
    """The weights that differ from 1, or "" if none does."""
    given = [
        f"{name} × {number(weight)}" for name, weight in comparison.weights.items() if weight != 1
    ]
    return f"Weights: {listed(given, limit=12)}; any other benchmark has weight 1." if given else ""


def why_columns(result: Recommendation, n_models: int) -> dict[str, list[str]]:
    """What a table says of each of the first `n_models`, by header."""
    if result.method == "portfolio":
        return {"why": [_reason(result, why) for why in result.reasons[:n_models]]}
    profiles = [result.profile(place) for place in range(min(n_models, len(result.indices)))]
    return {
        "strength": [models.strength(result.comparison, each) for each in profiles],
        "largest deficit": [models.deficit(result.comparison, each) for each in profiles],
    }


def _reason(result: Recommendation, why: Reason) -> str:
    """Why a model has its place in a portfolio."""
    comparison = result.comparison
    if why.kind == "kept":
        return "you keep it"
    if why.kind == "best mean":
        return "best on average"
    if why.kind == "tied":
        return "tied for the best average"
    if why.kind == "best overall":
        costs = comparison.compared_costs
        return (
            f"best when {listed(costs, limit=2)} {'count' if costs[1:] else 'counts'} too"
            if costs
            else "best on the chosen scale"
        )
    if why.kind == "backup":
        return "a runner-up"
    gain = amounts.on_benchmark(comparison, why.benchmark, why.gain, up=False)
    verb = (
        "adds"
        if comparison.higher_is_better[comparison.benchmarks.index(why.benchmark)]
        else "saves"
    )
    if why.is_estimated:
        return f"{verb} an estimated {gain} on {why.benchmark}"
    return f"{verb} {gain} on {why.benchmark}" + (" (within noise)" if why.is_within_noise else "")


def mean(result: Recommendation, place: int) -> str:
    """The mean of the model at this place in the list, marked if it includes estimates."""
    is_estimated = result.comparison.is_estimated[result.indices[place]].any()
    # One number of decimals for the whole list, enough for three digits just below the largest mean.
    largest = max(map(abs, result.quality)) or 1.0
    decimals = min(max(3 - math.ceil(math.log10(largest) - 1e-9), 0), 12)
    written = f"{result.quality[place]:,.{decimals}f}".replace("-", "−")
    return f"≈ {written}" if is_estimated else written


def quality_header(result: Recommendation) -> str:
    """What `Recommendation.quality` holds."""
    mean = "mean" if len(set(result.comparison.weights.values())) == 1 else "weighted mean"
    return f"{mean} score" if result.quality_is_a_score else f"{mean} (0 worst, 100 best)"


def absent_leader(comparison: Comparison, *, besides: Collection[str] = ()) -> list[str]:
    """That a model which was left out beats all the compared ones somewhere, if one does."""
    leaders = {name: on for name, on in comparison.absent_leaders.items() if name not in besides}
    if not leaders:
        return []
    name = max(leaders, key=lambda name: len(leaders[name]))
    lacks = listed(comparison.left_out[name], limit=2)
    return [
        f"“Best” means of the models compared: {name}, left out for lack of {lacks}, "
        f"is better still on {listed(leaders[name], limit=3)}."
    ]


def main_costs(comparison: Comparison, first: str | None = None) -> list[str]:
    """The costs that a narrow table has room for: `first`, then the prices, then the others."""
    costs, columns = comparison.cost_columns, comparison.table.columns
    main = sorted(costs, key=lambda name: (name != first, not columns[name].is_price))[:_MAX_COSTS]
    return [name for name in costs if name in main]


def table(
    result: Recommendation, n_models: int, costs: Sequence[str]
) -> list[tuple[str, list[str]]]:
    """The columns beside the first `n_models` names: why, the mean, these costs, and the chances."""
    comparison, names = result.comparison, result.models[:n_models]
    columns = [
        *why_columns(result, n_models).items(),
        (quality_header(result), [mean(result, place) for place in range(len(names))]),
    ]
    columns = [(header[0].upper() + header[1:], texts) for header, texts in columns]
    for cost in costs:
        columns.append((cost, [models.cost(comparison, name, cost) for name in names]))
    if (chances := comparison.chance_on_front) is not None:
        shares = [amounts.share(chances[row]) for row in result.indices[:n_models]]
        columns.append(("Chance to be on the front", shares))
    return columns


def _few(result: Recommendation) -> str:
    if len(set(result.comparison.weights.values())) > 1:
        return "With so much weight on few benchmarks, we"
    noun = "benchmark" if result.hidden.n_families == len(result.hidden.losses) else "group"
    if result.hidden.near_copies:
        noun = f"distinct {noun}"
    return _with(count(result.hidden.n_families, noun), result.comparison)


def _with(tasks: str, comparison: Comparison) -> str:
    costs = comparison.compared_costs
    return f"With {tasks} to go by{f' besides {listed(costs, limit=2)}' if costs else ''}, we"


def _range_example(result: Recommendation, loss: float) -> str:
    comparison = result.comparison
    constant = set(comparison.constant_benchmarks)
    task = max(comparison.tasks, key=lambda name: (name not in constant, comparison.weights[name]))
    example = amounts.promise_on_benchmark(comparison, task, comparison.own_gaps(loss)[task])
    return f"For a sense of scale, the bound would be {example}."


def _estimates_of(comparison: Comparison, names: Sequence[str]) -> str:
    rows = [comparison.names.index(name) for name in names[:100] if name in comparison.names]
    cells = [
        f"{comparison.names[row]} on {listed(list(compress(comparison.benchmarks, marks)), limit=2)}"
        for row in rows
        if (marks := comparison.is_estimated[row]).any()
    ]
    if not any(" and " in cell for cell in cells[:_MAX_NAMED]):
        return f"They include {listed(cells, limit=_MAX_NAMED)}." if cells else ""
    # Lists within a list need semicolons to be told apart.
    if len(cells) > _MAX_NAMED:
        cells[_MAX_NAMED:] = [f"and {count(len(cells) - _MAX_NAMED, 'other model')}"]
    return f"They include {'; '.join(cells)}."
