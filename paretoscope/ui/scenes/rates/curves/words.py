"""What the rates page says about its curves."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean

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
from paretoscope.ui.scenes.rates.learners import LEARNER_STYLES, VERBS

from .simulations import NS, Setup

FLOOR_NOTE = "Adaptive ERM also tries the √n models that lie closest behind the front."
# Where a curve levels off above this share of the goal, a slight change in height moves the crossing far.
_NEAR_GOAL = 0.75
_NONE_CHOSEN = "Switch on a learner to see how its excess risk falls."
_PARETO = LEARNER_STYLES["pareto"].markup


def excess(value: float) -> str:
    return "under 0.0001" if 1e-12 < value < 1e-4 else number(round(value, 10), 2)


def needed(learner: str, curve: ExcessCurve, goal: float) -> str:
    """The samples that a learner needs, to the two digits that a simulation supports."""
    if curve.never_reaches(goal):
        return "never"
    n = curve.samples_for(goal)
    if n is None:
        return f"over {NS[-1]:,} samples"
    if learner in LEARNERS_WITHOUT_DATA:
        return "no samples"
    rounded = int(float(f"{n:.2g}"))
    return "1 sample" if rounded == 1 else f"{rounded:,} samples"


def goal_readout(
    learner: str, curves: Mapping[str, ExcessCurve], series: Mapping[str, ExcessSeries], goal: float
) -> Readout:
    style, curve = LEARNER_STYLES[learner], curves[learner]
    detail = f"to reach an excess of {number(goal)}"
    if curve.never_reaches(goal):
        return Readout(
            f"{style.name} reaches the goal",
            "never",
            f"it levels off at {excess(curve.best)}",
            style.colour,
        )
    if curve.best > _NEAR_GOAL * goal:
        detail = "a rough figure: it levels off near the goal"
    elif learner != "pareto" and "pareto" in curves and (n := curve.samples_for(goal)):
        around_n = slice(max(bisect_left(NS, n) - 1, 0), bisect_left(NS, n) + 1)
        if not series[learner].gain_over(series["pareto"]).sign[around_n].any():
            detail = "not clearly different from Pareto ERM"
    return Readout(f"{style.name} needs", needed(learner, curve, goal), detail, style.colour)


def samples_headline(
    now: Mapping[str, ExcessSeries], series: Mapping[str, ExcessSeries], setup: Setup
) -> str:
    """How the first learner stands against the next two. `now` has each one's excess at the chosen n."""
    if not now:
        return _NONE_CHOSEN
    first, *rivals = list(now)[:3]
    targets = "on average over targets" if setup.is_mean else f"at w = {number(setup.w)}"
    start = f"With {count(int(now[first].x[0]), 'sample')}, {targets}, {_named(first)}"
    if not rivals:
        return f"{start} has an excess risk of {excess(now[first].mean[0])}."
    by_sign: dict[int, list[str]] = {}
    for rival in rivals:
        by_sign.setdefault(int(now[first].gain_over(now[rival]).sign[0]), []).append(_named(rival))
    verdicts = [f"{VERBS[sign]} {' and '.join(names)}" for sign, names in by_sign.items()]
    ahead_at = now[first].x[0] if set(by_sign) == {1} else 0
    lead = _lead(series[first], [series[rival] for rival in rivals], ahead_at)
    return f"{start} {' and '.join(verdicts)}.{lead}"


def _named(learner: str) -> str:
    style = LEARNER_STYLES[learner]
    return f"the {style.markup}" if style.needs_article else style.markup


def _lead(mine: ExcessSeries, rivals: Sequence[ExcessSeries], ahead_at: float) -> str:
    """A sentence on the numbers of samples at which a learner is clearly first, and clearly not.

    It is known to be first at `ahead_at` samples, so an earlier end of its lead was only a pause.
    """
    until = min(mine.leads_until(rival) or 0 for rival in rivals)
    overtaken = [n for rival in rivals if (n := mine.trails_from(rival))]
    parts = [f"leads up to n = {until:,.0f}"] if until and until >= ahead_at else []
    if overtaken:
        parts.append(f"trails from n = {min(overtaken):,.0f}")
    return f" It {' and '.join(parts)}." if parts else ""


def goal_notes(
    setup: Setup, curves: Mapping[str, ExcessCurve], goal: float, *, unlisted: Sequence[str]
) -> list[str]:
    """What the learners `unlisted` in the read-outs need, and why a curve may end as it does."""
    notes = [
        f"{LEARNER_STYLES[learner].markup}: {needed(learner, curves[learner], goal)}."
        for learner in unlisted
    ]
    if any(curves[learner].best < ZERO_EXCESS for learner in curves if learner in COVER_LEARNERS):
        notes.append("A cover that happens to hold the best model falls to 0 by luck.")
    floor = fmean(task.floor for task in setup.tasks)
    if floor > ZERO_EXCESS:
        notes.append(f"No learner that stays on the front can go below {excess(floor)}.")
    return notes


def excess_readout(setup: Setup, learner: str, n: int, value: float) -> Readout:
    style = LEARNER_STYLES[learner]
    detail = f"at n = {n:,}, w = {number(setup.w)}, K = {setup.n_risks}"
    return Readout(f"{style.name}: excess risk", excess(value), detail, style.colour)


def floor_readout(task: Task) -> Readout:
    front = count(len(task.models.front), "model")
    return Readout(
        "The floor", excess(task.floor), f"the least excess among the front's {front}", theme.TARGET
    )


def floor_headline(setup: Setup, n: int, adaptive_excess: float) -> str:
    if setup.benchmarks:
        return "A mixture of benchmarks is monotone, so it has no floor. Choose a smooth front."
    floor = setup.task.floor
    if floor < ZERO_EXCESS:
        return (
            f"At c = {number(setup.c)} the best model is on the front, so there is no floor. "
            "Raise c to move it behind the front."
        )
    return (
        f"The best model is behind the front, so {_PARETO} cannot go below {excess(floor)}. With "
        f"{count(n, 'sample')}, {LEARNER_STYLES['adaptive'].markup} is at {excess(adaptive_excess)}."
    )


def wins_and_losses_headline(series: Mapping[str, ExcessSeries], symbol: str, n: int) -> str:
    """Where along the axis Pareto ERM beats the first other learner, and where it loses."""
    rivals = [learner for learner in series if learner != "pareto"]
    if "pareto" not in series or not rivals:
        return f"Switch on {_PARETO} and another learner to see where each wins."
    mine = series["pareto"]
    signs = mine.gain_over(series[rivals[0]]).sign
    start = f"With {count(n, 'sample')}, against {_named(rivals[0])}, {_PARETO}"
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
    why = "A drawn front has two benchmarks" if is_drawn_front else "This table has one benchmark"
    return f"{why}, so K cannot vary. This is the excess risk against w instead."


def k_notes(setup: Setup) -> list[str]:
    models = (
        "uses the table's first K benchmarks"
        if setup.benchmarks
        else "has a front of about 200 points"
    )
    return [f"Each K {models}, and a target of its own."]


def note(
    setup: Setup,
    series: Mapping[str, ExcessSeries],
    more: Sequence[str] = (),
) -> str:
    """How the curves were made, and what to keep in mind about this setup."""
    runs = sorted({one.repetitions for one in series.values()})
    parts = []
    if runs:
        amount = f"{runs[0]:,}" if len(runs) == 1 else f"{runs[0]:,} to {runs[-1]:,}"
        parts.append(f"Each curve is the mean of {amount} simulated runs.")
    parts.append("Smaller values than the axis shows are drawn along its bottom.")
    if set(series) & set(LEARNERS_WITHOUT_DATA):
        parts.append("“Best mean” and “best worst case” choose by the benchmarks alone.")
    if setup.benchmarks:
        parts.append(
            "A target is a mixture of the table's benchmarks, and t = 0.01 is one percentage point."
        )
    elif setup.n_risks > 2:
        parts.append(f"{len(setup.task.models.front)} sampled points stand for the front.")
    if not setup.task.models.cover(setup.t).is_optimal:
        parts.append("A smaller cover may exist.")
    return " ".join([*parts, *more])
