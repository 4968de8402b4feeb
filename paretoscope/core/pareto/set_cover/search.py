"""The search for a set cover: reduce and split, then prove the answer where that is cheap."""

import math
from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Mask

from .exact import BranchAndBound, reduce_problem
from .heuristics import dual_bound, greedy_cover, packing_bound, shrink_cover, swap_for_cheaper

# Branching recurses once for each member, and is hopeless long before Python's limit.
_MAX_DEPTH = 100
# Where a round of the dual bound costs more steps than this, there are fewer rounds.
_MAX_ROUND_COST = 25
# A smaller difference between the costs of two covers is rounding error.
_MIN_SAVING = 1e-12


@dataclass(frozen=True, kw_only=True)
class SearchLimits:
    """Limits on one search. They count operations, never seconds, so results repeat."""

    max_exact_sets: int
    """Reductions and branch and bound are tried only on problems with at most this many sets."""
    nodes: int = 0
    """The nodes that branch and bound may visit."""
    steps: int = 0
    """The swaps that the local search may make."""
    rounds: int = 0
    """The iterations for the dual bound."""
    max_highs_size: int = 0
    """HiGHS gets a problem only if its sets times its true entries come to at most this."""
    highs_nodes: int = 0
    """The nodes that HiGHS may visit."""

    def allows_highs(self, covers: Mask) -> bool:
        """Whether the problem `covers` is small enough for HiGHS."""
        # HiGHS spends long at its first node, so a limit on nodes alone does not bound its time.
        return len(covers) * int(covers.sum()) <= self.max_highs_size


@dataclass(frozen=True)
class SetCover:
    """The `sets` of a cover. No cover has fewer than `bound` sets."""

    sets: list[int]
    bound: int
    steps_used: int = 0
    """Roughly the work that the search took, in steps of local search."""


def smallest_cover(
    covers: Mask, limits: SearchLimits, *, goal: int | None = None, start: list[int] | None = None
) -> SetCover:
    """Find a smallest cover for the problem `covers`, within `limits`.

    With a `goal`, stop once that size is reached or ruled out. `start` is a cover, or nearly one,
    from which the local search of a large problem sets out.
    """
    if len(covers) > limits.max_exact_sets:
        return _improve(covers, greedy_cover(covers), packing_bound(covers), limits, goal, start)
    reduction = reduce_problem(covers, keep_cheaper=False)
    chosen, parts = list(reduction.forced), reduction.parts
    bound, steps_used = len(chosen), 0
    for part in parts:
        # Only the last and largest part knows how many sets the others have left to it.
        left = goal - len(chosen) if goal is not None and part is parts[-1] else None
        found = _smallest_of_part(part.covers, limits, left)
        chosen += part.sets[found.sets].tolist()
        bound, steps_used = bound + found.bound, steps_used + found.steps_used
    return SetCover(chosen, bound, steps_used)


def cheapest_cover(covers: Mask, costs: Floats, found: SetCover, limits: SearchLimits) -> list[int]:
    """Lower the cost of the cover `found` of the problem `covers`, without enlarging it.

    `costs` has one entry a set. If `found` is proved smallest and `limits` allow, the result is
    the cheapest cover of its size.
    """
    cover = swap_for_cheaper(covers, found.sets)
    if len(cover) > found.bound or len(covers) > limits.max_exact_sets:
        return cover
    reduction = reduce_problem(covers, keep_cheaper=True)
    chosen = list(reduction.forced)
    for part in reduction.parts:
        chosen += part.sets[_cheapest_of_part(part.covers, costs[part.sets], limits)].tolist()
    return min(chosen, cover, key=lambda sets: (len(sets), costs[sorted(sets)].sum()))


def _cheapest_of_part(covers: Mask, costs: Floats, limits: SearchLimits) -> list[int]:
    smallest = smallest_cover(covers, limits)
    best = swap_for_cheaper(covers, smallest.sets)
    if len(best) != smallest.bound or not 1 < len(best) <= _MAX_DEPTH:
        return best
    tree = BranchAndBound(covers, limits.nodes)
    below = costs[best].sum() - _MIN_SAVING
    best = tree.cheapest_cover(len(best), costs.tolist(), below) or best
    if tree.gave_up and limits.allows_highs(covers):
        other = _solve_with_highs(covers, costs, len(best), limits).sets
        if other and costs[other].sum() < costs[best].sum() - _MIN_SAVING:
            return other
    return best


def _is_settled(cover: list[int], bound: int, goal: int | None) -> bool:
    """Say whether the cover is proved smallest, or the goal is reached or ruled out."""
    if len(cover) <= bound:
        return True
    return goal is not None and (len(cover) <= goal or bound > goal)


def _smallest_of_part(covers: Mask, limits: SearchLimits, goal: int | None) -> SetCover:
    """Try greedy, branch and bound, local search and HiGHS in turn, until one settles the part."""
    cover = greedy_cover(covers)
    if len(cover) <= 2 or (goal is not None and len(cover) <= goal):
        return SetCover(cover, min(len(cover), 2))
    tree = BranchAndBound(covers, limits.nodes)
    bound = max(2, tree.packing_size())
    while not _is_settled(cover, bound, goal) and not tree.gave_up and len(cover) <= _MAX_DEPTH:
        size = len(cover) - 1 if goal is None else goal
        smaller = tree.any_cover(size)
        if smaller:
            cover = smaller
        elif not tree.gave_up:
            bound = size + 1
    found = _improve(covers, cover, bound, limits, goal, None)
    cover, bound = found.sets, found.bound
    nodes_visited = limits.nodes - tree.nodes
    steps_used = found.steps_used + nodes_visited // 10
    if not _is_settled(cover, bound, goal) and limits.allows_highs(covers):
        found = _solve_with_highs(covers, np.ones(len(covers)), len(cover), limits)
        cover = found.sets or cover
        bound = max(bound, found.bound)
        steps_used += found.steps_used
    return SetCover(cover, bound, steps_used)


def _improve(
    covers: Mask,
    cover: list[int],
    bound: int,
    limits: SearchLimits,
    goal: int | None,
    start: list[int] | None,
) -> SetCover:
    """Raise `bound` by the dual bound, and shorten `cover` by local search."""
    if _is_settled(cover, bound, goal):
        return SetCover(cover, bound)
    steps_used = 0
    if limits.rounds:
        round_cost = 2 + int(np.count_nonzero(covers)) // 10_000
        rounds = min(limits.rounds, limits.rounds * _MAX_ROUND_COST // round_cost)
        enough = len(cover) if goal is None else goal + 1
        bound = max(bound, dual_bound(covers, rounds=rounds, enough=enough))
        steps_used += (rounds + 10) * round_cost
    if limits.steps and not _is_settled(cover, bound, goal):
        start = start if start and len(start) < len(cover) else cover
        # A step costs more in a large problem, so such a problem gets fewer.
        steps = limits.steps * 1500 // max(1500, len(covers))
        cover = shrink_cover(covers, start, goal=goal or bound, steps=steps) or cover
        steps_used += limits.steps
    return SetCover(cover, bound, steps_used)


def _solve_with_highs(covers: Mask, costs: Floats, max_size: int, limits: SearchLimits) -> SetCover:
    """Minimise the cost of a cover of at most `max_size` sets.

    The bound of the result is on that cost. Its list of sets is empty if no cover was found.
    """
    # SciPy takes a noticeable time to load, and most tables never get this far.
    from scipy.optimize import Bounds, LinearConstraint, milp

    ones = np.ones(len(covers))
    result = milp(
        costs,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=[LinearConstraint(covers.T * 1.0, lb=1), LinearConstraint(ones, ub=max_size)],
        options={"node_limit": limits.highs_nodes, "mip_rel_gap": 0},
    )
    steps_used = 3 * int(covers.sum())
    if result.x is None or not covers[result.x > 0.5].any(axis=0).all():
        return SetCover([], 0, steps_used)
    bound = math.ceil(max(0.0, result.mip_dual_bound or 0.0) - 1e-6)
    return SetCover(np.flatnonzero(result.x > 0.5).tolist(), bound, steps_used)
