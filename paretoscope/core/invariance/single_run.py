"""One run of the two-stage estimator, with everything that it saw and decided."""

from dataclasses import dataclass

import numpy as np

from paretoscope.core.arrays import Floats, Mask

from .estimators import fit_moments
from .experiment import ZERO_WEIGHT, Experiment, draw_halves

# An odd number, so that the median is one of the runs.
_TYPICAL_OF = 101


@dataclass(frozen=True, eq=False)
class RunRound:
    """A round of localisation: the members are blended, and those far from the blend are dropped."""

    members: Mask
    dropped: Mask
    weights: Floats
    distances: Floats
    """Each candidate's mean squared distance from the blend."""
    radius: float
    """The distance beyond which a member is dropped."""
    excess: float
    """The true excess risk of the blend."""

    @property
    def kept(self) -> Mask:
        return self.members & ~self.dropped


@dataclass(frozen=True, eq=False)
class Run:
    """The steps and the result of one run. Arrays are in the order of the experiment's subsets."""

    candidate_excess: Floats
    """The true excess risks, which the estimator does not see."""
    guard_statistic: Floats
    guard_threshold: float
    accepted: Mask
    rounds: tuple[RunRound, ...]
    """Empty if the guard accepted no candidate."""
    weights: Floats
    excess: float
    target_only_excess: float

    @property
    def survivors(self) -> Mask:
        """The candidates that neither the guard nor any round dropped."""
        return self.rounds[-1].kept if self.rounds else self.accepted

    @property
    def chosen(self) -> Mask:
        """The candidates that have weight in the result."""
        return self.weights > ZERO_WEIGHT


def one_run(experiment: Experiment, n: int, shift: float, *, number: int = 0) -> Run:
    """Follow one of the runs behind the curves of `experiment`, with `n` samples at this `shift`.

    `number` says which run, counted from 0.
    """
    halves = draw_halves(experiment.scm, n, [shift], repetitions=number + 1)
    first, second = (half.take(np.array([number])) for half in halves)
    candidates = experiment.candidates
    fits = fit_moments(("two_stage", "target_only"), first, second, candidates)
    two_stage = fits["two_stage"]
    selection = two_stage.selection
    assert selection is not None

    def excess(coef: Floats) -> float:
        return float(experiment.excess(coef, shift))

    rounds = tuple(
        RunRound(
            members=each.members[0],
            dropped=selection.dropped_in[0] == index,
            weights=each.weights[0],
            distances=each.distances[0],
            radius=float(each.threshold[0]),
            excess=excess(each.weights[0] @ candidates),
        )
        for index, each in enumerate(selection.rounds)
    )
    return Run(
        candidate_excess=experiment.excess(candidates, shift),
        guard_statistic=selection.guard_statistic[0],
        guard_threshold=selection.guard_threshold,
        accepted=selection.accepted[0],
        rounds=rounds,
        weights=two_stage.weights[0],
        excess=excess(two_stage.coef[0]),
        target_only_excess=excess(fits["target_only"].coef[0]),
    )


def typical_run(experiment: Experiment, n: int, shift: float) -> Run:
    """The first run, among `_TYPICAL_OF`, whose guard accepts the median number of candidates."""
    halves = draw_halves(experiment.scm, n, [shift], _TYPICAL_OF)
    selection = fit_moments(("two_stage",), *halves, experiment.candidates)["two_stage"].selection
    assert selection is not None
    counts = selection.accepted.sum(axis=1)
    return one_run(experiment, n, shift, number=int(np.argmax(counts == np.median(counts))))


def target_only_fits(experiment: Experiment, n: int, shift: float, *, runs: int) -> Floats:
    """Target-only's coefficients, with a row for each of the first `runs` of `experiment`.

    Each run has `n` samples at this `shift`.
    """
    first, second = draw_halves(experiment.scm, n, [shift], runs)
    return (first + second).least_squares.coef
