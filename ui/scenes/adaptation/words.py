"""What the simulated curves show, in words."""

from collections.abc import Iterable, Mapping, Sequence

from paretoscope.core.invariance.experiment import DETECTED, Curves, detection_point, peak
from paretoscope.core.phrases import number
from paretoscope.ui import theme
from paretoscope.ui.frame import Label, Readout

from .figures import SHIFTS, STYLES, times

TWO_STAGE = STYLES["two_stage"].words
OURS = "The two-stage estimator is our reconstruction of the talk's."
_LEVEL = 1.05
"""A ratio up to this is level with target-only, within the simulation's noise."""


def note(curves: Iterable[Curves], *more: str) -> str:
    runs = min(each.repetitions for each in curves)
    return " ".join([OURS, f"Each point is a mean of {runs} simulated runs.", *more])


def standing(here: Curves, n: int, methods: Sequence[str]) -> str:
    """How the first estimator on show does at the sliders' point."""
    method = next((method for method in methods if method != "target_only"), "two_stage")
    return (
        f"At s = {here.x[0]:g} and n = {n:,}, {STYLES[method].words} has "
        f"<b>{times(here.ratio(method)[0])}</b> target only's excess risk."
    )


def shape(curves: Curves) -> str:
    """How the two-stage estimator's ratio goes with the shift."""
    top = peak(curves, "two_stage")
    if top.is_hump:
        return f"A middling shift, s = {top.x:g}, is the hardest"
    if top.rises:
        return f"The hardest shift in range is a large one, s = {top.x:g}"
    return "No shift is much harder than none"


def peak_label(curves: Curves, *, is_ratio: bool = True) -> list[Label]:
    top = peak(curves, "two_stage")
    if not top.rises or not is_ratio:
        return []
    return [Label(top.x, top.ratio, f"hardest: {times(top.ratio)}", theme.TWO_STAGE, "above")]


def detected_from(curves: Curves) -> str:
    point = detection_point(curves)
    return "–" if point is None else f"{point:.1f}"


def detection_sentence(by_n: Mapping[int, Curves]) -> str:
    reached = {n: detection_point(curves) for n, curves in sorted(by_n.items())}
    found = {n: point for n, point in reached.items() if point is not None}
    start = f"ends on invariant subsets in {DETECTED:.0%} of runs"
    if not found:
        return f"There is no shift up to {SHIFTS[-1]:g} from which {TWO_STAGE} {start}."
    parts = [f"<b>s = {point:.1f}</b> at n = {n:,}" for n, point in found.items()]
    return f"The {TWO_STAGE} estimator {start} from {', '.join(parts)}."


def worst(by_n: Mapping[int, Curves], method: str) -> Readout:
    """The largest ratio to target-only on any of the curves."""
    n = max(by_n, key=lambda n: peak(by_n[n], method).ratio)
    top, style = peak(by_n[n], method), STYLES[method]
    where = f"target only's excess, at s = {top.x:g}, n = {n:,}"
    return Readout(f"{style.name}, at worst", times(top.ratio), where, style.colour)


def is_never_worse(by_n: Mapping[int, Curves]) -> bool:
    return all(peak(curves, "two_stage").ratio <= _LEVEL for curves in by_n.values())


def trends(by_n: Mapping[int, Curves]) -> list[Readout]:
    """The talk's three trends, as far as these curves bear them out."""
    ns = sorted(by_n)
    at = "at n = " + ", ".join(f"{n:,}" for n in ns)
    first, tops = worst(by_n, "two_stage"), [peak(by_n[n], "two_stage") for n in ns]
    verdict = "Never worse here: at most" if is_never_worse(by_n) else "Worse here: up to"
    return [
        Readout(f"1. {verdict}", first.value, first.detail, theme.TWO_STAGE),
        Readout(
            "2. The hardest shift, for each n",
            ", ".join(f"{top.x:g}" if top.is_hump else "–" for top in tops),
            at + ("" if all(top.is_hump for top in tops) else " (–: no clear hump)"),
            theme.TWO_STAGE,
        ),
        Readout(
            f"3. Shift needed for {DETECTED:.0%} detection",
            shifts := ", ".join(detected_from(by_n[n]) for n in ns),
            at + (" (–: not reached)" if "–" in shifts else ""),
            theme.TWO_STAGE,
        ),
    ]


def now(here: Curves, method: str, label: str = "") -> Readout:
    """One method at the sliders' point."""
    style, excess = STYLES[method], here.mean(method)[0]
    return Readout(
        label or f"{style.name}: excess risk",
        number(excess if excess > 1e-9 else 0, 2),
        f"{times(here.ratio(method)[0])} target only's, at s = {here.x[0]:g}",
        style.colour,
    )


def endings(here: Curves, n: int) -> list[Readout]:
    outcome, at = here.outcomes["two_stage"][0], f"of runs at s = {here.x[0]:g}, n = {n:,}"
    return [
        Readout("Ends on invariant subsets", f"{outcome.invariant:.0%}", at, theme.INVARIANT),
        Readout("Keeps a shifted subset", f"{outcome.shifted:.0%}", at, theme.MUTED),
        Readout("Falls back to target only", f"{outcome.unaided:.0%}", at),
    ]
