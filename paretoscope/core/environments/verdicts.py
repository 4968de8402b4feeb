"""The conclusions of a study, as records: does invariance help, what to use, and what the tests say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.significance import Difference

from .methods import PLAIN_METHODS, RIDGE, Score, competitors, first_best
from .study import Study
from .subsets import tested_sources

Answer = Literal["yes", "no", "can't tell"]
WORTHWHILE = 0.02
"""A smaller share of the mean squared error is no gain to speak of. It is 1% of the root."""
MIN_ROWS_TO_TELL = 15
"""With fewer target rows, the intervals are too unreliable for a yes or a no."""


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
        """The first comparison that gives a yes or a no, or else that with the stronger baseline."""
        if self.helped == "can't tell":
            unsettled = [each for each in self.comparisons if each.answer != "yes"]
            return (unsettled or self.comparisons)[-1]
        return next(each for each in self.comparisons if each.answer == self.helped)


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
    attempts = {method: study.score(method, n, collection) for method in competitors()}
    scores = {method: score for method, score in attempts.items() if score}
    plain = {method: score for method, score in scores.items() if method in PLAIN_METHODS}
    with_subsets = {method: score for method, score in scores.items() if method not in plain}
    chosen = replace(scores[_best(with_subsets)], by_row=study.folds.after_choosing(with_subsets))
    comparisons = tuple(
        Comparison(method, scores[method].mean, _gain(chosen, scores[method], n))
        for method in dict.fromkeys([RIDGE, _best(plain)])
    )
    answers = {each.answer for each in comparisons}
    helped: Answer = "can't tell"
    if study.all_n >= MIN_ROWS_TO_TELL and (answers == {"yes"} or "no" in answers):
        helped = "no" if "no" in answers else "yes"

    eligible = {"yes": with_subsets, "no": plain, "can't tell": scores}[helped]
    recommended = _best(eligible)
    # Allowing for the choice must never make an estimator look better than it measured.
    errors = max(study.folds.after_choosing(eligible), scores[recommended].by_row, key=np.mean)
    return Verdict(
        n=n,
        helped=helped,
        recommended=recommended,
        expected_error=float(errors.mean()),
        interval=_interval(errors, len(study.problem.terms) + 1),
        subsets_error=chosen.mean,
        lowest_subsets_error=min(score.mean for score in with_subsets.values()),
        comparisons=comparisons,
    )


def final_verdict(study: Study, preferred: str, collection: str = "all") -> Verdict:
    """The verdict with all the target's rows, whose estimator is the one to put to use.

    The `preferred` estimator stays unless another does better by a worthwhile share. What is best
    with few rows can be poor with many, since the source's fits do not improve with them.
    """
    final = verdict(study, study.all_n, collection)
    own, best = (study.score(each, final.n, collection) for each in (preferred, final.recommended))
    if not (own and best) or own.mean > best.mean * (1 + WORTHWHILE):
        return final
    factor = max(own.mean / final.expected_error, 1.0) if final.expected_error else 1.0
    return replace(
        final,
        recommended=preferred,
        expected_error=factor * final.expected_error,
        interval=(factor * final.interval[0], factor * final.interval[1]),
    )


def _best(scores: Mapping[str, Score]) -> str:
    return list(scores)[first_best(np.array([score.mean for score in scores.values()]))]


def _gain(score: Score, baseline: Score, n: int) -> Difference:
    by_row, by_draw = baseline.by_row - score.by_row, baseline.by_draw - score.by_draw
    rows = len(by_row)
    # Each row also enters the fits that the others score, which can double the variance when the
    # fits take nearly all the rows. The draws are a sample too, and add their own.
    variance = (1 + n / rows) * by_row.var(ddof=1) / rows + by_draw.var(ddof=1) / len(by_draw)
    return Difference.of(
        by_row.mean(),
        standard_error=np.sqrt(variance),
        degrees_of_freedom=rows - 1,
        negligible=WORTHWHILE * baseline.mean,
    )


def _interval(errors: Floats, dimension: int) -> tuple[float, float]:
    """A t interval for the logarithm of the mean, since squared errors are skewed."""
    mean, rows = float(errors.mean()), len(errors)
    # A few rows often miss the tail, so the variance is taken to be at least that of normal noise.
    relative_variance = max(float(errors.var(ddof=1)) / mean**2 if mean else 0.0, 2.0)
    # The fitted coefficients are noisy too, the more so the fewer rows there are for each.
    variance = relative_variance * (1 + min(dimension / rows, 1.0)) / rows
    margin = Difference.of(0, standard_error=np.sqrt(variance), degrees_of_freedom=rows - 1).margin
    return mean * float(np.exp(-margin)), mean * float(np.exp(margin))
