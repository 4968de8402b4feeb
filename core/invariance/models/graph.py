"""Which subsets a graph guarantees to be invariant: those that d-separate Y from every shift."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

from .scm import RESPONSE, SCM


def shifted_nodes(scm: SCM) -> list[str]:
    """The nodes whose mechanism differs. A shift of an edge that is not there changes nothing."""
    return list(
        dict.fromkeys(
            shift.node
            for shift in scm.shifts
            if shift.kind != "edge"
            or any(shift.parent in (None, p) for p in scm.parents(shift.node))
        )
    )


def open_path(scm: SCM, subset: Iterable[int]) -> tuple[str, ...] | None:
    """A shortest path by which a shift reaches Y given the subset, or None if there is none.

    It starts at a shifted node, which the shift enters as an extra parent would, and ends at Y.

    >>> from paretoscope.core.invariance.models import default_scm
    >>> open_path(default_scm(), (0, 1)), open_path(default_scm(), (0, 3))
    (None, ('X4', 'Y'))
    """
    given = {scm.features[index] for index in subset}
    opens_a_collider = _with_ancestors(scm, given)
    children = {node: [c for c in scm.nodes if node in scm.parents(c)] for node in scm.nodes}
    # A state is a node and whether it was entered along an arrow, from a parent.
    paths: dict[tuple[str, bool], tuple[str, ...]] = {(n, True): (n,) for n in shifted_nodes(scm)}
    waiting = deque(paths)
    while waiting:
        node, from_parent = state = waiting.popleft()
        if node == RESPONSE:
            return paths[state]
        steps = [] if node in given else [(child, True) for child in children[node]]
        if (node in opens_a_collider) if from_parent else (node not in given):
            steps += [(parent, False) for parent in scm.parents(node)]
        for step in steps:
            if step not in paths:
                paths[step] = (*paths[state], step[0])
                waiting.append(step)
    return None


def is_invariant(scm: SCM, subset: Iterable[int]) -> bool:
    """Whether Y given the subset has the same law in source and target, whatever the weights."""
    return open_path(scm, subset) is None


def path_text(scm: SCM, path: tuple[str, ...]) -> str:
    """A path with its arrows, such as "shift → X4 ← Y"."""
    steps = (f" {'→' if a in scm.parents(b) else '←'} {b}" for a, b in pairwise(path))
    return f"shift → {path[0]}{''.join(steps)}"


def _with_ancestors(scm: SCM, nodes: set[str]) -> set[str]:
    parents = {parent for node in nodes for parent in scm.parents(node)}
    return nodes if parents <= nodes else _with_ancestors(scm, nodes | parents)
