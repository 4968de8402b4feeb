"""The numbers shown with the curves."""

from collections.abc import Mapping
from dataclasses import replace

from paretoscope.core.invariance.estimators import estimator
from paretoscope.core.invariance.experiment import (
    DETECTION_LEVEL,
    Curves,
    detection_point,
    highest_peak,
    is_never_worse,
    peak,
)
from paretoscope.ui import theme
from paretoscope.ui.frame import Readout

from .styles import style_of
from .words import excess_text, times


def excess(point: Curves, method: str, label: str = "") -> Readout:
    """One estimator's excess risk at the sliders' point."""
    return Readout(
        label or f"{estimator(method).label}: excess risk",
        excess_text(point.mean(method)[0]),
        f"{times(point.ratio(method)[0])} target only's, at s = {point.x[0]:g}",
        style_of(method).colour,
    )


def worst_ratio(curves_by_n: Mapping[int, Curves], method: str) -> Readout:
    """The estimator's largest ratio to target-only on any of the curves."""
    n, top = highest_peak(curves_by_n, method)
    return Readout(
        f"{estimator(method).label}, at worst",
        times(top.ratio),
        f"target only's excess, at s = {top.x:g}, n = {n:,}",
        style_of(method).colour,
    )


def trends(curves_by_n: Mapping[int, Curves]) -> list[Readout]:
    """The talk's three trends, as far as these curves bear them out."""
    if is_never_worse(curves_by_n.values(), "two_stage"):
        first_label = "1. Never worse here: at most"
    else:
        first_label = "1. Worse here: up to"
    ns = sorted(curves_by_n)
    peaks = {n: peak(curves_by_n[n], "two_stage") for n in ns}
    humps = {n: top.x if top.is_hump else None for n, top in peaks.items()}
    detected = {n: detection_point(curves_by_n[n]) for n in ns}
    detection_label = f"3. Shift needed for {DETECTION_LEVEL:.0%} detection"
    return [
        replace(worst_ratio(curves_by_n, "two_stage"), label=first_label),
        _shift_for_each_n("2. The hardest shift, for each n", humps, "g", "no clear hump"),
        _shift_for_each_n(detection_label, detected, ".1f", "not reached"),
    ]


def _shift_for_each_n(
    label: str, shifts: Mapping[int, float | None], number_format: str, why_missing: str
) -> Readout:
    values = ["–" if shift is None else format(shift, number_format) for shift in shifts.values()]
    detail = "at n = " + ", ".join(f"{n:,}" for n in shifts)
    if None in shifts.values():
        detail += f" (–: {why_missing})"
    return Readout(label, ", ".join(values), detail, theme.TWO_STAGE)


def endings(point: Curves, n: int) -> list[Readout]:
    """How often the two-stage estimator ends in each of its three ways."""
    outcome = point.outcomes["two_stage"][0]
    detail = f"of runs at s = {point.x[0]:g}, n = {n:,}"
    return [
        Readout(label, f"{share:.0%}", detail, colour)
        for label, share, colour in (
            ("Ends on invariant subsets", outcome.invariant_share, theme.INVARIANT),
            ("Keeps a shifted subset", outcome.shifted_share, theme.MUTED),
            ("Falls back to target only", outcome.fallback_share, theme.INK),
        )
    ]
