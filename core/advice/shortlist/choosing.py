"""Choosing the few models worth trying, by name."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paretoscope.core.advice.comparison import Comparison, Wishes, compare
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import fill_cover
from paretoscope.core.pareto.dominance import (
    Effort,
    Tolerance,
    as_effort,
    as_size,
    as_t,
    nearest_members,
)
from paretoscope.core.tables import BenchmarkTable, read_table

from .members import Member, deficit, strength
from .ties import by_mean_then_name, earliest_names

DEFAULT_SIZE = 5
# A list's radius costs its length times the table's cells, and a search needs many radii.
_MOST_WORK = 50_000_000
_LONG_LIST = 32
METHODS = ("cover", "portfolio", "mean")
EFFORTS: tuple[str, ...] = get_args(Effort)


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Models such that every other one has a member at most `radius` behind it on all benchmarks.

    `size`, `t`, `method` and `effort` are as asked; where `t` is given, it decides. `indices` are
    rows of the comparison, best mean first. `is_optimal` says that it is proved that no list of
    `size` models is tighter or, given t, that no shorter list reaches t. `radius_bound` and
    `size_bound` are the matching lower bounds, where the method gives one.
    """

    comparison: Comparison
    method: str
    size: int
    t: float | None
    effort: Effort
    indices: NDArray[np.intp]
    radius: float
    is_optimal: bool
    size_bound: int | None = None
    radius_bound: float | None = None
    filled_rows: frozenset[int] = frozenset()
    thinned: bool = False

    def __repr__(self) -> str:
        return f"Shortlist({self.names}, radius={self.radius:g}, is_optimal={self.is_optimal})"

    @property
    def names(self) -> list[str]:
        """The shortlisted models, best mean first."""
        return self._named(self.indices)

    @property
    def shortlist(self) -> list[str]:
        """`names`, under the key that the command's JSON uses."""
        return self.names

    @cached_property
    def pareto(self) -> list[str]:
        """The models that no other beats, by name."""
        return self._named(self.comparison.front)

    @property
    def left_out(self) -> list[str]:
        """The models that lack a chosen score, by name."""
        return list(self.comparison.left_out)

    @property
    def filled(self) -> list[str]:
        """The members that were added only to use up the budget."""
        return self._named(row for row in self.indices if row in self.filled_rows)

    @property
    def promises_nothing(self) -> bool:
        """Whether the radius is at least half of the median benchmark's range.

        A model that is middling on every benchmark would promise as much by itself.
        """
        ranges = self.comparison.ranges
        return self.radius > 0 and bool(self.radius >= np.median(ranges[ranges > 0]) / 2)

    @cached_property
    def members(self) -> list[Member]:
        """Each shortlisted model's strength, largest deficit and share of the front."""
        comparison = self.comparison
        others = np.setdiff1d(comparison.front, self.indices)
        n = len(self.indices)
        shares = np.zeros(n, dtype=np.intp)
        if len(others):
            rows = np.concatenate([self.indices, others])
            nearest = nearest_members(comparison.risks[rows], np.arange(n))
            shares = np.bincount(nearest.member[n:], minlength=n)
        return [
            Member(
                name=comparison.names[row],
                row=row,
                strength=strength(comparison, row),
                deficit=deficit(comparison, row),
                stands_for=share,
                filled=row in self.filled_rows,
            )
            for row, share in zip(self.indices.tolist(), shares.tolist(), strict=True)
        ]

    @cached_property
    def own_gaps(self) -> dict[str, float]:
        """The promise in each benchmark's own units.

        Places have no fixed size, so on the rank scale this is what the closest member loses.
        """
        comparison = self.comparison
        if comparison.scale != "rank":
            return comparison.own_gaps(self.radius)
        rows = np.concatenate([self.indices, np.setdiff1d(comparison.front, self.indices)])
        closest = nearest_members(comparison.risks[rows], np.arange(len(self.indices))).member
        lost = (comparison.losses[rows[closest]] - comparison.losses[rows]).max(axis=0)
        return dict(zip(comparison.benchmarks, lost.clip(min=0).tolist(), strict=True))

    @property
    def own_promises(self) -> list[str]:
        """`own_gaps` in words; none if the radius is in the scores' own units already, or 0."""
        if self.comparison.scale == "raw" or self.radius == 0:
            return []
        return [self.comparison.own_promise(name, gap) for name, gap in self.own_gaps.items()]

    def to_dict(self) -> dict[str, Any]:
        """The result in plain Python values, as the command prints it with `--json`."""
        comparison = self.comparison
        return {
            "shortlist": self.names,
            "radius": self.radius,
            "is_optimal": self.is_optimal,
            "pareto": list(self.pareto),
            "left_out": self.left_out,
            "ruled_out": dict(comparison.ruled_out),
            "kept": list(comparison.wishes.keep),
            "log": sorted(comparison.logged),
            "method": self.method,
            "size": self.size if self.t is None else None,
            "t": self.t,
            "effort": self.effort,
            "size_bound": self.size_bound,
            "radius_bound": self.radius_bound,
            "thinned": self.thinned,
            "filled": self.filled,
            "promises_nothing": self.promises_nothing,
            "benchmarks": list(comparison.benchmarks),
            "higher_is_better": dict(
                zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
            ),
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "radius_by_benchmark": self.own_gaps,
            "members": [
                {
                    "name": member.name,
                    "strength": member.strength,
                    "deficit": member.deficit,
                    "stands_for": member.stands_for,
                    "filled": member.filled,
                }
                for member in self.members
            ],
            "notes": comparison.all_notes,
        }

    def _named(self, rows: Iterable[Any]) -> list[str]:
        return [self.comparison.names[row] for row in rows]


def shortlist(
    table: BenchmarkTable | str | os.PathLike[str] | bytes,
    size: int = DEFAULT_SIZE,
    *,
    t: float | None = None,
    method: str = "cover",
    benchmarks: Iterable[str] | None = None,
    higher: Iterable[str] = (),
    lower: Iterable[str] = (),
    scale: str = "auto",
    effort: Effort = "normal",
    limit: Iterable[str] = (),
    keep: Iterable[str] = (),
    exclude: Iterable[str] = (),
    log: Iterable[str] = (),
    tolerance: Mapping[str, object] | Iterable[str] = (),
) -> Shortlist:
    """The models of a table (or of a file) worth trying: at most `size`, or enough to reach `t`.

    >>> file = b"model,a,b\\nA,100,0\\nB,96,50\\nC,92,54\\nD,50,96\\nE,0,100\\n"
    >>> shortlist(file, 2)
    Shortlist(['B', 'D'], radius=4, is_optimal=True)
    """
    if isinstance(table, pd.DataFrame):
        raise InputError(
            "A DataFrame does not say which columns are benchmarks. Pass frame.to_csv().encode() "
            "to have that guessed, or build a BenchmarkTable."
        )
    if not isinstance(table, BenchmarkTable):
        table = read_table(table)
    wishes = Wishes.of(limit=limit, keep=keep, exclude=exclude, log=log, tolerance=tolerance)
    comparison = compare(
        table, benchmarks=benchmarks, higher=higher, lower=lower, scale=scale, wishes=wishes
    )
    return choose(comparison, size=size, t=t, method=method, effort=effort)


def choose(
    comparison: Comparison,
    *,
    size: int = DEFAULT_SIZE,
    t: float | None = None,
    method: str = "cover",
    effort: Effort = "normal",
) -> Shortlist:
    """Shortlist from a comparison, which keeps its front from one call to the next.

    Given t, "portfolio" and "mean" take the shortest start of their order that reaches it.
    """
    if method not in METHODS:
        raise InputError(f"There is no method “{method}”. Use one of: {', '.join(METHODS)}.")
    effort = as_effort(effort)
    if t is None:
        size = as_size(size)
    else:
        t = as_t(t)
    solver = comparison.solver

    def result(rows: NDArray[np.intp], radius: float, optimal: bool, **more: Any) -> Shortlist:
        rows = by_mean_then_name(comparison, rows)
        return Shortlist(
            comparison, method, size, t, effort, rows, float(radius), bool(optimal), **more
        )

    if t is not None and method == "cover":
        cover = comparison.search.cover(t, effort=effort)
        return result(
            earliest_names(comparison, cover.indices, cover.radius),
            cover.radius,
            cover.is_optimal,
            size_bound=int(cover.size_bound),
            thinned=bool(cover.thinned),
        )
    if t is not None:
        rows = _shortest_start(comparison, method, t)
        return result(rows, solver.radius(rows), len(rows) <= max(len(comparison.kept), 1))

    budget = max(min(size, len(comparison.names)), len(comparison.kept))
    if method != "cover":
        rows = _start(comparison, method, budget)
        radius = solver.radius(rows)
        return result(rows, radius, radius == 0)
    best = comparison.search.best(budget, effort=effort)
    needed = earliest_names(comparison, best.indices, best.radius)
    rows = fill_cover(solver, needed, budget)
    filled = frozenset(np.setdiff1d(rows, needed).tolist())
    radius = solver.radius(rows) if filled else best.radius
    return result(
        rows,
        radius,
        best.is_optimal or radius <= best.radius_bound,
        radius_bound=float(best.radius_bound),
        # Filling can tighten a cover that was not the best; then no member is spare.
        filled_rows=filled if radius >= best.radius else frozenset(),
        thinned=bool(best.thinned),
    )


def _start(comparison: Comparison, method: str, size: int) -> NDArray[np.intp]:
    """The first `size` rows in the method's order."""
    kept = comparison.kept
    if method == "portfolio":
        return fill_cover(comparison.solver, kept, size)
    others = np.setdiff1d(np.arange(len(comparison.names)), kept)
    return np.concatenate([kept, by_mean_then_name(comparison, others)])[:size]


def _shortest_start(comparison: Comparison, method: str, t: float) -> NDArray[np.intp]:
    """Double the list until it reaches t, then bisect: the radius never rises as a list grows."""
    solver, n_models = comparison.solver, len(comparison.names)
    reach = Tolerance(comparison.risks[comparison.front]).reach(t)
    size = least = max(len(comparison.kept), 1)
    rows = _start(comparison, method, size)
    while size < n_models and solver.radius(rows) > reach:
        if size * comparison.risks.size > _MOST_WORK and size >= _LONG_LIST:
            raise InputError(
                f"On so large a table, a list chosen this way needs over {size:,} models to reach "
                "this t. Raise t, or choose by cover."
            )
        size = min(2 * size, n_models)
        rows = _start(comparison, method, size)
    last = bisect_left(range(len(rows)), True, key=lambda i: solver.radius(rows[: i + 1]) <= reach)
    return rows[: max(last + 1, least)]
