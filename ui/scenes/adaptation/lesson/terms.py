"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Estimator", "", "A learner that returns a linear predictor's coefficients."),
    Term("Target only", r"\hat\beta", "Least squares on the target's samples alone."),
    Term(
        "Two-stage estimator", r"n_1,\ n_2", "Guard on one half, localise on the other.", "view=run"
    ),
    Term(
        "Localise", "", "Blend the candidates, drop those far from the blend, repeat.", "view=run"
    ),
    Term("Q-aggregation", "", "A blend judged by its own error and by its members'.", "view=run"),
    Term("Shrinkage", "", "Pulling the target-only fit toward the nearer candidates."),
    Term("Oracle", "", "A yardstick that is told the best candidate."),
    Term(
        "Detection rate", "", "The share of runs that end on invariant subsets.", "view=detection"
    ),
    Term("Never worse", "", "Excess that falls at least at target only's rate, d/n.", "view=never"),
]
