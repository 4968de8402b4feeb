"""A recommendation and its bound, in plain sentences."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING, TypeGuard

from paretoscope.core.phrases import count, listed, number

from . import amounts, shortlist
from .comparison import estimates
from .shortlist import Answer

if TYPE_CHECKING:
    from paretoscope.core.advice.comparison import Comparison
    from paretoscope.core.advice.recommend import Reason, Recommendation
    from paretoscope.core.advice.shortlist import Shortlist

_MAX_NAMED = 5
# Below this confidence the headline says that there are few benchmarks to go by.
_LOW_CONFIDENCE = 0.8


def has_bound(result: Shortlist) -> TypeGuard[Recommendation]:
    """Whether a list is a recommendation, about which this module can speak."""
    return hasattr(result, "loss_bound")


def headline(result: Recommendation) -> str:
    """The `answer` as one text."""
    return " ".join(answer(result)).strip()


def answer(result: Recommendation) -> Answer:
    """What to try, and the most that this is likely to lose."""
    n, n_models = len(result.indices), len(result.comparison.names)
    if n == n_models:
        return shortlist.answer(result)
    advice = f"Try {result.models[0]}." if n == 1 else f"Try these {n:,} models."
    return Answer(advice, bound(result))


def bound(result: Recommendation) -> str:
    """The calibrated bound."""
    comparison, n = result.comparison, len(result.indices)
    if result.loss_bound is None:
        return "With only one benchmark or group to go by, we cannot say what that may lose."
    best = "it" if n == 1 else "the better of them" if n == 2 else "the best of them"
    n_models = len(comparison.names)
    everyone = "the better of the two" if n_models == 2 else f"the best of all {n_models:,}"
    if result.loss_bound == 0:
        claim = f"{best} scores as well as {everyone}"
    elif comparison.scale == "range":
        amount = amounts.gap(comparison, result.loss_bound, of="the gap from best to worst")
        claim = f"{best} trails {everyone} by at most {amount}"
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


def radius(result: Recommendation) -> str:
    """What holds on the table's own benchmarks."""
    if len(result.indices) == len(result.comparison.names):
        return ""
    return " ".join(
        [
            f"The radius is about the table alone: {_lower_first(shortlist.promise(result))}",
            *shortlist.radius_limits(result),
        ]
    )


def caveats(result: Recommendation) -> list[str]:
    """The radius, and what a reader should know before trusting the headline."""
    return [text for text in (support(result), radius(result), *limits(result)) if text]


def limits(result: Recommendation) -> list[str]:
    """What the recommendation rests on, the gravest first."""
    comparison, said = result.comparison, []
    if result.loss_bound and comparison.scale == "range":
        said.append(_range_example(result, result.loss_bound))
    if result.hidden.losses:
        said.append(
            "The bound holds only if your task is like one more benchmark of this table. "
            "Benchmarks that are near-copies of each other make it too hopeful."
        )
    said += table_limits(result, result.models)
    if len(result.indices) > result.size:
        said.append(
            f"You keep {len(result.indices):,} models, which is more than the {result.size:,} asked for."
        )
    if comparison.has_error_bars and comparison.chance_on_front is None:
        said.append("The table is too large to work out each model's chance of being on the front.")
    return said


def table_limits(result: Shortlist, names: Sequence[str]) -> list[str]:
    """The estimated scores, those of the models with these `names` first, and who was not compared."""
    comparison, said = result.comparison, []
    if comparison.is_estimated.any():
        said.append(f"{estimates(comparison)} {_estimates_of(comparison, names)}".strip())
    if comparison.left_out:
        said.append(
            f"{count(len(comparison.left_out), 'model')} could not be compared, for lack of scores."
        )
    said += shortlist.absent_leader(result)
    if comparison.excluded:
        rules = [
            *comparison.constraints.limit,
            *(f"not {name}" for name in comparison.constraints.exclude),
        ]
        said.append(
            f"Your limits ({listed(rules, limit=3)}) leave out {count(len(comparison.excluded), 'model')}."
        )
    return said


def weights(result: Shortlist) -> str:
    """The weights that differ from 1, or "" if none does."""
    given = [
        f"{name} × {number(weight)}"
        for name, weight in result.comparison.weights.items()
        if weight != 1
    ]
    return f"Weights: {listed(given, limit=12)}; any other benchmark has weight 1." if given else ""


def reason(result: Recommendation, why: Reason) -> str:
    """Why a model has its place in the list."""
    if why.kind == "kept":
        return "you keep it"
    if why.kind == "best mean":
        return "best on average"
    if why.kind == "backup":
        return "a runner-up"
    gain = amounts.on_benchmark(result.comparison, why.benchmark, why.gain, up=False)
    if why.benchmark not in result.comparison.tasks:
        return f"saves {gain} on {why.benchmark}"
    if why.is_estimated:
        return f"adds an estimated {gain} on {why.benchmark}"
    return f"adds {gain} on {why.benchmark}" + (" (within noise)" if why.is_within_noise else "")


def mean(result: Recommendation, place: int) -> str:
    """The mean of the model at this place in the list, marked if it includes estimates."""
    is_estimated = result.comparison.is_estimated[result.indices[place]].any()
    # One number of decimals for the whole list, enough for three digits of the largest mean.
    largest = max(map(abs, result.quality)) or 1.0
    decimals = min(max(2 - math.floor(math.log10(largest)), 0), 12)
    written = f"{result.quality[place]:,.{decimals}f}".replace("-", "−")
    return f"≈ {written}" if is_estimated else written


def quality_header(result: Recommendation) -> str:
    """What `Recommendation.quality` holds."""
    mean = "mean" if len(set(result.comparison.weights.values())) == 1 else "weighted mean"
    return f"{mean} score" if result.quality_is_a_score else f"{mean} (0 worst, 100 best)"


def _few(result: Recommendation) -> str:
    if len(set(result.comparison.weights.values())) > 1:
        return "With so much weight on few benchmarks, we"
    noun = "benchmark" if result.hidden.n_families == len(result.hidden.losses) else "group"
    return f"With {count(result.hidden.n_families, noun)} to go by, we"


def _range_example(result: Recommendation, loss: float) -> str:
    comparison = result.comparison
    task = max(comparison.tasks, key=comparison.weights.__getitem__)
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


def _lower_first(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
