"""Exercises on dominance and proper trade-offs."""

from paretoscope.core.pareto.tradeoffs import model_space, proper_share, relations
from paretoscope.core.phrases import count, number
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

_STARTING_P = 2.5


def _proper_share(values: Values) -> float:
    return proper_share(shape_of(values), values["limit"])


def _flat(values: Values) -> Finding:
    share, highest = _proper_share(values), model_space(shape_of(values)).ratios.max()
    return Finding(
        {0.0: "none", 1.0: "all"}.get(share, "some"),
        f"{share:.0%} of the front is proper: its highest gain-to-loss ratio is {number(highest)}.",
    )


def _square(values: Values) -> Finding:
    before, after = _proper_share({**values, "p": _STARTING_P}), _proper_share(values)
    return Finding(
        compared(after, before),
        f"The share of proper trade-offs goes from {before:.0%} to {after:.0%}.",
    )


def _hollow(values: Values) -> Finding:
    risks, row = model_space(shape_of(values)).risks, values["model"]
    better = int(relations(risks, row).better.sum())
    return Finding(
        "out" if better else "in",
        f"Its mean risk is {number(risks[row].mean(), 2)}, against {number(risks[0].mean(), 2)} at "
        f"an end, and it is dominated by {count(better, 'model')}.",
    )


EXERCISES = (
    Exercise(
        "A flat front",
        "At p = 1 the front is a straight line. With a strict gain-to-loss limit of 1.5, how many "
        "of its models are proper trade-offs?",
        {"none": "none", "some": "only those near the middle", "all": "all of them"},
        {"p": 1.0, "limit": 1.5},
        _flat,
        "On this line every step gains exactly what it loses, so no model is a poor deal.",
    ),
    Exercise(
        "A square front",
        f"Raise p from {_STARTING_P} to 10, so that the front bends sharply near the origin. What "
        "happens to the share of proper trade-offs?",
        {"more": "it rises", "same": "it stays the same", "less": "it falls"},
        {"p": 10.0},
        _square,
        "Along either arm, a step toward the corner gains a lot and loses almost nothing. Only "
        "the models at the corner have no such step left.",
    ),
    Exercise(
        "A hollow front",
        "At p = 0.6 the curve bends away from the origin, and its middle model has a worse mean "
        "risk than either end. Is that model in the Pareto set?",
        {"in": "yes", "out": "no, an end dominates it"},
        {"p": 0.6, "model": 20},
        _hollow,
        "Each end is better on one benchmark and worse on the other. To dominate, a model must be "
        "no worse on both: a better mean is not enough.",
    ),
)
