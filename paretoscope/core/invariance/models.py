"""Linear Gaussian causal models, V = BV + U: their exact risks, their graphs, and ready-made ones."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise
from numbers import Integral
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arguments import as_choice, as_list, as_real, wrong
from paretoscope.core.arrays import Floats
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError

Subset = tuple[int, ...]
"""Feature numbers, counted from 0 and in rising order."""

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
                columns = [position[parent] for parent in _shifted_parents(self, change)]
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

    def risks(self, coefs: ArrayLike, shift: float) -> Floats:
        """The exact mean squared error at the strength `shift` of each row of `coefs`."""
        matrix, offset = self.mixing(shift)
        slopes = np.asarray(coefs, dtype=float)
        bias = offset[-1] - slopes @ offset[:-1]
        variance = ((matrix[-1] - slopes @ matrix[:-1]) ** 2).sum(axis=-1)
        return variance + bias**2

    def best_linear_risk(self, shift: float) -> float:
        """σ²: the least risk of any linear predictor at the strength `shift`."""
        matrix, _ = self.mixing(shift)
        # R's last diagonal entry is the length of the part of Y that the features do not span.
        return float(np.linalg.qr(matrix.T).R[-1, -1] ** 2)


def _shifted_parents(scm: SCM, shift: Shift) -> set[str]:
    """The parents whose edges a shift of the kind "edge" changes."""
    parents = set(scm.parents(shift.node))
    return parents if shift.parent is None else parents & {shift.parent}


def _check_nodes(scm: SCM, names: Iterable[str]) -> None:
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
    _check_nodes(scm, in_edges + [shift.node for shift in scm.shifts])
    _check_nodes(scm, [shift.parent for shift in scm.shifts if shift.parent])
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


def as_subsets(subsets: Iterable[Iterable[int]], n_features: int) -> list[Subset]:
    """Sort each of `subsets`, after checking that it names only features below `n_features`."""
    try:
        given = [tuple(subset) for subset in subsets]
    except TypeError:
        raise InputError("Give the subsets as a list of lists, such as [[0], [0, 1]].") from None
    if not given:
        raise InputError("There is no subset. Give at least one, such as [[0, 1]].")
    for index in chain.from_iterable(given):
        is_integer = isinstance(index, Integral) and not isinstance(index, bool)
        if not (is_integer and 0 <= index < n_features):
            raise InputError(
                f"There is no feature {index!r}. "
                f"Give positions, counted from 0 up to {n_features - 1}."
            )
    return [tuple(sorted(set(map(int, subset)))) for subset in given]


# Which subsets a graph guarantees to be invariant: those that d-separate Y from every shift.


class _Visit(NamedTuple):
    """A state of the search. Where a path may go next depends on how it entered the node."""

    node: str
    from_parent: bool


def shifted_nodes(scm: SCM) -> list[str]:
    """The nodes of `scm` whose mechanism changes. Shifting an edge that is absent changes none."""
    nodes = [
        shift.node for shift in scm.shifts if shift.kind != "edge" or _shifted_parents(scm, shift)
    ]
    return list(dict.fromkeys(nodes))


def open_path(scm: SCM, subset: Iterable[int]) -> tuple[str, ...] | None:
    """A shortest path in `scm` by which a shift reaches Y, given the features in `subset`.

    It starts at a shifted node, which the shift enters as an extra parent would, and ends at Y.
    The result is None if every path is blocked.

    >>> open_path(default_scm(), (0, 1)), open_path(default_scm(), (0, 3))
    (None, ('X4', 'Y'))
    """
    given = {scm.features[index] for index in subset}
    open_colliders = _with_ancestors(scm, given)
    parents = {node: scm.parents(node) for node in scm.nodes}
    paths: dict[_Visit, tuple[str, ...]] = {
        _Visit(node, from_parent=True): (node,) for node in shifted_nodes(scm)
    }
    queue = deque(paths)
    while queue:
        visit = queue.popleft()
        node = visit.node
        if node == RESPONSE:
            return paths[visit]
        onward = []
        if node not in given:
            children = [other for other in parents if node in parents[other]]
            onward += [_Visit(child, from_parent=True) for child in children]
        # A path from one parent to another makes the node a collider.
        reaches_parents = node in open_colliders if visit.from_parent else node not in given
        if reaches_parents:
            onward += [_Visit(parent, from_parent=False) for parent in parents[node]]
        for step in onward:
            if step not in paths:
                paths[step] = (*paths[visit], step.node)
                queue.append(step)
    return None


def is_invariant(scm: SCM, subset: Iterable[int]) -> bool:
    """Whether Y given `subset` has one law in source and target, whatever the weights of `scm`."""
    return open_path(scm, subset) is None


def _with_ancestors(scm: SCM, nodes: set[str]) -> set[str]:
    parents = {parent for node in nodes for parent in scm.parents(node)}
    return nodes if parents <= nodes else _with_ancestors(scm, nodes | parents)


def path_text(scm: SCM, path: tuple[str, ...]) -> str:
    """Write a `path` from `open_path` with the arrows of `scm`, such as "shift → X4 ← Y"."""
    parts = ["shift", "→", path[0]]
    for previous, node in pairwise(path):
        parts += ["→" if previous in scm.parents(node) else "←", node]
    return " ".join(parts)


# Copies of a model with other edges or other shifts.


Arrow = tuple[str, str]
"""An edge without its weight: a parent and its child."""
NEW_WEIGHT = 0.5
"""The weight of an edge that the model did not have before."""


@dataclass(frozen=True)
class EditedModel:
    """A model with new edges, and the arrows that it could not take."""

    scm: SCM
    refused: dict[Arrow, InputError]
    """Each arrow that would close a cycle, with the error that names the cycle."""


def arrows(scm: SCM) -> tuple[Arrow, ...]:
    """The edges of `scm`, without their weights."""
    return tuple((parent, child) for parent, child, _ in scm.edges)


def with_arrows(scm: SCM, wanted: Iterable[Arrow]) -> EditedModel:
    """A copy of `scm` with only the `wanted` arrows, added in order. Old ones keep their weights.

    >>> edited = with_arrows(SCM(("X1",), ()), [("X1", "Y"), ("Y", "X1")])
    >>> edited.scm.edges, list(edited.refused)
    ((('X1', 'Y', 0.5),), [('Y', 'X1')])
    """
    weights = {(parent, child): weight for parent, child, weight in scm.edges}
    model = replace(scm, edges=())
    refused = {}
    for arrow in dict.fromkeys(wanted):
        _check_nodes(scm, arrow)
        edge = (*arrow, weights.get(arrow, NEW_WEIGHT))
        try:
            model = replace(model, edges=(*model.edges, edge))
        except InputError as cycle:
            refused[arrow] = cycle
    return EditedModel(model, refused)


def with_shifts(scm: SCM, nodes: Iterable[str], kind: ShiftKind) -> SCM:
    """A copy of `scm` in which only `nodes` shift, all with a shift of this `kind`.

    A shift that was confined to one edge stays so for as long as that edge exists.
    """
    single_edge_shifts = {
        shift.node: shift
        for shift in scm.shifts
        if shift.kind == kind and shift.parent in scm.parents(shift.node)
    }
    shifts = tuple(single_edge_shifts.get(node, Shift(kind, node)) for node in nodes)
    return replace(scm, shifts=shifts)


# Small models, each of which makes one point. All are our own, not the talk's.


_FEATURES = tuple(f"X{number}" for number in range(1, 11))
_EDGES = (("X1", "Y", 1.0), ("X2", "Y", 1.0), ("Y", "X3", 0.5), ("Y", "X4", 0.2))


@dataclass(frozen=True)
class Preset:
    """A model in a menu, with one sentence on what it shows."""

    label: str
    scm: SCM
    summary: str


def default_scm() -> SCM:
    """The causal model that the pages open with.

    Y has the causes X1 and X2 and the effects X3 and X4. The features X5 to X10 are pure noise. In
    the target, the variance of X4's noise grows with the shift.

    Returns
    -------
    SCM
        The model Y = X1 + X2 + U, X3 = 0.5·Y + U3, X4 = 0.2·Y + U4.

    Examples
    --------
    >>> round(default_scm().best_linear_risk(0), 6)
    0.775194
    """
    return _variant(Shift("variance", "X4"))


def _variant(shift: Shift, *, more_edges: tuple[tuple[str, str, float], ...] = ()) -> SCM:
    """The default model's graph, with this shift."""
    return SCM(_FEATURES, _EDGES + more_edges, (shift,))


PRESETS = {
    "default": Preset("noisier effect", default_scm(), "X4, an effect of Y, gets noisier."),
    "regimes": Preset(
        "all three regimes",
        _variant(Shift("variance", "X4"), more_edges=(("Y", "X5", 0.1),)),
        "X4 gets noisier, and a nearly useless X5 puts several subsets almost level.",
    ),
    "covariate": Preset(
        "covariate shift",
        _variant(Shift("variance", "X1")),
        "X1, a cause of Y, varies more widely.",
    ),
    "child": Preset(
        "shifted child of Y",
        _variant(Shift("mean", "X3")),
        "X3, an effect or “child” of Y, drifts upward.",
    ),
    "hidden": Preset(
        "hidden confounder",
        SCM(
            _FEATURES,
            (*_EDGES[:3], ("H", "Y", 1.0), ("H", "X4", 1.0)),
            (Shift("variance", "X4"),),
            ("H",),
        ),
        "An unobserved H, called a confounder, causes both Y and X4. X4 gets noisier.",
    ),
    "label": Preset(
        "label shift",
        SCM(_FEATURES, (("Y", "X1", 1.0), ("Y", "X2", 1.0), *_EDGES[2:]), (Shift("mean", "Y"),)),
        "Y drifts upward, and all four features are its effects.",
    ),
    "response": Preset(
        "concept shift",
        _variant(Shift("edge", "Y", "X1")),
        "X1 acts more strongly on Y.",
    ),
}
