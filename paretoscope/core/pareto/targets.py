"""Targets on a smooth front: the models that they are tried on, their risks, and their contour lines."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf, pi, sqrt
from numbers import Real
from typing import Literal, get_args

import numpy as np

from paretoscope.core.arrays import Floats, Indices, read_only
from paretoscope.core.errors import InputError

from .fronts import Front, Shape
from .monotonicity import Study, UpperModulus
from .surfaces import lattice

TargetKind = Literal["mixture", "worst", "approximate", "patch"]

DEFAULT_C = 4.0
"""The default c: how strongly the approximately monotone target prefers its centre z."""
_PATCH_COST = 0.15

# These are distances behind the front, along (1, …, 1).
_OFFSETS = (0.05, 0.1, 0.15, 0.2)
_CENTRE_OFFSET = 0.25
_PATCH_OFFSET = 0.1

_N_MOVED = 15
# A triangular grid holds the front's midpoint if its side is a multiple of three.
_LATTICE_STEPS = 21
_FRONT_POINTS = {3: (_LATTICE_STEPS + 1) * (_LATTICE_STEPS + 2) // 2}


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
        return self.risks[self.midpoint] + _CENTRE_OFFSET / sqrt(self.risks.shape[1])

    @property
    def patch_centre(self) -> Floats:
        return self.risks[self.midpoint] + _PATCH_OFFSET / sqrt(self.risks.shape[1])

    @property
    def patch_radius(self) -> float:
        """It is small enough that the midpoint dominates the whole patch, which so misses the front."""
        return 0.95 * _PATCH_OFFSET / sqrt(self.risks.shape[1])

    @property
    def triangles(self) -> Indices:
        """For three risks, the triples of front points that tile the surface."""
        return lattice(_LATTICE_STEPS).cells


@lru_cache(maxsize=64)
def hypothesis_class(shape: Shape) -> HypothesisClass:
    """About 200 points of the front `shape`, and 15 of them each moved back by four distances.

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
    behind = [front.risks[moved] + offset / sqrt(n_risks) for offset in _OFFSETS]
    risks = np.vstack([front.risks, *behind])
    bases = np.r_[np.arange(n_front), np.tile(moved, len(_OFFSETS))]
    return HypothesisClass(front, read_only(risks), read_only(bases), midpoint)


def _farthest_points(points: Floats, first: int) -> Indices:
    chosen, distances = [first], np.full(len(points), np.inf)
    while len(chosen) < min(_N_MOVED, len(points)):
        distances = np.minimum(distances, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(distances.argmax()))
    return np.array(chosen, dtype=np.intp)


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


# Contours are found in closed form, on the plane where all risks but the first agree.


_N_LINES = 9
_ARC_POINTS = 48


def to_plane(target: Target, risks: Floats) -> Floats:
    """Project `risks` to two rows, x and y: the first risk, and a summary of the others.

    The summary is the largest of them if `target` is the worst risk, and otherwise their mean.
    This loses nothing of a mixture or of the worst risk, so their contours hold for every model.
    """
    rest = risks[:, 1:]
    summary = rest.max(axis=1) if target.kind == "worst" else rest.mean(axis=1)
    return np.array([risks[:, 0], summary])


def contour_lines(target: Target, low: float, high: float) -> Floats:
    """Contours across the square from `low` to `high`: two rows, x and y, with NaN between lines.

    Lines may run past the square. `target` must have two risks or more.
    """
    levels = np.linspace(low, high, _N_LINES + 2)[1:-1, None]
    if target.kind == "worst":
        # Each contour runs from (low, level) to the corner (level, level), and on to (level, low).
        edge = np.full_like(levels, low)
        lines = np.array([np.hstack([edge, levels, levels]), np.hstack([levels, levels, edge])])
    elif target.c == 0:
        along = 2 * (high - low) * np.array([-1.0, 1.0])
        lines = np.array([levels + along * (1 - target.w), levels - along * target.w])
    else:
        lines = _ellipses(target, low, high)
    joined = np.pad(lines, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1)
    return np.hstack([joined, _rim(target)]) if target.kind == "patch" else joined


def _rim(target: Target) -> Floats:
    """The edge of the patch, where the target jumps."""
    models, angles = hypothesis_class(target.shape), np.linspace(-pi, pi, _ARC_POINTS)
    around = np.array([np.cos(angles), np.sin(angles) / sqrt(target.shape.n_risks - 1)])
    return models.patch_centre[:2, None] + models.patch_radius * around


def _ellipses(target: Target, low: float, high: float) -> Floats:
    # R·w + c‖R − z‖² is c‖R − (z − w/2c)‖² plus a constant. The second axis stands for K − 1 risks,
    # so the contours are circles once it is stretched by √(K − 1). Points are complex numbers.
    stretch = np.array([1.0, sqrt(target.shape.n_risks - 1)])
    lowest = hypothesis_class(target.shape).centre - target.weights / (2 * target.c)
    centre = complex(*(lowest[:2] * stretch))
    corners = np.array([complex(*(stretch * (x, y))) for x in (low, high) for y in (low, high)])
    nearest = abs(complex(*(np.clip(lowest[:2], low, high) * stretch)) - centre)
    radii = np.linspace(nearest, np.abs(corners - centre).max(), _N_LINES + 2)[:-1]
    # The innermost contour would only touch the square, so it is moved outward.
    radii[0] += (radii[1] - radii[0]) / 3
    if nearest == 0:
        angles = np.linspace(-pi, pi, _ARC_POINTS)
    else:
        # The centre is outside the square, so only the arcs that face the square are drawn.
        toward = corners.mean() - centre
        seen = np.angle((corners - centre) / toward)
        angles = np.angle(toward) + np.linspace(seen.min(), seen.max(), _ARC_POINTS)
    arcs = centre + radii[:, None] * np.exp(1j * angles)
    return np.array([arcs.real, arcs.imag / stretch[1]])
