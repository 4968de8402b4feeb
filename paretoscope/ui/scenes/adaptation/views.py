"""The views that show simulated curves. Each makes a frame from the settings' values."""

from collections.abc import Mapping, Sequence

from paretoscope.core.invariance.candidates import COLLECTIONS, subset_name
from paretoscope.core.invariance.experiment import Curves, highest_peak, peak
from paretoscope.core.phrases import count
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.settings import Values

from . import figures, readouts, words
from .simulations import LARGE_N, SMALL_N, Plan, experiment
from .styles import coloured_name, name_of

_RED_AREA = "Target only wins in the red area."
_BANDS = "A shaded band holds the middle half of the runs."


def three_sizes(values: Values, quick: bool) -> Frame:
    """Excess risk against the shift, for few samples, the chosen number, and many."""
    plan, as_ratio = Plan.of(values), values["scale"] == "ratio"
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    titles = (
        f"Few samples: n = {SMALL_N}",
        f"Your choice: n = {plan.n:,}",
        f"Many samples: n = {LARGE_N}",
    )
    headline = words.at_sliders(plan.at_sliders(), plan.n, plan.lead, plan.methods)
    if plan.lead:
        headline += f" {words.hardest_shift(curves[1], plan.lead)}"
    return Frame(
        _side_by_side(plan, titles, curves, as_ratio),
        headline=headline,
        readouts=readouts.worst_ratios(by_n, plan.rivals),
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
        if plan.lead:
            point = plan.at_sliders(sweep.collection, quick=quick)
            excesses.append(readouts.excess(point, plan.lead, f"Excess risk with “{name}”"))
    if plan.lead:
        left, middle, right = (words.times(peak(each, plan.lead).ratio) for each in curves)
        headline = (
            f"With n = {plan.n:,}, {coloured_name(plan.lead)} has up to <b>{left}</b>, "
            f"<b>{middle}</b> and <b>{right}</b> the excess risk of target only, from left to right."
        )
    else:
        headline = words.at_sliders(plan.at_sliders(quick=quick), plan.n, None, plan.methods)
    return Frame(
        _side_by_side(plan, titles, curves, as_ratio),
        headline=headline,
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
            mark_peak_of=plan.lead if as_ratio else None,
        )
        for panel, title, each in zip(("left", "middle", "right"), titles, curves, strict=True)
    }


def against_n(values: Values, quick: bool) -> Frame:
    """Excess risk and the detection rate against n, at the chosen shift."""
    plan = Plan.of(values)
    curves, point = plan.against_n(quick), plan.at_sliders()
    title = f"Excess risk as n grows, at s = {plan.shift:g}"
    panels = {
        "excess": figures.excess_figure(title, curves, plan.methods, slider=plan.n, as_ratio=False)
    }
    # The cautious estimator keeps the candidates that two-stage keeps, so they detect alike.
    if guarded := [name_of(key) for key in plan.methods if key in ("cautious", "two_stage")]:
        panels["detection"] = figures.detection_figure(
            "How often the shift is detected", {guarded[0]: curves}, slider=plan.n, bold=guarded[0]
        )
    shown = plan.methods[: readouts.MAX_READOUTS]
    return Frame(
        panels,
        headline=words.at_sliders(point, plan.n, plan.lead, plan.methods),
        readouts=[readouts.excess(point, method) for method in shown],
        notes=[words.simulation_note([curves], _BANDS)],
        columns=(2, 1)[: len(panels)],
    )


def three_trends(values: Values, quick: bool) -> Frame:
    """A figure for each of the trends that the talk reports."""
    plan = Plan.of(values)
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    at_chosen_n = curves[1]
    worst = words.times(highest_peak(by_n, "two_stage")[1].ratio)
    return Frame(
        {
            "worse": figures.excess_figure(
                f"1. Does it ever lose? n = {plan.n:,}",
                at_chosen_n,
                plan.methods,
                slider=plan.shift,
            ),
            "hump": figures.hump_figure(
                "2. Which shift is hardest?", by_n, slider=plan.shift, bold=plan.n
            ),
            "detection": _detection_rates("3. When is a shift detected?", plan, by_n),
        },
        headline=f"On these curves {words.TWO_STAGE} has up to <b>{worst}</b> the excess risk of "
        f"target only. {words.hardest_shift(at_chosen_n, 'two_stage')}",
        readouts=readouts.worst_ratios(by_n, plan.rivals),
        notes=[words.simulation_note(curves, "Other values of n can give a worse result.")],
    )


def detection(values: Values, quick: bool) -> Frame:
    """How often the two-stage estimator detects the shift, and how its runs end."""
    plan = Plan.of(values)
    curves = plan.against_shift(quick)
    by_n = plan.by_n(curves)
    meaning = (
        "A run detects the shift if its result uses no shifted candidate. "
        "An invariant candidate can still be a poor one."
    )
    return Frame(
        {
            "detection": _detection_rates("Detection rate", plan, by_n),
            "endings": figures.endings_figure(
                f"What the result uses, n = {plan.n:,}", curves[1], slider=plan.shift
            ),
        },
        headline=words.detection(by_n),
        readouts=readouts.endings(plan.at_sliders(), plan.n),
        notes=[words.simulation_note(curves, meaning)],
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
    cautious = words.times(peak(by_shift, "cautious").ratio)
    members = ", ".join(map(subset_name, experiment(plan.collection).subsets))
    return Frame(
        {
            "factor": figures.excess_figure(
                f"As the shift grows, with n = {plan.n:,}",
                by_shift,
                plan.methods,
                slider=plan.shift,
                mark_peak_of="two_stage",
            ),
            "rate": figures.excess_figure(
                f"As n grows, at s = {plan.shift:g}",
                by_size,
                plan.methods,
                slider=plan.n,
                as_ratio=False,
            ),
        },
        headline=f"With poor candidates and n = {plan.n:,}, {words.TWO_STAGE} has up to "
        f"<b>{two_stage}</b> the excess risk of target only. For {words.CAUTIOUS} it is up to "
        f"<b>{cautious}</b>.",
        readouts=readouts.worst_ratios({plan.n: by_shift}, plan.rivals),
        notes=[
            words.simulation_note([by_shift, by_size], f"The candidates are {members}.", _BANDS)
        ],
    )
