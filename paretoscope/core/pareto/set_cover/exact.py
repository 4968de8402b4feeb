"""Exact methods for small set covers: reductions, and branch and bound on integers as bit sets.

On leaderboards these finish in less time than HiGHS takes to start.
"""

import math
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Indices, Mask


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


def bit_rows(matrix: Mask) -> list[int]:
    """Turn each row into an integer whose bit j is its column j."""
    packed = np.packbits(matrix, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class BranchAndBound:
    """Exact searches on one problem, which together may visit `nodes` nodes.

    An answer is proved unless `gave_up` is set. In the methods, `uncovered` is a bit set of
    elements, `allowed` a bit set of sets, and `left` the number of sets that may still be chosen.
    """

    def __init__(self, covers: Mask, nodes: int) -> None:
        self.nodes, self.gave_up = nodes, False
        # The lowest bit is then always the element with the fewest ways to cover it.
        covers = covers[:, np.argsort(covers.sum(axis=0), kind="stable")]
        self._sets = bit_rows(covers)
        self._sets_covering = bit_rows(covers.T)
        numbers = covers.astype(np.float32)
        # For each element, the elements that share no set with it.
        self._unrelated = bit_rows(numbers.T @ numbers == 0)
        self._elements = (1 << covers.shape[1]) - 1
        self._all_sets = (1 << len(covers)) - 1
        self._least_cost = math.inf
        self._cheapest: list[int] | None = None

    def packing_size(self) -> int:
        """Count elements of which no set covers two: no cover is smaller."""
        return len(self._packing(self._elements))

    def any_cover(self, size: int) -> list[int] | None:
        """Find a cover of at most `size` sets."""
        return self._find(self._elements, self._all_sets, size) if size > 0 else None

    def cheapest_cover(self, size: int, costs: list[float], below: float) -> list[int] | None:
        """Find the cheapest cover of `size` sets that costs less than `below`.

        The caller must know that no cover has fewer sets.
        """
        self._least_cost, self._cheapest = below, None
        self._find_cheaper(self._elements, self._all_sets, size, [], 0.0, costs)
        return self._cheapest

    def _packing(self, uncovered: int) -> list[int]:
        """List uncovered elements of which no set covers two."""
        packed = []
        while uncovered:
            element = (uncovered & -uncovered).bit_length() - 1
            packed.append(element)
            uncovered &= self._unrelated[element]
        return packed

    def _completing_sets(self, uncovered: int, allowed: int) -> int:
        """Keep the allowed sets that cover all that is left."""
        while uncovered and allowed:
            element = uncovered & -uncovered
            allowed &= self._sets_covering[element.bit_length() - 1]
            uncovered ^= element
        return allowed

    def _branches(self, uncovered: int, allowed: int) -> list[tuple[int, int]]:
        """List the ways to cover the hardest element, each with what it leaves uncovered."""
        options, branches = self._sets_covering[_lowest_bit(uncovered)] & allowed, []
        while options:
            bit = options & -options
            option = bit.bit_length() - 1
            branches.append((option, uncovered & ~self._sets[option]))
            options ^= bit
        self.nodes -= len(branches)
        self.gave_up = self.nodes < 0
        return [] if self.gave_up else branches

    def _find(self, uncovered: int, allowed: int, left: int) -> list[int] | None:
        if not uncovered:
            return []
        if left == 1:
            completing = self._completing_sets(uncovered, allowed)
            return [_lowest_bit(completing)] if completing else None
        if len(self._packing(uncovered)) > left:
            return None
        tried: list[int] = []
        branches = self._branches(uncovered, allowed)
        for option, rest in sorted(branches, key=lambda branch: branch[1].bit_count()):
            allowed ^= 1 << option
            # Skip a branch that leaves uncovered everything that an earlier branch left.
            if left > 2 and any(other & rest == other for other in tried):
                continue
            tried.append(rest)
            found = self._find(rest, allowed, left - 1)
            if found is not None:
                return [option, *found]
            if self.gave_up:
                break
        return None

    def _find_cheaper(
        self,
        uncovered: int,
        allowed: int,
        left: int,
        chosen: list[int],
        cost: float,
        costs: list[float],
    ) -> None:
        if left == 1:
            completing = self._completing_sets(uncovered, allowed)
            if completing:
                last = _lowest_bit(completing)
                if cost + costs[last] < self._least_cost:
                    self._least_cost, self._cheapest = cost + costs[last], [*chosen, last]
            return
        options = [self._sets_covering[element] & allowed for element in self._packing(uncovered)]
        if not 0 < len(options) <= left or not all(options):
            return
        # Each packed element needs a set of its own, and other sets cost at least the cheapest.
        floor = sum(costs[_lowest_bit(bits)] for bits in options) + (left - len(options)) * costs[0]
        if cost + floor >= self._least_cost:
            return
        tried: list[int] = []
        for option, rest in self._branches(uncovered, allowed):
            allowed ^= 1 << option
            # Skip a branch that leaves uncovered everything that an earlier branch left.
            if left > 2 and any(other & rest == other for other in tried):
                continue
            tried.append(rest)
            self._find_cheaper(
                rest, allowed, left - 1, [*chosen, option], cost + costs[option], costs
            )
            if self.gave_up:
                return
