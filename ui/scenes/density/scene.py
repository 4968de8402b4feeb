"""Where the models of a smallest cover sit as t falls: the limiting distribution μ."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from paretoscope.core.pareto.fronts import (
    LEAST_T,
    MOST_T,
    Approach,
    Shape,
    approach,
    balance,
    convergence,
)
from paretoscope.core.phrases import count, number
from paretoscope.ui import theme
from paretoscope.ui.frame import Frame, Readout
from paretoscope.ui.markup import coloured
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.common.fronts import front_settings, shape_of, table_tolerance
from paretoscope.ui.settings import Choice, Pick, Slider, Values
from paretoscope.ui.workspace import Workspace

from .curves import distance_figure, histogram_figure, scaled_name, size_figure
from .front import CENTRE_SPOT, CURVE_POINTS, chosen_normal, front_figure
from .table import table_frame

# Half of the stops lie above 0.04, which is all that fronts of three or more risks can use.
_LADDER = np.r_[np.geomspace(LEAST_T, 0.04, 60), np.geomspace(0.04, MOST_T, 70), 0.01]
T_STOPS = tuple(sorted({float(f"{t:.2g}") for t in _LADDER}))
_THETA = {2: "θ = 1", 3: "with θ = 3/2"}


def density_scene(workspace: Workspace) -> Scene:
    table_t = table_tolerance(workspace)
    settings = [
        Slider(
            "t",
            "Tolerance t",
            T_STOPS,
            default=0.01,
            when={"front": ["lp", "quadratic", "drawn"]},
            help="Every model on the front must be within t of one in the cover, on every risk.",
        ),
        table_t,
        *front_settings(p=2.0),
        Choice("view", "Show", {"where": "Where", "limit": "The limit"}, default="where"),
        Choice(
            "picture",
            "Draw as",
            {"triangle": "Flat", "3d": "3D"},
            default="triangle",
            when={"front": ["lp", "quadratic"], "K": [3], "view": ["where"]},
        ),
        Pick("at", "Point of the curve", default=round(0.3 * CURVE_POINTS)),
        Pick("spot", "Point of the triangle", default=CENTRE_SPOT),
    ]
    return Scene("density", settings, partial(_draw, workspace, table_t.stops))


def _draw(workspace: Workspace, table_stops: Sequence[float], values: Values, quick: bool) -> Frame:
    if values["front"] == "table":
        return table_frame(workspace, table_stops, values, quick)
    shape = shape_of(values)
    if shape.n_risks == 1:
        return Frame(
            warning="With one benchmark the front is a single model, the best one. It is the cover "
            "at every t, and μ puts all its mass on it. Raise K to see μ spread out."
        )
    found = approach(shape, values["t"], quick=quick)
    if values["view"] == "limit":
        curve = convergence(shape)
        panels = {
            "distance": distance_figure(shape, found, curve),
            "size": size_figure(shape, found, curve),
        }
        headline = _size_headline(shape, found, values["t"])
    else:
        panels = {
            "front": front_figure(shape, found, values),
            "histogram": histogram_figure(shape, found),
        }
        headline = _place_headline(shape, found, values["t"])
    return Frame(
        panels,
        headline=headline,
        readouts=_readouts(shape, found, values),
        notes=_notes(shape, found, values["t"]),
        columns=(1, 1.15),
        follow={"t": found.t} if found.t > values["t"] else {},
    )


def _opening(found: Approach, t: float) -> str:
    kind = "smallest cover" if found.cover.is_optimal else "best cover found"
    few = ", too few to show a density" if len(found.places) < 8 else ""
    models = coloured(count(len(found.places), "model"), theme.COVER)
    raised = " (the least here)" if found.t > t else ""
    return f"At t = {number(found.t, 2)}{raised} the {kind} has {models}{few}"


def _place_headline(shape: Shape, found: Approach, t: float) -> str:
    mu = coloured("μ", theme.MU)
    where = "is densest where the benchmarks trade evenly"
    if shape.family == "lp" and shape.p == 1:
        where = "is uniform, since a flat front trades evenly everywhere"
    return (
        f"{_opening(found, t)}, at distance {number(found.distance, 2)} from {mu}, which {where}."
    )


def _size_headline(shape: Shape, found: Approach, t: float) -> str:
    size = found.predicted_size
    amount = "less than one" if size < 1 else f"{size:,.0f}"
    predicted = f"{_opening(found, t)}; {coloured(f'the limit predicts {amount}', theme.MU)}"
    if not found.is_limit_known:
        return f"{predicted}, times an unknown θ ≥ 1. With {shape.n_risks} risks it sets in late."
    return f"{predicted}."


def _readouts(shape: Shape, found: Approach, values: Values) -> list[Readout]:
    cover, n_risks = found.cover, shape.n_risks
    proof = f"not proved minimal; ≥ {cover.size_bound:,}"
    if cover.is_optimal:
        proof = "the fewest possible" if n_risks == 2 else "the fewest for the sample"
    limit = f"limit {number(found.limit)}, {_THETA.get(n_risks)}"
    if not found.is_limit_known:
        limit = f"limit θ × {number(found.limit)}; θ ≥ 1 is unknown"
    readouts = [
        Readout("Models in the cover, N", f"{len(found.places):,}", proof, theme.COVER),
        Readout(
            "Distance from μ",
            number(found.distance, 2),
            "Kolmogorov" if n_risks == 2 else "Kolmogorov, one coordinate",
            theme.MU,
        ),
        Readout(scaled_name(n_risks), number(found.scaled_size), limit),
    ]
    if n_risks <= 3 and values["view"] == "where":
        normal = chosen_normal(shape, values)
        entries = ", ".join(f"{entry:.2f}" for entry in normal)
        detail = f"{balance(normal)[0]:.0%} of peak μ"
        readouts.append(Readout("Normal ν", f"({entries})", detail))
    return readouts


def _notes(shape: Shape, found: Approach, t: float) -> list[str]:
    if shape.n_risks == 2 and found.t == t:
        return []
    note = f"The cover is of {len(found.front.risks):,} sampled points of the front"
    if found.t > t:
        note += f", too few for a smaller t, so t stops at {number(found.t, 2)}"
    if shape.n_risks == 3 and shape.p < 1:
        note += ". The triangle squeezes a concave front's corners, so models look closer there"
    if shape.n_risks > 3:
        note += ". The front's edges, where μ has little mass, still set the cover's size"
    return [f"{note}."]
