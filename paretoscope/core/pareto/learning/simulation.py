"""The learners, run on many samples of a target, and their excess risks. See docs/maths/rates.md."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.significance import Difference

from .learners import adaptive_size, exponential_weights, temperature
from .quadratic import averaged_predictor
from .sampling import Float32s, benchmark_counts, benchmark_picks, error_counts, noise
from .tasks import Task, candidates

_REPETITIONS = 1000
SPREAD_WEIGHTS = tuple((2 * tenth + 1) / 20 for tenth in range(10))
"""First weights that stand for all mixtures: the middle of each tenth of the range from 0 to 1."""
_MAX_SAMPLES = 10**6
# These limit models × repetitions, in any simulation and in a quick one.
_MAX_CELLS = 400_000
_MAX_QUICK_CELLS = 40_000
_MIN_REPETITIONS = 20
# Averaging over the quadratic front costs as much as this many models for each K².
_AVERAGING_COST = 40
_MAX_KEPT_BYTES = 2**25

# One learner is not called better than another for less than this share of the larger excess.
_NEGLIGIBLE_SHARE = 0.05
ZERO_EXCESS = 1e-9
"""An excess risk below this is rounding error."""


@dataclass(frozen=True, eq=False)
class ExcessCurve:
    """A learner's excess risk at each of `ns`: the mean over the repetitions.

    `n_models` counts the models that it can ever choose, and `best` is the least excess among them,
    averaged over the targets if there are several.
    """

    ns: Indices
    mean: Floats
    standard_error: Floats
    repetitions: int
    n_models: int
    best: float

    def never_reaches(self, goal: float) -> bool:
        """Whether `goal` is not reached, and lies below even the best model on offer."""
        return self.samples_for(goal) is None and self.best > goal

    def samples_for(self, goal: float) -> int | None:
        """The n from which the mean stays at or below `goal`, interpolated on log–log axes.

        It is the first of `ns` if that is enough, and None if the last is not.
        """
        above = np.flatnonzero(self.mean > goal)
        if not above.size:
            return int(self.ns[0])
        if above[-1] == len(self.ns) - 1:
            return None
        # The mean crosses the goal between these two points, listed so that their heights rise.
        pair = [above[-1] + 1, above[-1]]
        log_means = np.log(np.maximum(self.mean[pair], 1e-12))
        log_n = np.interp(np.log(max(goal, 1e-12)), log_means, np.log(self.ns[pair]))
        return int(np.ceil(np.exp(log_n) - 1e-9))


@dataclass(frozen=True, eq=False)
class ExcessSeries:
    """One learner's excess risk along any axis `x`: n, the weight w, or the number of benchmarks.

    `repetitions` is the least number behind any of its points.
    """

    x: Floats
    mean: Floats
    standard_error: Floats
    repetitions: int

    @classmethod
    def of(cls, x: Sequence[float], curves: Sequence[ExcessCurve]) -> "ExcessSeries":
        """Join `curves` end to end. Together they have one point for each of `x`."""
        return cls(
            x=np.array(x, dtype=float),
            mean=np.concatenate([curve.mean for curve in curves]),
            standard_error=np.concatenate([curve.standard_error for curve in curves]),
            repetitions=min(curve.repetitions for curve in curves),
        )

    def gain_over(self, rival: "ExcessSeries") -> Difference:
        """How far this mean lies below that of `rival`, at each x. Up to 5% is negligible."""
        return Difference.of(
            rival.mean - self.mean,
            standard_error=np.hypot(self.standard_error, rival.standard_error),
            negligible=_NEGLIGIBLE_SHARE * np.maximum(self.mean, rival.mean) + ZERO_EXCESS,
        )

    def leads_until(self, rival: "ExcessSeries") -> float | None:
        """The last x up to which this is clearly better than `rival` throughout, if it starts so."""
        n_leading = int(np.cumprod(self.gain_over(rival).sign > 0).sum())
        return float(self.x[n_leading - 1]) if n_leading else None

    def trails_from(self, rival: "ExcessSeries") -> float | None:
        """The first x from which `rival` stays clearly better, if it ends so.

        Among many points one may differ by chance, so a loss that does not last is not counted.
        """
        n_trailing = int(np.cumprod(self.gain_over(rival).sign[::-1] < 0).sum())
        return float(self.x[-n_trailing]) if n_trailing else None


def simulate(
    task: Task | Sequence[Task],
    learner: str,
    ns: Sequence[int],
    *,
    t: float = 0.03,
    size: int | None = None,
    repetitions: int | None = None,
    quick: bool = False,
    seed: int = 0,
) -> ExcessCurve:
    """Run a learner many times at each sample size.

    Parameters
    ----------
    task
        The models and the target. Several targets on the same models share the repetitions
        evenly, which gives the mean over those targets.
    learner
        One of `LEARNERS`.
    ns
        The sample sizes, each from 1 to a million.
    t, size
        These set the cover, as in `candidates`.
    repetitions
        By default 1,000, or fewer for a very large class of models.
    quick
        Let a learner with many candidates run only the first of the repetitions.
    seed
        All learners, tasks and sample sizes with the same seed share their random numbers.

    Examples
    --------
    >>> from paretoscope.core.pareto.fronts import Shape
    >>> from .tasks import smooth_task
    >>> simulate(smooth_task(Shape("lp", p=4)), "pareto", [10, 100], size=8).mean.round(2)
    array([0.02, 0.01])
    """
    if not len(ns) or not all(isinstance(n, Integral) and 1 <= n <= _MAX_SAMPLES for n in ns):
        raise InputError(f"Sample sizes must be whole numbers from 1 to {_MAX_SAMPLES:,}.")
    tasks = [task] if isinstance(task, Task) else task
    if not tasks or any(
        not np.array_equal(one.models.risks, tasks[0].models.risks) for one in tasks
    ):
        raise InputError("Give at least one target, and the same models for every target.")
    first, n_tasks = tasks[0], len(tasks)
    if repetitions is None:
        repetitions = _limit_repetitions(_MAX_CELLS // len(first.rates), _REPETITIONS)
    if not isinstance(repetitions, Integral) or repetitions < n_tasks:
        raise InputError(
            f"repetitions must be a whole number, {n_tasks} or more, not {repetitions!r}."
        )
    rows, sizes = candidates(first, learner, t=t, size=size), np.array(ns, dtype=np.intp)
    is_averaged = learner == "weights" and first.is_quadratic
    cost = _AVERAGING_COST * len(first.weights) ** 2 if is_averaged else len(rows)
    runs = _limit_repetitions(_MAX_QUICK_CELLS // cost, repetitions) if quick else repetitions
    runs_each = max(runs // n_tasks, 1)
    runs = runs_each * n_tasks

    def excess_on(places: Sequence[int]) -> Floats:
        starts = {place * (repetitions // n_tasks): tasks[place] for place in places}
        sampler = _Sampler(starts, runs_each, repetitions, seed)
        if is_averaged:
            return _averaged_excess(sampler, sizes)
        if len(rows) == 1:
            return np.tile(sampler.excess(rows).T, (len(sizes), 1))
        if learner == "weights":
            n_cover = len(candidates(first, "pareto", t=t, size=size))
            return _weights_excess(sampler, rows, sizes, n_cover)
        return _erm_excess(sampler, rows, sizes, is_adaptive=learner == "adaptive")

    # Mixtures share their rates, and a few runs of each cost less in one pass than in many.
    is_one_pass = quick and all(np.array_equal(one.rates, first.rates) for one in tasks)
    passes = [range(n_tasks)] if is_one_pass else [range(at, at + 1) for at in range(n_tasks)]
    excess = np.hstack([excess_on(places) for places in passes])
    excess = excess.reshape(len(sizes), n_tasks, runs_each).swapaxes(0, 1)  # targets × n × runs
    # The targets are fixed, so only the spread within each is noise. One run has no spread of its own.
    variance = excess.var(axis=2).mean(axis=0) if runs_each > 1 else excess.var(axis=(0, 2))
    return ExcessCurve(
        ns=sizes,
        mean=excess.mean(axis=(0, 2)),
        standard_error=np.sqrt(variance / runs),
        repetitions=runs,
        n_models=len(rows),
        best=0.0 if is_averaged else float(np.mean([one.excess[rows].min() for one in tasks])),
    )


def _limit_repetitions(affordable: int, wanted: int) -> int:
    return min(max(affordable, _MIN_REPETITIONS), wanted)


def _bytes_in(arrays: Sequence[np.ndarray]) -> int:
    return sum(array.nbytes for array in arrays)


@cached(LRUCache(_MAX_KEPT_BYTES, _bytes_in), lock=Lock())
def _draws(
    weights: tuple[float, ...], repetitions: int, seed: int, ns: tuple[int, ...]
) -> tuple[NDArray[np.uint16], Float32s]:
    """Which benchmarks the samples come from. That is the same for every learner and every front."""
    source = noise(8 * math.ceil(len(weights) / 8), repetitions, seed)
    shares = np.array(weights)
    return benchmark_picks(shares, source), benchmark_counts(shares, np.array(ns), source)


class _Sampler:
    """So many `runs` of each task, from its place among the repetitions. The tasks share their rates."""

    def __init__(self, starts: Mapping[int, Task], runs: int, repetitions: int, seed: int) -> None:
        self.tasks, self._runs = list(starts.values()), [slice(at, at + runs) for at in starts]
        self.task, self._runs_each = self.tasks[0], runs
        # Sizes are rounded up so that tasks of similar sizes share one store of numbers.
        self._models = noise(320 * math.ceil(len(self.task.rates) / 320), repetitions, 2 * seed)
        self._benchmarks = (repetitions, 2 * seed + 1)

    def by_run(self, by_task: Sequence[Floats]) -> Floats:
        return np.repeat(by_task, self._runs_each, axis=0)

    def excess(self, rows: Indices) -> Floats:
        """Repetitions × models."""
        return self.by_run([task.excess[rows] for task in self.tasks])

    def draws(self, ns: Indices) -> tuple[NDArray[np.uint16], Float32s]:
        """The parts of `_draws` that belong to these runs."""
        picks, counts = [], []
        for task, runs in zip(self.tasks, self._runs, strict=True):
            all_picks, all_counts = _draws(tuple(task.weights), *self._benchmarks, tuple(ns))
            picks.append(all_picks[:, runs])
            counts.append(all_counts[..., runs])
        return np.hstack(picks), np.dstack(counts)

    def losses(self, rows: Indices, ns: Indices) -> Float32s | Floats:
        """Total losses: n × models × repetitions."""
        rates, (picks, counts) = self.task.rates[rows], self.draws(ns)
        if self.task.is_quadratic:
            return rates @ counts.astype(float)
        return error_counts(rates, ns, picks, counts, self._models.part(rows, *self._runs))

    def ties(self, rows: Indices) -> Float32s:
        """Random amounts, too small to do more than break a tie between total losses."""
        ties = np.hstack([self._models.ties[rows, runs] for runs in self._runs])
        return ties * (1e-8 if self.task.is_quadratic else 0.5)


def _erm_excess(sampler: _Sampler, rows: Indices, ns: Indices, *, is_adaptive: bool) -> Floats:
    task, losses = sampler.task, sampler.losses(rows, ns)
    if is_adaptive:
        for n, losses_at_n in zip(ns, losses, strict=True):
            # Models that are not yet admitted get a loss that no admitted one can reach.
            n_admitted = adaptive_size(n, len(task.models.front), len(rows))
            losses_at_n[n_admitted:] = 2 * n + 2
    losses -= losses.min(axis=1, keepdims=True)
    losses += sampler.ties(rows)
    return sampler.excess(rows)[np.arange(losses.shape[2]), losses.argmin(axis=1)]


def _weights_excess(sampler: _Sampler, rows: Indices, ns: Indices, n_cover: int) -> Floats:
    task = sampler.task
    prior = None if task.models.prior is None else task.models.prior[rows]
    excess = []
    for n, losses in zip(ns, sampler.losses(rows, ns), strict=True):
        # The losses are totals, not means, so the temperature is divided by n.
        weights = exponential_weights(losses.T, prior, temperature(n, n_cover) / n)
        excess.append((weights * sampler.excess(rows)).sum(axis=1))
    return np.array(excess)


def _averaged_excess(sampler: _Sampler, ns: Indices) -> Floats:
    weights = sampler.by_run([task.weights for task in sampler.tasks])
    predictors = [
        averaged_predictor(counts.T.astype(float) / n, weights.shape[1] * n)
        for n, counts in zip(ns, sampler.draws(ns)[1], strict=True)
    ]
    return np.asarray(np.square(np.array(predictors) - weights).sum(axis=2) / 2)
