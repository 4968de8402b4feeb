"""The subsets of the features, and the evidence on each: its tests, its stability, and what shifts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.defaults import DEFAULT_SCREEN, FEWER_FOR_CLASSES, MAX_SCREEN
from paretoscope.core.invariance.candidates import InvarianceTests, all_subsets
from paretoscope.core.invariance.estimators import subset_fits
from paretoscope.core.invariance.models import Subset

from .losses import MAX_FITTED_ROWS, Loss, Rows
from .problem import Problem

_BATCH = 64


def batches(count: int) -> Iterator[slice]:
    """`count` subsets in runs whose residuals can be held in memory at once."""
    return (slice(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH))


# The subsets to try. Only source rows are seen here.


@dataclass(frozen=True, eq=False)
class Candidates:
    subsets: tuple[Subset, ...]
    """Each lists its terms. The last one holds them all."""
    features: tuple[str, ...]
    """The features that the subsets are formed from."""


def find_candidates(problem: Problem, *, screen: int | None = None) -> Candidates:
    """Every subset of the `screen` features that forward selection picks, and the full set."""
    features = problem.feature_terms
    if screen is None:
        fewer = 0 if problem.positive is None else FEWER_FOR_CLASSES
        screen = len(features) if len(features) <= MAX_SCREEN - fewer else DEFAULT_SCREEN - fewer
    is_screened = screen < len(features)
    kept = _forward_selection(problem.source, features, screen) if is_screened else tuple(features)
    subsets = [
        tuple(term for index in chosen for term in features[kept[index]])
        for chosen in all_subsets(range(len(kept)))
    ]
    if is_screened:
        subsets.append(tuple(range(len(problem.terms))))
    return Candidates(tuple(subsets), kept)


def _forward_selection(source: Rows, features: dict[str, Subset], size: int) -> tuple[str, ...]:
    """Choose `size` of the features, each time adding the one that lowers the squared error most."""
    X = source.X[:, 1:] - source.X[:, 1:].mean(axis=0)
    gram, cross = X.T @ X, X.T @ (source.y - source.y.mean())
    terms: Subset = ()
    remaining = list(features)
    for _ in range(size):
        explained = subset_fits(gram, cross, [terms + features[name] for name in remaining]) @ cross
        terms += features[remaining.pop(int(explained.argmax()))]
    return tuple(name for name in features if name not in remaining)


# A test of invariance that does not need normal noise.
#
# Each subset is fitted on the pooled rows. The two `contrasts` of its residuals are averaged in each
# unit, and compared across the environments by an analysis of variance.

ALPHA = 0.05
MIN_TESTED_UNITS = 5
"""An environment with fewer takes no part in a test."""


def tested_sources(problem: Problem) -> dict[str, Rows]:
    """The source environments that are large enough to be tested."""
    sources = {name: problem.source.take(rows) for name, rows in problem.source_rows.items()}
    return {name: rows for name, rows in sources.items() if len(rows.starts) >= MIN_TESTED_UNITS}


def robust_tests(
    environments: Sequence[Rows],
    subsets: Sequence[Subset],
    coef: Floats,
    loss: Loss,
    likeness: float,
    is_time: bool = False,
) -> InvarianceTests | None:
    """Test `subsets`, whose fits on the source are `coef`. None without two large `environments`.

    `likeness` is as in `Problem`, and `is_time` says that the units are blocks of time.
    """
    parts = [rows.thinned(MAX_FITTED_ROWS // len(environments)) for rows in environments]
    if len(parts) < 2 or min(len(rows.starts) for rows in parts) < MIN_TESTED_UNITS:
        return None
    [fits] = loss.refit(parts, np.ones((1, len(parts)), dtype=bool), subsets, coef)
    p_values = [_p_values(parts, fits[at], loss, likeness, is_time) for at in batches(len(fits))]
    return InvarianceTests(tuple(subsets), np.concatenate(p_values), ALPHA)


def _p_values(
    parts: Sequence[Rows], fits: Floats, loss: Loss, likeness: float, is_time: bool
) -> Floats:
    """Twice the lower of the two contrasts' p-values."""
    both = zip(*(loss.contrasts(rows, fits) for rows in parts), strict=True)
    lower = np.min([_equal_means(parts, each, likeness, is_time) for each in both], axis=0)
    return np.minimum(2 * lower, 1)


def _equal_means(
    parts: Sequence[Rows], values: Sequence[Floats], likeness: float, is_time: bool
) -> Floats:
    """The p-value of a one-way analysis of variance of the units' means, for each row of the `values`.

    A unit weighs as much as the independent rows that it is worth.
    """
    weights = [rows.sizes / (1 + (rows.sizes - 1) * likeness) for rows in parts]
    units = [rows.totals(each) / rows.sizes for rows, each in zip(parts, values, strict=True)]
    sizes = np.array([each.sum() for each in weights])
    means = np.array([x @ w / w.sum() for x, w in zip(units, weights, strict=True)])
    overall = sizes @ means / sizes.sum()
    between = sizes @ (means - overall) ** 2
    within = sum((x - m[:, None]) ** 2 @ w for x, m, w in zip(units, means, weights, strict=True))
    freedom_between, freedom_within = len(parts) - 1, sum(map(len, weights)) - len(parts)
    # Where all values are equal, rounding errors must not count as a difference.
    within += 1e-12 * sizes.sum() * overall**2 + 1e-300
    if is_time and (spare := sum(map(len, parts)) - sum(map(len, weights))):
        # Neighbouring blocks are alike too. In an autoregression, that makes an environment's mean
        # less certain by about the share of the variance that lies inside the blocks.
        total = sum(each.var(axis=1) * each.shape[1] for each in values) + 1e-300
        inside = sum(
            ((each - x.repeat(rows.sizes, axis=1)) ** 2).sum(axis=1)
            for rows, each, x in zip(parts, values, units, strict=True)
        )
        between *= np.minimum(inside / total * (1 + freedom_within / spare), 1)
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


def measure_stability(
    problem: Problem, subsets: Sequence[Subset], coef: Floats
) -> Stability | None:
    """Across the sources, or else between source and target. None if those are too small."""
    needed, loss = len(problem.terms) + _SPARE_ROWS, problem.loss
    sources = [rows for rows in problem.source_rows.values() if len(rows) >= needed]
    uses_target = len(sources) < 2
    if uses_target and len(problem.target_rows) < needed:
        return None
    parts = [problem.target_rows] if uses_target else list(map(problem.source.take, sources))
    refits = loss.refit(parts, np.eye(len(parts), dtype=bool), subsets, coef)
    squares = np.zeros(len(coef))
    for rows, own in zip(parts, refits, strict=True):
        X = rows.thinned(MAX_FITTED_ROWS // 10).X.T
        moves = loss.predictions(own @ X) - loss.predictions(coef @ X)
        squares += (moves**2).mean(axis=1) / len(parts)
    return Stability(np.sqrt(squares), np.argsort(squares, kind="stable"), uses_target)


# Which features shift: those that stand in another relation to the response and the other features.

MIN_SHIFT = 0.25
"""A smaller shift is none to speak of."""


@dataclass(frozen=True, eq=False)
class Shifts:
    """Each feature is predicted from the response and the others, by a fit on the source. Its shift
    is the distance of that fit's residuals from the source's, in their mean and standard deviation,
    and in units of the source's standard deviation."""

    features: tuple[str, ...]
    in_target: Floats
    in_sources: dict[str, Floats]
    is_clear: Mask
    """Where the target's shift is over `MIN_SHIFT`, and more than luck among so many features."""


def measure_shifts(problem: Problem) -> Shifts:
    """A column of categories has the largest shift of its terms."""
    source, target, features = problem.source, problem.target_rows, problem.feature_terms
    # The response joins the terms, so that a term's residual is a fit's error where y is 0.
    y_centre, y_scale = source.y.mean(), source.y.std()
    source, target = (
        Rows(np.column_stack([r.X, (r.y - y_centre) / y_scale]), np.zeros(len(r)), r.unit)
        for r in (source, target)
    )
    centre, count = source.X[:, 1:].mean(axis=0), len(problem.terms)
    precision = np.linalg.inv(np.cov(source.X[:, 1:].T) + 1e-9 * np.eye(count + 1))[:count]
    coef = np.column_stack([-precision @ centre, precision])
    spreads = (coef @ source.X.T).std(axis=1, keepdims=True)
    # A category that the source lacks has no spread there. Its flag is then taken as it is.
    coef /= np.where(spreads > 1e-3, spreads, np.abs(precision).max(axis=1, keepdims=True))
    usual = (coef @ source.X.T).std(axis=1)

    def by_feature(values: Floats) -> Floats:
        return np.array([values[list(terms)].max() for terms in features.values()])

    def shift(rows: Rows) -> Floats:
        residuals = coef @ rows.X.T
        return by_feature(np.hypot(residuals.mean(axis=1), residuals.std(axis=1) - usual))

    # Where one feature moves far, the error in its coefficient moves the others' residuals too.
    in_source, in_target = (
        (r.X[:, 1:] - centre).T @ (r.X[:, 1:] - centre) / len(r) for r in (source, target)
    )

    def luck(terms: Subset) -> float:
        others = np.ix_(*[np.delete(np.arange(count + 1), terms)] * 2)
        stretch = np.linalg.eigvals(np.linalg.pinv(in_source[others], 1e-9) @ in_target[others])
        return 3 * math.sqrt(abs(stretch).max() / len(source.starts))

    least = np.maximum([luck(terms) for terms in features.values()], MIN_SHIFT)
    # Features may be alike within a unit though the response's residuals are not.
    p_values = _p_values([source, target], coef, Loss(), 1.0, problem.is_time)
    return Shifts(
        features=tuple(features),
        in_target=shift(target),
        in_sources={name: shift(source.take(rows)) for name, rows in problem.source_rows.items()},
        is_clear=(-by_feature(-p_values) < ALPHA / count) & (shift(target) > least),
    )
