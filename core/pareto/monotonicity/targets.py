"""Target risks that are functions of the benchmark risks, and the models to try them on."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf, sqrt
from numbers import Real
from typing import Literal, get_args

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.errors import InputError
from paretoscope.core.pareto.fronts import Front, Shape, lattice

from .study import Study

Kind = Literal["mixture", "worst", "approximate", "patch"]

PULL = 4.0
"""The default c: how strongly the approximately monotone target prefers its centre z."""
CENTRE_SETBACK = 0.25
SETBACKS = (0.05, 0.1, 0.15, 0.2)
PATCH_SETBACK, PATCH_COST = 0.1, 0.15
_N_MOVED = 15
# A triangular grid holds the front's midpoint if its side is a multiple of three.
_SIDE = 21
_FRONT_POINTS = {3: (_SIDE + 1) * (_SIDE + 2) // 2}


@dataclass(frozen=True, eq=False)
class HypothesisClass:
    """The points of `front`, followed by copies of a few that are worse on every benchmark.

    `bases` gives, for each row of `risks`, the front point that it is or was moved back from.
    """

    front: Front
    risks: Floats
    bases: Indices
    midpoint: int

    @property
    def centre(self) -> Floats:
        """z: the front's midpoint, moved back along (1, …, 1)."""
        return self.risks[self.midpoint] + CENTRE_SETBACK / sqrt(self.risks.shape[1])

    @property
    def patch_centre(self) -> Floats:
        return self.risks[self.midpoint] + PATCH_SETBACK / sqrt(self.risks.shape[1])

    @property
    def patch_radius(self) -> float:
        """Small enough that the midpoint beats the whole patch, which so misses the front."""
        return 0.95 * PATCH_SETBACK / sqrt(self.risks.shape[1])

    @property
    def triangles(self) -> Indices:
        """For three risks, the triples of front points that tile the surface."""
        return lattice(_SIDE).cells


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
    kind: Kind = "mixture"
    w: float = 0.5
    c: float = PULL

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"Unknown target {self.kind!r}. Use one of {get_args(Kind)}.")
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
            return mixed + PATCH_COST * inside
        pulled = mixed + self.c * ((risks - models.centre) ** 2).sum(axis=1)
        return pulled / (1 + pulled)


def mixture_weights(w: float, n_risks: int) -> Floats:
    """The first weight is `w`, and the others share the rest. A single risk has all the weight.

    >>> mixture_weights(0.5, 3)
    array([0.5 , 0.25, 0.25])
    """
    if not isinstance(w, Real) or not 0 <= float(w) <= 1:
        raise InputError(f"The weight w must be a number from 0 to 1, not {w!r}.")
    return np.r_[w, np.full(n_risks - 1, (1 - w) / (n_risks - 1))] if n_risks > 1 else np.ones(1)


@lru_cache(maxsize=64)
def hypothesis_class(shape: Shape) -> HypothesisClass:
    """About 200 points of the front, and 15 spread ones each moved back by `SETBACKS`.

    >>> hypothesis_class(Shape("lp", p=4)).risks.shape
    (261, 2)
    """
    n_risks = shape.n_risks
    front = shape.front(_FRONT_POINTS.get(n_risks, 201))
    n_front = len(front.risks)
    if n_risks == 2:
        midpoint, moved = n_front // 2, np.linspace(0, n_front - 1, _N_MOVED).round().astype(int)
    else:
        midpoint = int(np.ptp(front.coordinates, axis=1).argmin())
        moved = _farthest_points(front.risks, midpoint)
    behind = [front.risks[moved] + setback / sqrt(n_risks) for setback in SETBACKS]
    risks = np.vstack([front.risks, *behind])
    bases = np.r_[np.arange(n_front), np.tile(moved, len(SETBACKS))]
    risks.flags.writeable = bases.flags.writeable = False
    return HypothesisClass(front, risks, bases, midpoint)


@lru_cache(maxsize=256)
def target_study(target: Target) -> Study:
    """The target on its front's hypothesis class: its risks there, moduli, violations and floor."""
    risks = hypothesis_class(target.shape).risks
    values = target(risks)
    values.flags.writeable = False
    return Study(risks, values)


def _farthest_points(points: Floats, first: int) -> Indices:
    chosen, distances = [first], np.full(len(points), np.inf)
    while len(chosen) < min(_N_MOVED, len(points)):
        distances = np.minimum(distances, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(distances.argmax()))
    return np.array(chosen, dtype=np.intp)
