"""The models on show, and the one that the user has clicked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.tradeoffs import (
    Relations,
    gain_to_loss,
    is_proper,
    model_space,
    relations,
)
from paretoscope.ui import plot

_MAX_DRAWN = 400


@dataclass(frozen=True, eq=False)
class Models:
    """What the figures need of a family's models or of a table's.

    `front` and `beaten` are the rows to draw, and `ratios` belong to `front`.
    """

    risks: Floats
    front: Indices
    beaten: Indices
    ratios: Floats
    front_size: int
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Selection:
    """The models, with the user's gain-to-loss limit and the row that was clicked."""

    models: Models
    limit: float
    picked: int
    related: Relations

    @property
    def proper(self) -> Mask:
        """Which of the drawn front models are proper trade-offs."""
        return is_proper(self.models.ratios, self.limit)

    @property
    def picked_ratio(self) -> float | None:
        """The clicked model's gain-to-loss ratio, if it is one of the drawn front models."""
        at = np.flatnonzero(self.models.front == self.picked)
        return float(self.models.ratios[at[0]]) if len(at) else None


def select(models: Models, limit: float, picked: int | None) -> Selection:
    """Until a model is clicked, a dominated one near the middle stands in for the click."""
    if picked is None or picked >= len(models.risks):
        rows = models.beaten if len(models.beaten) else models.front
        centre = np.quantile(models.risks[rows], 0.42, axis=0)
        distances = np.abs(models.risks[rows] - centre).max(axis=1)
        picked = int(rows[distances.argmin()])
    return Selection(models, limit, picked, relations(models.risks, picked))


def smooth_models(shape: Shape) -> Models:
    space = model_space(shape)
    n_front = len(space.ratios)
    rows = np.arange(len(space.risks))
    return Models(space.risks, rows[:n_front], rows[n_front:], space.ratios, n_front)


def table_models(comparison: Comparison) -> Models:
    drawn = plot.at_most(np.arange(len(comparison.front)), _MAX_DRAWN)
    return Models(
        risks=comparison.risks,
        front=comparison.front[drawn],
        beaten=plot.at_most(np.flatnonzero(~comparison.solver.front), _MAX_DRAWN),
        ratios=gain_to_loss(comparison.risks[comparison.front], drawn),
        front_size=len(comparison.front),
        names=comparison.names,
    )
