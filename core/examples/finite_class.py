"""ERM on all of the example's models, on its Pareto set and on a cover, with real test items.

See docs/maths/guarantee.md.
"""

from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.cover import CoverSolver
from paretoscope.core.pareto.learning import as_n, erm
from paretoscope.core.pareto.readonly import read_only

from .digits import example_items

Pool = Literal["all", "front", "cover"]
POOLS: tuple[Pool, ...] = ("all", "front", "cover")
REPETITIONS = 300
_MOST_DRAWN_SINGLY = 3000


@dataclass(frozen=True, eq=False)
class Outcome:
    """ERM over `size` models: its excess risk in each repetition, and the least that it could be."""

    size: int
    excess: Floats
    floor: float

    @property
    def mean(self) -> float:
        return float(self.excess.mean())

    def against(self, other: "Outcome") -> Literal["wins", "loses", "level"]:
        """Compare on the same samples. Within two standard errors the two are level."""
        gain = other.excess - self.excess
        if abs(gain.mean()) <= 2 * gain.std() / np.sqrt(len(gain)) + 1e-12:
            return "level"
        return "wins" if gain.mean() > 0 else "loses"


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
    return np.flatnonzero(solver.front | (pool == "all"))


def outcome(pool: Pool, task: str, n: int, *, n_benchmarks: int, t: float) -> Outcome:
    """Run ERM on n items of the target condition `task`, drawn with replacement.

    A model's true risk is its error rate on all the items. Every pool sees the same draws.
    """
    return _outcome(task, as_n(n), tuple(pool_rows(pool, n_benchmarks, t).tolist()))


@lru_cache(maxsize=1024)
def _outcome(task: str, n: int, rows: tuple[int, ...]) -> Outcome:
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
    items = example_items()
    if task not in items.targets:
        raise InputError(f"Unknown task {task!r}. Use one of {', '.join(items.targets)}.")
    return read_only(items.errors[task].astype(float))


@lru_cache(maxsize=48)
def _mistakes(task: str, n: int) -> Floats:
    """Each model's number of errors: one row a repetition."""
    errors, rng = _errors(task), np.random.default_rng(0)
    n_items = errors.shape[1]
    if n > _MOST_DRAWN_SINGLY:
        counts = rng.multinomial(n, np.full(n_items, 1 / n_items), size=REPETITIONS)
    else:
        # A larger n extends the same draws, which keeps the curves smooth.
        drawn = rng.integers(n_items, size=(n, REPETITIONS)) + n_items * np.arange(REPETITIONS)
        counts = np.bincount(drawn.ravel(), minlength=REPETITIONS * n_items).reshape(-1, n_items)
    return read_only(counts.astype(float) @ errors.T)
