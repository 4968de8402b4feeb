"""The terms that this page brings in."""

from paretoscope.ui.study.lesson import Term

TERMS = [
    Term(
        "Source",
        "P",
        "The place that your plentiful data come from. It differs from the target, where you "
        "need to predict.",
        "lesson=features",
    ),
    Term(
        "Features, feature",
        r"X,\ d",
        "The inputs from which a model predicts. d is how many there are.",
        "lesson=features",
    ),
    Term("Response", "Y", "The number that a model has to predict.", "lesson=features"),
    Term(
        "Mechanism",
        "",
        "The rule that makes a variable from its causes and some noise.",
        "lesson=shift",
    ),
    Term(
        "Shift",
        "s",
        "A change in how the data arise, between source and target. s is its strength, and 0 "
        "means no change.",
        "lesson=shift",
    ),
    Term(
        "Least squares",
        "",
        "The way of fitting a linear model that makes its mean squared error on the data smallest.",
        "lesson=features",
    ),
    Term(
        "Source fit",
        "h_I",
        "The linear model that is trained on the source, using only the subset I of the features.",
        "lesson=invariant",
    ),
    Term(
        "Invariant subset, invariant",
        "I",
        "A subset of the features to which Y relates in the same way in source and target, so "
        "the shift cannot change its risk.",
        "lesson=invariant",
    ),
    Term(
        "Covariate shift",
        "",
        "A shift in a cause of Y, while the rule that makes Y stays the same.",
        "view=gallery&model=covariate",
    ),
    Term(
        "Label shift",
        "",
        "A shift in Y, where the features are its effects and respond to it as before.",
        "view=gallery&model=label",
    ),
    Term(
        "Concept shift",
        "",
        "A shift in the rule that makes Y from its causes.",
        "view=gallery&model=response",
    ),
    Term(
        "Child",
        "",
        "A direct effect of a variable: an arrow leads from the variable to its child.",
        "view=gallery&model=child",
    ),
    Term(
        "Hidden confounder",
        "H",
        "A common cause of two variables that is never observed.",
        "view=gallery&model=hidden",
    ),
    Term(
        "Open path",
        "",
        "A route through the graph by which a shift changes how Y relates to a subset of the features.",
        "lesson=all",
    ),
    Term(
        "Candidates, candidate",
        "I^*",
        "The subsets of features that you choose among, each with its model from the source. "
        "I* is the best of them in the target.",
        "lesson=margins",
    ),
    Term("Collection", "", "The list of all the candidate subsets.", "view=table"),
    Term(
        "ICP",
        "",
        "Invariant causal prediction: a test that keeps the subsets which look invariant "
        "across several sources.",
        "collection=icp",
    ),
    Term(
        "Margin, margins",
        r"\Delta_I,\ \Delta_{(1)}",
        "How much more risk a candidate has in the target than the best candidate. Δ(1) is "
        "the runner-up's margin.",
        "lesson=margins",
    ),
    Term(
        "Noise level",
        r"\sigma^2",
        "The part of the target's risk that no linear model can remove.",
        "lesson=all",
    ),
    Term(
        "Guard",
        r"H_\text{acc}",
        "A first test on the target's samples, which drops the candidates that clearly do not "
        "fit. Those left are accepted.",
        "view=table",
    ),
    Term(
        "Threshold",
        r"\tau",
        "Roughly the smallest margin that n samples from the target can tell from zero.",
        "lesson=all",
    ),
    Term(
        "Aggregation",
        "",
        "Predicting with a weighted average of several candidates, instead of picking one.",
        "model=regimes&s=1",
    ),
    Term(
        "Regime",
        "",
        "One of three cases: the samples can find the best candidate, narrow it down to two, "
        "or only average several.",
        "model=regimes&view=map",
    ),
    Term(
        "Proviso",
        "",
        "The condition for any regime's guarantee: the best candidate must itself be within "
        "the threshold of the best linear model.",
        "view=map",
    ),
]
