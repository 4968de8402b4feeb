"""Which subsets a graph guarantees to be invariant: those that d-separate Y from every shift."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from .scm import RESPONSE, SCM, shifted_parents


class _Visit(NamedTuple):
    """A state of the search. Where a path may go next depends on how it entered the node."""

    node: str
    from_parent: bool


def shifted_nodes(scm: SCM) -> list[str]:
    """The nodes of `scm` whose mechanism changes. Shifting an edge that is absent changes none."""
    nodes = [
        shift.node for shift in scm.shifts if shift.kind != "edge" or shifted_parents(scm, shift)
    ]
    return list(dict.fromkeys(nodes))


def open_path(scm: SCM, subset: Iterable[int]) -> tuple[str, ...] | None:
    """A shortest path in `scm` by which a shift reaches Y, given the features in `subset`.

    It starts at a shifted node, which the shift enters as an extra parent would, and ends at Y.
    The result is None if every path is blocked.

    >>> from paretoscope.core.invariance.models import default_scm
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
