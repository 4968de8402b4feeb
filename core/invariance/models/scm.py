"""Linear Gaussian structural causal models, V = BV + U, with their exact moments and risks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError

Subset = tuple[int, ...]
"""Feature numbers, counted from 0 and in rising order."""
ShiftKind = Literal["variance", "mean", "edge"]

RESPONSE = "Y"
_LARGEST_SHIFT = 1e6


@dataclass(frozen=True)
class Shift:
    """One mechanism that differs in the target, by a strength s.

    The node's noise variance is multiplied by 1 + s², or its mean rises by s, or the weight of its
    edge from `parent` (from every parent, if None) is multiplied by 1 + s.
    """

    kind: ShiftKind
    node: str
    parent: str | None = None


@dataclass(frozen=True)
class SCM:
    """Edges are (parent, child, weight) among the features, "Y" and the hidden nodes.

    Every noise is standard normal in the source. No subset may use a hidden node.

    >>> model = SCM(("X1",), (("X1", "Y", 2.0),), (Shift("variance", "Y"),))
    >>> model.risks(model.source_fits([(0,)]), shift=1)
    array([2.])
    """

    features: tuple[str, ...]
    edges: tuple[tuple[str, str, float], ...]
    shifts: tuple[Shift, ...] = ()
    hidden: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """Accept lists, so that the model can still be a cache's key, and check the graph."""
        for name in ("features", "shifts", "hidden"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        object.__setattr__(self, "edges", tuple(map(tuple, self.edges)))
        if len(set(self.nodes)) < len(self.nodes):
            raise InputError("Two nodes share a name. Rename one; “Y” is the response's.")
        named = {node for edge in self.edges for node in edge[:2]} | {s.node for s in self.shifts}
        for node in sorted(named - set(self.nodes)):
            raise InputError(f"The model has no node “{node}”. Add it to the features.")
        if not all(math.isfinite(weight) for _, _, weight in self.edges):
            raise InputError("An edge's weight is not a finite number. Give it one.")
        for shift in self.shifts:
            if shift.kind not in get_args(ShiftKind):
                raise InputError(f"There is no shift “{shift.kind}”. Use variance, mean or edge.")
        try:
            TopologicalSorter({node: self.parents(node) for node in self.nodes}).prepare()
        except CycleError as error:
            raise InputError(
                f"The edges {' → '.join(error.args[1])} make a cycle, and a causal model cannot "
                "have one. Remove one of them."
            ) from None

    @property
    def nodes(self) -> tuple[str, ...]:
        """The features, then Y, then the hidden nodes."""
        return (*self.features, RESPONSE, *self.hidden)

    @property
    def has_intercept(self) -> bool:
        """Whether predictors have an intercept, as they do where a mean shifts."""
        return any(shift.kind == "mean" for shift in self.shifts)

    @property
    def dimension(self) -> int:
        """d: the number of coefficients, an intercept included."""
        return len(self.features) + self.has_intercept

    @cached_property
    def relevant(self) -> Subset:
        """The features that have an edge. The others are pure noise."""
        linked = {node for edge in self.edges for node in edge[:2]}
        return tuple(at for at, name in enumerate(self.features) if name in linked)

    def parents(self, node: str) -> list[str]:
        return [parent for parent, child, weight in self.edges if child == node and weight]

    def mixing(self, shift: float) -> tuple[Floats, Floats]:
        """A and b such that (features…, Y) = A·Z + b, for one standard normal Z a node."""
        strength, place = as_shift(shift), {node: at for at, node in enumerate(self.nodes)}
        weights = np.zeros((len(place), len(place)))
        for parent, child, weight in self.edges:
            weights[place[child], place[parent]] += weight
        scales, means = np.ones(len(place)), np.zeros(len(place))
        for change in self.shifts:
            node = place[change.node]
            if change.kind == "variance":
                scales[node] *= math.hypot(1, strength)
            elif change.kind == "mean":
                means[node] += strength
            else:
                parents = [p for p in self.parents(change.node) if change.parent in (None, p)]
                weights[node, [place[parent] for parent in set(parents)]] *= 1 + strength
        effects = np.linalg.inv(np.eye(len(place)) - weights)[: len(self.features) + 1]
        return effects * scales, effects @ means

    def sample(
        self, n: int, shift: float, rng: np.random.Generator, repetitions: int | None = None
    ) -> tuple[Floats, Floats]:
        """X and y, with a leading axis if `repetitions` is given. Every shift has the same noise."""
        matrix, offset = self.mixing(shift)
        shape = (n,) if repetitions is None else (repetitions, n)
        values = rng.standard_normal((*shape, len(self.nodes))) @ matrix.T + offset
        return values[..., :-1], values[..., -1]

    def source_fits(self, subsets: Iterable[Iterable[int]]) -> Floats:
        """h_I for each subset, one row each. Source means are 0, and so is every intercept."""
        matrix, _ = self.mixing(0.0)
        covariance, chosen = matrix @ matrix.T, as_subsets(subsets, len(self.features))
        fits = np.zeros((len(chosen), len(self.features)))
        for fit, subset in zip(fits, map(list, chosen), strict=True):
            fit[subset] = np.linalg.solve(
                covariance[np.ix_(subset, subset)], covariance[subset, -1]
            )
        return fits

    def risks(self, coefs: ArrayLike, shift: float, intercepts: ArrayLike = 0.0) -> Floats:
        """The exact mean squared error in the target of each row of coefficients."""
        matrix, offset = self.mixing(shift)
        slopes = np.asarray(coefs, dtype=float)
        bias = offset[-1] - slopes @ offset[:-1] - np.asarray(intercepts)
        return ((matrix[-1] - slopes @ matrix[:-1]) ** 2).sum(axis=-1) + bias**2

    def best_linear_risk(self, shift: float) -> float:
        """The least risk of any linear predictor in the target: σ²."""
        matrix, _ = self.mixing(shift)
        return float(np.linalg.qr(matrix.T).R[-1, -1] ** 2)


def as_shift(shift: float) -> float:
    if not isinstance(shift, Real) or not abs(float(shift)) <= _LARGEST_SHIFT:
        raise InputError(f"The shift must be a number of size at most a million, not {shift!r}.")
    return float(shift)


def as_subsets(subsets: Iterable[Iterable[int]], n_features: int) -> list[Subset]:
    """Each subset in rising order, checked to name only features that exist."""
    try:
        chosen = [tuple(subset) for subset in subsets]
    except TypeError:
        raise InputError("Give the subsets as a list of lists, such as [[0], [0, 1]].") from None
    if not chosen:
        raise InputError("There is no subset. Give at least one, such as [[0, 1]].")
    for index in (index for subset in chosen for index in subset):
        if (
            isinstance(index, bool)
            or not isinstance(index, Integral)
            or not 0 <= index < n_features
        ):
            raise InputError(
                f"There is no feature {index!r}. Give positions, counted from 0 up to {n_features - 1}."
            )
    return [tuple(sorted(set(map(int, subset)))) for subset in chosen]
