"""The conclusions of a study, as records: does invariance help, what to use, and what the tests say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.significance import Difference

from .methods import PLAIN_METHODS, RIDGE, SOURCE_SHRINKAGE, Score, competitors, first_best
from .problem import Problem
from .study import Study
from .subsets import tested_sources
from .units import BLOCKS, UNIT_NAMES

Answer = Literal["yes", "no", "can't tell"]
WORTHWHILE = 0.02
"""A smaller share of the mean squared error is no gain to speak of. It is 1% of the root."""
MIN_TO_TELL = {"rows": 15, "groups": BLOCKS, "blocks of time": BLOCKS, "rows of each class": 5}
"""With fewer of these in the target, the intervals are too unreliable for a yes or a no."""
_SPREAD = 0.25
"""The variance between environments that is assumed for the logarithm of an error."""
_MAX_DRIFT = 1.5
"""The largest factor by which an error in time is raised."""
_ROWS_PER_BIN = 20
_MAX_BINS = 10


@dataclass(frozen=True)
class InvarianceVerdict:
    """The test across the sources if there are several, and otherwise the one against the target."""

    status: Literal["found", "inconclusive", "all rejected", "untested"]
    n: int
    n_subsets: int
    n_accepted: int = 0
    shared_features: tuple[str, ...] = ()
    """The features that every accepted subset holds."""
    n_sources: int | None = None
    """How many sources were compared, or None if the test was against the target."""
    n_accepted_by_both: int | None = None
    """How many subsets pass both tests, or None unless both could be made."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """Choosing among the estimators that use subsets, against one that uses none."""

    baseline: str
    baseline_error: float
    gain: Difference
    """The baseline's mean squared error minus that of the choice."""

    @property
    def possible_gain(self) -> float:
        """The largest share of the baseline's error that the interval lets the choice save."""
        return min(float(self.gain.value + self.gain.margin) / (self.baseline_error or 1.0), 1.0)

    @property
    def relative_change(self) -> float:
        """By what share the choice's mean squared error is above the baseline's."""
        return (
            max(-float(self.gain.value) / self.baseline_error, -1.0) if self.baseline_error else 0.0
        )

    @property
    def answer(self) -> Answer:
        """Yes if the gain is clear and worthwhile, and no if its interval rules that out."""
        if self.gain.sign > 0:
            return "yes"
        return "no" if self.gain.value + self.gain.margin <= self.gain.negligible else "can't tell"


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether invariance helps with n target rows, and which estimator to use with that many."""

    n: int
    helped: Answer
    recommended: str
    expected_error: float
    """The mean squared error to expect, measured on rows that had no part in the choice."""
    interval: tuple[float, float]
    """A 95% interval for `expected_error`."""
    subsets_error: float
    """The same error for a choice among only the estimators that use subsets."""
    lowest_subsets_error: float
    """The lowest error measured among those estimators, which flatters the one that has it."""
    comparisons: tuple[Comparison, ...]
    """With ridge regression, and then with another plain estimator if that one is better."""

    @property
    def deciding(self) -> Comparison:
        """Of the comparisons that lead to this answer, the one with the stronger baseline."""
        agreeing = [each for each in self.comparisons if each.answer in (self.helped, "no")]
        return (agreeing or self.comparisons)[-1]


def invariance_verdict(study: Study, n: int) -> InvarianceVerdict:
    """Sum up the invariance tests of `study`, with `n` target rows."""
    n_subsets = len(study.candidates.subsets)
    among_sources, against_target = study.source_tests, study.target_tests(n)
    tests = among_sources or against_target
    if tests is None:
        return InvarianceVerdict("untested", n, n_subsets)
    has_both = among_sources is not None and against_target is not None
    return InvarianceVerdict(
        status=tests.status,
        n=n,
        n_subsets=n_subsets,
        n_accepted=len(tests.accepted),
        shared_features=tuple(study.problem.features[term] for term in tests.estimate or ()),
        n_sources=len(tested_sources(study.problem)) if among_sources else None,
        n_accepted_by_both=int(study.passes_tests(n).sum()) if has_both else None,
    )


def verdict(study: Study, n: int, collection: str = "all") -> Verdict:
    """Judge the estimators of `study` with `n` target rows and the subsets of `collection`.

    The best estimator that uses subsets must beat ridge regression. It must also beat the best
    plain estimator, since it could otherwise win just by being the source model.
    """
    return study.remembered(("verdict", n, collection), lambda: _verdict(study, n, collection))


def _verdict(study: Study, n: int, collection: str) -> Verdict:
    scored = study.scores(n, collection)
    scores = {method: scored[method] for method in competitors() if method in scored}
    if SOURCE_SHRINKAGE not in scores:
        # With no independent row to spare, the target's own fit can only win by luck.
        scores.pop("target_only", None)
    plain = {method: score for method, score in scores.items() if method in PLAIN_METHODS}
    with_subsets = {method: score for method, score in scores.items() if method not in plain}
    chosen = replace(scores[_best(with_subsets)], by_row=study.folds.after_choosing(with_subsets))
    comparisons = tuple(
        Comparison(method, scores[method].mean, _gain(study.problem, chosen, scores[method], n))
        for method in dict.fromkeys([RIDGE, _best(plain)])
    )
    answers = {each.answer for each in comparisons}
    helped: Answer = "can't tell"
    if not lacking(study.problem) and (answers == {"yes"} or "no" in answers):
        helped = "no" if "no" in answers else "yes"

    eligible = {"yes": with_subsets, "no": plain, "can't tell": scores}[helped]
    recommended = _best(eligible)
    # Allowing for the choice must never make an estimator look better than it measured.
    errors = max(study.folds.after_choosing(eligible), scores[recommended].by_row, key=np.mean)
    expected_error, interval = _expected_error(study, errors)
    return Verdict(
        n=n,
        helped=helped,
        recommended=recommended,
        expected_error=expected_error,
        interval=interval,
        subsets_error=chosen.mean,
        lowest_subsets_error=min(score.mean for score in with_subsets.values()),
        comparisons=comparisons,
    )


def lacking(problem: Problem) -> str | None:
    """The key in `MIN_TO_TELL` of what the target has too few of, if any."""
    rows = problem.target_rows
    counts = {UNIT_NAMES[problem.units.kind]: len(rows.starts), "rows": len(rows)}
    if any(note.kind == "few-groups" for note in problem.notes):
        counts["groups"] = 0
    if problem.positive is not None:
        counts["rows of each class"] = int(min(rows.y.sum(), (1 - rows.y).sum()))
    return next((key for key, found in counts.items() if found < MIN_TO_TELL[key]), None)


def _best(scores: Mapping[str, Score]) -> str:
    return list(scores)[first_best(np.array([score.mean for score in scores.values()]))]


def _mean(problem: Problem, by_row: Floats) -> Difference:
    rows = problem.target_rows
    return Difference.clustered(rows.totals(by_row), rows.sizes)


def _gain(problem: Problem, score: Score, baseline: Score, n: int) -> Difference:
    gain, by_draw = _mean(problem, baseline.by_row - score.by_row), baseline.by_draw - score.by_draw
    # Each row also enters the fits that the others score, which can double the variance when the
    # fits take nearly all the rows. The draws are a sample too, and add their own.
    reuse = 1 + n / len(problem.target_rows)
    return Difference.of(
        gain.value,
        standard_error=np.sqrt(reuse * gain.standard_error**2 + by_draw.var(ddof=1) / len(by_draw)),
        degrees_of_freedom=len(problem.target_rows.starts) - 1,
        negligible=WORTHWHILE * baseline.mean,
    )


def _expected_error(study: Study, errors: Floats) -> tuple[float, tuple[float, float]]:
    """The mean of the `errors`, and a t interval for its logarithm, since squared errors are skewed."""
    problem, mean, rows = study.problem, float(errors.mean()), len(errors)
    if not mean:
        return 0.0, (0.0, 0.0)
    # A few units often miss the tail, so the variance is taken to be at least the usual one.
    inflation = 1 + (problem.unit_size - 1) * problem.likeness
    usual = problem.loss.relative_variance(mean) * inflation / rows
    variance = max(float(_mean(problem, errors).standard_error / mean) ** 2, usual)
    # The fitted coefficients are noisy too, the more so the fewer rows there are for each.
    variance *= 1 + min(2 * (len(problem.terms) + 1) * problem.design_effect / rows, 1.5)
    freedom = len(problem.target_rows.starts) - 1
    margin = Difference.of(0, standard_error=np.sqrt(variance), degrees_of_freedom=freedom).margin
    if problem.is_time:
        # Slow drift moves all the blocks together, and holding one out cannot show that. In an
        # autoregression, the whole period's mean has about this share of a row's variance.
        share = problem.likeness / (BLOCKS - (BLOCKS - 1) * problem.likeness)
        mean *= min(1 / (1 - share + problem.likeness / BLOCKS), _MAX_DRIFT)
        mean = mean if problem.positive is None else min(mean, max(errors.mean(), 0.25))
    low, high = mean * np.exp(np.clip([-margin, margin], -30, 30))
    if problem.units.kind != "rows":
        # A few groups can be easy by luck. So an error below the source's own moves toward that,
        # as far as a prior with the variance `_SPREAD` takes it.
        below = np.clip(np.log(study.source_error / mean), 0, 2 * np.sqrt(variance))
        mean *= float(np.exp(below * variance / (variance + _SPREAD)))
    return mean, (float(low), float(high if problem.positive is None else min(high, 1.0)))


@dataclass(frozen=True, eq=False)
class Calibration:
    """How an estimator's probabilities came true, on rows that it did not see.

    The rows are sorted by their probability into bins, and each array has an entry for each bin.
    """

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats
    """`low` and `high` bound `observed` at 95%, by Wilson's interval."""
    rows: Floats
    log_loss: float
    accuracy: float
    """The share of rows whose class got a probability above ½."""
    share: float
    """The share of the positive class."""


def calibration(study: Study, method: str, collection: str = "all") -> Calibration | None:
    """The calibration of `method` with all the target's rows, or None if the response is numbers."""
    problem, coef = study.problem, study.scores(study.all_n, collection)[method].coef
    if problem.positive is None or coef is None:
        return None
    rows = problem.target_rows
    linear = np.einsum("nd,nd->n", rows.X, coef[study.folds.of_row])
    chances = problem.loss.predictions(linear)
    count = np.clip(len(rows) // _ROWS_PER_BIN, 2, _MAX_BINS)
    edges = np.quantile(chances, np.arange(1, count) / count)
    bins = np.unique(np.searchsorted(edges, chances), return_inverse=True)[1]
    sizes = np.bincount(bins).astype(float)
    predicted, observed = (np.bincount(bins, values) / sizes for values in (chances, rows.y))
    # Rows of one unit in one bin count for less than independent ones.
    together = np.bincount(
        bins * len(rows.starts) + rows.unit, minlength=len(sizes) * len(rows.starts)
    )
    n = sizes / (
        1 + ((together**2).reshape(len(sizes), -1).sum(axis=1) / sizes - 1) * problem.likeness
    )
    z = Difference.of(0, standard_error=1).margin
    middle = (observed + z**2 / (2 * n)) / (1 + z**2 / n)
    reach = z * np.sqrt(observed * (1 - observed) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return Calibration(
        predicted=predicted,
        observed=observed,
        low=middle - reach,
        high=middle + reach,
        rows=sizes,
        log_loss=float(problem.loss.deviances(linear, rows.y).mean() / 2),
        accuracy=float(np.mean((chances > 0.5) == rows.y)),
        share=float(rows.y.mean()),
    )
