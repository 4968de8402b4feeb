"""Which benchmarks matter: near-copies, trade-offs, and the fewest that keep the front."""

from typing import Any

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison
from paretoscope.core.advice.exploring import Pair
from paretoscope.core.pareto.subsets import Subset
from paretoscope.core.phrases import count, listed, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Button, Figure, Frame, Label, Table, Trace
from paretoscope.ui.markup import coloured, plain

from .shown import Shown, sentences, short_name, some_of

_MAX_COPIES = 3
_MAX_DRAWN = 24
_MAX_NUMBERED = 12
_MAX_SIZES = 24


def benchmarks_frame(shown: Shown) -> Frame:
    fewest = shown.exploration.subsets.fewest(shown.t)
    names, buttons = subset_names(shown.comparison, fewest), []
    unused = set(shown.workspace.table.benchmarks) - set(shown.comparison.benchmarks)
    scope = f"<b>That does not count the {count(len(unused), 'benchmark')} left out.</b>"
    if len(names) < len(shown.comparison.benchmarks):
        which = "this benchmark" if len(names) == 1 else f"these {len(names)}"
        buttons.append(Button(f"Use only {which}", use="benchmarks", is_main=not unused))
    return Frame(
        {"fewest": _curve(shown, fewest), "alike": _alike(shown, names), "pairs": _pairs(shown)},
        headline=sentences(_headline(shown, fewest), scope if unused else ""),
        buttons=buttons,
        grid=["fewest alike", "pairs alike"],
        rows=(2.5, 1),
    )


def _headline(shown: Shown, fewest: Subset) -> str:
    names, total = subset_names(shown.comparison, fewest), len(shown.comparison.benchmarks)
    is_proved = shown.exploration.subsets.is_proved
    if total == 1:
        return "There is only one benchmark, so none can be left out."
    if len(names) == total:
        fewer = "no fewer keep" if is_proved else "we found no fewer that keep"
        every = "both" if total == 2 else f"all {total:,}"
        return f"You need {every} benchmarks: {fewer} the front {shown.within(shown.t)}."
    chosen = coloured(listed([plain(name, 30) for name in names], limit=6), theme.COVER)
    return sentences(
        f"You need only {len(names)} of the {total:,} benchmarks: {chosen}.",
        f"The front on {'it' if len(names) == 1 else 'them'} can stand in for all models, "
        f"{shown.within(fewest.radius)}.",
        "" if is_proved or len(names) == 1 else "A smaller set may exist.",
    )


def _pairs(shown: Shown) -> Table:
    exploration, copies = shown.exploration, shown.comparison.near_copies
    sets = [listed([plain(name, 30) for name in group], limit=4) for group in copies[:_MAX_COPIES]]
    if len(copies) > _MAX_COPIES:
        sets.append(f"and {count(len(copies) - _MAX_COPIES, 'more set')}")
    rows = [("Near-copies", "; ".join(sets) or "None found")]
    if not copies and (alike := exploration.most_alike):
        rows.append(("Most alike", f"{_pair_words(alike)} over all models"))
    trade_off = "None found"
    if exploration.trade_off:
        trade_off = f"{_pair_words(exploration.trade_off)} on the front"
    elif exploration.front_correlations is None:
        trade_off = "The front has too few models to tell"
    return Table(
        "Copies and trade-offs", ("Kind", "Benchmarks"), [*rows, ("Strongest trade-off", trade_off)]
    )


def _pair_words(pair: Pair) -> str:
    return f"{plain(pair.one, 30)} and {plain(pair.other, 30)}: {number(round(pair.correlation, 2), 2)}"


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
    labels = [Label(ends[1], t, "t", theme.TARGET, "left")]
    for i, row in enumerate(missed):
        if radii[i] and row not in missed[:i]:
            text = f"misses {short_name(comparison, row, 32)}"
            labels.append(Label(i + 1, radii[i], text, theme.FRONT))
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
        caption="Each point keeps only the models on the front of the best few benchmarks, and names "
        "the model that is then missed most.",
    )


def _alike(shown: Shown, needed: list[str]) -> Figure:
    comparison, exploration = shown.comparison, shown.exploration
    names, on_front = comparison.benchmarks, exploration.front_correlations
    by_interest = dict.fromkeys([*needed, *shown.explorations.order])
    first = [name for name in by_interest if name in names][:_MAX_DRAWN]
    columns = [at for at in exploration.alike_order if names[at] in first]
    shown_names, places = [names[at] for at in columns], np.arange(len(columns))
    z, whom = exploration.correlations[np.ix_(columns, columns)], "This is over all models."
    if on_front is not None:
        z = np.where(places[:, None] > places, on_front[np.ix_(columns, columns)], z)
        n_front = len(comparison.front)
        whom = (
            f"Above the diagonal, all models count. Below it, only the {n_front:,} on the front do."
        )
    z = z.round(2)
    heatmap: Trace = {
        "type": "heatmap",
        "x": places,
        "y": places,
        "z": np.where(places[:, None] == places, np.nan, z),
        "hoverongaps": False,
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
        "ticktext": [plain(name, 20) for name in shown_names],
        "automargin": True,
        "showgrid": False,
        "showline": False,
        "ticks": "",
        "fixedrange": True,
    }
    kept = [at for at, name in enumerate(shown_names) if name in needed]
    caption = sentences(
        "1 is the same order, and −1 the opposite.",
        whom,
        some_of(len(columns), len(names), "benchmarks"),
    )
    return Figure(
        "How alike they rank the models",
        [heatmap, plot.diamonds(np.full(len(kept), -0.75), kept, size=11)],
        plot.plane(
            plot.axis("", (-1, len(places) - 0.5), tickangle=-40, **ticks),
            plot.axis("", (len(places) - 0.5, -0.5), **ticks),
        ),
        caption=caption,
    )
