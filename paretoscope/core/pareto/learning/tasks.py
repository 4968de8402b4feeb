"""What a simulation runs on: models, a target, and the models that each learner chooses among.

See docs/maths/rates.md.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import Cover, CoverSolver, EuclideanCovers, SimplexCovers
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.targets import Target, hypothesis_class

from .learners import adaptive_order

COVER_LEARNERS = ("pareto", "euclidean", "simplex")
LEARNERS_WITHOUT_DATA = ("minimax", "leader")
LEARNERS = (*COVER_LEARNERS, "weights", "front", "all", "adaptive", *LEARNERS_WITHOUT_DATA)


class Models:
    """The models with these `risks`. If the first rows sample a smooth front, `prior` is μ on them."""

    def __init__(self, risks: ArrayLike | CoverSolver, *, prior: Floats | None = None) -> None:
        self.solver = risks if isinstance(risks, CoverSolver) else CoverSolver(risks)
        self.risks, self.prior = self.solver.risks, prior
        self.front: Indices = np.flatnonzero(self.solver.front)
        self.euclidean, self.simplex = EuclideanCovers(self.solver), SimplexCovers(self.solver)

    def cover(self, t: float) -> Cover:
        """The t-Pareto set that the learners use."""
        return self.solver.cover(t, effort="quick")

    def cover_holds_most_of_front(self, t: float) -> bool:
        """Whether the cover at `t` has more than half of the front's models."""
        return 2 * len(self.cover(t).indices) > len(self.front)

    @cached_property
    def adaptive_order(self) -> Indices:
        return adaptive_order(self.risks)


@dataclass(frozen=True, eq=False)
class Task:
    """A target: a sample picks column k of `rates` with chance `weights[k]`.

    Each model then errs independently at its rate. On the quadratic front the rate is instead the
    loss itself, with no further noise.
    """

    models: Models
    rates: Floats
    weights: Floats
    is_quadratic: bool = False

    @cached_property
    def excess(self) -> Floats:
        """Each model's target risk above the best model's, or the exact minimum on a quadratic front."""
        risks = (self.rates * self.weights).sum(axis=1)
        best = (1 - self.weights @ self.weights) / 2 if self.is_quadratic else risks.min()
        return np.asarray(np.maximum(risks - best, 0))

    @property
    def floor(self) -> float:
        """What searching only the Pareto set costs, however many samples there are."""
        return float(self.excess[self.models.front].min() - self.excess.min())


@lru_cache(maxsize=64)
def _smooth_models(shape: Shape) -> Models:
    """About 200 points of a front, and 60 models behind it."""
    models = hypothesis_class(shape)
    return Models(models.risks, prior=models.front.mu)


def smooth_task(shape: Shape, *, w: float = 0.5, c: float = 0.0) -> Task:
    """The mixture on `shape` with first weight `w` or, if `c` > 0, the nearly monotone target.

    >>> round(smooth_task(Shape("lp", p=4), c=4).floor, 3)
    0.057
    """
    models, target = _smooth_models(shape), Target(shape, "approximate", w=w, c=c)
    if c > 0:
        return Task(models, target(models.risks)[:, None], np.ones(1))
    if shape.family == "quadratic":
        return Task(models, models.risks, target.weights, is_quadratic=True)
    # Moving a model back can take a risk past 1, which no chance of an error is.
    return Task(models, np.clip(models.risks, 0, 1), target.weights)


def candidates(task: Task, learner: str, *, t: float = 0.03, size: int | None = None) -> Indices:
    """The rows of the models of `task` that `learner`, one of `LEARNERS`, chooses among.

    The Pareto cover is the smallest at `t` or, given a `size`, the tightest of that many models.
    A naïve cover gets the Pareto cover's size.
    """
    models = task.models
    if learner not in LEARNERS:
        raise InputError(f"Unknown learner {learner!r}. Use one of {', '.join(LEARNERS)}.")
    if learner in LEARNERS_WITHOUT_DATA:
        rows = models.solver.distinct  # The best mean risk comes first.
        if learner == "leader":
            return rows[[0]]
        worst_risks = models.risks[rows].max(axis=1)
        return rows[[worst_risks.argmin()]]
    if learner == "all":
        return np.arange(len(models.risks))
    if learner == "adaptive":
        return models.adaptive_order
    if learner == "front":
        return models.front
    if learner == "weights" and models.prior is not None:
        return np.flatnonzero(models.prior)
    cover = models.cover(t).indices if size is None else models.solver.best(size).indices
    if learner in ("pareto", "weights"):
        return cover
    naive = models.euclidean if learner == "euclidean" else models.simplex
    return naive.of_size(size or len(cover)).indices
