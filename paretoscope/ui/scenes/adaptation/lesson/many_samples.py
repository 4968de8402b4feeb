"""The pictures of the later steps: means over many runs, against the shift."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paretoscope.core.invariance.candidates import subset_name
from paretoscope.core.invariance.experiment import (
    DETECTION_LEVEL,
    Curves,
    detection_point,
    is_never_worse,
    peak,
)
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Readout
from paretoscope.ui.scenes.adaptation import figures
from paretoscope.ui.scenes.adaptation.simulations import experiment
from paretoscope.ui.scenes.adaptation.styles import coloured_name, name_of, style_of
from paretoscope.ui.scenes.adaptation.words import CAUTIOUS, TWO_STAGE, excess_text, times
from paretoscope.ui.settings import Values, steps
from paretoscope.ui.study.exercise import Finding, compared

SHIFTS = (*steps(0.0, 3.0, 0.25), *steps(3.5, 6.0, 0.5), *steps(7.0, 10.0, 1.0))
"""Closer together than the full view's, so that a slider can stop at each."""
SIZES = (30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
N = 100
"""The sample size of the steps that have no control for it."""
HUMP_N = 400
"""A sample size at which the hardest shift stands out."""
FEW = 50
"""The sample size with which the step on detection opens, and which stays in its picture."""


def curves(kind: str, n: int, *methods: str) -> Curves:
    """Two-stage, target-only and any further `methods`, with `n` samples and the collection `kind`."""
    return experiment(kind).against_shift(n, SHIFTS, methods)


def prepare_detection(values: Values) -> Iterator[float]:
    """Simulate the curves for every stop of n."""
    return _prepare("all")


def prepare_losses(values: Values) -> Iterator[float]:
    """Simulate the curves for every stop of n, in the chosen collection."""
    return _prepare(values["collection"], "cautious")


def _prepare(kind: str, *methods: str) -> Iterator[float]:
    for done, n in enumerate(SIZES, start=1):
        curves(kind, n, *methods)
        yield done / len(SIZES)


def with_and_without_guard(values: Values, quick: bool) -> Frame:
    """The two-stage estimator against a blend of all candidates."""
    found, shift = curves(values["collection"], N, "aggregation"), values["s"]
    figure = _ratio_figure(found, N, ("two_stage", "aggregation"), shift, (0.01, 20), log=True)
    guarded, plain = _guarded_and_plain(values)
    return Frame(
        {"ratio": figure},
        headline=f"At s = {shift:g}, {TWO_STAGE} has <b>{times(guarded)}</b> the excess risk of "
        f"target only, and the {coloured_name('aggregation')} has <b>{times(plain)}</b>.",
        notes=[_note(values["collection"], found)],
    )


def _guarded_and_plain(values: Values) -> tuple[float, float]:
    found, at = curves(values["collection"], N, "aggregation"), SHIFTS.index(values["s"])
    return found.ratio("two_stage")[at], found.ratio("aggregation")[at]


def worth_of_the_guard(values: Values) -> Finding:
    guarded, plain = _guarded_and_plain(values)
    return Finding(
        compared(guarded, plain, within=0.1),
        f"At s = {values['s']:g}, two-stage has {times(guarded)} the excess risk of target only, "
        f"and the plain blend has {times(plain)}.",
    )


def hard_shift(values: Values, quick: bool) -> Frame:
    """The two-stage estimator's hump, and the two quantities that make it."""
    causal, shift = experiment("all"), values["s"]
    found, at = curves("all", HUMP_N), SHIFTS.index(shift)
    top = peak(found, "two_stage")
    figure = _ratio_figure(found, HUMP_N, ("two_stage",), shift, (0, 1.15))
    hardest = Label(top.x, top.ratio, "hardest", theme.TWO_STAGE, "above")
    favourite = causal.excess(causal.candidates, 0.0).argmin()
    return Frame(
        {"ratio": replace(figure, labels=[hardest, *figure.labels])},
        headline=f"At s = {shift:g}, {TWO_STAGE} has <b>{times(found.ratio('two_stage')[at])}</b> "
        "the excess risk of target only.",
        readouts=[
            Readout(
                f"Excess risk of {subset_name(causal.subsets[favourite])}",
                excess_text(causal.excess(causal.candidates, shift)[favourite]),
                "the best candidate in the source",
                theme.MUTED,
            ),
            Readout(
                "Runs that use a shifted candidate",
                f"{found.outcomes['two_stage'][at].shifted_share:.0%}",
                f"of {found.repetitions} simulated runs",
                theme.MUTED,
            ),
        ],
    )


def detection(values: Values, quick: bool) -> Frame:
    """The detection rate for the chosen n, beside that for few samples."""
    n, level = values["n"], 100 * DETECTION_LEVEL
    few, found = curves("all", FEW), curves("all", n)
    point = detection_point(found)
    reached = [] if point is None else [point]
    labels = [Label(x, level - 4, f"n = {n:,}", theme.TWO_STAGE) for x in reached]
    if n != FEW:
        at = SHIFTS.index(2.5)
        labels.append(Label(SHIFTS[at], 100 * few.detection[at], f"n = {FEW}", theme.MUTED))
    figure = Figure(
        "How often two-stage detects the shift",
        [
            plot.line([0, SHIFTS[-1]], [level, level], theme.BEATEN, dash="dot", width=1.5),
            plot.line(SHIFTS, 100 * few.detection, theme.BEATEN, width=2),
            plot.line(SHIFTS, 100 * found.detection, theme.TWO_STAGE, width=3.5),
            plot.points(reached, [level] * len(reached), theme.TWO_STAGE, size=12),
        ],
        plot.plane(figures.shift_axis(), plot.axis("detection rate, %", (-2, 108))),
        labels=[*labels, Label(0.3, level, f"{DETECTION_LEVEL:.0%}", theme.MUTED, "below")],
    )
    where = "at no shift shown" if point is None else f"from <b>s = {point:.1f}</b> upward"
    return Frame(
        {"detection": figure},
        headline=f"With {n:,} samples, at least {DETECTION_LEVEL:.0%} of runs detect the shift "
        f"{where}.",
    )


def shift_needed(values: Values) -> Finding:
    before, after = (detection_point(curves("all", n)) for n in (FEW, values["n"]))
    assert before is not None
    assert after is not None
    return Finding(
        compared(after, before, within=0.1), f"It goes from s = {before:.1f} to s = {after:.1f}."
    )


def losses(values: Values, quick: bool) -> Frame:
    """Where the two-stage estimator loses to target-only, and what its cautious form does there."""
    n = values["n"]
    found = curves(values["collection"], n, "cautious")
    verb = "does not lose" if is_never_worse([found], "two_stage") else "can lose"
    top, cautious = peak(found, "two_stage"), found.ratio("cautious")
    figure = _ratio_figure(found, n, ("two_stage", "cautious"), None, (0, 2.9))
    # The curves often meet at large shifts, so two-stage is named at its highest point.
    at = SHIFTS.index(8.0)
    side = "above" if found.ratio("two_stage")[at] < cautious[at] < 0.8 else "below"
    labels = [
        Label(top.x, top.ratio, name_of("two_stage"), theme.TWO_STAGE, "above"),
        Label(SHIFTS[at], cautious[at], name_of("cautious"), theme.CAUTIOUS, side),
        Label(SHIFTS[at], 1, name_of("target_only"), side="above"),
    ]
    return Frame(
        {"ratio": replace(figure, labels=labels)},
        headline=f"On these curves {TWO_STAGE} {verb}: it has up to <b>{times(top.ratio)}</b> the "
        f"excess risk of target only. For {CAUTIOUS} it is up to <b>{times(cautious.max())}</b>.",
        notes=[_note(values["collection"], found)],
    )


def _ratio_figure(
    found: Curves,
    n: int,
    methods: Sequence[str],
    shift: float | None,
    span: tuple[float, float],
    *,
    log: bool = False,
) -> Figure:
    """The estimators' ratios to target-only, with a dot on each at `shift` unless that is None."""
    figure = figures.excess_figure(
        f"Compared with target only, on {n:,} samples",
        found,
        (*methods, "target_only"),
        slider=shift,
        span=span,
        log=log,
    )
    if shift is None:
        return figure
    at = SHIFTS.index(shift)
    dots = [
        plot.points([shift], [found.ratio(method)[at]], style_of(method).colour, size=12)
        for method in methods
    ]
    return replace(figure, data=[*figure.data, *dots])


def _note(kind: str, found: Curves) -> str:
    note = f"Target only wins in the red area. Each point is a mean of {found.repetitions} runs."
    if kind != "none_good":
        return note
    names = ", ".join(map(subset_name, experiment(kind).subsets))
    return f"{note} The poor candidates are {names}. {_favourite(kind)} is poor only under a shift."


def _favourite(kind: str) -> str:
    """The name of the best candidate in the source."""
    causal = experiment(kind)
    return subset_name(causal.subsets[causal.excess(causal.candidates, 0.0).argmin()])
