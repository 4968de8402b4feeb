"""The numbers shown with the curves."""

from collections.abc import Mapping, Sequence

from paretoscope.core.invariance.experiment import Curves, highest_peak
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout

from .styles import name_of, style_of
from .words import excess_text, times

MAX_READOUTS = 4


def excess(point: Curves, method: str, label: str = "") -> Readout:
    """One estimator's excess risk at the sliders' point."""
    detail = f"at s = {point.x[0]:g}"
    if method != "target_only":
        detail = f"{times(point.ratio(method)[0])} that of target only, {detail}"
    return Readout(
        label or f"Excess risk of {name_of(method)}",
        excess_text(point.mean(method)[0]),
        detail,
        style_of(method).colour,
    )


def worst_ratios(curves_by_n: Mapping[int, Curves], methods: Sequence[str]) -> list[Readout]:
    """The largest ratio to target-only on any of the curves, for the first few of `methods`."""
    peaks = {method: highest_peak(curves_by_n, method) for method in methods[:MAX_READOUTS]}
    return [
        Readout(
            f"Worst shown: {name_of(method)}",
            times(top.ratio),
            f"target only, at s = {top.x:g} and n = {n:,}",
            style_of(method).colour,
        )
        for method, (n, top) in peaks.items()
    ]


def endings(point: Curves, n: int) -> list[Readout]:
    """How often the two-stage estimator ends in each of its three ways."""
    outcome = point.outcomes["two_stage"][0]
    detail = f"of runs, at s = {point.x[0]:g} and n = {n:,}"
    return [
        Readout(label, f"{share:.0%}", detail, colour)
        for label, share, colour in (
            ("Uses only invariant candidates", outcome.invariant_share, theme.INVARIANT),
            ("Falls back to target only", outcome.fallback_share, theme.INK),
            ("Uses a shifted candidate", outcome.shifted_share, theme.MUTED),
        )
    ]
