"""Exercises on the size of a cover."""

from paretoscope.core.pareto.asymptotics import sample_for
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.phrases import count, number
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.settings import Values
from paretoscope.ui.study.exercise import Exercise, Finding, compared

_STARTING_P = 4.0
_STARTING_T = 0.02


def _entries(values: Values) -> dict[str, ComparedCover]:
    """Each kind of cover, with the fewest models that reach t."""
    t = values["t"]
    comparison = sample_for(shape_of(values), t).comparison
    entries = comparison.at_equal_radius(comparison.solver.cover(t), t)
    return {entry.kind: entry for entry in entries}


def _size(values: Values) -> int:
    return len(_entries(values)["pareto"].indices)


def _flatten(values: Values) -> Finding:
    before, after = _size({**values, "p": _STARTING_P}), _size(values)
    return Finding(compared(after, before), f"The cover goes from {before} to {after} models.")


def _halve(values: Values) -> Finding:
    before, after = _size({**values, "t": _STARTING_T}), _size(values)
    return Finding(
        f"×{round(after / before)}",
        f"The cover goes from {before} to {after} models, {number(after / before, 2)} times as many.",
    )


def _hollow(values: Values) -> Finding:
    entries = _entries(values)
    simplex, size = entries["simplex"], len(entries["pareto"].indices)
    return Finding(
        "never" if simplex.is_never else compared(len(simplex.indices), size),
        f"The simplex cover's radius gets to {number(simplex.radius)}. The Pareto cover reaches "
        f"t = {values['t']:g} with {count(size, 'model')}.",
    )


EXERCISES = (
    Exercise(
        "Flatten the front",
        f"Keep t = 0.03 and lower p from {_STARTING_P:g} to 1. The front becomes a straight line, and "
        "shorter. How many models does the Pareto cover need now?",
        {"less": "fewer", "same": "just as many", "more": "more"},
        {"p": 1.0, "t": 0.03, "view": "radius"},
        _flatten,
        "Trade-offs count, not length. On a flat front each one is proper, so no model can stand "
        "in for a long stretch.",
    ),
    Exercise(
        "Halve the tolerance",
        f"With two benchmarks, lower t from {_STARTING_T} to 0.01. What happens to the Pareto cover's size?",
        {"×1": "it hardly changes", "×2": "it about doubles", "×4": "it about quadruples"},
        {"t": 0.01, "view": "t"},
        _halve,
        "The front is a curve, and each model now stands for half as much of it. With three "
        "benchmarks it is a surface, and the factor tends to four.",
    ),
    Exercise(
        "Mixtures on a hollow front",
        "At p = 0.6 the front bends away from the origin. How many models does the simplex cover "
        "need to come within t = 0.03, compared with the Pareto cover?",
        {"less": "fewer", "same": "just as many", "more": "more", "never": "no number is enough"},
        {"p": 0.6, "t": 0.03, "view": "radius"},
        _hollow,
        "Every weighted mean of the risks is least at an end of this front, so a finer grid of "
        "weights finds the same two models again.",
    ),
)
