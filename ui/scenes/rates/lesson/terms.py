"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Samples", "n", "How many examples of the target you have."),
    Term("Learner", "", "A rule that turns the samples into a choice of model."),
    Term("Excess risk", "", "The target risk of a choice, less that of the best model."),
    Term("ERM", r"\hat R", "Empirical risk minimisation: take the least mean loss on the samples."),
    Term("Pareto ERM", "", "ERM over the Pareto cover alone."),
    Term("Adaptive ERM", "", "ERM over the front and the √n models nearest to it.", "view=floor"),
    Term(
        "Exponential weights",
        r"\rho",
        "Weights on models, moved toward the good ones.",
        "view=weights",
    ),
    Term("Prior", r"\pi", "The weights before any sample is seen.", "view=weights"),
    Term("Temperature", r"\lambda", "How far the samples move the weights.", "view=weights"),
    Term(
        "Bound",
        r"\delta",
        "A promise on the excess that fails with chance at most δ.",
        "view=bound",
    ),
    Term("Rate", "", "How fast a quantity changes, up to an unknown factor.", "view=bound"),
    Term("Strongly convex", "", "A loss that curves up at least as a parabola does.", "view=fast"),
    Term("Fast rate", "", "Excess that falls like 1/n, in place of 1/√n.", "view=fast"),
]
