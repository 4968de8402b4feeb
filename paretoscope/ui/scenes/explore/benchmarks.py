"""Which benchmarks matter: near-copies, trade-offs, and the fewest that keep the front."""

from typing import Any

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.pareto.subsets import Subset
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain

from .shown import Shown, short_name

_MAX_DRAWN = 24
_MAX_NUMBERED = 12
_MAX_SIZES = 24


def benchmarks_frame(shown: Shown) -> Frame:
    comparison, subsets = shown.comparison, shown.exploration.subsets
    fewest, total = subsets.fewest(shown.t), len(comparison.benchmarks)
    names, within = subset_names(comparison, fewest), plain(comparison.amount(shown.t))
    if len(names) == total:
        headline = (
            f"No fewer than all {count(total, 'benchmark')} keep the front to within {within}"
        )
        headline += "." if subsets.is_proved else ", as far as our search went."
        if total == 1:
            headline = "There is only one benchmark, so none can be left out."
    else:
        chosen = coloured(listed([plain(name, 30) for name in names], limit=6), theme.COVER)
        headline = (
            f"You need only {len(names)} of the {total:,} benchmarks: the front on {chosen} comes "
            f"within {within} of every model, on all {total:,}."
            + " A smaller set may exist."
            * (not subsets.is_proved and len(names) > 1)
        )
    use = f"Use only {'this benchmark' if len(names) == 1 else f'these {len(names)}'}"
    return Frame(
        {"fewest": _curve(shown, fewest), "alike": _alike(shown, names)},
        headline=headline,
        buttons=[Button(use, use="benchmarks", is_main=True)] * (len(names) < total),
    )


def subset_names(comparison: Comparison, subset: Subset) -> list[str]:
    """The benchmarks of one of `Exploration.subsets`, in the table's order."""
    return [comparison.benchmarks[at] for at in sorted(comparison.name_order[list(subset.columns)])]


def _curve(shown: Shown, fewest: Subset) -> Figure:
    comparison = shown.comparison
    best = shown.exploration.subsets.best[:_MAX_SIZES]
    factor, unit = describe.amounts.loss_axis(comparison)
    sizes, radii = np.arange(1, len(best) + 1), factor * np.array([one.radius for one in best])
    missed = [comparison.solver.distinct[one.furthest] for one in best]
    sets = [
        listed([plain(name, 20) for name in subset_names(comparison, one)], limit=6) for one in best
    ]
    top = 1.2 * radii.max() or factor * shown.t_stops[-1]
    t, at, ends = min(factor * shown.t, top), [len(fewest.columns) - 1], (0.6, len(best) + 0.9)
    at = at if at[0] < len(best) else []
    labels = [Label(ends[1], t, "t", theme.TARGET, "left")] + [
        Label(size, radius, f"misses {short_name(comparison, row)}", theme.FRONT)
        for size, radius, row in zip(sizes.tolist(), radii, missed, strict=True)
        if radius
    ]
    return Figure(
        "What a few benchmarks miss",
        [
            plot.line(ends, [t, t], theme.TARGET, width=1.5, dash="dash"),
            plot.line(sizes, radii, theme.FRONT),
            plot.points(sizes, radii, theme.FRONT, size=8, hover=sets),
            plot.diamonds(sizes[at], radii[at], size=16),
        ],
        plot.plane(
            plot.axis("number of benchmarks kept", ends, dtick=1 + len(best) // 13),
            plot.axis(f"largest loss, in {plain(unit)}", (-0.05 * top, 1.03 * top)),
        ),
        labels=labels,
        caption="Keep only the front on the best few benchmarks. This is how far it falls short of "
        "the model that it stands in for worst.",
    )


def _alike(shown: Shown, needed: list[str]) -> Figure:
    comparison, exploration = shown.comparison, shown.exploration
    names, correlations = comparison.benchmarks, exploration.correlations
    first = [name for name in shown.explorations.order if name in names][:_MAX_DRAWN]
    columns = [at for at in exploration.alike_order if names[at] in first]
    shown_names, z = [names[at] for at in columns], correlations[np.ix_(columns, columns)].round(2)
    places = np.arange(len(columns))
    heatmap: Trace = {
        "type": "heatmap",
        "x": places,
        "y": places,
        "z": z,
        "zmin": -1,
        "zmax": 1,
        "colorscale": [
            [0, theme.tint(theme.ALERT, 0.65)],
            [0.5, theme.tint(theme.FRONT, 0)],
            [1, theme.tint(theme.FRONT, 0.65)],
        ],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "text",
        "hovertext": [
            [
                f"{plain(a, 30)} and {plain(b, 30)}: {number(r, 2)}"
                for b, r in zip(shown_names, row, strict=True)
            ]
            for a, row in zip(shown_names, z.tolist(), strict=True)
        ],
    }
    if len(columns) <= _MAX_NUMBERED:
        heatmap |= {"texttemplate": "%{z:.2f}", "textfont": {"color": theme.INK}}
    ticks: dict[str, Any] = {
        "tickvals": places,
        "ticktext": [plain(name, 16) for name in shown_names],
        "automargin": True,
        "showgrid": False,
        "showline": False,
        "ticks": "",
        "fixedrange": True,
    }
    kept = [at for at, name in enumerate(shown_names) if name in needed]
    copies = "; ".join(
        listed([plain(name, 24) for name in group], limit=4) for group in comparison.near_copies[:3]
    )
    copies += f"; and {len(comparison.near_copies) - 3} more sets" * (
        len(comparison.near_copies) > 3
    )
    caption = f"<b>Near-copies:</b> {copies or 'none found'}."
    if exploration.trade_off:
        one, other, r = exploration.trade_off
        caption += (
            f" <b>The strongest trade-off:</b> {plain(one, 24)} against {plain(other, 24)}, with "
            f"{number(r, 2)} among the front's models."
        )
    else:
        caption += " <b>Trade-offs:</b> none is clear."
    if len(columns) < len(names):
        caption += f" {len(columns)} of the {len(names):,} benchmarks are drawn."
    return Figure(
        "How alike they rank the models, from −1 to 1",
        [heatmap, plot.diamonds(np.full(len(kept), -0.75), kept, size=11)],
        plot.plane(
            plot.axis("", (-1, len(places) - 0.5), tickangle=-40, **ticks),
            plot.axis("", (len(places) - 0.5, -0.5), **ticks),
        ),
        caption=caption,
    )
