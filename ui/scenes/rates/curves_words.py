"""What the rates page says about its curves."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.learning import WITHOUT_DATA, ExcessCurve, standing
from paretoscope.core.phrases import count, number
from paretoscope.ui.frame import Readout

from .curves import NS, Series, Setup
from .curves_figures import STYLES

NONE_CHOSEN = "Switch on a learner to see how its excess risk falls."
_PARETO = STYLES["pareto"].words


def excess(value: float) -> str:
    return "under 0.0001" if 1e-12 < value < 1e-4 else number(round(value, 10), 2)


def needed(learner: str, curve: ExcessCurve, goal: float) -> str:
    """The samples that a learner needs, to the two digits that a simulation supports."""
    n = curve.samples_for(goal)
    if n is None:
        return "never" if curve.best > goal else f"over {NS[-1]:,} samples"
    return "no samples" if learner in WITHOUT_DATA else count(int(float(f"{n:.2g}")), "sample")


def goal_readout(learner: str, curve: ExcessCurve, goal: float, n: int, now: float) -> Readout:
    style, value = STYLES[learner], needed(learner, curve, goal)
    detail = f"excess {excess(now)} at n = {n:,}"
    if value == "never":
        detail = f"its best model has {excess(curve.best)}"
    return Readout(f"{style.name}: to reach {number(goal)}", value, detail, style.colour)


def goal_headline(
    curves: Mapping[str, ExcessCurve], series: Mapping[str, Series], goal: float
) -> str:
    if not curves:
        return NONE_CHOSEN
    parts: list[str] = []
    for learner in list(curves)[:3]:
        words = needed(learner, curves[learner], goal)
        verb = words.removesuffix(" samples") if parts and words[0] != "n" else words
        verb = "never gets there" if words == "never" else f"needs {verb}"
        parts.append(f"{STYLES[learner].words} {verb}")
    return f"For excess {number(goal)}, {', '.join(parts)}.{_overtaken(series)}"


def _overtaken(series: Mapping[str, Series]) -> str:
    firsts = {}
    for learner, rival in series.items():
        if "pareto" in series and learner not in ("pareto", *WITHOUT_DATA):
            behind = np.flatnonzero(_standing(series["pareto"], rival) < 0)
            if behind.size:
                firsts[learner] = int(rival.x[behind[0]])
    if not firsts:
        return ""
    first = min(firsts, key=firsts.__getitem__)
    return f" At n = {firsts[first]:,}, {STYLES[first].words} is ahead of {_PARETO}."


def floor_headline(setup: Setup, series: Mapping[str, Series]) -> str:
    floor, ends = setup.task.floor, {key: excess(one.mean[-1]) for key, one in series.items()}
    if floor < 1e-9:
        return (
            f"At c = {number(setup.c)} the best model is on the front, so there is no floor. "
            "Raise c to move it behind the front."
        )
    return (
        f"The best model is behind the front: {_PARETO} cannot pass the floor of {excess(floor)}, "
        f"while {STYLES['adaptive'].words} reaches {ends['adaptive']} by n = {NS[-1]:,}."
    )


def contest_headline(series: Mapping[str, Series], symbol: str, n: int) -> str:
    """Where along the axis Pareto ERM beats the first other learner, and where it loses."""
    rivals = [learner for learner in series if learner != "pareto"]
    if "pareto" not in series or not rivals:
        return f"Switch on {_PARETO} and another learner to see where each wins."
    mine = series["pareto"]
    sides = _standing(mine, series[rivals[0]])
    start = f"At n = {n:,}, against {STYLES[rivals[0]].words}, {_PARETO}"
    if not sides.any():
        return f"{start} is level at every {symbol} shown, within the simulation's noise."
    parts = [
        f"{verb} for {symbol} = {_stretches(mine.x, sides == side)}"
        if (sides == side).any()
        else f"never clearly {verb}"
        for side, verb in ((1, "wins"), (-1, "loses"))
    ]
    return f"{start} {parts[0]}, and {parts[1]}."


def saturation(setups: Mapping[float, Setup]) -> str:
    """Says so if, from some K on, the cover leaves little of the front out."""
    crowded = []
    for n_risks, setup in reversed(list(setups.items())):
        models = setup.task.models
        if n_risks == 1 or 2 * len(models.cover(setup.t).indices) <= len(models.front):
            break
        crowded.append(n_risks)
    return f" From K = {crowded[-1]} the cover holds most of the front." if crowded else ""


def _standing(mine: Series, rival: Series) -> np.ndarray:
    return standing(mine.mean, rival.mean, np.hypot(mine.error, rival.error))


def _stretches(x: Floats, is_in: np.ndarray) -> str:
    runs = [list(run) for inside, run in groupby(range(len(x)), is_in.__getitem__) if inside]
    spans = [f"{x[run[0]]:g}" + (f"–{x[run[-1]]:g}" if len(run) > 1 else "") for run in runs]
    return " and ".join(filter(None, [", ".join(spans[:-1]), spans[-1]]))


def note(
    setup: Setup, series: Mapping[str, Series], more: Sequence[str] = (), *, has_bands: bool = True
) -> str:
    """How the curves were made, and what to keep in mind about this setup."""
    runs = sorted({one.repetitions for one in series.values()})
    parts = []
    if runs:
        amount = f"{runs[0]:,}" + (f" to {runs[-1]:,}" if len(runs) > 1 else "")
        bands = "; bands hold the middle half" if has_bands else ""
        parts.append(f"Means of {amount} simulated runs{bands}.")
    parts.append("Values below the axis lie on its foot.")
    if set(series) & set(WITHOUT_DATA):
        parts.append("Broken black lines use no target data.")
    if setup.benchmarks:
        parts.append("The target is a mixture of your columns; t = 0.01 is one point.")
    elif setup.n_risks > 2:
        parts.append(f"The front is {len(setup.task.models.front)} sampled points.")
    if not setup.task.models.cover(setup.t).is_optimal:
        parts.append("The cover is not proved minimal.")
    return " ".join([*parts, *more])
