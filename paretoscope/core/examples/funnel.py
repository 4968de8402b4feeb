"""How far the candidates shrink, stage by stage, in the two built-in examples."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from paretoscope.core.arrays import Indices
from paretoscope.core.invariance.experiment import Experiment, one_run
from paretoscope.core.pareto.learning import as_n, erm

from .digits import example_items
from .finite_class import pool_rows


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
    errors = items.target_errors(task)[cover]
    sample = np.random.default_rng(0).integers(errors.shape[1], size=as_n(n))
    best = erm(errors[:, sample].mean(axis=1)[None], np.random.default_rng(0))[0]
    return ModelFunnel(len(items.names), front, cover, int(cover[best]))


def subset_funnel(experiment: Experiment, n: int, shift: float) -> SubsetFunnel:
    """The two-stage estimator's first run in `experiment`, with `n` target samples and this `shift`.

    A subset counts as chosen if it has weight in the result.
    """
    run = one_run(experiment, n, shift)
    chosen = np.flatnonzero(run.chosen)
    return SubsetFunnel(len(run.accepted), np.flatnonzero(run.accepted), chosen)


@cache
def single_model_tolerance() -> float:
    """The least t at which a single model covers the example, rounded up to a tenth of an item."""
    items = example_items()
    mistakes = np.column_stack([items.errors[name].sum(axis=1) for name in items.benchmarks])
    behind = (mistakes - mistakes.min(axis=0)).max(axis=1).min()
    return float(behind + 0.1) / items.errors[items.benchmarks[0]].shape[1]
