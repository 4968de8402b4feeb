"""Exercises on the two-stage estimator. The simulations are those of the picture."""

from paretoscope.core.invariance.experiment import Curves
from paretoscope.core.phrases import number
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

from .simulations import SMALL_N, experiment

_SHIFT_CHOICES = {"none": 0.0, "middling": 1.5, "large": 8.0}


def _at_sliders(values: Values, *methods: str) -> Curves:
    return experiment(values["collection"]).against_shift(values["n"], [values["s"]], methods)


def _hardest_shift(values: Values) -> Finding:
    ratios = {}
    for key, shift in _SHIFT_CHOICES.items():
        ratios[key] = _at_sliders({**values, "s": shift}).ratio("two_stage")[0]
    listed = ", ".join(
        f"{number(ratios[key], 2)} at s = {s:g}" for key, s in _SHIFT_CHOICES.items()
    )
    return Finding(
        max(ratios, key=lambda key: ratios[key]),
        f"Its excess risk, divided by target only's, is {listed}.",
    )


def _detection_with_more_samples(values: Values) -> Finding:
    before = _at_sliders({**values, "n": SMALL_N}).detection[0]
    after = _at_sliders(values).detection[0]
    return Finding(
        compared(after, before, within=0.1),
        f"The detection rate goes from {before:.0%} to {after:.0%}.",
    )


def _with_no_good_candidate(values: Values) -> Finding:
    point = _at_sliders(values, "shrinkage", "erm")
    two_stage, shrinkage, erm = (point.ratio(key)[0] for key in ("two_stage", "shrinkage", "erm"))
    return Finding(
        compared(two_stage, 1.0, within=0.1),
        f"Its excess risk is {number(two_stage, 2)} times target only's. For ERM the factor is "
        f"{number(erm, 2)}, and for shrinkage {number(shrinkage, 2)}.",
    )


EXERCISES = (
    Exercise(
        "The hardest shift",
        "With all subsets as candidates and n = 400, at which shift does the two-stage estimator "
        "gain least over target only?",
        {key: f"{key}, s = {s:g}" for key, s in _SHIFT_CHOICES.items()},
        {"n": 400, "s": _SHIFT_CHOICES["middling"]},
        _hardest_shift,
        "With no shift nothing is spoiled, and after a large one the spoiled candidates are easy "
        "to see. In between they do harm and still pass for good ones.",
    ),
    Exercise(
        "Seeing a shift",
        f"Keep s = 3 and raise n from {SMALL_N} to 400. How often does the two-stage estimator end on "
        "invariant subsets alone?",
        {"less": "less often", "same": "about as often", "more": "more often"},
        {"view": "detection", "n": 400, "s": 3.0},
        _detection_with_more_samples,
        "The margins do not depend on n, but the smallest one that the samples can resolve "
        "shrinks like 1/n.",
    ),
    Exercise(
        "Never worse?",
        "Offer only poor candidates, with s = 3 and n = 100. How does the two-stage estimator "
        "compare with target only?",
        {"less": "still better", "same": "level, thanks to the guard", "more": "worse"},
        {"view": "never", "collection": "none_good", "n": 100, "s": 3.0},
        _with_no_good_candidate,
        "The guard lets through a candidate that is only a little worse than a fit to half the "
        "samples. That costs a bounded factor: “never worse” is about the rate in n.",
    ),
)
