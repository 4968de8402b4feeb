"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Target", r"Q,\ R_Q", "The new task, and a model's unknown risk on it."),
    Term("Contour", "", "A line through points of equal target risk."),
    Term("Monotone", "", "No worse on any benchmark means no worse on the target.", "target=worst"),
    Term(
        "Mixture",
        "w",
        "A weighted mean of the benchmarks; the first has weight w.",
        "target=mixture",
    ),
    Term("Comparable pair", "", "Two models, the first no worse on any benchmark.", "target=patch"),
    Term("Violation", "", "A comparable pair whose first is worse on the target.", "target=patch"),
    Term("Tolerance", "t", "How much you agree to give up on each benchmark."),
    Term("Modulus (upper)", r"\bar\omega(t)", "The most that giving up t can cost on the target."),
    Term("Irreducible error", r"\bar\omega(0)", "What is left of the modulus at t = 0.", "t=0"),
    Term("Lower modulus", "", "The least that a lead of t everywhere is worth on the target."),
    Term("Floor", "", "The best target risk on the front, less the best of all.", "c=6"),
    Term("Nearly monotone", "c", "A target drawn, with strength c, to a point behind the front."),
]
