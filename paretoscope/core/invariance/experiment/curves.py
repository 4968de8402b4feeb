"""The results of an experiment, along a range of shifts or of sample sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from paretoscope.core.arrays import Floats


@dataclass(frozen=True)
class Outcome:
    """One estimator's runs at one n and one shift. The three shares add up to 1."""

    mean: float
    """The mean of the runs' excess risks."""
    quartiles: tuple[float, float]
    invariant_share: float
    """The share of runs that put weight on invariant candidates only."""
    shifted_share: float
    """The share of runs that put some weight on a candidate that is not invariant."""
    fallback_share: float
    """The share of runs that put no weight on any candidate."""


@dataclass(frozen=True, eq=False)
class Curves:
    """Each estimator's outcomes along `x`. A `method` is a key of `outcomes`."""

    against: Literal["s", "n"]
    """Whether `x` holds shifts or sample sizes."""
    x: Floats
    outcomes: Mapping[str, Sequence[Outcome]]
    repetitions: int

    def mean(self, method: str) -> Floats:
        """The mean excess risk."""
        return np.array([outcome.mean for outcome in self.outcomes[method]])

    def quartiles(self, method: str) -> Floats:
        """The lower and the upper quartile of the excess risk, as two rows."""
        return np.array([outcome.quartiles for outcome in self.outcomes[method]]).T

    def ratio(self, method: str) -> Floats:
        """The mean excess risk, divided by target-only's."""
        return self.mean(method) / self.mean("target_only")

    @property
    def detection(self) -> Floats:
        """How often the two-stage estimator ends with no weight on a subset that is not invariant.

        A run that falls back to target-only has not been fooled by such a subset, so it counts.
        """
        return np.array([1 - outcome.shifted_share for outcome in self.outcomes["two_stage"]])
