"""A causal model with other edges or other shifts than it came with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from paretoscope.core.errors import InputError

from .scm import SCM, Shift, ShiftKind

Arrow = tuple[str, str]
"""A parent and its child."""
NEW_WEIGHT = 0.5


@dataclass(frozen=True)
class Rewired:
    """`refused` holds the arrows that would close a cycle, and `reason` names the first cycle."""

    scm: SCM
    refused: tuple[Arrow, ...]
    reason: str


def arrows(scm: SCM) -> tuple[Arrow, ...]:
    return tuple((parent, child) for parent, child, _ in scm.edges)


def with_arrows(scm: SCM, wanted: Iterable[Arrow]) -> Rewired:
    """The model with just these arrows, taken in order. One that it had keeps its weight.

    >>> edited = with_arrows(SCM(("X1",), ()), [("X1", "Y"), ("Y", "X1")])
    >>> edited.scm.edges, edited.refused
    ((('X1', 'Y', 0.5),), (('Y', 'X1'),))
    """
    weights = {(parent, child): weight for parent, child, weight in scm.edges}
    model, reasons = replace(scm, edges=()), {}
    for arrow in dict.fromkeys(wanted):
        for node in sorted(set(arrow) - set(scm.nodes)):
            raise InputError(f"The model has no node “{node}”. Add it to the features.")
        try:
            model = replace(model, edges=(*model.edges, (*arrow, weights.get(arrow, NEW_WEIGHT))))
        except InputError as cycle:
            reasons[arrow] = str(cycle)
    return Rewired(model, tuple(reasons), next(iter(reasons.values()), ""))


def with_shifts(scm: SCM, nodes: Iterable[str], kind: ShiftKind) -> SCM:
    """The model in which just these nodes shift. A shift of one edge stays so while that exists."""
    kept = {
        shift.node: shift
        for shift in scm.shifts
        if shift.kind == kind and shift.parent in scm.parents(shift.node)
    }
    return replace(scm, shifts=tuple(kept.get(node, Shift(kind, node)) for node in nodes))
