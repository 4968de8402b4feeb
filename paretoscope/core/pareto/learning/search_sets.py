"""The learners by name, and the models that each chooses among. See docs/maths/rates.md."""

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.errors import InputError

from .tasks import Task

COVER_LEARNERS = ("pareto", "euclidean", "simplex")
LEARNERS_WITHOUT_DATA = ("minimax", "leader")
LEARNERS = (*COVER_LEARNERS, "weights", "front", "all", "adaptive", *LEARNERS_WITHOUT_DATA)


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
