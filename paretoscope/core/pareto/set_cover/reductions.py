"""Shrinking a set cover problem, and splitting it into independent parts."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Indices, Mask

from .branching import bit_rows


@dataclass(frozen=True)
class Subproblem:
    """A part of a problem: row i of `covers` is set `sets[i]` of the whole."""

    sets: Indices
    covers: Mask


@dataclass(frozen=True)
class Reduction:
    """The sets that a cover must hold, and the problems that remain, smallest first."""

    forced: list[int]
    parts: list[Subproblem]


def reduce_problem(covers: Mask, *, keep_cheaper: bool) -> Reduction:
    """Take the sets that some element forces; drop implied elements and sets inside another.

    With `keep_cheaper`, a set is dropped only for a cheaper one, so that a cheapest cover survives.
    """
    sets, forced = np.arange(len(covers)), []
    matrix = covers.astype(np.float32)
    while True:
        shape = matrix.shape
        has_one_set = matrix.sum(axis=0) == 1
        if has_one_set.any():
            needed = matrix @ has_one_set > 0
            forced += sets[needed].tolist()
            matrix = matrix[:, needed @ matrix == 0]
            if not matrix.size:
                return Reduction(forced, [])
        # An element is implied if every set that covers some other element covers it too.
        is_implied = _is_redundant(_is_subset(matrix.T).T, earlier_only=False)
        matrix = matrix[:, ~is_implied]
        useful = ~_is_redundant(_is_subset(matrix), earlier_only=keep_cheaper) & matrix.any(axis=1)
        sets, matrix = sets[useful], matrix[useful]
        if matrix.shape == shape:
            return Reduction(forced, _split(sets, matrix > 0))


def _is_subset(rows: np.ndarray) -> Mask:
    """Say whether row i's ones are all among row j's."""
    shared = rows @ rows.T
    return shared == shared.diagonal()[:, None]


def _is_redundant(replaceable: Mask, *, earlier_only: bool) -> Mask:
    """Mark the rows to drop, where `replaceable[i, j]` says that j can stand in for i.

    Of two that can stand in for each other, the later is dropped. With `earlier_only`, a row is
    dropped only for an earlier one.
    """
    to_earlier = replaceable.argmax(axis=1) < np.arange(len(replaceable))
    return to_earlier if earlier_only else to_earlier | (replaceable > replaceable.T).any(axis=1)


def _split(sets: Indices, covers: Mask) -> list[Subproblem]:
    """Separate the parts that share no set, smallest first."""
    # Each group is a bit set of elements. A set joins up all the groups that it touches.
    groups: list[int] = []
    rows = bit_rows(covers)
    for bits in rows:
        touched = sum(group for group in groups if group & bits)
        groups = [group for group in groups if not group & bits] + [touched | bits]
    if len(groups) == 1:
        return [Subproblem(sets, covers)]
    parts = []
    for group in sorted(groups, key=int.bit_count):
        inside = [s for s, bits in enumerate(rows) if bits & group]
        block = covers[inside]
        parts.append(Subproblem(sets[inside], block[:, block.any(axis=0)]))
    return parts
