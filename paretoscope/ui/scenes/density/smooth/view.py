"""The frames for a smooth front: where a cover sits, and how it nears the limit."""

from paretoscope.core.pareto.asymptotics import compare_with_limit, convergence, min_resolved_t
from paretoscope.core.pareto.fronts import relative_density
from paretoscope.ui.frame import Frame
from paretoscope.ui.scenes.common.fronts import shape_of
from paretoscope.ui.scenes.density.settings import T_STOPS
from paretoscope.ui.settings import Values

from . import figures, pictures, words


def draw(values: Values, quick: bool) -> Frame:
    shape, asked_t = shape_of(values), values["t"]
    if shape.n_risks == 1:
        return Frame(warning=words.ONE_BENCHMARK_WARNING)
    least = min_resolved_t(shape)
    stops = [t for t in T_STOPS if t >= least]
    found = compare_with_limit(shape, max(asked_t, stops[0]), quick=quick)
    readouts = words.readouts(shape, found)
    if values["view"] == "limit":
        curve = convergence(shape)
        panels = {
            "distance": figures.distance_figure(shape, found, curve),
            "size": figures.size_figure(shape, found, curve),
        }
        headline = words.size_headline(shape, found)
    else:
        panels = {
            "front": pictures.front_figure(shape, found, values),
            "histogram": figures.histogram_figure(shape, found),
        }
        headline = words.place_headline(shape, found)
        if shape.n_risks <= 3:
            normal = pictures.chosen_normal(shape, values)
            readouts.append(words.normal_readout(normal, relative_density(normal)[0]))
    return Frame(
        panels,
        headline=headline,
        readouts=readouts,
        notes=words.notes(shape, found),
        columns=(1, 1.15),
        stops={"t": stops},
        follow={"t": found.t} if found.t > asked_t else {},
    )
