"""A collection's risks and regimes over a range of shifts. Results are cached, so pass tuples."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paretoscope.core.arrays import Floats, Indices, Mask
from paretoscope.core.invariance.models import SCM, Subset

from .margins import margin_structure


@dataclass(frozen=True, eq=False)
class RiskCurves:
    """`risks` has a row for each subset. It and `best_linear` have a column for each shift."""

    risks: Floats
    best_linear: Floats


@dataclass(frozen=True, eq=False)
class RegimeMap:
    """Two fields of `Regime`, as arrays with a row for each n and a column for each shift."""

    numbers: Indices
    proviso_holds: Mask


@lru_cache(maxsize=64)
def risk_curves(scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...]) -> RiskCurves:
    """The target risk of each of `subsets` in the model `scm`, at each of `shifts`."""
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    return RiskCurves(
        risks=np.column_stack([structure.risks for structure in structures]),
        best_linear=np.array([structure.best_linear_risk for structure in structures]),
    )


@lru_cache(maxsize=64)
def regime_map(
    scm: SCM, subsets: tuple[Subset, ...], shifts: tuple[float, ...], ns: tuple[int, ...]
) -> RegimeMap:
    """The regime of `subsets` in the model `scm`, at each of `shifts` and each sample size in `ns`."""
    structures = [margin_structure(scm, subsets, shift) for shift in shifts]
    regimes = [[structure.regime(n) for structure in structures] for n in ns]
    return RegimeMap(
        numbers=np.array([[regime.number for regime in row] for row in regimes]),
        proviso_holds=np.array([[regime.proviso_holds for regime in row] for row in regimes]),
    )
