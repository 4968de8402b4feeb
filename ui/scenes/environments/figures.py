"""The figures and tables of the scene on environments."""

import numpy as np

from paretoscope.core.environments import Study, words
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Table
from paretoscope.ui.markup import coloured, plain

COLOURS = {
    "two_stage": theme.TWO_STAGE,
    "shrinkage": theme.SHRINKAGE,
    "target_only": theme.INK,
    "source": theme.SHIFTED,
    "erm": theme.MUTED,
    "aggregation": theme.MUTED,
    "oracle": theme.INVARIANT,
}
_DASHES = {
    "target_only": "dash",
    "source": "longdash",
    "erm": "dot",
    "aggregation": "dashdot",
    "oracle": "dot",
}
_MAIN = ("two_stage", "shrinkage")
_SHOWN = 8
_MARGINS = "The leading subsets' margins, with 95% intervals"


def errors(study: Study, sizes: list[int], n: int | None, collection: str) -> Figure:
    """The curves over `sizes`. `n` is marked unless it is None."""
    low, high = _error_span(study)
    bands, lines, dots, labels = [], [], [], []
    for place, (method, name) in enumerate(words.NAMES.items()):
        known = [(size, s) for size in sizes if (s := study.score(method, size, collection))]
        x, y, colour = [at for at, _ in known], [s.mean for _, s in known], COLOURS[method]
        hover = [f"{name}, n = {at:,}: {number(s.mean)}" for at, s in known]
        dash, width = _DASHES.get(method, "solid"), 3 if method in _MAIN else 1.6
        lines.append(plot.line(x, y, colour, dash=dash, width=width, hover=hover))
        if method in _MAIN:
            edge = [s.band[0] for _, s in known] + [s.band[1] for _, s in reversed(known)]
            bands.append(plot.area(x + x[::-1], edge, colour, opacity=0.12))
            now = study.score(method, n, collection) if n else None
            spot = np.array([(n, now.mean)] if now else []).reshape(-1, 2)
            symbol = "circle" if place == 0 else "square"
            dots.append(plot.points(spot[:, 0], spot[:, 1], colour, size=11, symbol=symbol))
        if inside := [point for point in zip(x, y, strict=True) if low < point[1] < high * 0.95]:
            at = {"source": -1, "oracle": 0, "aggregation": min(2, len(inside) - 1)}.get(method, 0)
            text = "oracle (sees the held-out rows)" if method == "oracle" else name
            side = {"source": "above", "oracle": "below", "two_stage": "above"}.get(method, "right")
            labels.append(Label(*inside[at], text, colour, side))
        elif known:
            labels.append(Label(x[-1], high * 0.97, f"{name} ↑", colour, "left"))
    mark = plot.line([n, n] if n else [], [low, high] if n else [], theme.BEATEN, width=1)
    ticks = [tick for tick in (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000) if tick <= study.most]
    span = (study.grid[0] * 0.9, study.most * 1.1)
    return Figure(
        f"Error on {len(study.problem.held_out):,} held-out target rows",
        [*bands, mark, *lines[::-1], *dots],
        plot.plane(
            plot.axis("target rows n", span, log=True, tickmode="array", tickvals=ticks),
            plot.axis("mean squared error", (low, high)),
        ),
        labels=labels,
    )


def _error_span(study: Study) -> tuple[float, float]:
    """From below the best error to where the curves come in. It does not depend on n."""
    best, source = float(study.subset_errors.min()), float(study.subset_errors[-1])
    score = study.score("target_only", study.most)
    least = min(best, score.mean) if score else best
    high = max(2.2 * least, 1.3 * best, min(1.15 * source, 4 * best)) or 1.0
    return max(least - 0.12 * (high - least), 0.0), high


def no_margins() -> Figure:
    """Holds the place while the first results are worked out."""
    axes = (plot.axis("", (0, 1), **plot.NO_TICKS) for _ in "xy")
    return Figure(_MARGINS, [plot.line([], [], theme.MUTED)], plot.plane(*axes))


def margins(study: Study, n: int) -> Figure:
    """One line a subset. An interval that crosses 0 cannot be told from the leader."""
    found = study.margins(n)
    both = {"sources": study.source_tests, "target": study.target_tests(n)}
    tests = {name: each for name, each in both.items() if each}
    shown = found.order[:_SHOWN]
    x, half, y = found.margins[shown], found.half_width[shown], -np.arange(len(shown), dtype=float)
    passes = np.full(len(shown), bool(tests))
    for each in tests.values():
        passes &= each.accepted[shown]
    reach = _margin_reach(study)
    names = [words.subset_name(study, study.candidates.subsets[at]) for at in shown]
    hover = np.array(
        [
            f"{plain(name, 120)}<br>margin {number(value)} ± {number(width)}"
            for name, value, width in zip(names, x, half, strict=True)
        ]
    )
    traces, spot = [plot.line([0, 0], [0.2, -len(shown)], theme.BEATEN, width=1)], x.clip(0, reach)
    for rows, colour, symbol, name in (
        (passes, theme.INVARIANT, "circle", "not rejected"),
        (~passes, theme.SHIFTED, "square", "rejected" if tests else "untested"),
    ):
        ends = plot.strokes(np.column_stack([x - half, x + half])[rows]).ravel()
        heights = plot.strokes(np.column_stack([y, y])[rows]).ravel()
        symbols = np.where(x[rows] > reach, "triangle-right", symbol).tolist()
        traces += [
            plot.line(ends, heights, colour, width=2),
            plot.points(
                spot[rows],
                y[rows],
                colour,
                name=name,
                size=9,
                symbol=symbols if (x[rows] > reach).any() else symbol,
                hover=hover[rows].tolist(),
            ),
        ]
    labels = []
    for name, at, height, passed in zip(names, shown, y, passes, strict=True):
        p = ", ".join(f"{key} {words.p_value(each.p_values[at])}" for key, each in tests.items())
        text = plain(name, 36) + plain(f" · p: {p}") * bool(tests)
        colour = theme.INVARIANT if passed else theme.MUTED
        labels.append(Label(-0.4 * reach, height + 0.45, text, colour))
    return Figure(
        _MARGINS,
        traces,
        plot.plane(
            plot.axis("error above the leader, on the n rows", (-0.4 * reach, 1.04 * reach)),
            plot.axis("", (0.6 - len(shown), 0.95), showgrid=False, **plot.NO_TICKS),
        ),
        labels=labels,
    )


def _margin_reach(study: Study) -> float:
    """Wide enough for the leading subsets' margins and for a small sample's intervals."""
    leading = np.sort(study.subset_errors)[:_SHOWN]
    return float(max(1.3 * (leading[-1] - leading[0]), 0.25 * leading[0])) or 1.0


def subset_table(study: Study, n: int) -> Table:
    found, both = study.margins(n), (study.source_tests, study.target_tests(n))
    rows = []
    for at in map(int, found.order[:_SHOWN]):
        name = words.subset_name(study, study.candidates.subsets[at])
        margin = f"{number(found.margins[at])} ± {number(found.half_width[at])}"
        cells = [plain(name, 36), "the leader" if at == found.order[0] else margin]
        for tests in both:
            p = plain(words.p_value(tests.p_values[at])) if tests else "–"
            cells.append(coloured(p, theme.INVARIANT) if tests and tests.accepted[at] else p)
        rows.append(cells)
    return Table(
        f"The {len(rows)} leading subsets of {len(found.order):,}",
        ("Subset", "Margin (95%)", "p, sources", "p, target"),
        rows,
    )


def error_table(study: Study, n: int, collection: str) -> Table:
    rows = []
    for method, name in words.NAMES.items():
        score = study.score(method, n, collection)
        cells = ["–", f"needs {study.needs[method]} rows"]
        if score:
            low, high = map(number, score.band)
            cells = [number(score.mean), f"{low} to {high}" if low != high else ""]
        if method == "oracle":
            cells[1] = "sees the held-out rows"
        rows.append([coloured(name, COLOURS[method]) if method in _MAIN else name, *cells])
    header = ("Estimator", "Held-out error", "8 draws in 10")
    return Table(f"With {n:,} target rows", header, rows, caption=words.ORACLE)
