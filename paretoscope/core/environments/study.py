"""Every estimator's error in the target, for each number n of target rows that it may use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache, cached_property
from paretoscope.core.defaults import COLLECTIONS
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named
from paretoscope.core.significance import Difference

from . import methods, subsets
from .losses import Rows
from .methods import Folds, Score
from .problem import Problem

_MIN_N = 2
_MAX_N = 2000
_GRID = (2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500)
_AMPLE_ROWS = 500
"""With so many independent source rows for each term, no few units sway the source's fits."""


@dataclass(frozen=True, eq=False)
class Margins:
    """How far each subset's mean squared error on some target rows is above the lowest."""

    lowest: float
    values: Floats
    half_widths: Floats
    """Half the width of each margin's 95% interval. NaN if the rows are a single unit."""
    order: Indices
    """The subsets' indices, by rising margin."""
    threshold: float
    """The talk's τ = σ²·log|H|/n. The lowest error stands for σ², H are the subsets that are not
    clearly behind, and n is the number of independent rows that these are worth."""

    @property
    def is_behind(self) -> Mask:
        return self.values > self.half_widths


class Study:
    """The results for one problem, each computed when it is first asked for and then cached.

    In the methods, `n` is the number of target rows that may be used: up to `max_n`, or `all_n`.
    `method` is a key of `min_rows`, and `collection` is one of `COLLECTIONS`. Errors come from
    `Folds`. The tests, the margins and the coefficients come from the first n target rows.

    Parameters
    ----------
    problem : Problem
        The result of `build_problem`.
    screen : int, optional
        How many features the subsets are formed from. By default all are, unless there are many.
    seed : int
        Seeds the draws.

    Attributes
    ----------
    all_n : int
        The number of target rows.
    max_n : int
        The largest n short of that.
    grid : tuple of int
        The values of n on the error curves, up to `max_n`.
    min_rows : dict
        The least n with which each estimator works.
    """

    def __init__(self, problem: Problem, *, screen: int | None = None, seed: int = 0) -> None:
        self.problem = problem
        self.candidates = subsets.find_candidates(problem, screen=screen)
        self.all_n = len(problem.target_rows)
        self.folds = Folds(problem.target_rows, problem.loss, seed, problem.gap)
        self.max_n = min(2 * self.all_n // 3, self.folds.max_n, _MAX_N)
        # A size just below the last one would add a point almost on top of it.
        self.grid = (*(n for n in _GRID if n < 0.85 * self.max_n), self.max_n)
        self.min_rows = methods.min_rows(problem)
        self._results = Cache(400)
        self.remembered = self._results.get
        # Tests and margins have an entry for each of up to 4,096 subsets.
        self._evidence = Cache(100)

    @property
    def half_n(self) -> int:
        """The size on the grid that is nearest to half the target's rows."""
        return min(self.grid, key=lambda n: abs(n - self.all_n / 2))

    @cached_property
    def notes(self) -> list[Note]:
        """Everything that was done to the data or noticed in it."""
        problem, kept = self.problem, self.candidates.features
        notes = Notes(problem.notes)
        if len(kept) < len(problem.feature_terms):
            notes.add(
                "screening",
                f"Subsets are formed from {len(kept)} of the {len(problem.feature_terms)} features, "
                f"those that forward selection on the source picks: {named(kept, limit=12)}. That can "
                "miss an invariant subset. The set of all features is a candidate too.",
                kept,
            )
        tested = subsets.tested_sources(problem)
        if small := [name for name in problem.source_rows if name not in tested]:
            text = f"Used for fitting, but too small to be tested: {named(small)}."
            notes.add("untested-sources", text, small)
        return notes

    def check_n(self, n: int) -> None:
        """Raise InputError unless n target rows can be used."""
        if not (_MIN_N <= n <= self.max_n or n == self.all_n):
            raise InputError(
                f"n must be from {_MIN_N} to {self.max_n:,}, or “all” for the target's "
                f"{self.all_n:,} rows, not {n:,}."
            )

    @cached_property
    def source_fits(self) -> Floats:
        """The source's fit on each subset, as a row with the intercept first."""
        return np.concatenate([self._source_fits(batch) for batch in self._batches])

    @cached_property
    def source_error(self) -> float:
        """The error of the source's fit on all features, in the source."""
        return float(self.problem.loss.errors(self.problem.source, self.source_fits[-1]).mean())

    @cached_property
    def source_tests(self) -> InvarianceTests | None:
        """Each subset's test across the sources, or None if fewer than two can be tested."""
        return self._test(list(subsets.tested_sources(self.problem).values()))

    def target_tests(self, n: int) -> InvarianceTests | None:
        """Each subset's test between the source and the target, or None with too few units."""
        both = [self.problem.source, self._first_rows(n)]
        return self._evidence.get(("tests", n), lambda: self._test(both))

    def passes_tests(self, n: int) -> Mask:
        """The subsets that every test accepts. None passes if no test can be made."""
        made = [tests for tests in (self.source_tests, self.target_tests(n)) if tests]
        if not made:
            return np.zeros(len(self.candidates.subsets), dtype=bool)
        return np.logical_and.reduce([tests.is_accepted for tests in made])

    def margins(self, n: int) -> Margins:
        """Each subset's margin on the first n target rows."""
        return self._evidence.get(("margins", n), lambda: self._margins(self._first_rows(n)))

    @cached_property
    def stability(self) -> subsets.Stability | None:
        """How much each subset's fit changes, or None if the environments are too small to say."""
        return subsets.measure_stability(self.problem, self.candidates.subsets, self.source_fits)

    @cached_property
    def shifts(self) -> subsets.Shifts:
        return subsets.measure_shifts(self.problem)

    def collection_used(self, collection: str) -> str:
        """The collection asked for, or "all" if the sources cannot supply it."""
        if collection not in COLLECTIONS:
            raise InputError(
                f"The collection must be “all”, “accepted” or “stable”, not “{collection}”."
            )
        if collection == "accepted" and self.source_tests and self.source_tests.accepted:
            return collection
        if collection == "stable" and self.stability and not self.stability.uses_target:
            return collection
        return "all"

    @cached_property
    def subset_errors(self) -> Floats:
        """Each subset's error on all target rows. Of the estimators, only the oracle may read it."""
        return self._mean_errors(self.problem.target_rows)

    def oracle(self, collection: str = "all") -> int:
        """The index of the collection's subset with the least error in the target."""
        members = self._members(collection)
        return int(members[self.subset_errors[members].argmin()])

    def scores(self, n: int, collection: str = "all") -> dict[str, Score]:
        """The errors, on rows that it did not see, of each estimator for which n rows are enough."""
        self.check_n(n)
        used = self.collection_used(collection)
        return self._results.get(
            ("scores", n, used), lambda: self.folds.score(partial(self._fit, used), n)
        )

    def mean_errors(self, n: int, collection: str = "all") -> dict[str, float]:
        """The mean of each of the `scores`."""
        return {method: score.mean for method, score in self.scores(n, collection).items()}

    def fitted(self, n: int, collection: str = "all") -> dict[str, Floats]:
        """Each estimator's coefficients on the first n target rows, in the units of `Rows`."""
        self.check_n(n)
        used = self.collection_used(collection)
        fits = self._results.get(("fits", n, used), lambda: self._fit(used, [np.arange(n)], None))
        return {key: fits[key][0] for key in self.min_rows if key in fits and key != methods.ORACLE}

    def coefficients(self, n: int, collection: str = "all") -> dict[str, Floats]:
        """What is `fitted`, in the columns' own units."""
        fits = self.fitted(n, collection)
        return {method: self.problem.in_own_units(coef) for method, coef in fits.items()}

    def is_ready(self, n: int, collection: str = "all") -> bool:
        """Whether `prepare` has computed the errors for this n."""
        return ("ready", n, collection) in self._results

    def prepare(self, sizes: Sequence[int], collection: str = "all") -> Iterator[float]:
        """Compute the errors for all rows, for half of them and for `sizes`, and yield the share done.

        It yields between its slow steps, so that the caller can give up at any of them.
        """
        for done, batch in enumerate(self._batches):
            if ("source", batch.start) not in self._results and "source_fits" not in vars(self):
                yield 0.3 * done / len(self._batches)
                self._source_fits(batch)
        wanted = list(dict.fromkeys((self.all_n, self.half_n, *sizes)))
        for done, n in enumerate(wanted):
            if not self.is_ready(n, collection):
                yield 0.3 + 0.7 * done / len(wanted)
                self.scores(n, collection)
                # The mark is cached beside the scores, so that it does not outlive them for long.
                self._results.get(("ready", n, collection), lambda: True)

    def _first_rows(self, n: int) -> Rows:
        self.check_n(n)
        return self.problem.target_rows.take(slice(n))

    @property
    def _batches(self) -> list[slice]:
        """The set of all features stands alone, so that its fit takes every row."""
        last = len(self.candidates.subsets) - 1
        return [*subsets.batches(last), slice(last, last + 1)]

    def _source_fits(self, batch: slice) -> Floats:
        fit = partial(self.problem.loss.fit, self.problem.source, self.candidates.subsets[batch])
        return self._results.get(("source", batch.start), fit)

    def _test(self, environments: list[Rows]) -> InvarianceTests | None:
        problem, candidates = self.problem, self.candidates.subsets
        return subsets.robust_tests(
            environments,
            candidates,
            self.source_fits,
            problem.loss,
            problem.likeness,
            problem.is_time,
        )

    def _source_fits_without(self, left_out: Indices) -> Sequence[Floats]:
        """For each row of folds, the source's fits without the groups or times of those folds.

        If the source has none of them, or too many others for it to matter, that is one array.
        """
        problem, shared, folds = self.problem, self.problem.shared_units, self.folds.count
        is_ample = len(shared) > _AMPLE_ROWS * len(problem.terms) * problem.design_effect
        if is_ample or shared.max() < 0:
            return [self.source_fits]

        def refit() -> Floats:
            fold_of_row = np.where(shared < 0, folds, shared % folds)
            parts = [problem.source.take(fold_of_row == fold) for fold in range(folds + 1)]
            samples = (np.arange(folds + 1) != left_out[..., None]).all(axis=1)
            return problem.loss.refit(parts, samples, self.candidates.subsets, self.source_fits)

        return list(self._results.get(("source without", left_out.shape), refit))

    def _errors(self, rows: Rows, members: slice) -> Floats:
        """Some subsets' errors on target `rows`, by fits that saw no row of the same unit."""
        fits, loss = self._source_fits_without(self.folds.singles), self.problem.loss
        if len(fits) == 1:
            return loss.errors(rows, fits[0][members])
        errors = np.empty((len(fits[0][members]), len(rows)))
        for fold, coef in enumerate(fits):
            own = self.folds.of_row[: len(rows)] == fold
            errors[:, own] = loss.errors(rows.take(own), coef[members])
        return errors

    def _mean_errors(self, rows: Rows) -> Floats:
        return np.concatenate([self._errors(rows, batch).mean(axis=1) for batch in self._batches])

    def _margins(self, rows: Rows) -> Margins:
        means = self.subset_errors if len(rows) == self.all_n else self._mean_errors(rows)
        order = np.argsort(means, kind="stable")
        leader = self._errors(rows, slice(order[0], order[0] + 1))
        totals = (rows.totals(self._errors(rows, batch) - leader) for batch in self._batches)
        widths = np.concatenate([Difference.clustered(each, rows.sizes).margin for each in totals])
        lowest, widths[order[0]] = float(means[order[0]]), 0.0
        n_close = int((~(means - lowest > widths)).sum())
        n = max(len(rows) / self.problem.design_effect, 1)
        return Margins(lowest, means - lowest, widths, order, lowest * np.log(max(n_close, 2)) / n)

    def _members(self, collection: str) -> Indices:
        """The indices of the subsets that the estimators choose among."""
        used = self.collection_used(collection)
        if used == "accepted" and self.source_tests:
            return np.flatnonzero(self.source_tests.is_accepted)
        if used == "stable" and self.stability:
            return np.sort(self.stability.most_stable)
        return np.arange(len(self.candidates.subsets))

    def _fit(
        self, collection: str, draws: Sequence[Indices], left_out: Indices | None
    ) -> dict[str, Floats]:
        """Each estimator's fit on each of the `draws`, which leave out these folds or none."""
        members = self._members(collection)
        fits = [self.source_fits] if left_out is None else self._source_fits_without(left_out)
        best = int(np.searchsorted(members, self.oracle(collection)))
        return methods.fit_draws(self.problem, draws, [each[[*members, -1]] for each in fits], best)
