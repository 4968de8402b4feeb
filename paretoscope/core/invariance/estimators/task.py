"""What an estimator is given."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from paretoscope.core.arrays import Floats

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
