"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Learner", "", "A rule that uses samples of the target to choose a model.", "lesson=luck"),
    Term(
        "ERM",
        "",
        "Empirical risk minimisation: try the models on the samples, and keep the one that does best there.",
        "lesson=luck",
    ),
    Term(
        "Pareto ERM",
        "",
        "Try only the models of the Pareto cover on the samples, and keep the one that does best.",
        "lesson=pareto-erm",
    ),
    Term(
        "Guarantee, bound",
        "",
        "A limit on the excess risk that is proved to hold, except with a small chance δ.",
        "lesson=guarantee",
    ),
    Term(
        "Exponential weights",
        r"\rho",
        "A learner that averages many models, and gives less weight to those that err on the samples.",
        "lesson=weights",
    ),
    Term(
        "Prior", r"\pi", "The weights that models have before any sample is seen.", "lesson=weights"
    ),
    Term(
        "Temperature",
        r"\lambda",
        "How strongly errors on the samples shrink a model's weight.",
        "view=weights",
    ),
    Term(
        "Adaptive ERM",
        "",
        "A learner that tries the front, and more of the models behind it as the samples grow in number.",
        "view=floor",
    ),
    Term(
        "Rate",
        "",
        "How fast the excess risk falls as samples are added, leaving out constant factors.",
        "view=bound",
    ),
    Term(
        "Strongly convex",
        "",
        "Said of a loss that curves upward at least as much as a parabola does.",
        "view=fast",
    ),
    Term(
        "Fast rate",
        "",
        "An excess risk that falls like 1/n with n samples. The usual, slow rate is 1/√n.",
        "view=fast",
    ),
]
