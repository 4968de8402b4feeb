"""Set cover within a limit of work: reduce, split, then prove where cheap and search where not.

`covers[s, h]` says that set s covers element h. Sets come cheapest first; each element has one.
"""

import math
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask

from .bounds import dual_bound, packing_bound
from .branching import BranchAndBound, bit_rows
from .local_search import cheapen_by_swaps, greedy_cover, shrink_cover

# Branching recurses once for each member, and is hopeless long before Python's limit.
_DEEPEST = 100
# Where a round of the dual bound costs more steps than this, there are fewer rounds.
_DEAREST_ROUND = 25


@dataclass(frozen=True)
class Work:
    """Limits on one set cover. They count operations, never seconds, so results repeat."""

    exact_side: int  # the most sets for which reductions and branching are tried
    nodes: int  # of branch and bound
    steps: int  # of local search
    rounds: int  # of the dual bound
    highs_size: int = 0  # the most sets × entries in a problem handed to HiGHS
    highs_nodes: int = 0

    def suits_highs(self, covers: Mask) -> bool:
        """HiGHS spends long at its first node, so a limit on nodes alone does not bound it."""
        return len(covers) * int(covers.sum()) <= self.highs_size


@dataclass(frozen=True)
class SetCover:
    """A cover, a size that none can be below, and about how many steps' work it took."""

    sets: list[int]
    bound: int
    spent: int = 0


@dataclass(frozen=True)
class _Part:
    sets: Indices
    covers: Mask


def smallest_cover(
    covers: Mask, work: Work, *, goal: int | None = None, start: list[int] | None = None
) -> SetCover:
    """Find a smallest cover. With a `goal`, stop once that size is reached or ruled out.

    `start` is a cover or a near miss, from which the local search of a large problem sets out.
    """
    if len(covers) > work.exact_side:
        return _search(covers, greedy_cover(covers), packing_bound(covers), work, goal, start)
    chosen, parts = _reduce(covers, keep_cheaper=False)
    bound, spent = len(chosen), 0
    for part in parts:
        # Only the last and largest part knows how many sets the others have left to it.
        left = goal - len(chosen) if goal is not None and part is parts[-1] else None
        found = _smallest_of_part(part.covers, work, left)
        chosen += part.sets[found.sets].tolist()
        bound, spent = bound + found.bound, spent + found.spent
    return SetCover(chosen, bound, spent)


def cheapest_cover(covers: Mask, costs: Floats, found: SetCover, work: Work) -> list[int]:
    """Lower the cost of `found` without enlarging it: to the least, if it is proved smallest."""
    cover = cheapen_by_swaps(covers, found.sets)
    if len(cover) > found.bound or len(covers) > work.exact_side:
        return cover
    chosen, parts = _reduce(covers, keep_cheaper=True)
    for part in parts:
        part_costs = costs[part.sets]
        start = smallest_cover(part.covers, work)
        best = cheapen_by_swaps(part.covers, start.sets)
        if 1 < len(best) == start.bound <= _DEEPEST:
            tree = BranchAndBound(part.covers, work.nodes)
            below = part_costs[best].sum() - 1e-12
            best = tree.cheapest_cover(len(best), part_costs.tolist(), below) or best
            if tree.gave_up and work.suits_highs(part.covers):
                rival = _highs(part.covers, part_costs, len(best), work).sets
                if rival and part_costs[rival].sum() < part_costs[best].sum() - 1e-12:
                    best = rival
        chosen += part.sets[best].tolist()
    return min(chosen, cover, key=lambda sets: (len(sets), costs[sorted(sets)].sum()))


def _reduce(covers: Mask, *, keep_cheaper: bool) -> tuple[list[int], list[_Part]]:
    """Take the sets that some element forces; drop implied elements and sets inside another.

    With `keep_cheaper`, a set gives way only to a cheaper one, so a cheapest cover survives.
    """
    sets, forced = np.arange(len(covers)), []
    matrix = covers.astype(np.float32)
    while True:
        shape = matrix.shape
        lonely = matrix.sum(axis=0) == 1
        if lonely.any():
            needed = matrix @ lonely > 0
            forced += sets[needed].tolist()
            matrix = matrix[:, needed @ matrix == 0]
            if not matrix.size:
                return forced, []
        matrix = matrix[:, ~_gives_way(_inside(matrix.T).T, earlier_only=False)]
        useful = ~_gives_way(_inside(matrix), earlier_only=keep_cheaper) & matrix.any(axis=1)
        sets, matrix = sets[useful], matrix[useful]
        if matrix.shape == shape:
            return forced, _split(sets, matrix > 0)


def _inside(rows: np.ndarray) -> Mask:
    """Say whether row i's ones are all among row j's."""
    shared = rows @ rows.T
    return shared == shared.diagonal()[:, None]


def _gives_way(yields: Mask, *, earlier_only: bool) -> Mask:
    """Mark each i that yields to some other j; of two that yield to each other, the later."""
    to_earlier = yields.argmax(axis=1) < np.arange(len(yields))
    return to_earlier if earlier_only else to_earlier | (yields > yields.T).any(axis=1)


def _split(sets: Indices, covers: Mask) -> list[_Part]:
    """Separate the parts that share no set, smallest first."""
    groups: list[int] = []
    rows = bit_rows(covers)
    for bits in rows:
        touched = sum(group for group in groups if group & bits)
        groups = [group for group in groups if not group & bits] + [touched | bits]
    if len(groups) == 1:
        return [_Part(sets, covers)]
    parts = []
    for group in sorted(groups, key=int.bit_count):
        inside = [s for s, bits in enumerate(rows) if bits & group]
        block = covers[inside]
        parts.append(_Part(sets[inside], block[:, block.any(axis=0)]))
    return parts


def _is_settled(cover: list[int], bound: int, goal: int | None) -> bool:
    """Say whether the cover is proved smallest, or the goal is reached or ruled out."""
    return len(cover) <= bound or (goal is not None and not bound <= goal < len(cover))


def _smallest_of_part(covers: Mask, work: Work, goal: int | None) -> SetCover:
    cover = greedy_cover(covers)
    if len(cover) <= 2 or (goal is not None and len(cover) <= goal):
        return SetCover(cover, min(len(cover), 2))
    tree = BranchAndBound(covers, work.nodes)
    bound = max(2, tree.packing_size())
    while not _is_settled(cover, bound, goal) and not tree.gave_up and len(cover) <= _DEEPEST:
        size = len(cover) - 1 if goal is None else goal
        if smaller := tree.any_cover(size):
            cover = smaller
        elif not tree.gave_up:
            bound = size + 1
    found = _search(covers, cover, bound, work, goal, None)
    cover, bound, spent = found.sets, found.bound, found.spent + (work.nodes - tree.nodes) // 10
    if not _is_settled(cover, bound, goal) and work.suits_highs(covers):
        found = _highs(covers, np.ones(len(covers)), len(cover), work)
        cover, bound, spent = found.sets or cover, max(bound, found.bound), spent + found.spent
    return SetCover(cover, bound, spent)


def _search(
    covers: Mask,
    cover: list[int],
    bound: int,
    work: Work,
    goal: int | None,
    start: list[int] | None,
) -> SetCover:
    if _is_settled(cover, bound, goal):
        return SetCover(cover, bound)
    spent = 0
    if work.rounds:
        round_cost = 2 + int(np.count_nonzero(covers)) // 10_000
        rounds = min(work.rounds, work.rounds * _DEAREST_ROUND // round_cost)
        enough = len(cover) if goal is None else goal + 1
        bound = max(bound, dual_bound(covers, rounds=rounds, enough=enough))
        spent += (rounds + 10) * round_cost
    if work.steps and not _is_settled(cover, bound, goal):
        start = start if start and len(start) < len(cover) else cover
        steps = work.steps * 1500 // max(1500, len(covers))
        cover = shrink_cover(covers, start, goal=goal or bound, steps=steps) or cover
        spent += work.steps
    return SetCover(cover, bound, spent)


def _highs(covers: Mask, costs: Floats, most: int, work: Work) -> SetCover:
    """Minimise the cost of at most `most` sets. The bound is on that cost. May find none."""
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy.optimize import Bounds, LinearConstraint, milp

    ones = np.ones(len(covers))
    result = milp(
        costs,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=[LinearConstraint(covers.T * 1.0, lb=1), LinearConstraint(ones, ub=most)],
        options={"node_limit": work.highs_nodes, "mip_rel_gap": 0},
    )
    spent = 3 * int(covers.sum())
    if result.x is None or not covers[result.x > 0.5].any(axis=0).all():
        return SetCover([], 0, spent)
    bound = math.ceil(max(0.0, result.mip_dual_bound or 0.0) - 1e-6)
    return SetCover(np.flatnonzero(result.x > 0.5).tolist(), bound, spent)
