"""The learners, run on many samples of a target. See docs/maths/rates.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError

from .draws import Singles, benchmark_counts, benchmark_picks, error_counts, noise
from .learners import adaptive_size, exponential_weights, temperature
from .quadratic import averaged_predictor
from .tasks import Task

COVERS = ("pareto", "euclidean", "simplex")
WITHOUT_DATA = ("minimax", "leader")
LEARNERS = (*COVERS, "weights", "front", "all", "adaptive", *WITHOUT_DATA)

REPETITIONS = 1000
MOST_SAMPLES = 10**6
# Models times repetitions: the most in any run, and in a quick one.
_MOST_CELLS, _QUICK_CELLS = 400_000, 40_000
_LEAST_REPETITIONS = 20
# Averaging over the quadratic front costs as much as this many models for each K².
_AVERAGING_COST = 40


@dataclass(frozen=True, eq=False)
class ExcessCurve:
    """A learner's excess risk at each of `ns`: the mean and the quartiles over the repetitions.

    `n_models` counts the models that it can ever choose, and `best` is the least excess among them.
    """

    ns: Indices
    mean: Floats
    low: Floats
    high: Floats
    standard_error: Floats
    repetitions: int
    n_models: int
    best: float

    def samples_for(self, goal: float) -> int | None:
        """The n from which the mean stays at or below `goal`, interpolated on log–log axes.

        It is the first of `ns` if that is enough, and None if the last is not.
        """
        above = np.flatnonzero(self.mean > goal)
        if not above.size:
            return int(self.ns[0])
        if above[-1] == len(self.ns) - 1:
            return None
        pair = [above[-1] + 1, above[-1]]
        heights = np.log(np.maximum([goal, *self.mean[pair]], 1e-12))
        return int(
            np.ceil(np.exp(np.interp(heights[0], heights[1:], np.log(self.ns[pair]))) - 1e-9)
        )


def candidates(task: Task, learner: str, *, t: float = 0.03, size: int | None = None) -> Indices:
    """The models that a learner chooses among. A naïve cover gets the Pareto cover's size.

    With `size`, the Pareto cover is the tightest of that many models, and `t` is not used.
    """
    models = task.models
    if learner not in LEARNERS:
        raise InputError(f"Unknown learner {learner!r}. Use one of {', '.join(LEARNERS)}.")
    if learner in WITHOUT_DATA:
        rows = models.solver.distinct
        return rows[[models.risks[rows].max(axis=1).argmin() if learner == "minimax" else 0]]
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


def simulate(
    task: Task,
    learner: str,
    ns: Sequence[int],
    *,
    t: float = 0.03,
    size: int | None = None,
    repetitions: int | None = None,
    quick: bool = False,
    seed: int = 0,
) -> ExcessCurve:
    """Run a learner at each sample size. All learners, tasks and n share their random numbers.

    By default there are `REPETITIONS`, or fewer for a very large class. If `quick`, a learner with
    many candidates runs only the first of them.

    >>> from paretoscope.core.pareto.fronts import Shape
    >>> from .tasks import smooth_task
    >>> simulate(smooth_task(Shape("lp", p=4)), "pareto", [10, 100], size=8).mean.round(2)
    array([0.02, 0.01])
    """
    if not len(ns) or not all(isinstance(n, Integral) and 1 <= n <= MOST_SAMPLES for n in ns):
        raise InputError(f"Sample sizes must be whole numbers from 1 to {MOST_SAMPLES:,}.")
    if repetitions is None:
        repetitions = _afforded(_MOST_CELLS // len(task.rates), REPETITIONS)
    if not isinstance(repetitions, Integral) or repetitions < 1:
        raise InputError(f"repetitions must be a whole number, 1 or more, not {repetitions!r}.")
    rows, sizes = candidates(task, learner, t=t, size=size), np.array(ns, dtype=np.intp)
    is_averaged = learner == "weights" and task.is_quadratic
    cost = _AVERAGING_COST * len(task.weights) ** 2 if is_averaged else len(rows)
    runs = _afforded(_QUICK_CELLS // cost, repetitions) if quick else repetitions
    sampler = _Sampler(task, repetitions, runs, seed)
    if is_averaged:
        excess = _averaged(sampler, sizes)
    elif len(rows) == 1:
        excess = np.full((len(sizes), runs), task.excess[rows[0]])
    elif learner == "weights":
        n_cover = len(candidates(task, "pareto", t=t, size=size))
        excess = _weighted(sampler, rows, sizes, n_cover)
    else:
        excess = _minimised(sampler, rows, sizes, is_adaptive=learner == "adaptive")
    low, high = np.sort(excess, axis=1)[:, [runs // 4, 3 * runs // 4]].T
    error = excess.std(axis=1) / np.sqrt(runs)
    best = 0.0 if is_averaged else float(task.excess[rows].min())
    return ExcessCurve(sizes, excess.mean(axis=1), low, high, error, runs, len(rows), best)


def _afforded(wanted: int, most: int) -> int:
    return min(max(wanted, _LEAST_REPETITIONS), most)


class _Sampler:
    """The first `runs` of a task's repetitions."""

    def __init__(self, task: Task, repetitions: int, runs: int, seed: int) -> None:
        self.task, self._runs = task, runs
        n_risks = len(task.weights)
        # Sizes are rounded up so that tasks of similar sizes share one store of numbers.
        self._models = noise(-(-len(task.rates) // 320) * 320, repetitions, 2 * seed)
        self._benchmarks = noise(-(-n_risks // 8) * 8, repetitions, 2 * seed + 1).part(
            np.arange(n_risks), runs
        )

    def counts(self, ns: Indices) -> Singles:
        return benchmark_counts(self.task.weights, ns, self._benchmarks)

    def losses(self, rows: Indices, ns: Indices) -> Singles | Floats:
        """Total losses: n × models × repetitions."""
        rates, counts = self.task.rates[rows], self.counts(ns)
        if self.task.is_quadratic:
            return rates @ counts.astype(float)
        picks = benchmark_picks(self.task.weights, self._benchmarks)
        return error_counts(rates, ns, picks, counts, self._models.part(rows, self._runs))

    def ties(self, rows: Indices) -> Singles:
        """Random amounts, too small to do more than break a tie between total losses."""
        return self._models.ties[rows, : self._runs] * (1e-8 if self.task.is_quadratic else 0.5)


def _minimised(sampler: _Sampler, rows: Indices, ns: Indices, *, is_adaptive: bool) -> Floats:
    task, ties, chosen = sampler.task, sampler.ties(rows), []
    for n, losses in zip(ns, sampler.losses(rows, ns), strict=True):
        if is_adaptive:
            losses[adaptive_size(n, len(task.models.front), len(rows)) :] = 2 * n + 2
        chosen.append((losses - losses.min(axis=0) + ties).argmin(axis=0))
    return task.excess[rows][np.array(chosen)]


def _weighted(sampler: _Sampler, rows: Indices, ns: Indices, n_cover: int) -> Floats:
    task = sampler.task
    prior = None if task.models.prior is None else task.models.prior[rows]
    return np.array(
        [
            exponential_weights(losses.T, prior, temperature(n, n_cover) / n) @ task.excess[rows]
            for n, losses in zip(ns, sampler.losses(rows, ns), strict=True)
        ]
    )


def _averaged(sampler: _Sampler, ns: Indices) -> Floats:
    weights = sampler.task.weights
    predictors = [
        averaged_predictor(counts.T.astype(float) / n, len(weights) * n)
        for n, counts in zip(ns, sampler.counts(ns), strict=True)
    ]
    return np.asarray(np.square(np.array(predictors) - weights).sum(axis=2) / 2)


def standing(mine: Floats, rivals: Floats, errors: Floats) -> Indices:
    """1 where `mine` is lower by more than twice the standard error and 5%, −1 where higher, else 0.

    >>> standing(np.array([1.0, 2.0, 3.0]), np.full(3, 2.0), np.full(3, 0.1))
    array([ 1,  0, -1])
    """
    margin = np.maximum(2 * errors, 0.05 * np.maximum(mine, rivals)) + 1e-9
    return (rivals - mine > margin).astype(np.intp) - (mine - rivals > margin)
