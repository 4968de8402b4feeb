"""Exercises on the limit of fine covers."""

from paretoscope.core.pareto.asymptotics import LimitComparison, compare_with_limit
from paretoscope.core.phrases import count, number
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

_STARTING_T = 0.01
_ROUGHLY = 0.2


def _found(values: Values) -> LimitComparison:
    return compare_with_limit(shape_of(values), values["t"])


def _middle(values: Values) -> Finding:
    places = _found(values).places[:, 0]
    inside = (places > 1 / 3) & (places < 2 / 3)
    return Finding(
        compared(float(inside.mean()), 1 / 3, within=_ROUGHLY),
        f"The middle third holds {inside.sum()} of the {len(places)} models, or {inside.mean():.0%}.",
    )


def _finer(values: Values) -> Finding:
    before, after = _found({**values, "t": _STARTING_T}), _found(values)
    return Finding(
        compared(after.scaled_size, before.scaled_size, within=_ROUGHLY),
        f"N goes from {len(before.places)} to {len(after.places)}, and t·N from "
        f"{number(before.scaled_size)} to {number(after.scaled_size)}. The limit is "
        f"{number(after.limit)}.",
    )


def _many_risks(values: Values) -> Finding:
    found = _found(values)
    return Finding(
        compared(found.cover.size_bound, found.predicted_size, within=_ROUGHLY),
        f"With θ = 1 the formula gives {number(found.predicted_size, 2)}. The cover found has "
        f"{count(len(found.places), 'model')}, and this sample of the front needs at least "
        f"{found.cover.size_bound}.",
    )


EXERCISES = (
    Exercise(
        "Where the models go",
        "Take the bulging front p = 4 and t = 0.002. What share of the cover lies in the middle "
        "third of the histogram, around the front's corner?",
        {"less": "well under a third", "same": "about a third", "more": "well over a third"},
        {"p": 4.0, "t": 0.002},
        _middle,
        "At the corner the normal points along (1, 1): the risks trade one for one, and a model "
        "stands for very little of the front.",
    ),
    Exercise(
        "Ten times finer",
        f"Lower t from {_STARTING_T} to 0.001. What happens to t·N, the tolerance times the cover's size?",
        {"less": "it falls a lot", "same": "it hardly moves", "more": "it rises a lot"},
        {"t": 0.001, "view": "limit"},
        _finer,
        "With two benchmarks N grows like 1/t, so the product settles at the cover constant.",
    ),
    Exercise(
        "Trust the limit?",
        "Take a flat front with K = 6 benchmarks and t = 0.2. How does the cover's real size "
        "compare with the limit's formula, taking θ = 1?",
        {"less": "far smaller", "same": "about the same", "more": "far larger"},
        {"p": 1.0, "K": 6, "t": 0.2, "view": "limit"},
        _many_risks,
        "The formula treats the front as having no edges. With many benchmarks nearly all of it "
        "lies within t of an edge, so the limit sets in only at a far smaller t.",
    ),
)
