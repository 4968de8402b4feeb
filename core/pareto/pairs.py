"""Covers for three or more risks, from the table of all gaps."""

import numpy as np

from .dominance import Floats, Indices, gap_table, nearest_rows
from .results import BudgetCover, Cover
from .settings import Effort, Tolerance


class PairSearch:
    thinned = False

    def __init__(self, points: Floats, tolerance: Tolerance) -> None:
        self._points, self._tolerance = points, tolerance
        self._table = gap_table(points, points)

    def radius(self, members: Floats) -> float:
        return float(nearest_rows(members, self._points).gap.max())

    def cover(self, t: float, effort: Effort) -> Cover:
        covers = self._table <= self._tolerance.reach(t)
        chosen = []
        while covers.size:
            chosen.append(int(covers.sum(axis=1).argmax()))
            covers = covers[:, ~covers[chosen[-1]]]
        return Cover(np.array(chosen), self.radius(self._points[chosen]), 1, len(chosen) == 1)

    def best(self, size: int, effort: Effort) -> BudgetCover:
        low, best = 0.0, self.cover(float(self._table.max()), effort)
        for _ in range(12):
            middle = (low + best.radius) / 2 if size < len(self._points) else 0.0
            cover = self.cover(middle, effort)
            low, best = (low, cover) if len(cover.indices) <= size else (middle, best)
        return BudgetCover(best.indices, best.radius, 0.0, best.radius == 0)

    def curve(self, sizes: Indices, effort: Effort) -> Floats:
        radii = np.minimum.accumulate([self.best(size, effort).radius for size in sizes])
        return np.array([radii, 0 * radii])
