"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term("Source", "P", "Where data are plentiful, unlike in the target."),
    Term("Features, response", r"X,\ d,\ Y", "The d inputs, and the quantity to predict."),
    Term("Mechanism", "", "The rule that makes a variable from its causes and noise."),
    Term("Shift", "s", "A change of mechanisms between source and target, of strength s.", "s=6"),
    Term("Covariate shift", "", "A shift in a cause of Y.", "model=covariate"),
    Term("Child", "", "A direct effect of a variable.", "model=child"),
    Term("Hidden confounder", "", "An unobserved cause of two variables.", "model=hidden"),
    Term("Least squares", "", "The linear fit with the least mean squared error."),
    Term("Source fit", "h_I", "Least squares in the source, on the subset I of features."),
    Term("Invariant subset", "I", "Given its features, Y is distributed alike in both places."),
    Term("Open path", "", "A route in the graph by which a shift reaches Y."),
    Term(
        "Candidates",
        "I^*",
        "The collection of subsets on offer, and the best of them.",
        "view=table",
    ),
    Term(
        "ICP", "", "Invariant causal prediction: a test across several sources.", "collection=icp"
    ),
    Term("Margin", r"\Delta_I,\ \Delta_{(1)}", "A candidate's risk less the best's; the smallest."),
    Term("Noise level", r"\sigma^2", "The least target risk of any linear predictor."),
    Term("Guard", r"H_\text{acc}", "A first test on the target, and the candidates it accepts."),
    Term("Threshold", r"\tau", "The smallest margin that n samples can resolve."),
    Term("Aggregation", "", "Predicting with a weighted mean of candidates.", "model=regimes&s=1"),
    Term("Regime", "", "Which guarantee the margins allow.", "model=regimes&view=map"),
    Term("Proviso", "", "The guarantees need the best's own excess to be below τ.", "view=map"),
]
