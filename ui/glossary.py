"""Every term and symbol, in the order that the pages bring them in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .registry import PAGES, YOUR_DATA, Page


@dataclass(frozen=True)
class Term:
    """One row of the glossary."""

    name: str
    symbol: str
    """LaTeX, or nothing."""
    meaning: str
    query: str = ""
    """The URL parameters at which the term's page shows it."""


# By the name of the page that brings them in.
# fmt: off
TERMS: Mapping[str, Sequence[Term]] = {
    "tradeoffs": [
        Term("Model", r"h,\ H", "One way of predicting, and the set of all on offer."),
        Term("Risk", "R", "A model's mean loss on a task. Lower is better."),
        Term("Benchmark", r"R_k,\ K", "One of K tasks on which every model's risk is known."),
        Term("Risk space", "", "The picture in which a model's coordinates are its risks."),
        Term("Dominates", "", "Is no worse on any benchmark, and better on at least one."),
        Term("Pareto set", r"\mathrm{Par}", "The models that nothing dominates."),
        Term("Pareto front", "", "The risks of the Pareto set; “the front” for short."),
        Term("Gap", "g(h, h')", "How far h is behind h′ on the benchmark where it trails most."),
        Term("Gain-to-loss ratio", "M(h)", "The most that leaving h can gain per unit lost.", "p=4"),
        Term("Proper trade-off", "", "A front model whose ratio is small. The rest are improper.", "p=4"),
        Term("ℓp curve", "p", "A front that is hollow for p < 1, flat at 1 and bulging above.", "p=1"),
        Term("Quadratic front", "", "The front of estimating a mean under squared loss.", "front=quadratic"),
    ],
    "monotonicity": [
        Term("Target", r"Q,\ R_Q", "The new task, and a model's unknown risk on it."),
        Term("Contour", "", "A line through points of equal target risk."),
        Term("Monotone", "", "No worse on any benchmark means no worse on the target.", "target=worst"),
        Term("Mixture", "w", "A weighted mean of the benchmarks; the first has weight w.", "target=mixture"),
        Term("Comparable pair", "", "Two models, the first no worse on any benchmark.", "target=patch"),
        Term("Violation", "", "A comparable pair whose first is worse on the target.", "target=patch"),
        Term("Tolerance", "t", "How much you agree to give up on each benchmark."),
        Term("Modulus (upper)", r"\bar\omega(t)", "The most that giving up t can cost on the target."),
        Term("Irreducible error", r"\bar\omega(0)", "What is left of the modulus at t = 0.", "t=0"),
        Term("Lower modulus", "", "The least that a lead of t everywhere is worth on the target."),
        Term("Floor", "", "The best target risk on the front, less the best of all.", "c=6"),
        Term("Nearly monotone", "c", "A target drawn, with strength c, to a point behind the front."),
    ],
    "covers": [
        Term("Cover, t-Pareto set", "S", "A list with a stand-in for every model on the front."),
        Term("Stand-in", "", "A model at most t worse than another on every benchmark."),
        Term("Radius", "", "The least t at which a list is a cover."),
        Term("Pareto cover", r"N_\text{par}(t)", "The smallest t-Pareto set, and its size.", "view=t"),
        Term("Euclidean cover", "", "Models spaced evenly along the front.", "view=radius"),
        Term("Simplex cover", "", "The best model for each of an even grid of mixtures.", "p=0.6"),
        Term("Proved minimal", "", "No shorter list exists. Otherwise it is the best one found.", "K=3"),
        Term("Cover constant", "C", "The factor in a cover's size that the shape sets.", "view=shape"),
        Term("Overlap", r"\theta", "The factor paid because members' regions must overlap.", "view=K"),
    ],
    "density": [
        Term("Limiting density", r"\mu", "How a cover's models are spread as t falls to 0."),
        Term("Normal", r"\nu", "The arrow of length 1 at right angles to the front."),
        Term("Simplex", "", "A segment, a triangle, or their like in more dimensions.", "K=3"),
        Term("Lean", "", "How much a front point favours a benchmark. Leans add up to 1.", "K=3"),
        Term("Kolmogorov distance", "", "The largest difference of two running shares.", "view=limit"),
    ],
    "rates": [
        Term("Samples", "n", "How many examples of the target you have."),
        Term("Learner", "", "A rule that turns the samples into a choice of model."),
        Term("Excess risk", "", "The target risk of a choice, less that of the best model."),
        Term("ERM", r"\hat R", "Empirical risk minimisation: take the least mean loss on the samples."),
        Term("Pareto ERM", "", "ERM over the Pareto cover alone."),
        Term("Adaptive ERM", "", "ERM over the front and the √n models nearest to it.", "view=floor"),
        Term("Exponential weights", r"\rho", "Weights on models, moved toward the good ones.",
             "view=weights"),
        Term("Prior", r"\pi", "The weights before any sample is seen.", "view=weights"),
        Term("Temperature", r"\lambda", "How far the samples move the weights.", "view=weights"),
        Term("Bound", r"\delta", "A promise on the excess that fails with chance at most δ.", "view=bound"),
        Term("Rate", "", "How fast a quantity changes, up to an unknown factor.", "view=bound"),
        Term("Strongly convex", "", "A loss that curves up at least as a parabola does.", "view=fast"),
        Term("Fast rate", "", "Excess that falls like 1/n, in place of 1/√n.", "view=fast"),
    ],
    "invariance": [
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
        Term("Candidates", "I^*", "The collection of subsets on offer, and the best of them.", "view=table"),
        Term("ICP", "", "Invariant causal prediction: a test across several sources.", "collection=icp"),
        Term("Margin", r"\Delta_I,\ \Delta_{(1)}", "A candidate's risk less the best's; the smallest."),
        Term("Noise level", r"\sigma^2", "The least target risk of any linear predictor."),
        Term("Guard", r"H_\text{acc}", "A first test on the target, and the candidates it accepts."),
        Term("Threshold", r"\tau", "The smallest margin that n samples can resolve."),
        Term("Aggregation", "", "Predicting with a weighted mean of candidates.", "model=regimes&s=1"),
        Term("Regime", "", "Which guarantee the margins allow.", "model=regimes&view=map"),
        Term("Proviso", "", "The guarantees need the best's own excess to be below τ.", "view=map"),
    ],
    "adaptation": [
        Term("Estimator", "", "A learner that returns a linear predictor's coefficients."),
        Term("Target only", r"\hat\beta", "Least squares on the target's samples alone."),
        Term("Two-stage estimator", r"n_1,\ n_2", "Guard on one half, localise on the other.", "view=run"),
        Term("Localise", "", "Blend the candidates, drop those far from the blend, repeat.", "view=run"),
        Term("Q-aggregation", "", "A blend judged by its own error and by its members'.", "view=run"),
        Term("Shrinkage", "", "Pulling the target-only fit toward the nearer candidates."),
        Term("Oracle", "", "A yardstick that is told the best candidate."),
        Term("Detection rate", "", "The share of runs that end on invariant subsets.", "view=detection"),
        Term("Never worse", "", "Excess that falls at least at target only's rate, d/n.", "view=never"),
    ],
    "benchmarks": [
        Term("Shortlist", "", "The few models of a leaderboard to try on your task."),
        Term("Top by mean", "", "The shortlist of the best mean scores.", "method=mean"),
        Term("Greedy portfolio", "", "Keep adding the model that helps the list most.", "method=portfolio"),
        Term("Back-test", "", "Hide a benchmark, choose on the rest, score on it.", "step=trust"),
        Term("Regret", "", "How far a list's best is behind the best of all there.", "step=trust"),
    ],
    "environments": [
        Term("Environment", "", "Rows gathered under one condition: a source or the target."),
    ],
}
# fmt: on


def markdown() -> str:
    """A table for each page that has terms. The data pages have few, and so share one."""
    tables: dict[str, list[str]] = {}
    for page in PAGES.values():
        heading = page.group if page.group == YOUR_DATA else page.title
        for term in TERMS.get(page.name, ()):
            tables.setdefault(heading, []).append(_row(page, term))
    return "\n\n".join(
        "\n".join([f"## {heading}", "| Term | Symbol | Meaning |", "|---|---|---|", *rows])
        for heading, rows in tables.items()
    )


def _row(page: Page, term: Term) -> str:
    # The address is relative, so that it also works when the app is served under a base path.
    address = f"{page.path}?{term.query}" if term.query else page.path
    symbol = f"${term.symbol}$" if term.symbol else ""
    return f"| [{term.name}]({address}) | {symbol} | {term.meaning} |"
