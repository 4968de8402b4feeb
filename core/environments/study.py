"""Every estimator's error on the held-out target rows, for each number n of rows that it may use."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.invariance.estimators import METHODS, fit, least_rows

from . import evidence
from .candidates import find_candidates, squared_errors, triangular
from .problem import MOST_USABLE_ROWS, Problem, Rows

T = TypeVar("T")

COLLECTIONS = ("all", "accepted")
LEAST_N = 2
DRAWS = 20
_GRID = (2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500)
_KEPT = 1000
_KEPT_EVIDENCE = 100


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


@dataclass(frozen=True)
class Difference:
    """One mean error minus another, ± `half_width` for an approximate 95% interval."""

    value: float
    half_width: float

    @property
    def is_clear(self) -> bool:
        return abs(self.value) > self.half_width


class Study:
    """One problem's results, each worked out when first asked for and then kept.

    Draw 0 is the first n usable rows; tests, margins and reported coefficients come from it. Only
    the oracle's choice of subset and the scoring see the held-out rows.
    """

    def __init__(self, problem: Problem, *, screen: int | None = None, seed: int = 0) -> None:
        self.problem = problem
        self.candidates = find_candidates(problem, screen=screen)
        self.most = len(problem.usable)
        self.grid = (*(n for n in _GRID if n < 0.85 * self.most), self.most)
        self.needs = {
            method: least_rows(method, len(problem.features) + 1) for method in tuple(METHODS)
        }
        rng = np.random.default_rng([seed, 1])
        shuffles = (rng.permutation(self.most) for _ in range(DRAWS - 1))
        self._draws = np.array([np.arange(self.most), *shuffles])
        self._held_out = triangular(problem.held_out)
        self._scores: dict[Hashable, Any] = {}
        self._evidence: dict[Hashable, Any] = {}

    @property
    def default_n(self) -> int:
        """Few rows, but enough for every estimator if the target has that many."""
        enough = max(30, 1.2 * max(self.needs.values()))
        return next((n for n in self.grid if n >= enough), self.most)

    def check(self, n: int) -> int:
        if not LEAST_N <= n <= self.most:
            raise InputError(
                f"n must be from {LEAST_N} to {self.most:,}, not {n:,}: the other "
                f"{len(self.problem.held_out):,} target rows are held out (a third, and all "
                f"beyond {MOST_USABLE_ROWS:,})."
            )
        return n

    @cached_property
    def source_tests(self) -> evidence.Tests | None:
        return evidence.among_sources(self.problem, self.candidates.subsets)

    def target_tests(self, n: int) -> evidence.Tests | None:
        return _kept(
            self._evidence,
            ("tests", self.check(n)),
            lambda: evidence.against_target(self.problem, self.candidates.subsets, n),
            _KEPT_EVIDENCE,
        )

    def tests(self, n: int) -> evidence.Tests | None:
        """The test that gives the verdict: among the sources if there are several."""
        return self.source_tests or self.target_tests(n)

    def margins(self, n: int) -> evidence.Margins:
        rows = self.problem.usable.take(slice(self.check(n)))
        return _kept(
            self._evidence,
            ("margins", n),
            lambda: evidence.estimate_margins(rows, self.candidates.coef),
            _KEPT_EVIDENCE,
        )

    def in_force(self, collection: str) -> str:
        """ "all" stands in for "accepted" where the sources accept nothing or cannot be tested."""
        if collection not in COLLECTIONS:
            raise InputError(f"The collection must be “all” or “accepted”, not “{collection}”.")
        if collection == "all" or self.source_tests is None:
            return "all"
        return collection if self.source_tests.accepted.any() else "all"

    def members(self, collection: str) -> np.ndarray:
        """The numbers of the subsets that the estimators choose among."""
        if self.in_force(collection) == "accepted" and self.source_tests:
            return np.flatnonzero(self.source_tests.accepted)
        return np.arange(len(self.candidates.subsets))

    @cached_property
    def subset_errors(self) -> Floats:
        """Each subset's held-out error. Of the estimators, only the oracle may read it."""
        return self._errors(self.candidates.coef)

    def oracle(self, collection: str = "all") -> int:
        members = self.members(collection)
        return int(members[self.subset_errors[members].argmin()])

    def score(self, method: str, n: int, collection: str = "all") -> Score | None:
        """None if the estimator needs more than n rows."""
        if self.check(n) < self.needs[method]:
            return None

        def make() -> Score:
            draws = self._draws[: 1 if n == self.most else DRAWS, :n]
            coef = self.fitted(method, self.problem.usable.take(draws), collection)
            return Score(coef, self._errors(coef))

        return _kept(self._scores, (method, n, self.in_force(collection)), make, _KEPT)

    def fitted(self, method: str, rows: Rows, collection: str = "all") -> Floats:
        """Coefficients for a batch of samples, one row each."""
        coef = self.candidates.coef
        if method == "oracle":
            return np.tile(coef[self.oracle(collection)], (len(rows.y), 1))
        return fit(method, rows.X, rows.y, coef[self.members(collection)], source=coef[-1]).coef

    def difference(
        self, method: str, other: str, n: int, collection: str = "all"
    ) -> Difference | None:
        """Paired over the draws and over the held-out rows, since both are samples."""
        first, second = self.score(method, n, collection), self.score(other, n, collection)
        if first is None or second is None:
            return None

        def make() -> Difference:
            rows = self.problem.held_out
            gaps = (first.coef @ rows.X.T - rows.y) ** 2 - (second.coef @ rows.X.T - rows.y) ** 2
            means = [gaps.mean(axis=0), gaps.mean(axis=1)]
            variance = sum(each.var(ddof=1) / len(each) for each in means if len(each) > 1)
            return Difference(float(gaps.mean()), 2 * float(np.sqrt(variance)))

        return _kept(self._scores, (method, other, n, self.in_force(collection)), make, _KEPT)

    def is_ready(self, n: int, collection: str = "all") -> bool:
        """Whether `prepare` has been through this n."""
        return ("ready", n, collection) in self._scores

    def prepare(self, first: int, collection: str = "all") -> Iterator[float]:
        """Work out n = `first` and then the grid, in short steps that yield the share done."""
        sizes = list(dict.fromkeys((first, *self.grid)))
        for done, n in enumerate(sizes):
            if self.is_ready(n, collection):
                continue
            self.tests(n)
            yield done / len(sizes)
            self.target_tests(n)
            self.margins(n)
            for method in self.needs:
                yield done / len(sizes)
                self.score(method, n, collection)
            _kept(self._scores, ("ready", n, collection), lambda: True, _KEPT)

    def _errors(self, coef: Floats) -> Floats:
        return squared_errors(self._held_out, coef) / len(self.problem.held_out)


def _kept(store: dict[Hashable, Any], key: Hashable, make: Callable[[], T], limit: int) -> T:
    """A value from a store that forgets what was least recently used."""
    store[key] = value = store.pop(key) if key in store else make()
    if len(store) > limit:
        del store[next(iter(store))]
    return value
