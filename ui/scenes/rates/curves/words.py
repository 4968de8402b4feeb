"""What the rates page says about its curves."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.pareto.learning import (
    COVER_LEARNERS,
    LEARNERS_WITHOUT_DATA,
    ZERO_EXCESS,
    ExcessCurve,
    ExcessSeries,
    Task,
)
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES

from .simulations import NS, Setup

FLOOR_NOTE = "This target and adaptive ERM are ours."
_NONE_CHOSEN = "Switch on a learner to see how its excess risk falls."
_PARETO = LEARNER_STYLES["pareto"].markup


def excess(value: float) -> str:
    return "under 0.0001" if 1e-12 < value < 1e-4 else number(round(value, 10), 2)


def needed(learner: str, curve: ExcessCurve, goal: float, *, with_noun: bool = True) -> str:
    """The samples that a learner needs, to the two digits that a simulation supports.

    Without `with_noun`, the word "samples" is left off after a number.
    """
    if curve.never_reaches(goal):
        return "never"
    noun = " samples" if with_noun else ""
    n = curve.samples_for(goal)
    if n is None:
        return f"over {NS[-1]:,}{noun}"
    if learner in LEARNERS_WITHOUT_DATA:
        return "no samples"
    rounded = int(float(f"{n:.2g}"))
    return "1 sample" if rounded == 1 else f"{rounded:,}{noun}"


def goal_readout(learner: str, curve: ExcessCurve, goal: float, n: int, now: float) -> Readout:
    style, value = LEARNER_STYLES[learner], needed(learner, curve, goal)
    detail = f"excess {excess(now)} at n = {n:,}"
    if curve.never_reaches(goal):
        detail = f"its best model has {excess(curve.best)}"
    return Readout(f"{style.name}: to reach {number(goal)}", value, detail, style.colour)


def goal_headline(
    curves: Mapping[str, ExcessCurve], series: Mapping[str, ExcessSeries], goal: float
) -> str:
    if not curves:
        return _NONE_CHOSEN
    parts: list[str] = []
    for learner in list(curves)[:3]:
        name = LEARNER_STYLES[learner].markup
        if curves[learner].never_reaches(goal):
            parts.append(f"{name} never gets there")
        else:
            amount = needed(learner, curves[learner], goal, with_noun=not parts)
            parts.append(f"{name} needs {amount}")
    return f"For excess {number(goal)}, {', '.join(parts)}.{_overtaken(series)}"


def _overtaken(series: Mapping[str, ExcessSeries]) -> str:
    """A sentence on the first learner to get clearly ahead of Pareto ERM, if any does."""
    if "pareto" not in series:
        return ""
    ahead_from = {}
    for learner, rival in series.items():
        n = series["pareto"].first_loss_to(rival)
        if n is not None and learner not in LEARNERS_WITHOUT_DATA:
            ahead_from[learner] = int(n)
    if not ahead_from:
        return ""
    first = min(ahead_from, key=ahead_from.__getitem__)
    return f" At n = {ahead_from[first]:,}, {LEARNER_STYLES[first].markup} is ahead of {_PARETO}."


def goal_notes(
    setup: Setup, curves: Mapping[str, ExcessCurve], goal: float, *, unlisted: Sequence[str]
) -> list[str]:
    """What the learners `unlisted` in the read-outs need, and why a curve may end as it does."""
    notes = [
        f"{LEARNER_STYLES[learner].markup}: {needed(learner, curves[learner], goal)}."
        for learner in unlisted
    ]
    if any(curves[learner].best < ZERO_EXCESS for learner in curves if learner in COVER_LEARNERS):
        notes.append("A cover that happens to hold the best model falls to 0.")
    floor = setup.task.floor
    if floor > ZERO_EXCESS:
        notes.append(f"No model on the front is below the floor, {excess(floor)}.")
    return notes


def excess_readout(setup: Setup, learner: str, n: int, value: float) -> Readout:
    style = LEARNER_STYLES[learner]
    detail = f"at n = {n:,}, w = {number(setup.w)}, K = {setup.n_risks}"
    return Readout(f"{style.name}: excess", excess(value), detail, style.colour)


def floor_readout(task: Task) -> Readout:
    front = count(len(task.models.front), "model")
    return Readout("The floor", excess(task.floor), f"best of the front's {front}", theme.TARGET)


def floor_headline(setup: Setup, series: Mapping[str, ExcessSeries]) -> str:
    if setup.benchmarks:
        return "A mixture of your columns is monotone, so it has no floor. Choose a smooth front."
    floor = setup.task.floor
    if floor < ZERO_EXCESS:
        return (
            f"At c = {number(setup.c)} the best model is on the front, so there is no floor. "
            "Raise c to move it behind the front."
        )
    adaptive_end = excess(series["adaptive"].mean[-1])
    return (
        f"The best model is behind the front: {_PARETO} cannot pass the floor of {excess(floor)}, "
        f"while {LEARNER_STYLES['adaptive'].markup} reaches {adaptive_end} by n = {NS[-1]:,}."
    )


def wins_and_losses_headline(series: Mapping[str, ExcessSeries], symbol: str, n: int) -> str:
    """Where along the axis Pareto ERM beats the first other learner, and where it loses."""
    rivals = [learner for learner in series if learner != "pareto"]
    if "pareto" not in series or not rivals:
        return f"Switch on {_PARETO} and another learner to see where each wins."
    mine = series["pareto"]
    signs = mine.gain_over(series[rivals[0]]).sign
    start = f"At n = {n:,}, against {LEARNER_STYLES[rivals[0]].markup}, {_PARETO}"
    if not signs.any():
        return f"{start} is level at every {symbol} shown, within the simulation's noise."

    def where(verb: str, is_so: Mask) -> str:
        if not is_so.any():
            return f"never clearly {verb}"
        return f"{verb} for {symbol} = {_stretches(mine.x, is_so)}"

    return f"{start} {where('wins', signs > 0)}, and {where('loses', signs < 0)}."


def saturation_sentence(setups: Mapping[float, Setup]) -> str:
    """A sentence on the K from which the cover holds most of the front, if there is one."""
    crowded = []
    for n_risks, setup in reversed(list(setups.items())):
        if n_risks == 1 or not setup.task.models.cover_holds_most_of_front(setup.t):
            break
        crowded.append(n_risks)
    return f" From K = {crowded[-1]} the cover holds most of the front." if crowded else ""


def _stretches(x: Floats, is_in: Mask) -> str:
    """Name the runs of `x` that `is_in` marks, as in "0–0.1, 0.5 and 0.9–1"."""
    runs = [list(run) for inside, run in groupby(range(len(x)), is_in.__getitem__) if inside]
    spans = [f"{x[run[0]]:g}" if len(run) == 1 else f"{x[run[0]]:g}–{x[run[-1]]:g}" for run in runs]
    return listed(spans, limit=len(spans))


def fixed_k_warning(*, is_drawn_front: bool) -> str:
    why = "A drawn front has two benchmarks" if is_drawn_front else "One column"
    return f"{why}: K cannot vary, so here is the excess against w."


def k_notes(setup: Setup) -> list[str]:
    models = "on the first K columns" if setup.benchmarks else "and about 200 front points"
    return [f"Each K has its own target, {models}.", "Covers above K = 2 may not be minimal."]


def note(
    setup: Setup,
    series: Mapping[str, ExcessSeries],
    more: Sequence[str] = (),
    *,
    has_bands: bool = True,
) -> str:
    """How the curves were made, and what to keep in mind about this setup."""
    runs = sorted({one.repetitions for one in series.values()})
    parts = []
    if runs:
        amount = f"{runs[0]:,}" if len(runs) == 1 else f"{runs[0]:,} to {runs[-1]:,}"
        bands = "; bands hold the middle half" if has_bands else ""
        parts.append(f"Means of {amount} simulated runs{bands}.")
    parts.append("Values below the axis lie on its foot.")
    if set(series) & set(LEARNERS_WITHOUT_DATA):
        parts.append("Broken black lines use no target data.")
    if setup.benchmarks:
        parts.append("The target is a mixture of your columns; t = 0.01 is one point.")
    elif setup.n_risks > 2:
        parts.append(f"The front is {len(setup.task.models.front)} sampled points.")
    if not setup.task.models.cover(setup.t).is_optimal:
        parts.append("The cover is not proved minimal.")
    return " ".join([*parts, *more])
