"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Model",
        r"h,\ H",
        "A trained predictor, which you can run but not change. H is the set that you choose from.",
        "lesson=new-task",
    ),
    Term(
        "Target, new task",
        "Q",
        "The task that you care about, and from which you have only a little data.",
        "lesson=new-task",
    ),
    Term(
        "Samples, sample",
        "n",
        "Examples from the new task whose right answers you know. n is how many you have.",
        "lesson=samples",
    ),
    Term(
        "Excess risk",
        r"\mathcal{E}_Q",
        "How much worse your chosen model does on the new task than the best model would.",
        "lesson=excess-risk",
    ),
]
