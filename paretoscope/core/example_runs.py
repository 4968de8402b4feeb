"""The experiments that the pages run on the built-in examples. See docs/maths/guarantee.md.

ERM chooses among the digit classifiers by real test items, once or many times. A funnel counts the
candidates that each stage of a choice leaves.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from numbers import Integral
from typing import Literal

import numpy as np

from paretoscope.core.invariance.experiment import Experiment
from paretoscope.core.invariance.single_run import typical_run
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.learning.learners import as_n, erm

from .arrays import Floats, Indices, Mask, read_only
from .errors import InputError
from .examples import example_items
from .significance import Difference

Pool = Literal["all", "front", "cover"]
POOLS: tuple[Pool, ...] = ("all", "front", "cover")
REPETITIONS = 300
_MAX_DRAWN_SINGLY = 3000


@dataclass(frozen=True, eq=False)
class Outcome:
    """ERM over `size` models: its excess risk in each repetition, and the least that it could be."""

    size: int
    excess: Floats
    floor: float

    @property
    def mean(self) -> float:
        return float(self.excess.mean())

    def gain_over(self, other: "Outcome") -> Difference:
        """How far this excess lies below that of `other`, which saw the same samples."""
        return Difference.paired(other.excess - self.excess, negligible=1e-12)


def pool_rows(pool: Pool, n_benchmarks: int, t: float) -> Indices:
    """The models searched when the first `n_benchmarks` are known. `t` is in units of error rate.

    >>> [len(pool_rows(pool, 1, 0.03)) for pool in ("all", "cover")]
    [210, 1]
    """
    if pool not in POOLS:
        raise InputError(f"Unknown set of models {pool!r}. Use one of {POOLS}.")
    solver = _solver(n_benchmarks)
    if pool == "cover":
        return solver.cover(t).indices
    if pool == "front":
        return np.flatnonzero(solver.front)
    return np.arange(len(solver.risks))


def run_erm(
    pool: Pool, task: str, n: int, *, n_benchmarks: int | None = None, t: float = 0.0
) -> Outcome:
    """Run ERM many times on `n` items of the target condition `task`, drawn with replacement.

    `pool` names the models searched. The front and the cover are those of the first `n_benchmarks`
    benchmarks, by default all, and `t` is the cover's tolerance, as an error rate. A model's true
    risk is its error rate on all the items. Every pool sees the same draws.
    """
    if n_benchmarks is None:
        n_benchmarks = len(example_items().benchmarks)
    rows = pool_rows(pool, n_benchmarks, t)
    return _run_erm_on_rows(task, as_n(n), tuple(rows.tolist()))


@lru_cache(maxsize=1024)
def _run_erm_on_rows(task: str, n: int, rows: tuple[int, ...]) -> Outcome:
    risks = _errors(task).mean(axis=1)
    excess = (risks - risks.min())[list(rows)]
    chosen = erm(_mistakes(task, n)[:, rows], np.random.default_rng(0))
    return Outcome(len(rows), read_only(excess[chosen]), float(excess.min()))


@lru_cache(maxsize=8)
def _solver(n_benchmarks: int) -> CoverSolver:
    items = example_items()
    if not isinstance(n_benchmarks, Integral) or not 1 <= n_benchmarks <= len(items.benchmarks):
        raise InputError(f"The example has 1 to {len(items.benchmarks)} benchmarks to use.")
    known = items.benchmarks[:n_benchmarks]
    return CoverSolver(np.column_stack([items.errors[name].mean(axis=1) for name in known]))


@lru_cache(maxsize=4)
def _errors(task: str) -> Floats:
    return read_only(example_items().target_errors(task).astype(float))


@lru_cache(maxsize=48)
def _mistakes(task: str, n: int) -> Floats:
    """Each model's number of errors: one row a repetition."""
    errors, rng = _errors(task), np.random.default_rng(0)
    n_items = errors.shape[1]
    if n > _MAX_DRAWN_SINGLY:
        counts = rng.multinomial(n, np.full(n_items, 1 / n_items), size=REPETITIONS)
    else:
        # A larger n extends the same draws, which keeps the curves smooth.
        drawn = rng.integers(n_items, size=(n, REPETITIONS))
        # Each repetition counts in its own range of bins, so that one call counts them all.
        bins = drawn + n_items * np.arange(REPETITIONS)
        counts = np.bincount(bins.ravel(), minlength=REPETITIONS * n_items).reshape(-1, n_items)
    return read_only(counts.astype(float) @ errors.T)


@dataclass(frozen=True, eq=False)
class OneChoice:
    """One choice among the digit classifiers, made from one draw of samples.

    `mistakes` has a row for each model and a column for each sample. `risks` are the models' error
    rates on all items, and `chosen` is a row with the fewest mistakes.
    """

    mistakes: Mask
    risks: Floats
    chosen: int

    @property
    def best(self) -> int:
        return int(self.risks.argmin())


def choose_once(task: str, n: int, *, seed: int = 0, rows: Indices | None = None) -> OneChoice:
    """Draw `n` items of `task` and keep the model with the fewest mistakes, breaking ties at random.

    With the same `seed`, a larger `n` extends the same draw. Only the models in `rows` compete; by
    default all do.

    >>> choose_once("photo", 10).mistakes.shape
    (210, 10)
    """
    errors = example_items().target_errors(task)
    if rows is not None:
        errors = errors[rows]
    mistakes = errors[:, np.random.default_rng(seed).integers(errors.shape[1], size=as_n(n))]
    chosen = erm(mistakes.mean(axis=1)[None], np.random.default_rng(seed))[0]
    return OneChoice(mistakes, errors.mean(axis=1), int(chosen))


@dataclass(frozen=True, eq=False)
class ModelFunnel:
    """All models → front → cover → winner, as rows of the example's table."""

    total: int
    front: Indices
    cover: Indices
    winner: int


@dataclass(frozen=True, eq=False)
class SubsetFunnel:
    """All subsets → accepted → chosen, as places in the collection. The last two may be empty."""

    total: int
    accepted: Indices
    chosen: Indices


def model_funnel(task: str, n: int, *, t: float) -> ModelFunnel:
    """Pareto ERM on one seeded sample of `n` items of `task`, with all the benchmarks known.

    `t` is the cover's tolerance, as an error rate.

    >>> funnel = model_funnel("photo", 50, t=0.05)
    >>> funnel.total, funnel.winner in funnel.cover
    (210, True)
    """
    items = example_items()
    front = pool_rows("front", len(items.benchmarks), t)
    cover = pool_rows("cover", len(items.benchmarks), t)
    winner = cover[choose_once(task, n, rows=cover).chosen]
    return ModelFunnel(len(items.names), front, cover, int(winner))


def subset_funnel(experiment: Experiment, n: int, shift: float) -> SubsetFunnel:
    """A typical run of the two-stage estimator in `experiment`, with `n` target samples and this `shift`.

    A subset counts as chosen if it has weight in the result.
    """
    run = typical_run(experiment, n, shift)
    chosen = np.flatnonzero(run.chosen)
    return SubsetFunnel(len(run.accepted), np.flatnonzero(run.accepted), chosen)


@cache
def single_model_tolerance() -> float:
    """The least t at which a single model covers the example, rounded up to a tenth of an item."""
    items = example_items()
    mistakes = np.column_stack([items.errors[name].sum(axis=1) for name in items.benchmarks])
    behind = (mistakes - mistakes.min(axis=0)).max(axis=1).min()
    return float(behind + 0.1) / items.errors[items.benchmarks[0]].shape[1]
