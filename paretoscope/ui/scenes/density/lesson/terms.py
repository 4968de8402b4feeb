"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Limiting density",
        r"\mu",
        "The share of a Pareto cover's models that lies in each part of the front, once the "
        "tolerance t is very small.",
        "lesson=limit",
    ),
    Term(
        "Normal",
        r"\nu",
        "The arrow of length 1 that stands at right angles to the front.",
        "lesson=normal",
    ),
    Term(
        "Simplex",
        "",
        "A line segment, a triangle, or the corresponding shape in more dimensions.",
        "K=3",
    ),
    Term(
        "Lean",
        "",
        "How much a model on the front favours one benchmark, from 0 to 1. Its leans add up to 1.",
        "K=3",
    ),
    Term(
        "Kolmogorov distance",
        "",
        "How far apart two distributions are: the largest difference between the shares that they "
        "put to the left of any one place.",
        "view=limit",
    ),
]
