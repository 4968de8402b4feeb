"""What a search for a set cover is given, and what it returns."""

from dataclasses import dataclass

from paretoscope.core.arrays import Mask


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
