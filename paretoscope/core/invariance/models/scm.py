"""Linear Gaussian structural causal models, V = BV + U, with their exact moments and risks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arguments import as_choice, as_list, as_real, wrong
from paretoscope.core.arrays import Floats
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError

from .subsets import Subset, as_subsets

ShiftKind = Literal["variance", "mean", "edge"]

RESPONSE = "Y"
_MAX_SHIFT = 1e6


@dataclass(frozen=True)
class Shift:
    """One mechanism that differs between source and target.

    Its strength s is not part of it: that is the `shift` argument of the model's methods.

    Parameters
    ----------
    kind : {"variance", "mean", "edge"}
        "variance" multiplies the variance of the node's noise by 1 + s², "mean" adds s to the
        node, and "edge" multiplies the weights of edges into the node by 1 + s.
    node : str
        The node whose mechanism changes.
    parent : str, optional
        For "edge", the parent whose edge changes. By default every edge into the node does.

    Examples
    --------
    >>> model = SCM(("X1",), (("X1", "Y", 2.0),), (Shift("mean", "Y"),))
    >>> model.risks([[2.0]], shift=3)
    array([10.])
    """

    kind: ShiftKind
    node: str
    parent: str | None = None

    def __post_init__(self) -> None:
        as_choice(self.kind, get_args(ShiftKind), "shift")
        if not isinstance(self.node, str):
            raise wrong("A shift's node", "a name", self.node)
        if self.parent is not None and (self.kind != "edge" or not isinstance(self.parent, str)):
            raise wrong("A shift's parent", "left out, or a name if an edge shifts", self.parent)


@dataclass(frozen=True)
class SCM:
    """A structural causal model: each node is a weighted sum of its parents, plus noise.

    The response is the node "Y". In the source, every noise is standard normal. A method's `shift`
    argument is the strength s of the model's shifts, so 0 gives the source.

    Parameters
    ----------
    features : sequence of str
        The names of the nodes that a predictor may use.
    edges : sequence of (parent, child, weight)
        The edges among the features, "Y" and the hidden nodes.
    shifts : sequence of Shift, optional
        The mechanisms that differ in the target.
    hidden : sequence of str, optional
        The names of nodes that are never observed.

    Raises
    ------
    InputError
        If a name is repeated or unknown, a weight is not finite, or the edges make a cycle.

    Examples
    --------
    >>> model = SCM(("X1",), (("X1", "Y", 2.0),), (Shift("variance", "Y"),))
    >>> model.risks(model.source_fits([(0,)]), shift=1)
    array([2.])
    """

    features: tuple[str, ...]
    edges: tuple[tuple[str, str, float], ...]
    shifts: tuple[Shift, ...] = ()
    hidden: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # Lists become tuples, because a model must be hashable to be the key of a cache.
        for name, kind in (("features", str), ("shifts", Shift), ("hidden", str)):
            wanted = "a list of names" if kind is str else "a list of Shift records"
            items = as_list(getattr(self, name), name, wanted)
            if not all(isinstance(item, kind) for item in items):
                raise wrong(name, wanted, items)
            object.__setattr__(self, name, tuple(items))
        edges = as_list(self.edges, "edges", "a list of (parent, child, weight)")
        object.__setattr__(self, "edges", tuple(map(_as_edge, edges)))
        _check_model(self)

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
        return len(self.features) + int(self.has_intercept)

    @cached_property
    def relevant(self) -> Subset:
        """The features that have an edge. The others are pure noise."""
        linked = {node for edge in self.edges for node in edge[:2]}
        return tuple(index for index, name in enumerate(self.features) if name in linked)

    def parents(self, node: str) -> list[str]:
        """The nodes with an edge into `node`. An edge of weight 0 does not count."""
        return [parent for parent, child, weight in self.edges if child == node and weight]

    def mixing(self, shift: float) -> tuple[Floats, Floats]:
        """The observed nodes as a function of the noise, at the strength `shift`.

        Returns A and b such that (features…, Y) = A·Z + b, where Z is standard normal with one
        entry for each node.
        """
        strength = _as_strength(shift)
        size = len(self.nodes)
        position = {node: index for index, node in enumerate(self.nodes)}
        weights = np.zeros((size, size))
        for parent, child, weight in self.edges:
            weights[position[child], position[parent]] += weight
        scales, means = np.ones(size), np.zeros(size)
        for change in self.shifts:
            row = position[change.node]
            if change.kind == "variance":
                scales[row] *= math.hypot(1, strength)
            elif change.kind == "mean":
                means[row] += strength
            else:
                columns = [position[parent] for parent in shifted_parents(self, change)]
                weights[row, columns] *= 1 + strength
        total_effects = np.linalg.inv(np.eye(size) - weights)
        observed = total_effects[: len(self.features) + 1]
        return observed * scales, observed @ means

    def sample(
        self, n: int, shift: float, rng: np.random.Generator, repetitions: int | None = None
    ) -> tuple[Floats, Floats]:
        """Draw `n` rows at the strength `shift`, and return X (n, features) and y (n,).

        The noise comes from `rng` and does not depend on the shift. With `repetitions`, that many
        samples are drawn, along a further leading axis.
        """
        matrix, offset = self.mixing(shift)
        shape = (n,) if repetitions is None else (repetitions, n)
        values = rng.standard_normal((*shape, len(self.nodes))) @ matrix.T + offset
        return values[..., :-1], values[..., -1]

    def deviations(self, shift: float) -> Floats:
        """The standard deviation of each feature, and last of Y, at the strength `shift`."""
        matrix, _ = self.mixing(shift)
        return np.linalg.norm(matrix, axis=1)

    def source_fits(self, subsets: Iterable[Iterable[int]]) -> Floats:
        """The best linear predictor h_I in the source for each of `subsets`, one row each.

        Coefficients outside the subset are 0. So is every intercept, since the source's means are.
        """
        matrix, _ = self.mixing(0.0)
        covariance = matrix @ matrix.T
        checked = as_subsets(subsets, len(self.features))
        fits = np.zeros((len(checked), len(self.features)))
        for fit, subset in zip(fits, map(list, checked), strict=True):
            block = covariance[np.ix_(subset, subset)]
            fit[subset] = np.linalg.solve(block, covariance[subset, -1])
        return fits

    def risks(self, coefs: ArrayLike, shift: float, intercepts: ArrayLike = 0.0) -> Floats:
        """The exact mean squared error at the strength `shift` of each row of `coefs`.

        `intercepts` holds one number for each row, or one for all.
        """
        matrix, offset = self.mixing(shift)
        slopes = np.asarray(coefs, dtype=float)
        bias = offset[-1] - slopes @ offset[:-1] - np.asarray(intercepts)
        variance = ((matrix[-1] - slopes @ matrix[:-1]) ** 2).sum(axis=-1)
        return variance + bias**2

    def best_linear_risk(self, shift: float) -> float:
        """σ²: the least risk of any linear predictor at the strength `shift`."""
        matrix, _ = self.mixing(shift)
        # R's last diagonal entry is the length of the part of Y that the features do not span.
        return float(np.linalg.qr(matrix.T).R[-1, -1] ** 2)


def shifted_parents(scm: SCM, shift: Shift) -> set[str]:
    """The parents whose edges a shift of the kind "edge" changes."""
    parents = set(scm.parents(shift.node))
    return parents if shift.parent is None else parents & {shift.parent}


def check_nodes(scm: SCM, names: Iterable[str]) -> None:
    """Raise InputError unless the model has a node for each of these names."""
    unknown = set(names) - set(scm.nodes)
    if unknown:
        raise InputError(f"The model has no node “{min(unknown)}”. Add it to the features.")


def _as_edge(edge: object) -> tuple[Any, ...]:
    wanted = "(parent, child, weight)"
    parts = tuple(as_list(edge, "An edge", wanted))
    if len(parts) != 3 or not all(isinstance(name, str) for name in parts[:2]):
        raise wrong("An edge", wanted, edge)
    return parts


def _check_model(scm: SCM) -> None:
    if len(set(scm.nodes)) < len(scm.nodes):
        raise InputError("Two nodes share a name. Rename one; “Y” is the response's.")
    in_edges = [node for edge in scm.edges for node in edge[:2]]
    check_nodes(scm, in_edges + [shift.node for shift in scm.shifts])
    check_nodes(scm, [shift.parent for shift in scm.shifts if shift.parent])
    if not all(math.isfinite(as_real(weight)) for _, _, weight in scm.edges):
        raise InputError("An edge's weight is not a finite number. Give it one.")
    try:
        TopologicalSorter({node: scm.parents(node) for node in scm.nodes}).prepare()
    except CycleError as error:
        cycle = " → ".join(error.args[1])
        raise InputError(
            f"The edges {cycle} make a cycle, and a causal model cannot have one. "
            "Remove one of them."
        ) from None


def _as_strength(shift: float) -> float:
    if not abs(as_real(shift)) <= _MAX_SHIFT:
        raise InputError(f"The shift must be a number of size at most a million, not {shift!r}.")
    return float(shift)
