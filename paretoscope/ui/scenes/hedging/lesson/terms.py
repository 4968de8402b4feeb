"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Dictionary",
        "",
        "A short, fixed list of models. A learner aims to do as well as the best of them.",
        "lesson=three-models",
    ),
    Term(
        "Selecting",
        "",
        "Taking the one model of a fixed list that does best on the samples.",
        "lesson=selecting",
    ),
    Term(
        "Chord",
        "",
        "The straight line between two models. Choosing between them at random gives the risks on it.",
        "lesson=bulge",
    ),
    Term(
        "Hedging",
        "",
        "Settling on a model between those of a fixed list, in place of betting on one of them.",
        "lesson=fast-rate",
    ),
]
