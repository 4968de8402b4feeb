"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Benchmark",
        r"R_k,\ K",
        "A test that every model has already taken. K is how many there are.",
        "lesson=risks",
    ),
    Term(
        "Risk",
        "R",
        "How badly a model does on a task, such as its error rate. Lower is better.",
        "lesson=risks",
    ),
    Term(
        "Dominates",
        "",
        "Is at least as good on every benchmark, and better on at least one.",
        "lesson=dominance",
    ),
    Term(
        "Pareto front, front",
        "",
        "The models that no other model dominates, drawn by their risks.",
        "lesson=front",
    ),
    Term(
        "Pareto set", r"\mathrm{Par}", "The models on the Pareto front, as a set.", "lesson=front"
    ),
    Term(
        "Shape, ℓp curve",
        "p",
        "How our ideal front bends: hollow below 1, flat at 1, and bulging above.",
        "lesson=shape",
    ),
    Term(
        "Proper trade-off, proper",
        "",
        "A front model from which no move gains much more than it loses.",
        "lesson=proper",
    ),
    Term(
        "Improper trade-off, improper",
        "",
        "A front model from which a tiny loss buys a large gain.",
        "lesson=proper",
    ),
    Term(
        "Gain-to-loss ratio",
        "M(h)",
        "How much you can gain on one benchmark for each point that you give up on another.",
        "lesson=proper",
    ),
    Term(
        "Gap",
        "g(h, h')",
        "How far one model is behind another, on the benchmark where it trails most.",
        "lesson=all",
    ),
    Term(
        "Risk space", "", "The picture in which a model's coordinates are its risks.", "lesson=all"
    ),
    Term(
        "Quadratic front",
        "",
        "The front that arises from estimating a mean under squared loss.",
        "front=quadratic",
    ),
]
