"""Branch and bound for small set covers, on Python integers as bit sets.

Here and in its sibling modules `covers[s, h]` says that set s covers element h, and sets come
cheapest first. On leaderboards this finishes in less time than HiGHS takes to start.
"""

import math

import numpy as np

from paretoscope.core.arrays import Mask


def bit_rows(matrix: Mask) -> list[int]:
    """Turn each row into an integer whose bit j is its column j."""
    packed = np.packbits(matrix, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class BranchAndBound:
    """Searches that share a limit of `nodes`. They proved their answer unless `gave_up` is set."""

    def __init__(self, covers: Mask, nodes: int) -> None:
        self.nodes, self.gave_up = nodes, False
        # The lowest bit is then always the element with the fewest ways to cover it.
        covers = covers[:, np.argsort(covers.sum(axis=0), kind="stable")]
        self._sets, self._owners = bit_rows(covers), bit_rows(covers.T)
        numbers = covers.astype(np.float32)
        self._strangers = bit_rows(numbers.T @ numbers == 0)
        self._elements, self._all_sets = (1 << covers.shape[1]) - 1, (1 << len(covers)) - 1
        self._least = math.inf
        self._cheapest: list[int] | None = None

    def packing_size(self) -> int:
        """Count elements of which no set covers two: no cover is smaller."""
        return len(self._packing(self._elements))

    def any_cover(self, size: int) -> list[int] | None:
        """Find a cover of at most `size` sets."""
        return self._find(self._elements, self._all_sets, size) if size > 0 else None

    def cheapest_cover(self, size: int, costs: list[float], below: float) -> list[int] | None:
        """Find the cheapest cover of `size` sets that costs less than `below`; none is smaller."""
        self._least, self._cheapest = below, None
        self._cheapen(self._elements, self._all_sets, size, [], 0.0, costs)
        return self._cheapest

    def _packing(self, uncovered: int) -> list[int]:
        packed = []
        while uncovered:
            element = (uncovered & -uncovered).bit_length() - 1
            packed.append(element)
            uncovered &= self._strangers[element]
        return packed

    def _finishers(self, uncovered: int, allowed: int) -> int:
        """Keep the allowed sets that cover all that is left."""
        while uncovered and allowed:
            element = uncovered & -uncovered
            allowed &= self._owners[element.bit_length() - 1]
            uncovered ^= element
        return allowed

    def _branches(self, uncovered: int, allowed: int) -> list[tuple[int, int]]:
        """List the ways to cover the hardest element, each with what it leaves uncovered."""
        owners, branches = self._owners[_lowest(uncovered)] & allowed, []
        while owners:
            bit = owners & -owners
            owner = bit.bit_length() - 1
            branches.append((owner, uncovered & ~self._sets[owner]))
            owners ^= bit
        self.nodes -= len(branches)
        self.gave_up = self.nodes < 0
        return [] if self.gave_up else branches

    def _find(self, uncovered: int, allowed: int, left: int) -> list[int] | None:
        if not uncovered:
            return []
        if left == 1:
            finishers = self._finishers(uncovered, allowed)
            return [_lowest(finishers)] if finishers else None
        if len(self._packing(uncovered)) > left:
            return None
        tried: list[int] = []
        branches = self._branches(uncovered, allowed)
        for owner, rest in sorted(branches, key=lambda branch: branch[1].bit_count()):
            allowed ^= 1 << owner
            if left > 2 and any(other & rest == other for other in tried):
                continue
            tried.append(rest)
            if (found := self._find(rest, allowed, left - 1)) is not None:
                return [owner, *found]
            if self.gave_up:
                break
        return None

    def _cheapen(
        self,
        uncovered: int,
        allowed: int,
        left: int,
        chosen: list[int],
        cost: float,
        costs: list[float],
    ) -> None:
        if left == 1:
            finishers = self._finishers(uncovered, allowed)
            if finishers and (total := cost + costs[_lowest(finishers)]) < self._least:
                self._least, self._cheapest = total, [*chosen, _lowest(finishers)]
            return
        owners = [self._owners[element] & allowed for element in self._packing(uncovered)]
        if not 0 < len(owners) <= left or not all(owners):
            return
        floor = sum(costs[_lowest(bits)] for bits in owners) + (left - len(owners)) * costs[0]
        if cost + floor >= self._least:
            return
        tried: list[int] = []
        for owner, rest in self._branches(uncovered, allowed):
            allowed ^= 1 << owner
            if left > 2 and any(other & rest == other for other in tried):
                continue
            tried.append(rest)
            self._cheapen(rest, allowed, left - 1, [*chosen, owner], cost + costs[owner], costs)
            if self.gave_up:
                return
