"""The figures of a table with one column held out as the target."""

from collections.abc import Sequence

import numpy as np

from paretoscope.core.advice.monotone import HeldOut, Quartiles
from paretoscope.core.arrays import Floats
from paretoscope.core.pareto.monotonicity import Neighbourhood
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.monotonicity.figures import (
    REGION_COLOUR,
    front_points,
    k_axis,
    pair_labels,
    pair_traces,
    plane_region,
)
from paretoscope.ui.scenes.monotonicity.words import CLICK_HINT, OMEGA

from .words import model_name

_MAX_DOTS = 300


def _dots(held: HeldOut, places: Floats) -> list[Trace]:
    """Every model that there is room to draw, with its name."""
    front = held.study.front
    beaten, best = (plot.at_most(np.flatnonzero(rows), _MAX_DOTS) for rows in (~front, front))
    x, y = places[:, beaten]
    return [
        plot.points(x, y, theme.BEATEN, size=5, hover=[model_name(held, row) for row in beaten]),
        front_points(places, best, size=7, hover=[model_name(held, row) for row in best]),
    ]


def _thinning_note(held: HeldOut) -> str:
    n_front = int(held.study.front.sum())
    crowded = max(n_front, len(held.study.front) - n_front) > _MAX_DOTS
    return "Only some models are drawn." if crowded else ""


def _region_caption(held: HeldOut) -> str:
    return f"Shaded models lead the marked one by at most t. {CLICK_HINT} {_thinning_note(held)}".rstrip()


def plane_figure(held: HeldOut, around: Neighbourhood, t: float) -> Figure:
    study, pair = held.study, around.pair
    places = (study.risks - study.risks.min(axis=0)).T
    spans = np.array([plot.padded(values) for values in places])
    axes = (
        plot.axis(f"excess risk on {plain(name, 24)}", span)
        for name, span in zip(held.benchmarks, spans, strict=True)
    )
    names = (model_name(held, pair.model, 24), model_name(held, pair.rival, 24))
    return Figure(
        "The models on the two benchmarks",
        [
            plane_region(places[:, pair.model] - t, spans[:, 1]),
            *_dots(held, places),
            *pair_traces(places, study, around),
        ],
        plot.plane(*axes),
        labels=pair_labels(places, study, around, *names),
        caption=_region_caption(held),
        click="from",
    )


def neighbourhood_figure(held: HeldOut, around: Neighbourhood, t: float, t_end: float) -> Figure:
    study, pair = held.study, around.pair
    places = np.array([around.gaps, study.target_risks - study.target_risks.min()])
    low, high = plot.padded(places[1], 0.1)
    left, right = plot.padded([0, t_end, np.ptp(study.risks[study.front], axis=0).max()])
    names = (model_name(held, pair.model, 24), model_name(held, pair.rival, 24))
    return Figure(
        f"Every model, compared with {model_name(held, pair.model)}",
        [
            plot.rectangles(left, low, t, high, REGION_COLOUR, opacity=0.1, edge=1),
            *_dots(held, places),
            *pair_traces(places, study, around),
        ],
        plot.plane(
            plot.axis("largest lead on any benchmark", (left, right)),
            plot.axis(f"excess risk on {plain(held.target, 24)}", (low, high)),
        ),
        labels=pair_labels(places, study, around, *names),
        caption=_region_caption(held),
        click="from",
    )


def violations_table(held: HeldOut) -> Table:
    found = held.study.violations
    rows = [
        (
            coloured(model_name(held, pair.model, 50), theme.ALERT),
            model_name(held, pair.rival, 50),
            plain(held.amount(pair.loss)),
        )
        for pair in found.worst
    ]
    return Table(
        f"The {len(rows)} worst violations" if found.count > len(rows) else "The violations",
        ("No worse on any benchmark", "Better on the target", "By"),
        rows,
        caption="" if rows else "There are none.",
    )


def violations_figure(held: HeldOut) -> Figure:
    study = held.study
    behind = (study.risks - study.risks.min(axis=0)).mean(axis=1)
    places = np.array([behind, study.target_risks - study.target_risks.min()])
    pairs = np.array([(p.model, p.rival) for p in study.violations.worst], int).reshape(-1, 2)
    x, y = places[:, pairs]
    return Figure(
        "Each red line is one of the worst violations",
        [
            plot.line(plot.strokes(x), plot.strokes(y), theme.tint(theme.ALERT, 0.4), width=1),
            *_dots(held, places),
            plot.points(x[:, 0], y[:, 0], theme.ALERT, size=8, symbol=theme.ALERT_SYMBOL),
        ],
        plot.plane(
            plot.axis("mean benchmark excess risk", plot.padded(places[0])),
            plot.axis(f"excess risk on {plain(held.target, 24)}", plot.padded(places[1])),
        ),
        caption=_thinning_note(held),
    )


def _band(sizes: Sequence[int], values: Quartiles, colour: str, dash: str = "solid") -> list[Trace]:
    return [
        plot.area(np.r_[sizes, sizes[::-1]], np.r_[values.low, values.high[::-1]], colour),
        plot.line(sizes, values.median, colour, dash=dash),
        plot.points(sizes, values.median, colour, hover=[number(v) for v in values.median]),
    ]


def violations_by_size(held: HeldOut) -> Figure:
    subsets = held.subsets
    tried = "all subsets" if subsets.is_exhaustive else f"{len(subsets.moduli[0])} random subsets"
    return Figure(
        "Violations, as benchmarks are added",
        _band(subsets.sizes, subsets.violations, theme.ALERT),
        plot.plane(
            k_axis(subsets.sizes),
            plot.axis(
                "violations", plot.padded([0, subsets.violations.high.max()]), tickformat=",~r"
            ),
        ),
        caption=f"We tried {tried} of K benchmarks. The line is their median, and the band "
        "holds the middle half.",
    )


def subset_figures(held: HeldOut, t: float, t_end: float) -> dict[str, Figure | Table]:
    subsets = held.subsets
    sizes, at_t, at_zero = subsets.sizes, subsets.modulus(t), subsets.modulus(0.0)
    top = subsets.modulus(t_end).high.max()
    return {
        "violations": violations_by_size(held),
        "modulus": Figure(
            "The modulus, as benchmarks are added",
            [*_band(sizes, at_zero, theme.ALERT, "dot"), *_band(sizes, at_t, theme.TARGET)],
            plot.plane(
                k_axis(sizes), plot.axis("difference in target risk", plot.padded([0, top]))
            ),
            labels=[
                Label(sizes[-1], at_t.median[-1], f"{OMEGA}(t)", theme.TARGET, "above"),
                Label(sizes[-1], at_zero.median[-1], f"{OMEGA}(0)", theme.ALERT, "above"),
            ],
            caption="The modulus need not fall, because more benchmarks also put more models on the front.",
        ),
    }
