"""The views that show simulated curves. Each makes a frame from the settings' values."""

from collections.abc import Mapping, Sequence

from paretoscope.core.invariance.candidates import COLLECTIONS, subset_name
from paretoscope.core.invariance.experiment import Curves, is_never_worse, peak
from paretoscope.core.phrases import count
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.settings import Values

from . import figures, readouts, words
from .simulations import LARGE_N, SMALL_N, Plan, experiment
from .styles import coloured_name

_RED_AREA = "Target only wins in the red area. Values below the axis lie along its foot."
_BANDS = "Bands hold the middle half of the runs."


def three_sizes(values: Values, quick: bool) -> Frame:
    """Excess risk against the shift, for few samples, the chosen number, and many."""
    plan, as_ratio = Plan.of(values), values["scale"] == "ratio"
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    titles = (f"Few samples: n = {SMALL_N}", f"Your choice: n = {plan.n:,}", f"Many: n = {LARGE_N}")
    ratio = words.ratio_at_sliders(plan.at_sliders(), plan.n, plan.methods)
    return Frame(
        _side_by_side(plan, titles, curves, as_ratio),
        headline=f"{ratio} {words.hardest_shift(curves[1])}.",
        readouts=readouts.trends(by_n),
        notes=[words.simulation_note(curves, _RED_AREA if as_ratio else "")],
    )


def three_collections(values: Values, quick: bool) -> Frame:
    """Excess risk against the shift, for the chosen collection and two others."""
    plan, as_ratio = Plan.of(values), values["scale"] == "ratio"
    curves = plan.against_shift(quick)
    titles, excesses = [], []
    for sweep in plan.sweeps:
        name = COLLECTIONS[sweep.collection].label
        size = count(len(experiment(sweep.collection).subsets), "candidate")
        titles.append(f"“{name}”: {size}")
        point = plan.at_sliders(sweep.collection, quick=quick)
        excesses.append(readouts.excess(point, "two_stage", f"two-stage's excess: {name}"))
    left, middle, right = (words.times(peak(each, "two_stage").ratio) for each in curves)
    return Frame(
        _side_by_side(plan, titles, curves, as_ratio),
        headline=f"At n = {plan.n:,}, from left to right, {words.TWO_STAGE} has at worst "
        f"<b>{left}</b>, <b>{middle}</b> and <b>{right}</b> target only's excess risk.",
        readouts=excesses,
        notes=[words.simulation_note(curves, _RED_AREA if as_ratio else "")],
    )


def _side_by_side(
    plan: Plan, titles: Sequence[str], curves: Sequence[Curves], as_ratio: bool
) -> dict[str, Figure]:
    return {
        panel: figures.excess_figure(
            title,
            each,
            plan.methods,
            slider=plan.shift,
            as_ratio=as_ratio,
            name_curves=panel == "left",
            mark_peak=as_ratio and "two_stage" in plan.methods,
        )
        for panel, title, each in zip(("left", "middle", "right"), titles, curves, strict=True)
    }


def against_n(values: Values, quick: bool) -> Frame:
    """Excess risk and the detection rate against n, at the chosen shift."""
    plan = Plan.of(values)
    curves, point = plan.against_n(quick), plan.at_sliders()
    title = f"Excess risk against n, at s = {plan.shift:g}"
    return Frame(
        {
            "excess": figures.excess_figure(
                title, curves, plan.methods, slider=plan.n, as_ratio=False
            ),
            "detection": figures.detection_figure(
                "Detection rate", {"two-stage": curves}, slider=plan.n, bold="two-stage"
            ),
        },
        headline=words.ratio_at_sliders(point, plan.n, plan.methods),
        readouts=[readouts.excess(point, method) for method in plan.methods[:4]],
        notes=[words.simulation_note([curves], _BANDS)],
        columns=(2, 1),
    )


def three_trends(values: Values, quick: bool) -> Frame:
    """A figure for each of the trends that the talk reports."""
    plan = Plan.of(values)
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    at_chosen_n = curves[1]
    is_safe = is_never_worse(by_n.values(), "two_stage")
    compares = "never does worse than" if is_safe else "can do worse than"
    return Frame(
        {
            "worse": figures.excess_figure(
                f"1. Never worse? n = {plan.n:,}", at_chosen_n, plan.methods, slider=plan.shift
            ),
            "hump": figures.hump_figure(
                "2. Harder, then easier", by_n, slider=plan.shift, bold=plan.n
            ),
            "detection": _detection_rates("3. More samples detect sooner", plan, by_n),
        },
        headline=f"With this collection {words.TWO_STAGE} {compares} target only. "
        f"{words.hardest_shift(at_chosen_n)} at n = {plan.n:,}.",
        readouts=readouts.trends(by_n),
        notes=[words.simulation_note(curves, "The trends are the talk's; the curves are ours.")],
    )


def detection(values: Values, quick: bool) -> Frame:
    """How often the two-stage estimator ends on invariant subsets, and how else it ends."""
    plan = Plan.of(values)
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    caveats = "The guard rejects a perfect candidate 5% of the time. Invariant need not mean good."
    return Frame(
        {
            "detection": _detection_rates("Detection rate", plan, by_n),
            "endings": figures.endings_figure(
                f"How the runs end, n = {plan.n:,}", curves[1], slider=plan.shift
            ),
        },
        headline=words.detection(by_n),
        readouts=readouts.endings(plan.at_sliders(), plan.n),
        notes=[words.simulation_note(curves, caveats)],
    )


def _detection_rates(title: str, plan: Plan, curves_by_n: Mapping[int, Curves]) -> Figure:
    names = {n: f"n = {n:,}" for n in curves_by_n} | {plan.n: "your n"}
    curves_by_name = {names[n]: curves_by_n[n] for n in sorted(curves_by_n)}
    return figures.detection_figure(title, curves_by_name, slider=plan.shift, bold=names[plan.n])


def never_worse(values: Values, quick: bool) -> Frame:
    """What "never worse than target only" does and does not promise, with no good candidate."""
    plan = Plan.of(values)
    [by_shift] = plan.against_shift(quick)
    by_size = plan.against_n(quick)
    two_stage = words.times(peak(by_shift, "two_stage").ratio)
    erm = words.times(peak(by_shift, "erm").ratio)
    members = ", ".join(map(subset_name, experiment(plan.collection).subsets))
    return Frame(
        {
            "factor": figures.excess_figure(
                f"Not promised: a factor of at most 1 (n = {plan.n:,})",
                by_shift,
                plan.methods,
                slider=plan.shift,
                mark_peak=True,
            ),
            "rate": figures.excess_figure(
                f"Promised: target only's rate in n (s = {plan.shift:g})",
                by_size,
                plan.methods,
                slider=plan.n,
                as_ratio=False,
            ),
        },
        headline=f"“Never worse” is a rate, not a factor: with no good candidate {words.TWO_STAGE} "
        f"reaches <b>{two_stage}</b> target only's excess, and {coloured_name('erm')} "
        f"<b>{erm}</b>.",
        readouts=[
            readouts.worst_ratio({plan.n: by_shift}, method)
            for method in plan.methods
            if method != "target_only"
        ],
        notes=[
            words.simulation_note([by_shift, by_size], f"The candidates are {members}.", _BANDS)
        ],
    )
