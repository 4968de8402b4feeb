"""Exercises on monotonicity and its modulus."""

from paretoscope.core.pareto.monotonicity import Study, target_study
from paretoscope.core.phrases import count, number
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

from .settings import target_of


def _study(values: Values) -> Study:
    return target_study(target_of(values))


def _mixture(values: Values) -> Finding:
    t = values["t"]
    loss = _study(values).upper(t)
    if loss == 0:
        outcome = "nothing"
    elif loss <= t:
        outcome = "within"
    else:
        outcome = "beyond"
    return Finding(outcome, f"ω̄({t:g}) = {number(loss)}.")


def _converse(values: Values) -> Finding:
    study = _study(values)
    at_zero, found = study.upper(0.0), study.violations
    return Finding(
        "no" if at_zero == 0 and found.count else "yes",
        f"The bad patch has ω̄(0) = {number(at_zero)} and {count(found.count, 'violation')}, among "
        f"{found.comparable:,} comparable pairs.",
    )


def _floor(values: Values) -> Finding:
    study = _study(values)
    return Finding(
        compared(study.floor, study.upper(0.0)),
        f"The floor is {number(study.floor)}, and ω̄(0) = {number(study.upper(0.0))}.",
    )


EXERCISES = (
    Exercise(
        "The price of a tolerance",
        "The target is a mixture, 0.3 of the first benchmark and 0.7 of the second. A front model "
        "trails another model by at most t = 0.2 on each. How much can it lose on the target?",
        {"nothing": "nothing", "within": "something, but at most t", "beyond": "more than t"},
        {"target": "mixture", "w": 0.3, "t": 0.2},
        _mixture,
        "A weighted mean of two differences that are each at most t is itself at most t.",
    ),
    Exercise(
        "The other way round",
        "A monotone target has ω̄(0) = 0. Now take a mixture, and make it worse inside a small "
        "patch behind the front. If ω̄(0) is still 0, must the target still be monotone?",
        {"yes": "yes, the two go together", "no": "no, a violation can hide"},
        {"target": "patch", "t": 0.0},
        _converse,
        "This is a counterexample. A model in the patch dominates one behind it, yet is worse on "
        "the target. Neither is on the front, and ω̄ only compares pairs that start there.",
    ),
    Exercise(
        "What the front really costs",
        "With c = 6 the target's best model lies behind the front. You search only the front, and "
        "find its best model for the target. How does your loss compare with ω̄(0)?",
        {"less": "it is smaller", "same": "it is exactly ω̄(0)", "more": "it is larger"},
        {"target": "approximate", "c": 6.0, "t": 0.0},
        _floor,
        "ω̄(0) is the loss of the unluckiest front model to one that it dominates. Your search "
        "keeps the luckiest, so it pays only the floor.",
    ),
)
