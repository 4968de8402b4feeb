"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Stand-in",
        "",
        "A model that is at most t worse than another model, on every benchmark.",
        "lesson=stand-in",
    ),
    Term(
        "Cover, t-Pareto set",
        "S",
        "A list of models such that, for every model on the front, one on the list is at most t "
        "worse on every benchmark.",
        "lesson=cover",
    ),
    Term(
        "Radius",
        "",
        "The smallest tolerance t at which a list of models covers the whole front.",
        "lesson=cover",
    ),
    Term(
        "Pareto cover",
        r"N_\text{par}(t)",
        "The shortest list of models that covers the front at tolerance t. The symbol is its size.",
        "lesson=shortest",
    ),
    Term(
        "Euclidean cover",
        "",
        "A list of models that are spaced evenly along the front.",
        "lesson=three-covers",
    ),
    Term(
        "Simplex cover",
        "",
        "A list with the best model for each of several evenly spaced mixtures of the benchmarks.",
        "lesson=three-covers",
    ),
    Term(
        "Proved minimal",
        "",
        "Said of a cover if no shorter one exists. Otherwise it is the shortest that was found.",
        "K=3",
    ),
    Term(
        "Cover constant",
        "C",
        "A number that says how hard a front's shape is to cover. With two benchmarks and a small t, "
        "a cover needs about C / t models.",
        "view=shape",
    ),
    Term(
        "Overlap",
        r"\theta",
        "The factor by which a cover grows because the regions that its models cover must overlap.",
        "view=K",
    ),
]
