"""What the simulated curves show, in sentences."""

from collections.abc import Iterable, Mapping, Sequence

from paretoscope.core.invariance.experiment import DETECTION_LEVEL, Curves, detection_point, peak
from paretoscope.core.phrases import number

from .styles import coloured_name

TWO_STAGE = coloured_name("two_stage")
CAUTIOUS = coloured_name("cautious")
RECONSTRUCTION = "The two-stage estimator is our reconstruction of the talk's."
_ROUNDING_ERROR = 1e-9


def times(ratio: float) -> str:
    """A ratio as a factor, such as "2.5×"."""
    return f"{number(ratio, 2)}×" if ratio >= 0.005 else "about 0×"


def excess_text(excess: float) -> str:
    return number(excess if excess > _ROUNDING_ERROR else 0, 2)


def simulation_note(all_curves: Iterable[Curves], *further_sentences: str) -> str:
    """The note under the figures, which says how many runs are behind them."""
    runs = min(curves.repetitions for curves in all_curves)
    sentences = [f"Each point is a mean of {runs} simulated runs.", *further_sentences]
    return " ".join([*filter(None, sentences), RECONSTRUCTION])


def at_sliders(point: Curves, n: int, method: str | None, ticked: Sequence[str]) -> str:
    """How `method` compares with target-only at the sliders' point, or what to tick if it is None."""
    where = f"At s = {point.x[0]:g} and n = {n:,}"
    if method:
        ratio = times(point.ratio(method)[0])
        return (
            f"{where}, {coloured_name(method)} has <b>{ratio}</b> the excess risk of target only."
        )
    if ticked:
        excess = excess_text(point.mean("target_only")[0])
        return f"{where}, target only has an excess risk of <b>{excess}</b>. Tick a rival for it."
    return "Tick an estimator to see its curve."


def hardest_shift(curves: Curves, method: str) -> str:
    """At which shift `method` does worst against target-only."""
    top = peak(curves, method)
    if top.is_hump:
        return f"A moderate shift, s = {top.x:g}, is the hardest for it."
    if top.rises:
        return f"Of the shifts shown, s = {top.x:g} is the hardest for it."
    return "At this n, a shift hardly makes it do worse."


def detection(curves_by_n: Mapping[int, Curves]) -> str:
    """The shift from which the two-stage estimator detects it, for each n."""
    points = {n: detection_point(curves_by_n[n]) for n in sorted(curves_by_n)}
    runs = f"in at least {DETECTION_LEVEL:.0%} of runs"
    if all(point == 0 for point in points.values()):
        return f"At every shift shown, {TWO_STAGE} avoids the shifted candidates {runs}."
    parts = [
        f"<b>s = {point:.1f}</b> with n = {n:,}" for n, point in points.items() if point is not None
    ]
    if not parts:
        return f"Even at the largest shift shown, {TWO_STAGE} does not detect it {runs}."
    text = f"The {TWO_STAGE} estimator detects the shift {runs} from {', from '.join(parts)}."
    if missed := [f"{n:,}" for n, point in points.items() if point is None]:
        text += f" With n = {' or '.join(missed)}, even the largest shift shown is too small."
    return text
