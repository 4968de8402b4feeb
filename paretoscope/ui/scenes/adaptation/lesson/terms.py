"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Estimator", "", "A rule that turns the target's samples into a predictor."),
    Term(
        "Target only",
        r"\hat\beta",
        "The linear fit with the least squared error on the target's samples. It ignores the source.",
        "lesson=target-only",
    ),
    Term(
        "Shifted candidate",
        "",
        "A model fitted in the source on features that are not invariant, so a shift can spoil it.",
        "lesson=candidates",
    ),
    Term(
        "Two-stage estimator",
        "",
        "A rule that drops implausible candidates on half of the target's samples, and blends the "
        "rest on the other half.",
        "lesson=two-stages",
    ),
    Term(
        "Blend, Q-aggregation",
        "",
        "A weighted mean of the candidates' predictions. The weights are chosen so that both the "
        "mean and its members have small errors on the samples.",
        "lesson=two-stages&stage=blend",
    ),
    Term(
        "Plain blend",
        "",
        "A weighted mean of all the candidates, chosen on all the target's samples, with no test "
        "beforehand. It is also called aggregation.",
        "lesson=guard",
    ),
    Term(
        "Detection rate",
        "",
        "The share of simulated runs in which the two-stage estimator ends with no weight on a "
        "candidate that the shift can spoil.",
        "lesson=detection",
    ),
    Term(
        "Cautious two-stage",
        "",
        "The fit to the target alone, moved toward the two-stage estimator's result: all the way if "
        "noise could explain the gap, and less the larger the gap is.",
        "lesson=losses",
    ),
    Term(
        "Shrinkage",
        "",
        "The fit to the target alone, pulled toward every candidate, most strongly toward the nearest.",
        "lesson=all",
    ),
    Term(
        "Source model",
        "",
        "The source's fit on all the features, used in the target unchanged.",
        "estimators=source-target_only",
    ),
    Term(
        "Oracle",
        "",
        "The candidate that is truly best in the target. Only a simulation can know it.",
        "lesson=all",
    ),
    Term(
        "Never worse",
        "",
        "The promise that excess risk falls with more samples as fast as for a fit to the target "
        "alone. It may still be a few times as large.",
        "view=never",
    ),
]
