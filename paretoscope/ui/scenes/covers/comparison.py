"""Three covers side by side, or one beside a curve of sizes, for a smooth front and a table alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.defaults import Effort
from paretoscope.core.pareto.cover import ComparedCover, Cover, CoverComparison
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Readout, Trace
from paretoscope.ui.markup import coloured
from paretoscope.ui.scenes.common.covers import COVER_STYLES

SIDE_BY_SIDE_VIEWS = ("size", "radius")

_ONE_BENCHMARK_HEADLINE = (
    "With one benchmark there are no trade-offs. At any t, the best model alone is a cover."
)
_PLACEMENTS = {
    "pareto": "shortest",
    "euclidean": "evenly spaced",
    "simplex": "from mixtures",
}

_MAX_NAIVE_SIZE = 1000


@dataclass(frozen=True)
class ShownFront:
    """A smooth front or a table, with the tolerance at which it is covered."""

    comparison: CoverComparison
    t: float
    effort: Effort
    picture: Callable[[ComparedCover, str], Figure]
    """Draws any cover on this front, under a title."""
    red_note: str
    """Says what red means in the pictures."""
    notes: list[str]

    @property
    def cover(self) -> Cover:
        """The Pareto cover."""
        return self.comparison.solver.cover(self.t, effort=self.effort)

    @property
    def size(self) -> int:
        return len(self.cover.indices)


def side_by_side(shown: ShownFront, view: str) -> Frame:
    """The three covers, at equal size in the view "size" and otherwise at equal radius."""
    comparison, t = shown.comparison, shown.t
    if view == "size":
        entries = comparison.at_equal_size(shown.cover, t, effort=shown.effort)
        headline = equal_size_headline(entries, t)
        n_points = len(comparison.solver.distinct)
        readouts = [_radius_readout(entry, shown.size, n_points) for entry in entries]
    else:
        entries = comparison.at_equal_radius(shown.cover, t)
        headline = equal_radius_headline(entries, t)
        readouts = [_size_readout(entry) for entry in entries[1:]]
    if comparison.solver.risks.shape[1] == 1:
        headline = _ONE_BENCHMARK_HEADLINE
    return Frame(
        {entry.kind: shown.picture(entry, _picture_title(entry)) for entry in entries},
        headline=headline,
        readouts=[_pareto_size(shown.cover, t), *readouts],
        notes=[" ".join([shown.red_note, *shown.notes])],
    )


def beside_curve(
    shown: ShownFront,
    curve: Figure,
    headline: str,
    *,
    readouts: Sequence[Readout] = (),
    notes: Sequence[str] = (),
) -> Frame:
    """The Pareto cover beside `curve`. `readouts` and `notes` follow the cover's own."""
    entry = shown.comparison.entry(shown.cover, shown.t)
    sentences = [*shown.notes, *notes]
    return Frame(
        {"pareto": shown.picture(entry, _picture_title(entry)), "curve": curve},
        headline=headline,
        readouts=[_pareto_size(shown.cover, shown.t), *readouts],
        notes=[" ".join(sentences)] if sentences else [],
        columns=(1, 1.9),
    )


def beside_naive_sizes(shown: ShownFront, curve: Figure, *readouts: Readout) -> Frame:
    """As `beside_curve`, with words about the sizes that the naïve covers need."""
    entries = shown.comparison.at_equal_radius(shown.cover, shown.t)
    headline = equal_radius_headline(entries, shown.t)
    naive_sizes = [_size_readout(entry) for entry in entries[1:]]
    return beside_curve(shown, curve, headline, readouts=[*naive_sizes, *readouts])


def _in_colour(entry: ComparedCover, words: str) -> str:
    return coloured(words, COVER_STYLES[entry.kind].colour)


def _models(entry: ComparedCover) -> str:
    return count(len(entry.indices), "model")


def _name(entry: ComparedCover) -> str:
    return _in_colour(entry, COVER_STYLES[entry.kind].name)


def cover_name(entry: ComparedCover) -> str:
    return _in_colour(entry, f"{COVER_STYLES[entry.kind].title} cover")


def _picture_title(entry: ComparedCover) -> str:
    return f"{cover_name(entry)}: {_PLACEMENTS[entry.kind]}"


def _pareto_size(cover: Cover, t: float) -> Readout:
    proof = f"not proved minimal; at least {cover.size_bound:,} needed"
    detail = "proved minimal" if cover.is_optimal else proof
    size = count(len(cover.indices), "model")
    return Readout(f"Pareto cover at t = {number(t)}", size, detail, theme.COVER)


def equal_size_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    opening = (
        f"With {_models(pareto)}, the {_in_colour(pareto, 'Pareto cover')} comes within "
        f"t = {number(t)} of the whole front."
    )
    missing = [
        f"{_name(entry)} cover only comes within {number(entry.radius)}"
        for entry in naive
        if len(entry.uncovered)
    ]
    if not missing:
        return f"{opening} Here the other two lists do so too."
    return f"{opening} The {', and the '.join(missing)}."


def equal_radius_headline(entries: Sequence[ComparedCover], t: float) -> str:
    pareto, *naive = entries
    needs = " and the ".join(f"{_name(entry)} cover {_need(entry)}" for entry in naive)
    return (
        f"To come within t = {number(t)} of the whole front, the "
        f"{_in_colour(pareto, 'Pareto cover')} needs {_models(pareto)}. The {needs}."
    )


def _need(entry: ComparedCover) -> str:
    if not len(entry.uncovered):
        return f"needs {len(entry.indices):,}"
    if entry.is_never:
        return "never gets there"
    return f"still falls short with {len(entry.indices):,}"


def _radius_readout(entry: ComparedCover, size: int, n_points: int) -> Readout:
    style, missed = COVER_STYLES[entry.kind], len(entry.uncovered)
    if n_points < 100:
        share = f"{missed} of {n_points}"
    else:
        share = f"{number(100 * missed / n_points, 2)}% of the front"
    detail = f"{share} uncovered" if missed else "nothing uncovered"
    if len(entry.indices) < size:
        detail += f"; it finds only {_models(entry)}"
    return Readout(f"{style.title} radius", number(entry.radius), detail, style.colour)


def _size_readout(entry: ComparedCover) -> Readout:
    style, radius = COVER_STYLES[entry.kind], number(entry.radius)
    if not len(entry.uncovered):
        value, detail = _models(entry), f"radius {radius}"
    elif entry.is_never:
        value, detail = "never", f"stuck at radius {radius}"
    else:
        value, detail = "not reached", f"radius still {radius}"
    return Readout(f"{style.title} cover needs", value, detail, style.colour)


# The parts of a curve of sizes.


def current_cover(x: float, size: int) -> Trace:
    """The mark of the cover that is on show."""
    return plot.diamonds([x], [size], size=14)


def line_with_markers(x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> Trace:
    marker = {"color": colour, "size": 6}
    return plot.line(x, y, colour, **style) | {"mode": "lines+markers", "marker": marker}


def models_axis(top: float) -> dict[str, Any]:
    return plot.axis("models", (0.8, top), log=True, **round_ticks(1, top))


def shape_axis() -> dict[str, Any]:
    ticks = {"tickvals": [0.6, 1, 2, 4, 10], "ticktext": ["0.6", "1 (flat)", "2", "4", "10"]}
    return plot.axis("shape p", (0.55, 11), log=True, tickmode="array", **ticks)


def round_ticks(low: float, high: float) -> dict[str, Any]:
    factors = (1, 2, 5) if high / low < 2000 else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    ticks = [factor * 10.0**power for power in powers for factor in factors]
    return {"tickmode": "array", "tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}


def naive_lines(
    comparison: CoverComparison, ts: ArrayLike, top: float, *, shape: str = "linear"
) -> list[Trace]:
    """The naïve sizes at the rising `ts`. A line up to `top` marks a radius that no size gets below."""
    traces, x = [], np.asarray(ts, dtype=float)
    max_size = min(comparison.max_size or _MAX_NAIVE_SIZE, _MAX_NAIVE_SIZE)
    for kind, covers in comparison.naive.items():
        sizes, last = covers.sizes(x, max_size=max_size), covers.for_radius(x[0], max_size=max_size)
        wall = np.array([top, len(last.cover.indices)] if last.is_never else [])
        reached = ~np.isnan(sizes)
        across = np.r_[np.full(len(wall), last.cover.radius), x[reached]]
        up = np.r_[wall, sizes[reached]]
        style = COVER_STYLES[kind]
        traces.append(plot.line(across, up, style.colour, name=style.title, width=2, shape=shape))
    return traces
