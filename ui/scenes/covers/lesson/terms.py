"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Cover, t-Pareto set", "S", "A list with a stand-in for every model on the front."),
    Term("Stand-in", "", "A model at most t worse than another on every benchmark."),
    Term("Radius", "", "The least t at which a list is a cover."),
    Term("Pareto cover", r"N_\text{par}(t)", "The smallest t-Pareto set, and its size.", "view=t"),
    Term("Euclidean cover", "", "Models spaced evenly along the front.", "view=radius"),
    Term("Simplex cover", "", "The best model for each of an even grid of mixtures.", "p=0.6"),
    Term(
        "Proved minimal", "", "No shorter list exists. Otherwise it is the best one found.", "K=3"
    ),
    Term("Cover constant", "C", "The factor in a cover's size that the shape sets.", "view=shape"),
    Term("Overlap", r"\theta", "The factor paid because members' regions must overlap.", "view=K"),
]
