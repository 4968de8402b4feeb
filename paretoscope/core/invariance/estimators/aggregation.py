"""Q-aggregation: minimise ½·R̂(Σθ_I h_I) + ½·Σθ_I R̂(h_I) over the simplex, in batches.

An active-set method. It starts at the best single candidate, lets in the one with the steepest
descent, and moves to the minimum on the face that the active ones span, or until a weight reaches 0.
At most d + 2 candidates are ever active at once, so the linear systems stay small for any m.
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
    penalty = np.zeros_like(losses) if allowed is None else np.where(allowed, 0.0, np.inf)
    start = (losses + penalty).argmin(axis=1)
    unfinished = np.arange(len(losses))
    weights = np.zeros_like(losses)
    weights[unfinished, start] = 1.0

    # With each candidate written as its offset from the start, the objective is
    # ½‖X·Σθ·offset‖² + θ·linear. This form subtracts no large numbers from each other.
    places = moments.places(candidates)
    centres = places[unfinished, start]
    offsets = places - centres[:, None]
    gram_offsets = offsets @ moments.gram
    distances = np.maximum(np.einsum("rmd,rmd->rm", gram_offsets, offsets), 0.0)
    slope = np.einsum("rde,re->rd", moments.gram, centres) - moments.cross
    linear = distances / 2 + 2 * np.einsum("rmd,rd->rm", offsets, slope)
    if moments.corrections is not None:
        linear = losses - losses[unfinished, start, None] - distances / 2
    rounding = 1e-15 * moments.square

    at_face_minimum = np.ones(len(unfinished), dtype=bool)
    for _ in range(100 + 20 * candidates.shape[1]):
        current = weights[unfinished]
        moved = (current[:, None] @ offsets[unfinished])[:, 0]
        gradient = np.einsum("rmd,rd->rm", gram_offsets[unfinished], moved) + linear[unfinished]
        gradient -= (gradient * current).sum(axis=1, keepdims=True)

        # At the minimum of a face, the inactive candidate with the steepest descent enters.
        rows = np.arange(len(unfinished))
        active = current > 0
        inactive_gradient = np.where(active, np.inf, gradient + penalty[unfinished])
        entering = inactive_gradient.argmin(axis=1)
        gain = -inactive_gradient[rows, entering]
        active[rows, entering] |= at_face_minimum & (gain > 0)

        # A repetition is finished when no candidate would gain more than rounding error.
        scale = np.maximum((distances[unfinished] * active).max(axis=1), gain)
        can_gain = gain > _TOLERANCE * scale + rounding[unfinished]
        goes_on = np.where(at_face_minimum, can_gain, scale > 0)
        if not goes_on.any():
            break
        unfinished, active, scale = unfinished[goes_on], active[goes_on], scale[goes_on, None]

        # Each repetition's active candidates come first, so that small systems hold them all.
        slots = np.argsort(~active, axis=1, kind="stable")[:, : active.sum(axis=1).max()]
        cells = unfinished[:, None], slots
        step = _newton_step(
            hessian=gram_offsets[cells] @ offsets[cells].swapaxes(1, 2) / scale[..., None],
            gradient=np.take_along_axis(gradient[goes_on], slots, axis=1) / scale,
            used=np.take_along_axis(active, slots, axis=1),
        )
        weights[cells], at_face_minimum = _advance(weights[cells], step)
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
    """The weights after as much of the step as the simplex allows, and where that is all of it."""
    room = np.divide(weights, -step, out=np.full_like(step, np.inf), where=step < 0)
    length = np.minimum(room.min(axis=1, keepdims=True), 1.0)
    moved = np.where(room <= length, 0.0, np.maximum(weights + length * step, 0.0))
    return moved / moved.sum(axis=1, keepdims=True), length[:, 0] == 1.0
