"""Every estimator's error on the held-out target rows, for each number n of rows that it may use."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.caching import Cache, cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.candidates import InvarianceTests
from paretoscope.core.invariance.estimators import ESTIMATORS, estimator, fit
from paretoscope.core.significance import Difference

from . import evidence
from .candidates import find_candidates
from .notes import FewHeldOutRows, Note, UntestedSources
from .problem import MAX_USABLE_ROWS, Problem, Rows
from .regression import CompressedRows

COLLECTIONS = ("all", "accepted")
"""The estimators choose among all the subsets, or among those that the sources accept."""
_MIN_N = 2
_DRAWS = 20
_GRID = (2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500)
_FEW_HELD_OUT_ROWS = 30


@dataclass(frozen=True, eq=False)
class Score:
    """One estimator at one n: its coefficients and its held-out error in each draw of n rows."""

    coef: Floats
    errors: Floats

    @property
    def mean(self) -> float:
        return float(self.errors.mean())

    @cached_property
    def band(self) -> Floats:
        """The 10% and 90% quantiles over the draws."""
        return np.quantile(self.errors, (0.1, 0.9))


class Study:
    """The results for one problem, each computed when it is first asked for and then cached.

    In the methods, `n` is the number of target rows that may be used, `method` is a key of
    `ESTIMATORS`, and `collection` is one of `COLLECTIONS`. An estimator is scored on several draws
    of n usable rows. The first draw is the first n rows, and the tests, the margins and the
    coefficients come from it. Only the scoring and the oracle see the held-out rows.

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
    max_n : int
        The number of usable target rows.
    grid : tuple of int
        The values of n on the error curves.
    min_rows : dict
        The least n with which each estimator works.
    """

    def __init__(self, problem: Problem, *, screen: int | None = None, seed: int = 0) -> None:
        self.problem = problem
        self.candidates = find_candidates(problem, screen=screen)
        self.max_n = len(problem.usable)
        # A size just below the last one would add a point almost on top of it.
        self.grid = (*(n for n in _GRID if n < 0.85 * self.max_n), self.max_n)
        self._dimension = len(problem.features) + 1
        self.min_rows = {key: each.min_rows(self._dimension) for key, each in ESTIMATORS.items()}
        rng = np.random.default_rng([seed, 1])
        shuffles = [rng.permutation(self.max_n) for _ in range(_DRAWS - 1)]
        self._draws = np.array([np.arange(self.max_n), *shuffles])
        self._held_out = CompressedRows(problem.held_out)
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
        problem = self.problem
        notes: list[Note] = [*problem.notes, *self.candidates.notes]
        tested = evidence.tested_sources(problem)
        untested = tuple(name for name in problem.source_rows if name not in tested)
        if untested:
            notes.append(UntestedSources(untested))
        if len(problem.held_out) < _FEW_HELD_OUT_ROWS:
            notes.append(FewHeldOutRows(len(problem.held_out)))
        return notes

    def check_n(self, n: int) -> None:
        """Raise InputError unless n target rows can be used."""
        if not _MIN_N <= n <= self.max_n:
            raise InputError(
                f"n must be from {_MIN_N} to {self.max_n:,}, not {n:,}: the other "
                f"{len(self.problem.held_out):,} target rows are held out (a third, and all "
                f"beyond {MAX_USABLE_ROWS:,})."
            )

    @property
    def source_tests(self) -> InvarianceTests | None:
        """Each subset's test across the sources, or None if fewer than two can be tested."""
        return self._results.get(
            "source tests", lambda: evidence.among_sources(self.problem, self.candidates.subsets)
        )

    def target_tests(self, n: int) -> InvarianceTests | None:
        """Each subset's test between the source and the target, or None with too few rows."""
        self.check_n(n)
        return self._evidence.get(
            ("tests", n), lambda: evidence.against_target(self.problem, self.candidates.subsets, n)
        )

    def passes_tests(self, n: int) -> Mask:
        """The subsets that every test accepts. None passes if no test can be made."""
        made = [tests for tests in (self.source_tests, self.target_tests(n)) if tests]
        if not made:
            return np.zeros(len(self.candidates.subsets), dtype=bool)
        return np.logical_and.reduce([tests.is_accepted for tests in made])

    def margins(self, n: int) -> evidence.Margins:
        """Each subset's margin on the first n usable rows."""
        self.check_n(n)
        rows = self.problem.usable.take(slice(n))
        return self._evidence.get(
            ("margins", n), lambda: evidence.estimate_margins(rows, self.candidates.coef)
        )

    def collection_used(self, collection: str) -> str:
        """The collection asked for, or "all" if the sources accept nothing or cannot be tested."""
        if collection not in COLLECTIONS:
            raise InputError(f"The collection must be “all” or “accepted”, not “{collection}”.")
        if collection == "accepted" and self.source_tests and self.source_tests.accepted:
            return "accepted"
        return "all"

    @property
    def subset_errors(self) -> Floats:
        """Each subset's held-out error. Of the estimators, only the oracle may read it."""
        return self._results.get(
            "subset errors", lambda: self._held_out.mean_squared_errors(self.candidates.coef)
        )

    def oracle(self, collection: str = "all") -> int:
        """The index of the collection's subset with the least held-out error."""
        members = self._members(collection)
        return int(members[self.subset_errors[members].argmin()])

    def score(self, method: str, n: int, collection: str = "all") -> Score | None:
        """The estimator's held-out errors, or None if it needs more than n rows."""
        self.check_n(n)
        if n < estimator(method).min_rows(self._dimension):
            return None

        def compute() -> Score:
            # With every usable row in use, all the draws would hold the same rows.
            draws = self._draws[:1] if n == self.max_n else self._draws[:, :n]
            coef = self._fit(method, self.problem.usable.take(draws), collection)
            return Score(coef, self._held_out.mean_squared_errors(coef))

        return self._results.get(("score", method, n, self.collection_used(collection)), compute)

    def mean_errors(self, n: int, collection: str = "all") -> dict[str, float]:
        """The mean held-out error of each estimator for which n rows are enough."""
        scores = {method: self.score(method, n, collection) for method in self.min_rows}
        return {method: score.mean for method, score in scores.items() if score}

    def difference(
        self, method: str, other: str, n: int, collection: str = "all"
    ) -> Difference | None:
        """The mean error of `method` minus that of `other`, or None if either needs more rows."""
        first, second = self.score(method, n, collection), self.score(other, n, collection)
        if first is None or second is None:
            return None

        def compute() -> Difference:
            rows = self.problem.held_out
            gaps = rows.squared_errors(first.coef) - rows.squared_errors(second.coef)
            # The held-out rows and the draws are both samples, so each adds to the variance.
            by_row, by_draw = gaps.mean(axis=0), gaps.mean(axis=1)
            variance = sum(
                means.var(ddof=1) / len(means) for means in (by_row, by_draw) if len(means) > 1
            )
            return Difference.of(gaps.mean(), standard_error=np.sqrt(variance))

        key = ("difference", method, other, n, self.collection_used(collection))
        return self._results.get(key, compute)

    def coefficients(self, n: int | None, collection: str = "all") -> dict[str, Floats]:
        """Each estimator's intercept and slopes, in the columns' own units. The oracle has none.

        With None for n, they are fitted on every target row, the held-out ones included.
        """
        usable, held_out = self.problem.usable, self.problem.held_out
        if n is None:
            rows = Rows(np.vstack([usable.X, held_out.X]), np.concatenate([usable.y, held_out.y]))
        else:
            self.check_n(n)
            rows = usable.take(slice(n))
        batch_of_one = Rows(rows.X[None], rows.y[None])
        return {
            method: self.problem.in_own_units(self._fit(method, batch_of_one, collection)[0])
            for method, needed in self.min_rows.items()
            if method != "oracle" and needed <= len(rows)
        }

    def is_ready(self, n: int, collection: str = "all") -> bool:
        """Whether `prepare` has computed the results for this n."""
        return ("ready", n, collection) in self._results

    def prepare(self, first_n: int, collection: str = "all") -> Iterator[float]:
        """Compute the results for `first_n` and then for the grid, and yield the share done.

        It yields between all its slow steps, so that the caller can give up at any of them.
        """
        sizes = list(dict.fromkeys((first_n, *self.grid)))
        for done, n in enumerate(sizes):
            if self.is_ready(n, collection):
                continue
            share = done / len(sizes)
            _ = self.source_tests
            yield share
            self.target_tests(n)
            self.margins(n)
            for method in self.min_rows:
                yield share
                self.score(method, n, collection)
            # The mark is cached beside the scores, so that it does not outlive them for long.
            self._results.get(("ready", n, collection), lambda: True)

    def _members(self, collection: str) -> Indices:
        """The indices of the subsets that the estimators choose among."""
        if self.collection_used(collection) == "accepted" and self.source_tests:
            return np.flatnonzero(self.source_tests.is_accepted)
        return np.arange(len(self.candidates.subsets))

    def _fit(self, method: str, samples: Rows, collection: str) -> Floats:
        """A row of coefficients for each sample of a batch."""
        coef = self.candidates.coef
        if method == "oracle":
            return np.tile(coef[self.oracle(collection)], (len(samples), 1))
        candidates = coef[self._members(collection)]
        return fit(method, samples.X, samples.y, candidates, source=coef[-1]).coef
