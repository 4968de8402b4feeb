"""The talk's three trends, read off simulated curves."""

from dataclasses import dataclass

import numpy as np

from .curves import Curves

DETECTED = 0.9
_CLEAR = 1.25
"""A peak counts as a hump when it is this many times both ends: more than the simulation's noise."""


@dataclass(frozen=True)
class Peak:
    """Where a method's mean excess is largest against target-only's, and the ratios at both ends."""

    x: float
    ratio: float
    first: float
    last: float

    @property
    def rises(self) -> bool:
        return self.ratio > _CLEAR * self.first

    @property
    def is_hump(self) -> bool:
        return self.rises and self.ratio > _CLEAR * self.last


def peak(curves: Curves, method: str) -> Peak:
    ratios = curves.ratio(method)
    top = int(ratios.argmax())
    return Peak(float(curves.x[top]), float(ratios[top]), float(ratios[0]), float(ratios[-1]))


def detection_point(curves: Curves) -> float | None:
    """Where the detection rate reaches `DETECTED` for good, by interpolation. None if it does not."""
    x, rate = curves.x, curves.detection
    short = np.flatnonzero(rate < DETECTED)
    if not short.size:
        return float(x[0])
    if short[-1] == len(x) - 1:
        return None
    pair = slice(short[-1], short[-1] + 2)
    if curves.against == "n":
        return float(np.exp(np.interp(DETECTED, rate[pair], np.log(x[pair]))))
    return float(np.interp(DETECTED, rate[pair], x[pair]))
