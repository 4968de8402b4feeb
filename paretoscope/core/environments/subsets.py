"""The subsets of the features, and the evidence on each: its tests, its margin and its stability."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.defaults import DEFAULT_SCREEN, MAX_SCREEN
from paretoscope.core.invariance.candidates import InvarianceTests, all_subsets
from paretoscope.core.invariance.estimators import subset_fits
from paretoscope.core.invariance.models import Subset
from paretoscope.core.significance import Difference

from .problem import CompressedRows, Problem, Rows

# The subsets to try and their least-squares fits. Only source rows are seen here.


@dataclass(frozen=True, eq=False)
class Candidates:
    subsets: tuple[Subset, ...]
    """Each lists its terms. The last one holds them all."""
    features: tuple[str, ...]
    """The features that the subsets are formed from."""
    coef: Floats
    """The source's fit on each subset, as a row with the intercept first."""


def find_candidates(problem: Problem, *, screen: int | None = None) -> Candidates:
    """Every subset of the `screen` features that forward selection picks, and the full set."""
    groups = problem.groups
    source = CompressedRows(problem.source)
    if screen is None:
        screen = len(groups) if len(groups) <= MAX_SCREEN else DEFAULT_SCREEN
    is_screened = screen < len(groups)
    kept = _forward_selection(source, groups, screen) if is_screened else tuple(groups)
    subsets = [
        tuple(term for index in chosen for term in groups[kept[index]])
        for chosen in all_subsets(range(len(kept)))
    ]
    if is_screened:
        subsets.append(tuple(range(len(problem.terms))))
    return Candidates(
        subsets=tuple(subsets),
        features=kept,
        coef=np.array([source.fit(subset) for subset in subsets]),
    )


def _forward_selection(
    source: CompressedRows, groups: dict[str, Subset], size: int
) -> tuple[str, ...]:
    """Choose `size` of the features, each time adding the one that lowers the error most."""
    terms: list[int] = []
    remaining = list(groups)
    for _ in range(size):
        fits = np.array([source.fit([*terms, *groups[name]]) for name in remaining])
        terms += groups[remaining.pop(int(source.mean_squared_errors(fits).argmin()))]
    return tuple(name for name in groups if name not in remaining)


# The evidence on each subset: its invariance tests and its margin.

MIN_TESTED_ROWS = 5
"""An environment with fewer rows takes no part in a test."""
_MAX_TESTED_ROWS = 20_000
"""A test takes at most this many rows, shared evenly among the environments."""


@dataclass(frozen=True, eq=False)
class Margins:
    """How far each subset's mean squared error is above the lowest."""

    values: Floats
    half_widths: Floats
    """Half the width of each margin's 95% interval."""
    order: Indices
    """The subsets' indices, by rising margin."""


def tested_sources(problem: Problem) -> list[str]:
    """The source environments that are large enough to be tested."""
    return [name for name, rows in problem.source_rows.items() if len(rows) >= MIN_TESTED_ROWS]


def among_sources(problem: Problem, subsets: Sequence[Subset]) -> InvarianceTests | None:
    """Invariant causal prediction. The result is None without two source environments."""
    parts = [problem.source.take(problem.source_rows[name]) for name in tested_sources(problem)]
    return _test(parts, subsets) if len(parts) >= 2 else None


def against_target(problem: Problem, subsets: Sequence[Subset], n: int) -> InvarianceTests | None:
    """The same test between the pooled source and n target rows, or None if those are too few."""
    if min(n, len(problem.source)) < MIN_TESTED_ROWS:
        return None
    return _test([problem.source, problem.target_rows.take(slice(n))], subsets)


def _test(environments: list[Rows], subsets: Sequence[Subset]) -> InvarianceTests:
    share = slice(_MAX_TESTED_ROWS // len(environments))
    return robust_tests([rows.take(share) for rows in environments], subsets)


def estimate_margins(rows: Rows, coef: Floats) -> Margins:
    """Compare each predictor in `coef` with the best of them, row by row. Needs two rows."""
    losses = rows.squared_errors(coef)
    order = np.argsort(losses.mean(axis=1), kind="stable")
    losses -= losses[order[0]].copy()
    # This is `Difference.paired` without its search for gaps, which is slow on so large an array.
    behind = Difference.of(
        losses.mean(axis=1),
        standard_error=losses.std(axis=1, ddof=1) / np.sqrt(len(rows)),
        degrees_of_freedom=len(rows) - 1,
    )
    return Margins(np.maximum(behind.value, 0), behind.margin, order)


# A test of invariance that does not need normal noise.
#
# Each subset is fitted on the pooled rows. Its residuals are compared across the environments in
# their means, by an analysis of variance, and in their spreads, by the Brown–Forsythe test: the same
# analysis of the distances from each environment's median. An F-test of variances would reject far
# too often under heavy tails.

ALPHA = 0.05
_BATCH = 64
"""How many subsets' residuals are held in memory at once."""


def robust_tests(environments: Sequence[Rows], subsets: Sequence[Subset]) -> InvarianceTests:
    """Test `subsets` on two or more `environments`. A p-value is twice the lower of its two parts."""
    X = np.concatenate([rows.X for rows in environments])
    y = np.concatenate([rows.y for rows in environments])
    with_intercept = [(0, *(term + 1 for term in subset)) for subset in subsets]
    fits = subset_fits(X.T @ X, X.T @ y, with_intercept)
    parts = []
    for start in range(0, len(fits), _BATCH):
        residuals = [rows.y - fits[start : start + _BATCH] @ rows.X.T for rows in environments]
        distances = [np.abs(each - np.median(each, axis=1, keepdims=True)) for each in residuals]
        parts.append(np.minimum(_equal_means(residuals), _equal_means(distances)))
    p_values = np.minimum(2 * np.concatenate(parts), 1.0)
    return InvarianceTests(tuple(subsets), p_values, ALPHA)


def _equal_means(groups: list[Floats]) -> Floats:
    """The p-value of a one-way analysis of variance, for each row of the groups."""
    sizes = np.array([group.shape[1] for group in groups])
    means = np.array([group.mean(axis=1) for group in groups])
    overall = sizes @ means / sizes.sum()
    between = sizes @ (means - overall) ** 2
    within = sizes @ np.array([group.var(axis=1) for group in groups])
    freedom_between, freedom_within = len(groups) - 1, sizes.sum() - len(groups)
    # Where all values are equal, rounding errors must not count as a difference.
    within += 1e-12 * sizes.sum() * overall**2 + 1e-300
    with np.errstate(over="ignore"):
        ratio = between / within * freedom_within / freedom_between
    return fdtrc(freedom_between, freedom_within, ratio)


# How much each subset's fit changes between environments, in the response's units.
#
# With thousands of rows a test rejects every subset. This still says which ones come close.

_STABLE_SHARE = 0.1
_MIN_STABLE = 3
_SPARE_ROWS = 5
"""An environment takes part if it has this many rows more than there are terms."""


@dataclass(frozen=True, eq=False)
class Stability:
    changes: Floats
    """For each subset, the root mean square by which predictions move if it is refitted in one
    environment. Every environment counts equally, and noise adds a little in a small one."""
    order: Indices
    """The subsets' indices, the most stable first."""
    uses_target: bool
    """Whether the target stood in for a second source. The estimators must then not rely on this."""

    @property
    def most_stable(self) -> Indices:
        """The first tenth of `order`."""
        return self.order[: max(math.ceil(_STABLE_SHARE * len(self.order)), _MIN_STABLE)]


def measure_stability(problem: Problem, candidates: Candidates) -> Stability | None:
    """Across the sources, or else between source and target. None if those are too small."""
    needed = len(problem.terms) + _SPARE_ROWS
    sources = [rows for rows in problem.source_rows.values() if len(rows) >= needed]
    uses_target = len(sources) < 2
    if uses_target and len(problem.target_rows) < needed:
        return None
    parts = [problem.target_rows] if uses_target else map(problem.source.take, sources)
    squares = np.mean([_squared_change(rows, candidates) for rows in parts], axis=0)
    return Stability(np.sqrt(squares), np.argsort(squares, kind="stable"), uses_target)


def _squared_change(rows: Rows, candidates: Candidates) -> Floats:
    """The mean squared distance, on `rows`, between the source's fits and the rows' own."""
    gram = rows.X.T @ rows.X
    with_intercept = [(0, *(term + 1 for term in subset)) for subset in candidates.subsets]
    moves = subset_fits(gram, rows.X.T @ rows.y, with_intercept) - candidates.coef
    return ((moves @ gram) * moves).sum(axis=1).clip(0) / len(rows)
