"""One run of the two-stage estimator, with everything that it saw and decided."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.invariance.estimators import fit_all_moments

from .curves import Experiment
from .draws import draw_halves


@dataclass(frozen=True, eq=False)
class Step:
    """A round of localisation. `excess` is that of its aggregate."""

    members: Mask
    dropped: Mask
    weights: Floats
    distances: Floats
    radius: float
    excess: float


@dataclass(frozen=True, eq=False)
class Run:
    """Arrays are in the collection's order. With no candidate accepted there are no rounds."""

    candidate_excess: Floats
    statistic: Floats
    threshold: float
    accepted: Mask
    rounds: tuple[Step, ...]
    weights: Floats
    excess: float
    target_only_excess: float


def one_run(experiment: Experiment, n: int, shift: float, *, number: int = 0) -> Run:
    """The repetition of that number, counted from 0, among those behind the experiment's curves."""
    halves = draw_halves(experiment.scm, n, [shift], number + 1)
    first, second = (half.take(np.array([number])) for half in halves)
    candidates = experiment.candidates
    fit, alone = fit_all_moments(("two_stage", "target_only"), first, second, candidates).values()
    assert fit.guard_statistic is not None
    assert fit.guard_threshold is not None
    assert fit.accepted is not None
    assert fit.dropped_in is not None
    rounds = tuple(
        Step(
            each.members[0],
            fit.dropped_in[0] == index,
            each.weights[0],
            each.distances[0],
            float(each.threshold[0]),
            float(experiment.excess(each.weights[0] @ candidates, shift)),
        )
        for index, each in enumerate(fit.rounds)
    )
    return Run(
        experiment.excess(candidates, shift),
        fit.guard_statistic[0],
        fit.guard_threshold,
        fit.accepted[0],
        rounds,
        fit.weights[0],
        float(experiment.excess(fit.coef[0], shift)),
        float(experiment.excess(alone.coef[0], shift)),
    )
