"""Copies of a causal model with other edges or other shifts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from paretoscope.core.errors import InputError

from .scm import SCM, Shift, ShiftKind, check_nodes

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
        check_nodes(scm, arrow)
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
