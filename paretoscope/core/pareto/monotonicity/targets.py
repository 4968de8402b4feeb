"""Target risks that are functions of the benchmark risks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Literal, get_args

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.fronts import Shape
from paretoscope.core.pareto.readonly import read_only

from .models import hypothesis_class
from .modulus import UpperModulus
from .study import Study

TargetKind = Literal["mixture", "worst", "approximate", "patch"]

DEFAULT_C = 4.0
"""The default c: how strongly the approximately monotone target prefers its centre z."""
_PATCH_COST = 0.15


@dataclass(frozen=True)
class Target:
    """A target risk on a front's risk space. Call it with an array of risks, one row a model.

    "mixture" is R·w and "worst" is max R. "approximate" is x/(1 + x) for x = R·w + c‖R − z‖², which
    is monotone at c = 0. "patch" is R·w, plus a fixed cost in a small ball behind the front: it has
    violations, yet ω̄(0) = 0. `w` is the first weight. What a kind does not use is reset.

    >>> Target(Shape("lp"), "mixture", w=0.25)(np.array([[1.0, 0.0], [0.0, 1.0]]))
    array([0.25, 0.75])
    """

    shape: Shape
    kind: TargetKind = "mixture"
    w: float = 0.5
    c: float = DEFAULT_C

    def __post_init__(self) -> None:
        if self.kind not in get_args(TargetKind):
            raise InputError(f"Unknown target {self.kind!r}. Use one of {get_args(TargetKind)}.")
        mixture_weights(self.w, self.shape.n_risks)
        if not isinstance(self.c, Real) or not 0 <= float(self.c) < inf:
            raise InputError(f"c must be a finite number, 0 or more, not {self.c!r}.")
        if self.kind != "approximate":
            object.__setattr__(self, "c", 0.0)
        if self.kind == "worst":
            object.__setattr__(self, "w", 0.5)

    @property
    def weights(self) -> Floats:
        return mixture_weights(self.w, self.shape.n_risks)

    def __call__(self, risks: Floats) -> Floats:
        if self.kind == "worst":
            return risks.max(axis=1)
        # A matrix product may round two rows differently, and so invent a violation.
        mixed = (risks * self.weights).sum(axis=1)
        if self.kind == "mixture":
            return mixed
        models = hypothesis_class(self.shape)
        if self.kind == "patch":
            inside = np.linalg.norm(risks - models.patch_centre, axis=1) < models.patch_radius
            return mixed + _PATCH_COST * inside
        penalised = mixed + self.c * ((risks - models.centre) ** 2).sum(axis=1)
        return penalised / (1 + penalised)


def mixture_weights(w: float, n_risks: int) -> Floats:
    """`n_risks` weights: the first is `w`, and the others share the rest. A lone one is 1.

    >>> mixture_weights(0.5, 3)
    array([0.5 , 0.25, 0.25])
    """
    if not isinstance(w, Real) or not 0 <= float(w) <= 1:
        raise InputError(f"The weight w must be a number from 0 to 1, not {w!r}.")
    if n_risks == 1:
        return np.ones(1)
    return np.r_[w, np.full(n_risks - 1, (1 - w) / (n_risks - 1))]


@lru_cache(maxsize=256)
def target_study(target: Target) -> Study:
    """The risks, moduli, violations and floor of `target` on the hypothesis class of its front."""
    risks = hypothesis_class(target.shape).risks
    return Study(risks, read_only(target(risks)))


def moduli_by_risk_count(target: Target, risk_counts: Iterable[int]) -> list[UpperModulus]:
    """ω̄ of `target`, with each of `risk_counts` as the number of risks of its front."""
    shapes = (replace(target.shape, n_risks=count) for count in risk_counts)
    return [target_study(replace(target, shape=shape)).upper for shape in shapes]
