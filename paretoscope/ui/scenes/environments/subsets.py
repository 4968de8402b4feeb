"""Which subsets of the features behave the same everywhere, and what that is worth in the target."""

import math

import numpy as np

from paretoscope.core.arrays import Floats
from paretoscope.core.environments import describe
from paretoscope.core.environments.study import Study
from paretoscope.core.environments.verdicts import invariance_verdict
from paretoscope.core.invariance.models import Subset
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.scenes.invariance.margins import MARKS, Rung, ladder

_MAX_LISTED = 6
_MAX_LINEAR_RATIO = 8
_MAX_FEATURES = 14
_MAX_RUNGS = 11


def margin_figure(study: Study, n: int) -> Figure:
    """The lesson's ladder, with the margins that n target rows show, as shares of the lowest error."""
    margins, subsets = study.margins(n), study.candidates.subsets
    passes, lowest = study.passes_tests(study.all_n), margins.lowest or 1.0
    best, full = subsets[margins.order[0]], len(subsets) - 1
    rungs = []
    for rank, at in enumerate(dict.fromkeys([*margins.order[:_MAX_RUNGS].tolist(), full])):
        name = describe.subset_name(study, subsets[at])
        margin, width = margins.values[at] / lowest, margins.half_widths[at] / lowest
        interval = "" if np.isnan(width) else f" ± {number(width, 2)}"
        label = {full: name, margins.order[0]: f"is {name}"}.get(at) or _difference(
            study, subsets[at], best
        )
        rungs.append(
            Rung(
                margin,
                is_invariant=passes[at],
                is_filled=not margins.is_behind[at],
                hover=f"{plain(name)}: margin {number(margin, 2)}{interval}",
                label=plain(label, 48) * (rank < 3 or at == full),
                half_width=np.nan_to_num(width, nan=np.inf),
            )
        )
    # The axis depends on all the rows and not on n, so that it holds still in a drag.
    final = study.margins(study.all_n)
    ends = np.array([final.threshold, max(final.values[full], final.lowest)]) / (
        final.lowest or 1.0
    )
    low, high = np.log10(ends.clip(1e-4, 1e3))
    caption = (
        f"{len(rungs)} of {len(subsets):,} subsets on {n:,} rows, with 95% intervals. Hollow marks are "
        "clearly behind, and orange ones pass the test of invariance. Margins below τ, our estimate "
        "of the talk's threshold, are too small to see."
    )
    powers = range(math.floor(low), math.ceil(high) + 1)
    return ladder(rungs, margins.threshold / lowest, powers, "margin Δ ÷ the best error", caption)


def _difference(study: Study, subset: Subset, best: Subset) -> str:
    """Name a `subset` by what it adds to the `best` one, and what it takes away."""
    features = study.problem.feature_terms
    held, usual = ([n for n, terms in features.items() if terms[0] in s] for s in (subset, best))
    changes = {
        "with": [name for name in held if name not in usual],
        "without": [name for name in usual if name not in held],
    }
    return "; ".join(f"{word} {', '.join(names)}" for word, names in changes.items() if names)


def shift_figure(study: Study) -> Figure:
    """A row for each of the features that shift most, with a mark for each environment."""
    found = study.shifts
    order = np.argsort(-found.in_target, kind="stable")[:_MAX_FEATURES]
    names, rows = [plain(found.features[at], 22) for at in order], np.arange(len(order))
    in_sources = np.array([shifts[order] for shifts in found.in_sources.values()])
    traces = [
        plot.points(
            in_sources.ravel(),
            np.tile(rows, len(in_sources)),
            theme.BEATEN,
            name="a source",
            size=6,
            hover=[f"{name} in {plain(source)}" for source in found.in_sources for name in names],
        )
    ]
    for is_stable, name in ((False, "target, shifted"), (True, "target, no clear shift")):
        own, mark = found.is_clear[order] != is_stable, MARKS[is_stable]
        shifts = found.in_target[order][own]
        hover = [f"shift {number(shift, 2)}" for shift in shifts]
        if own.any():
            traces.append(
                plot.points(
                    shifts,
                    rows[own],
                    mark.colour,
                    name=name,
                    size=11,
                    symbol=mark.symbol,
                    hover=hover,
                )
            )
    end = 1.08 * max(found.in_target.max(), in_sources.max(), 1.0)
    layout = plot.plane(
        plot.axis("shift, in the source's standard deviations", (-0.03 * end, end)),
        plot.axis(
            "", (len(rows) - 0.4, -0.6), tickvals=rows.tolist(), ticktext=names, automargin=True
        ),
    )
    caption = plain(
        f"{describe.shifts(study)} A shift is a change in what the response and the other features "
        "leave unexplained of a feature. This measure is ours."
    )
    return Figure("Which features shift", traces, layout, caption=caption)


def stability_scene(study: Study, n: int) -> Scene:
    """A scene without settings. The test against the target takes `n` of its rows."""
    return Scene("stability", (), lambda values, quick: _stability_frame(study, n))


def _stability_frame(study: Study, n: int) -> Frame:
    headline = plain(describe.stability(study))
    notes = [plain(describe.invariance(invariance_verdict(study, n)))]
    if study.stability is None:
        return Frame(warning=headline, notes=notes)
    names = [plain(describe.subset_name(study, subset)) for subset in study.candidates.subsets]
    changes, order = study.stability.changes, study.stability.order.tolist()
    errors = describe.shown(study, study.subset_errors)
    shown = dict.fromkeys([*order[:_MAX_LISTED], study.oracle(), len(names) - 1])
    table = Table(
        "The most stable subsets, the best one, and all features",
        ("Features", "Rank", "Change of fit", describe.error_name(study).capitalize()),
        [
            (names[at], f"{order.index(at) + 1:,}", number(changes[at], 2), number(errors[at]))
            for at in shown
        ],
        caption="These errors are in hindsight: the lowest of many is partly luck.",
    )
    figure = _stability_figure(study, n, names, changes, errors, most_stable=order[0])
    return Frame({"subsets": figure, "ranking": table}, headline=headline, notes=notes)


def _stability_figure(
    study: Study, n: int, names: list[str], changes: Floats, errors: Floats, *, most_stable: int
) -> Figure:
    passes = study.passes_tests(n)
    hover = np.array(
        [
            f"{name}<br>change {number(change, 2)}, {describe.error_name(study)} {number(error)}"
            for name, change, error in zip(names, changes, errors, strict=True)
        ]
    )
    size = 5 if len(names) > 100 else 8
    traces = [
        plot.points(
            changes[rows],
            errors[rows],
            colour,
            name=name,
            size=size,
            symbol=symbol,
            hover=hover[rows].tolist(),
        )
        for rows, colour, name, symbol in (
            (~passes, theme.BEATEN, "does not pass the test", "square"),
            (passes, theme.INVARIANT, "passes", "circle"),
        )
        if rows.any()
    ]
    roles: dict[int, list[str]] = {}
    for at, role in (
        (len(names) - 1, "all features"),
        (most_stable, "most stable"),
        (study.oracle(), "lowest error"),
    ):
        roles.setdefault(at, []).append(role)
    marked = list(roles)
    traces.append(
        plot.points(changes[marked], errors[marked], theme.INK, size=12, symbol="circle-open")
    )
    response = (
        plain(study.problem.response, 24) if study.problem.positive is None else "probability"
    )
    return Figure(
        "One mark for each subset of the features",
        traces,
        plot.plane(
            _axis(f"change of fit, in {response} (left is stable)", changes),
            _axis(f"{describe.error_name(study)} in the target", errors),
        ),
        labels=[
            Label(changes[at], errors[at], ", ".join(each), side="left")
            for at, each in roles.items()
        ],
    )


def _axis(title: str, values: Floats) -> dict[str, object]:
    """A logarithmic axis if a linear one would squeeze the good subsets into a corner."""
    low, high = values.min(), values.max()
    if low > 0 and high > _MAX_LINEAR_RATIO * low:
        return plot.axis(title, (low / 1.4, high * 1.2), log=True, automargin=True)
    return plot.axis(title, plot.padded(values, 0.2), automargin=True)
