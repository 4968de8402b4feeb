"""Every estimator's error in the target, for each number n of target rows that it may use."""

from collections.abc import Iterator

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache
from paretoscope.core.defaults import COLLECTIONS
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.notes import Note, Notes
from paretoscope.core.phrases import named

from . import methods, subsets
from .methods import MAX_FITTED_ROWS, Folds, Score
from .problem import CompressedRows, Problem, Rows

_MIN_N = 2
_GRID = (2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500)
_FEW_TARGET_ROWS = 50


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
        self.max_n = min(2 * self.all_n // 3, MAX_FITTED_ROWS)
        # A size just below the last one would add a point almost on top of it.
        self.grid = (*(n for n in _GRID if n < 0.85 * self.max_n), self.max_n)
        self.min_rows = methods.min_rows(len(problem.terms) + 1)
        self.folds = Folds(problem.target_rows, seed)
        self._results = Cache(1000)
        # Tests and margins have an entry for each of up to 4,096 subsets, so fewer are kept.
        self._evidence = Cache(100)

    @property
    def default_n(self) -> int:
        """Few rows, but enough for every estimator if the target has that many."""
        enough = max(30, 1.2 * max(self.min_rows.values()))
        return next((n for n in self.grid if n >= enough), self.max_n)

    @property
    def notes(self) -> list[Note]:
        """Everything that was done to the data or noticed in it."""
        problem, kept = self.problem, self.candidates.features
        notes = Notes(problem.notes)
        if len(kept) < len(problem.groups):
            notes.add(
                "screening",
                f"Subsets are formed from {len(kept)} of the {len(problem.groups)} features, those "
                f"that forward selection on the source picks: {named(kept, limit=12)}. That can miss "
                "an invariant subset. The set of all features is a candidate too.",
                kept,
            )
        tested = subsets.tested_sources(problem)
        if small := [name for name in problem.source_rows if name not in tested]:
            text = f"Used for fitting, but too small to be tested: {named(small)}."
            notes.add("untested-sources", text, small)
        if self.all_n < _FEW_TARGET_ROWS:
            notes.add(
                "few-rows", f"The target has only {self.all_n} rows, so the errors are rough."
            )
        return notes

    def check_n(self, n: int) -> None:
        """Raise InputError unless n target rows can be used."""
        if not (_MIN_N <= n <= self.max_n or n == self.all_n):
            raise InputError(
                f"n must be from {_MIN_N} to {self.max_n:,}, or “all” for the target's "
                f"{self.all_n:,} rows, not {n:,}."
            )

    @property
    def source_tests(self) -> InvarianceTests | None:
        """Each subset's test across the sources, or None if fewer than two can be tested."""
        return self._results.get(
            "source tests", lambda: subsets.among_sources(self.problem, self.candidates.subsets)
        )

    def target_tests(self, n: int) -> InvarianceTests | None:
        """Each subset's test between the source and the target, or None with too few rows."""
        self.check_n(n)
        return self._evidence.get(
            ("tests", n), lambda: subsets.against_target(self.problem, self.candidates.subsets, n)
        )

    def passes_tests(self, n: int) -> Mask:
        """The subsets that every test accepts. None passes if no test can be made."""
        made = [tests for tests in (self.source_tests, self.target_tests(n)) if tests]
        if not made:
            return np.zeros(len(self.candidates.subsets), dtype=bool)
        return np.logical_and.reduce([tests.is_accepted for tests in made])

    def margins(self, n: int) -> subsets.Margins:
        """Each subset's margin on the first n target rows, or on `MAX_FITTED_ROWS` if n is more."""
        self.check_n(n)
        rows = self.problem.target_rows.take(slice(min(n, MAX_FITTED_ROWS)))
        return self._evidence.get(
            ("margins", n), lambda: subsets.estimate_margins(rows, self.candidates.coef)
        )

    @property
    def stability(self) -> subsets.Stability | None:
        """How much each subset's fit changes, or None if the environments are too small to say."""
        return self._results.get(
            "stability", lambda: subsets.measure_stability(self.problem, self.candidates)
        )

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

    @property
    def subset_errors(self) -> Floats:
        """Each subset's error on all target rows. Of the estimators, only the oracle may read it."""
        target, coef = self.problem.target_rows, self.candidates.coef
        return self._results.get(
            "subset errors", lambda: CompressedRows(target).mean_squared_errors(coef)
        )

    def oracle(self, collection: str = "all") -> int:
        """The index of the collection's subset with the least error in the target."""
        members = self._members(collection)
        return int(members[self.subset_errors[members].argmin()])

    def score(self, method: str, n: int, collection: str = "all") -> Score | None:
        """The estimator's errors on rows that it did not see, or None if it needs more rows."""
        self.check_n(n)
        if method not in self.min_rows:
            raise InputError(
                f"There is no method {method!r}. Use one of: {', '.join(self.min_rows)}."
            )
        if min(n, self.folds.max_n) < self.min_rows[method]:
            return None
        used = "all" if method in methods.PLAIN_METHODS else self.collection_used(collection)
        return self._results.get(
            ("score", method, n, used),
            lambda: self.folds.score(lambda samples: self._fit(method, samples, used), n),
        )

    def mean_errors(self, n: int, collection: str = "all") -> dict[str, float]:
        """The mean squared error of each estimator for which n rows are enough."""
        scores = {method: self.score(method, n, collection) for method in self.min_rows}
        return {method: score.mean for method, score in scores.items() if score}

    def fitted(self, method: str, n: int, collection: str = "all") -> Floats:
        """The estimator's coefficients on the first n target rows, in the units of `Rows`."""
        self.check_n(n)
        rows = self.problem.target_rows.take(slice(n))
        return self._results.get(
            ("fit", method, n, self.collection_used(collection)),
            lambda: self._fit(method, Rows(rows.X[None], rows.y[None]), collection)[0],
        )

    def coefficients(self, n: int, collection: str = "all") -> dict[str, Floats]:
        """Each estimator's intercept and slopes, in the columns' own units. The oracle has none."""
        return {
            method: self.problem.in_own_units(self.fitted(method, n, collection))
            for method, needed in self.min_rows.items()
            if method != methods.ORACLE and needed <= n
        }

    def is_ready(self, n: int, collection: str = "all") -> bool:
        """Whether `prepare` has computed the errors for this n."""
        return ("ready", n, collection) in self._results

    def prepare(self, first_n: int, collection: str = "all") -> Iterator[float]:
        """Compute the errors for all rows, `first_n` and the grid, and yield the share done.

        It yields between all its slow steps, so that the caller can give up at any of them.
        """
        sizes = list(dict.fromkeys((self.all_n, first_n, *self.grid)))
        for done, n in enumerate(sizes):
            if self.is_ready(n, collection):
                continue
            for method in self.min_rows:
                yield done / len(sizes)
                self.score(method, n, collection)
            # The mark is cached beside the scores, so that it does not outlive them for long.
            self._results.get(("ready", n, collection), lambda: True)

    def _members(self, collection: str) -> Indices:
        """The indices of the subsets that the estimators choose among."""
        used = self.collection_used(collection)
        if used == "accepted" and self.source_tests:
            return np.flatnonzero(self.source_tests.is_accepted)
        if used == "stable" and self.stability:
            return np.sort(self.stability.most_stable)
        return np.arange(len(self.candidates.subsets))

    def _fit(self, method: str, samples: Rows, collection: str) -> Floats:
        """A row of coefficients for each sample of a batch."""
        coef = self.candidates.coef
        if method == methods.ORACLE:
            return np.tile(coef[self.oracle(collection)], (len(samples), 1))
        return methods.fit_samples(method, samples, coef[self._members(collection)], coef[-1])
