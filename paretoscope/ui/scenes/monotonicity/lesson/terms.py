"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Monotone, monotonicity",
        "",
        "A target is monotone if a model that is at least as good as another on every benchmark is "
        "always at least as good on the target.",
        "lesson=monotone",
    ),
    Term(
        "Violation",
        "",
        "Two models of which one is at least as good on every benchmark, yet worse on the target.",
        "lesson=monotone",
    ),
    Term(
        "Comparable pair",
        "",
        "Two models of which one is at least as good as the other on every benchmark.",
        "lesson=more-benchmarks",
    ),
    Term(
        "Mixture",
        "w",
        "A target whose risk is a weighted mean of the benchmark risks. The first has the weight w.",
        "lesson=mixture",
    ),
    Term("Contour", "", "A line through points that have the same target risk.", "lesson=mixture"),
    Term(
        "Tolerance",
        "t",
        "How far behind another model you accept to be, on each benchmark.",
        "lesson=tolerance",
    ),
    Term(
        "Rival",
        "",
        "A model that is not more than the tolerance t better than yours on any benchmark.",
        "lesson=tolerance",
    ),
    Term(
        "Modulus, upper modulus",
        r"\bar\omega(t)",
        "The most that a model on the front can lose on the target by being at most t behind another "
        "on every benchmark.",
        "lesson=modulus",
    ),
    Term(
        "Nearly monotone",
        "c",
        "A target whose violations are small. Ours is pulled toward a point behind the front, with "
        "a strength c.",
        "lesson=nearly-monotone",
    ),
    Term(
        "Irreducible error",
        r"\bar\omega(0)",
        "The most that a model on the front can lose on the target even with a tolerance of zero.",
        "lesson=nearly-monotone",
    ),
    Term(
        "Floor",
        "",
        "How far the best model that you search is behind the best of all, on the target. More "
        "samples cannot lower it.",
        "c=6",
    ),
    Term(
        "Lower modulus",
        "",
        "The least that a model gains on the target when it leads another by t or more on every "
        "benchmark.",
        "lesson=all",
    ),
    Term(
        "Worst risk",
        "",
        "A monotone target on which a model's risk is the largest of its benchmark risks.",
        "target=worst",
    ),
    Term(
        "Bad patch",
        "",
        "A mixture that is made worse inside a small circle behind the front.",
        "target=patch",
    ),
]
