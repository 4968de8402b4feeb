"""Q-aggregation: minimise ½·R̂(Σθ_I h_I) + ½·Σθ_I R̂(h_I) over the simplex, in batches.

An active-set method. It starts at the best single candidate, lets in the one with the steepest
descent, and moves to the minimum on the face that the chosen ones span, or until a weight reaches 0.
At most d + 2 candidates are ever chosen at once, so the linear systems stay small for any m.
"""

import numpy as np

from paretoscope.core.arrays import Floats, Mask

from .moments import Moments

_TOLERANCE = 1e-10
_RIDGE = 1e-12


def q_aggregate(moments: Moments, candidates: Floats, *, allowed: Mask | None = None) -> Floats:
    """The weights θ, shaped (repetitions, m). Each row of `allowed` must allow some candidate.

    >>> sample = Moments.of(np.ones((1, 2, 1)), np.array([[0.0, 1.0]]))
    >>> q_aggregate(sample, np.array([[0.0], [1.0], [5.0]])).round(6)
    array([[0.5, 0.5, 0. ]])
    """
    losses = moments.losses(candidates)
    barred = np.zeros_like(losses) if allowed is None else np.where(allowed, 0.0, np.inf)
    start, live = (losses + barred).argmin(axis=1), np.arange(len(losses))
    weights = np.zeros_like(losses)
    weights[live, start] = 1.0

    # Around the start, the objective is ½‖X·Σθ·offset‖² + θ·linear, and nothing large cancels.
    centres = candidates[start]
    offsets = candidates - centres[:, None]
    pulls = offsets @ moments.gram
    spread = np.maximum(np.einsum("rmd,rmd->rm", pulls, offsets), 0.0)
    slope = np.einsum("rde,re->rd", moments.gram, centres) - moments.cross
    linear = spread / 2 + 2 * np.einsum("rmd,rd->rm", offsets, slope)
    rounding = 1e-15 * moments.square

    settled = np.ones(len(live), dtype=bool)  # At the minimum of its face.
    for _ in range(100 + 20 * candidates.shape[1]):
        current, rows = weights[live], np.arange(len(live))
        moved = current @ candidates - centres[live]
        gradient = np.einsum("rmd,rd->rm", pulls[live], moved) + linear[live]
        gradient -= (gradient * current).sum(axis=1, keepdims=True)
        chosen = current > 0
        outside = np.where(chosen, np.inf, gradient + barred[live])
        entering = outside.argmin(axis=1)
        gain = -outside[rows, entering]
        chosen[rows, entering] |= settled & (gain > 0)
        scale = np.maximum((spread[live] * chosen).max(axis=1), gain)
        going = np.where(settled, gain > _TOLERANCE * scale + rounding[live], scale > 0)
        if not going.any():
            break
        live, chosen, scale = live[going], chosen[going], scale[going, None]

        slots = np.argsort(~chosen, axis=1, kind="stable")[:, : chosen.sum(axis=1).max()]
        at = live[:, None], slots
        step = _newton_step(
            pulls[at] @ offsets[at].swapaxes(1, 2) / scale[..., None],
            np.take_along_axis(gradient[going], slots, axis=1) / scale,
            np.take_along_axis(chosen, slots, axis=1),
        )
        weights[at], settled = _advance(weights[at], step)
    return weights


def _newton_step(hessian: Floats, gradient: Floats, used: Mask) -> Floats:
    """The move to the minimum over the used slots that keeps the weights' sum.

    Candidates are often affinely dependent. The ridge turns such a flat direction into a very long
    step, which then stops at the simplex's edge.
    """
    count, size = used.shape
    system, right = np.zeros((count, size + 1, size + 1)), np.zeros((count, size + 1, 1))
    system[:, :size, :size] = hessian * (used[:, :, None] & used[:, None])
    system[:, range(size), range(size)] += np.where(used, _RIDGE, 1.0)
    system[:, size, :size] = system[:, :size, size] = used
    right[:, :size, 0] = -gradient * used
    return np.linalg.solve(system, right)[:, :size, 0] * used


def _advance(weights: Floats, step: Floats) -> tuple[Floats, Mask]:
    """Go as far along the step as the simplex allows, and say where that was the whole way."""
    room = np.divide(weights, -step, out=np.full_like(step, np.inf), where=step < 0)
    length = np.minimum(room.min(axis=1, keepdims=True), 1.0)
    moved = np.where(room <= length, 0.0, np.maximum(weights + length * step, 0.0))
    return moved / moved.sum(axis=1, keepdims=True), length[:, 0] == 1.0
