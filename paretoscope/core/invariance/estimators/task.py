"""What an estimator is given, and what it returns. The first axis of an array counts the repetitions."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats, Indices, Mask

from .moments import Moments


@dataclass(frozen=True, eq=False)
class Task:
    """A batch of samples from the target, and the fits that the source offers."""

    sample: Moments
    """All the rows of each sample."""
    first_half: Moments
    second_half: Moments
    candidates: Floats
    """The source's fit h_I on each subset, shaped (m, d)."""
    alpha: float
    """The significance level of any test that the estimator makes."""
    source: ArrayLike | None
    """The source's fit on all the features. Only the source model needs it."""
    best: int | None
    """The index of the candidate with the least true risk. Only the oracle may read it."""

    @property
    def repetitions(self) -> int:
        return len(self.sample.square)

    @property
    def m(self) -> int:
        """The number of candidates."""
        return len(self.candidates)

    @property
    def d(self) -> int:
        """The number of coefficients."""
        return self.candidates.shape[1]


@dataclass(frozen=True, eq=False)
class Round:
    """One round of localisation: aggregate the members, then drop those beyond the threshold.

    In a batch, a repetition that has already finished has no members, and zeros elsewhere.

    Attributes
    ----------
    members : array of bool
        The candidates that take part in this round.
    weights : array of float
        Each candidate's weight in the aggregate.
    distances : array of float
        Each candidate's mean squared distance from the aggregate, member or not.
    threshold : float, or one for each repetition of a batch
        The distance beyond which a member is dropped.
    """

    members: Mask
    weights: Floats
    distances: Floats
    threshold: Floats

    def of_repetition(self, index: int) -> "Round":
        """This round in one repetition of a batch."""
        return Round(
            self.members[index], self.weights[index], self.distances[index], self.threshold[index]
        )


@dataclass(frozen=True, eq=False)
class Selection:
    """How the two-stage estimator narrowed down the candidates. Arrays are (repetitions, m)."""

    guard_statistic: Floats
    guard_threshold: float
    accepted: Mask
    """Where the guard's statistic is at most its threshold."""
    rounds: tuple[Round, ...]
    dropped_in: Indices
    """An index into `rounds`, or −1 for a candidate that stayed or was never accepted."""


@dataclass(frozen=True, eq=False)
class Fit:
    """An estimator's result on each sample of a batch."""

    coef: Floats
    """Shaped (repetitions, d)."""
    weights: Floats
    """The weights on the candidates, shaped (repetitions, m).

    If they add up to less than 1, the rest is on least squares in the target, or for the source
    model on the source's fit.
    """
    fell_back: Mask
    """Where the estimator could not use the candidates, and returned least squares."""
    selection: Selection | None = None
    """Only the two-stage estimator and its cautious form have one."""
