"""What the simulated curves show, in sentences."""

from collections.abc import Iterable, Mapping, Sequence

from paretoscope.core.invariance.experiment import DETECTION_LEVEL, Curves, detection_point, peak
from paretoscope.core.phrases import number

from .simulations import SHIFTS
from .styles import coloured_name

TWO_STAGE = coloured_name("two_stage")
RECONSTRUCTION = "The two-stage estimator is our reconstruction of the talk's."
_ROUNDING_ERROR = 1e-9


def times(ratio: float) -> str:
    """A ratio as a factor, such as "2.5×"."""
    return f"{number(ratio, 2)}×" if ratio >= 0.005 else "0×"


def excess_text(excess: float) -> str:
    return number(excess if excess > _ROUNDING_ERROR else 0, 2)


def simulation_note(all_curves: Iterable[Curves], *further_sentences: str) -> str:
    """The note under the figures, which says how many runs are behind them."""
    runs = min(curves.repetitions for curves in all_curves)
    sentences = [RECONSTRUCTION, f"Each point is a mean of {runs} simulated runs."]
    return " ".join([*sentences, *further_sentences])


def ratio_at_sliders(point: Curves, n: int, methods: Sequence[str]) -> str:
    """How the first estimator on show compares with target-only, at the sliders' point."""
    method = next((method for method in methods if method != "target_only"), "two_stage")
    return (
        f"At s = {point.x[0]:g} and n = {n:,}, {coloured_name(method)} has "
        f"<b>{times(point.ratio(method)[0])}</b> target only's excess risk."
    )


def hardest_shift(curves: Curves) -> str:
    """Which shift is the hardest for the two-stage estimator. The caller ends the sentence."""
    top = peak(curves, "two_stage")
    if top.is_hump:
        return f"A middling shift, s = {top.x:g}, is the hardest"
    if top.rises:
        return f"The hardest shift in range is a large one, s = {top.x:g}"
    return "No shift is much harder than none"


def detection(curves_by_n: Mapping[int, Curves]) -> str:
    """The shift from which it is detected, for each n."""
    points = {n: detection_point(curves_by_n[n]) for n in sorted(curves_by_n)}
    parts = [
        f"<b>s = {point:.1f}</b> at n = {n:,}" for n, point in points.items() if point is not None
    ]
    detects = f"ends on invariant subsets in {DETECTION_LEVEL:.0%} of runs"
    if not parts:
        return f"There is no shift up to {SHIFTS[-1]:g} from which {TWO_STAGE} {detects}."
    return f"The {TWO_STAGE} estimator {detects} from {', '.join(parts)}."
