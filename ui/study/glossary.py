"""Every term and symbol, in the order that the pages bring them in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """`address` is relative, so that it works under a base URL. `symbol` is LaTeX."""

    name: str
    symbol: str
    meaning: str
    address: str


def _terms(page: str, *rows: tuple[str, str, str, str]) -> list[Term]:
    """Rows of name, symbol, meaning, and the query that shows the term on this page."""
    return [
        Term(name, symbol, meaning, f"{page}?{query}" if query else page)
        for name, symbol, meaning, query in rows
    ]


# fmt: off
SECTIONS: Mapping[str, Sequence[Term]] = {
    "Trade-offs": _terms(
        "tradeoffs",
        ("Model", r"h,\ H", "One way of predicting, and the set of all on offer.", ""),
        ("Risk", "R", "A model's mean loss on a task. Lower is better.", ""),
        ("Benchmark", r"R_k,\ K", "One of K tasks on which every model's risk is known.", ""),
        ("Risk space", "", "The picture in which a model's coordinates are its risks.", ""),
        ("Dominates", "", "Is no worse on any benchmark, and better on at least one.", ""),
        ("Pareto set", r"\mathrm{Par}", "The models that nothing dominates.", ""),
        ("Pareto front", "", "The risks of the Pareto set; “the front” for short.", ""),
        ("Gap", "g(h, h')", "How far h is behind h′ on the benchmark where it trails most.", ""),
        ("Gain-to-loss ratio", "M(h)", "The most that leaving h can gain per unit lost.", "p=4"),
        ("Proper trade-off", "", "A front model whose ratio is small. The rest are improper.", "p=4"),
        ("ℓp curve", "p", "A front that is hollow for p < 1, flat at 1 and bulging above.", "p=1"),
        ("Quadratic front", "", "The front of estimating a mean under squared loss.", "front=quadratic"),
    ),
    "Monotonicity": _terms(
        "monotonicity",
        ("Target", r"Q,\ R_Q", "The new task, and a model's unknown risk on it.", ""),
        ("Contour", "", "A line through points of equal target risk.", ""),
        ("Monotone", "", "No worse on any benchmark means no worse on the target.", "target=worst"),
        ("Mixture", "w", "A weighted mean of the benchmarks; the first has weight w.", "target=mixture"),
        ("Comparable pair", "", "Two models, the first no worse on any benchmark.", "target=patch"),
        ("Violation", "", "A comparable pair whose first is worse on the target.", "target=patch"),
        ("Tolerance", "t", "How much you agree to give up on each benchmark.", ""),
        ("Modulus (upper)", r"\bar\omega(t)", "The most that giving up t can cost on the target.", ""),
        ("Irreducible error", r"\bar\omega(0)", "What is left of the modulus at t = 0.", "t=0"),
        ("Lower modulus", "", "The least that a lead of t everywhere is worth on the target.", ""),
        ("Floor", "", "The best target risk on the front, less the best of all.", "c=6"),
        ("Nearly monotone", "c", "A target drawn, with strength c, to a point behind the front.", ""),
    ),
    "Covers": _terms(
        "covers",
        ("Cover, t-Pareto set", "S", "A list with a stand-in for every model on the front.", ""),
        ("Stand-in", "", "A model at most t worse than another on every benchmark.", ""),
        ("Radius", "", "The least t at which a list is a cover.", ""),
        ("Pareto cover", r"N_\text{par}(t)", "The smallest t-Pareto set, and its size.", "view=t"),
        ("Euclidean cover", "", "Models spaced evenly along the front.", "view=radius"),
        ("Simplex cover", "", "The best model for each of an even grid of mixtures.", "p=0.6"),
        ("Proved minimal", "", "No shorter list exists. Otherwise it is the best one found.", "K=3"),
        ("Cover constant", "C", "The factor in a cover's size that the shape sets.", "view=shape"),
        ("Overlap", r"\theta", "The factor paid because members' regions must overlap.", "view=K"),
    ),
    "Density": _terms(
        "density",
        ("Limiting density", r"\mu", "How a cover's models are spread as t falls to 0.", ""),
        ("Normal", r"\nu", "The arrow of length 1 at right angles to the front.", ""),
        ("Simplex", "", "A segment, a triangle, or their like in more dimensions.", "K=3"),
        ("Lean", "", "How much a front point favours a benchmark. Leans add up to 1.", "K=3"),
        ("Kolmogorov distance", "", "The largest difference of two running shares.", "view=limit"),
    ),
    "Rates": _terms(
        "rates",
        ("Samples", "n", "How many examples of the target you have.", ""),
        ("Learner", "", "A rule that turns the samples into a choice of model.", ""),
        ("Excess risk", "", "The target risk of a choice, less that of the best model.", ""),
        ("ERM", r"\hat R", "Empirical risk minimisation: take the least mean loss on the samples.", ""),
        ("Pareto ERM", "", "ERM over the Pareto cover alone.", ""),
        ("Adaptive ERM", "", "ERM over the front and the √n models nearest to it.", "view=floor"),
        ("Exponential weights", r"\rho", "Weights on models, moved toward the good ones.", "view=weights"),
        ("Prior", r"\pi", "The weights before any sample is seen.", "view=weights"),
        ("Temperature", r"\lambda", "How far the samples move the weights.", "view=weights"),
        ("Bound", r"\delta", "A promise on the excess that fails with chance at most δ.", "view=bound"),
        ("Rate", "", "How fast a quantity changes, up to an unknown factor.", "view=bound"),
        ("Strongly convex", "", "A loss that curves up at least as a parabola does.", "view=fast"),
        ("Fast rate", "", "Excess that falls like 1/n, in place of 1/√n.", "view=fast"),
    ),
    "Margins": _terms(
        "invariance",
        ("Source", "P", "Where data are plentiful, unlike in the target.", ""),
        ("Features, response", r"X,\ d,\ Y", "The d inputs, and the quantity to predict.", ""),
        ("Mechanism", "", "The rule that makes a variable from its causes and noise.", ""),
        ("Shift", "s", "A change of mechanisms between source and target, of strength s.", "s=6"),
        ("Covariate shift", "", "A shift in a cause of Y.", "model=covariate"),
        ("Child", "", "A direct effect of a variable.", "model=child"),
        ("Hidden confounder", "", "An unobserved cause of two variables.", "model=hidden"),
        ("Least squares", "", "The linear fit with the least mean squared error.", ""),
        ("Source fit", "h_I", "Least squares in the source, on the subset I of features.", ""),
        ("Invariant subset", "I", "Given its features, Y is distributed alike in both places.", ""),
        ("Open path", "", "A route in the graph by which a shift reaches Y.", ""),
        ("Candidates", "I^*", "The collection of subsets on offer, and the best of them.", "view=table"),
        ("ICP", "", "Invariant causal prediction: a test across several sources.", "collection=icp"),
        ("Margin", r"\Delta_I,\ \Delta_{(1)}", "A candidate's risk less the best's; the smallest.", ""),
        ("Noise level", r"\sigma^2", "The least target risk of any linear predictor.", ""),
        ("Guard", r"H_\text{acc}", "A first test on the target, and the candidates it accepts.", ""),
        ("Threshold", r"\tau", "The smallest margin that n samples can resolve.", ""),
        ("Aggregation", "", "Predicting with a weighted mean of candidates.", "model=regimes&s=1"),
        ("Regime", "", "Which guarantee the margins allow.", "model=regimes&view=map"),
        ("Proviso", "", "The guarantees need the best's own excess to be below τ.", "view=map"),
    ),
    "Adaptation": _terms(
        "adaptation",
        ("Estimator", "", "A learner that returns a linear predictor's coefficients.", ""),
        ("Target only", r"\hat\beta", "Least squares on the target's samples alone.", ""),
        ("Two-stage estimator", r"n_1,\ n_2", "Guard on one half, localise on the other.", "view=run"),
        ("Localise", "", "Blend the candidates, drop those far from the blend, repeat.", "view=run"),
        ("Q-aggregation", "", "A blend judged by its own error and by its members'.", "view=run"),
        ("Shrinkage", "", "Pulling the target-only fit toward the nearer candidates.", ""),
        ("Oracle", "", "A yardstick that is told the best candidate.", ""),
        ("Detection rate", "", "The share of runs that end on invariant subsets.", "view=detection"),
        ("Never worse", "", "Excess that falls at least at target only's rate, d/n.", "view=never"),
    ),
    "Your data": [
        *_terms(
            "benchmarks",
            ("Shortlist", "", "The few models of a leaderboard to try on your task.", ""),
            ("Top by mean", "", "The shortlist of the best mean scores.", "method=mean"),
            ("Greedy portfolio", "", "Keep adding the model that helps the list most.", "method=portfolio"),
            ("Back-test", "", "Hide a benchmark, choose on the rest, score on it.", "step=trust"),
            ("Regret", "", "How far a list's best is behind the best of all there.", "step=trust"),
        ),
        *_terms(
            "environments",
            ("Environment", "", "Rows gathered under one condition: a source or the target.", ""),
        ),
    ],
}
# fmt: on


def markdown() -> str:
    """A table for each section."""
    return "\n\n".join(
        "\n".join(
            [f"## {title}", "| Term | Symbol | Meaning |", "|---|---|---|", *map(_row, terms)]
        )
        for title, terms in SECTIONS.items()
    )


def _row(term: Term) -> str:
    symbol = f"${term.symbol}$" if term.symbol else ""
    return f"| [{term.name}]({term.address}) | {symbol} | {term.meaning} |"
