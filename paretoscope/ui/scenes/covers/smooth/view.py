"""The frames for a smooth front."""

from dataclasses import replace
from functools import cache

from paretoscope.core.pareto.asymptotics import (
    hardest_p,
    hardest_shape,
    predicted_size,
    round_up_to_grid,
    sample_for,
    size_curve,
)
from paretoscope.core.pareto.cover import ComparedCover
from paretoscope.core.pareto.dominance import Effort
from paretoscope.core.pareto.fronts import Shape
from paretoscope.ui.frame import Figure, Frame
from paretoscope.ui.scenes.common import fronts
from paretoscope.ui.scenes.covers.frames import (
    ShownFront,
    beside_curve,
    side_by_side,
    with_naive_sizes,
)
from paretoscope.ui.scenes.covers.pictures import (
    in_rows,
    on_curve,
    on_line,
    on_surface,
    on_triangle,
)
from paretoscope.ui.scenes.covers.settings import SIDE_BY_SIDE_VIEWS
from paretoscope.ui.settings import Values

from . import figures, words
from .shapes import PEAK_KS, usable_ts

# The flat front with this many risks, at this t, shows how late the limit sets in.
_LATE_K = 8
_LATE_T = 0.1


def draw(values: Values, effort: Effort, quick: bool) -> Frame:
    shape, view = fronts.shape_of(values), values["view"]
    stops = usable_ts(shape, with_other_shapes=view == "shape")
    t = round_up_to_grid(shape, max(values["t"], stops[0]))
    shown = _shown_front(shape, t, values, effort, quick)
    if view in SIDE_BY_SIDE_VIEWS:
        frame = side_by_side(shown, view)
    elif view == "t":
        frame = _by_t(shown, shape, quick)
    elif view == "K":
        frame = _by_k(shown, shape, quick)
    else:
        frame = _by_shape(shown, shape, quick)
    return replace(frame, stops={"t": stops}, follow={"t": t} if t != values["t"] else {})


def _shown_front(shape: Shape, t: float, values: Values, effort: Effort, quick: bool) -> ShownFront:
    # The coarse sample serves only if it stands for the same t as the fine one.
    sample = sample_for(shape, t, quick=quick and round_up_to_grid(shape, t, quick=True) == t)
    front = sample.front

    def picture(entry: ComparedCover, title: str) -> Figure:
        if shape.n_risks == 2:
            return on_curve(entry, front.risks, t, title, fronts.handles(values))
        if shape.n_risks == 1:
            return on_line(entry, title)
        if shape.n_risks > 3:
            return in_rows(entry, front.risks, title)
        if values["picture"] == "3d":
            return on_surface(entry, shape, front.risks, title)
        return on_triangle(entry, front.coordinates, title)

    red_note, notes = words.red_note(shape.n_risks), words.sample_notes(front)
    return ShownFront(sample.comparison, t, effort, picture, red_note, notes)


def _by_t(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    curve = figures.against_t(shape, shown.comparison, shown.t, shown.size, quick)
    return with_naive_sizes(shown, curve, readouts=[words.prediction(shape, shown.t)])


def _by_k(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    t = shown.t
    return beside_curve(
        shown,
        figures.against_k(shape, t, shown.size, quick),
        words.k_headline(shape.n_risks, shown.size, t),
        readouts=[words.prediction(shape, t), words.rate_readout(shape.n_risks, t)],
        notes=[_late_limit_note()],
    )


def _by_shape(shown: ShownFront, shape: Shape, quick: bool) -> Frame:
    t, hardest = shown.t, hardest_shape(shape.n_risks)
    hardest_size = shown.size
    if shape != hardest:
        hardest_size = int(size_curve(hardest, [t], quick=quick).sizes[0])
    peaks = {n_risks: hardest_p(n_risks) for n_risks in PEAK_KS if n_risks > 2}
    frame = beside_curve(
        shown,
        figures.against_shape(shape, t, shown.size, quick),
        words.shape_headline(shape, shown.size, hardest_size, t),
        readouts=[words.prediction(shape, t)],
        notes=[words.peak_note(peaks), _late_limit_note()],
    )
    panels = {**frame.panels, "constants": figures.constants()}
    return replace(frame, panels=panels, columns=(1, 1.2, 1.1))


@cache
def _late_limit_note() -> str:
    shape = Shape("lp", 1, _LATE_K)
    cover = sample_for(shape, _LATE_T).solver.cover(_LATE_T, effort="quick")
    predicted = predicted_size(shape, _LATE_T)
    return words.late_limit_note(_LATE_K, _LATE_T, predicted=predicted, found=len(cover.indices))
