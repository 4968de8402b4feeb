"""Pictures of a benchmark table with a shortlist marked on it, in the scores' own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paretoscope.core.advice import describe
from paretoscope.core.advice.comparison import Comparison, covered_corners
from paretoscope.core.advice.methods import portfolio_order
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.caching import cached_property
from paretoscope.core.pareto.dominance import top_by_mean
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import invitation, plain
from paretoscope.ui.settings import round_steps

_MAX_POINTS = 600
_MAX_MEMBERS = 60
_MAX_LINE_POINTS = 900
_MAX_LABELS = 20
_MAX_AXES = 40
_MAX_NUMBERED_AXES = 16
_RUNNERS_UP = 15
_SYMBOLS = (
    ("diamond", "◆"),
    ("square", "■"),
    ("triangle-up", "▲"),
    ("star", "★"),
    ("triangle-down", "▼"),
    ("cross", "✚"),
)


def t_stops(comparison: Comparison) -> tuple[float, ...]:
    """Tolerances for a table, as far as the t at which every method needs only one model."""

    def find() -> tuple[float, ...]:
        rows = np.r_[portfolio_order(comparison, 1), top_by_mean(comparison.risks, 1)]
        reach = (comparison.risks[rows] - comparison.best_risks).max()
        return round_steps(float(reach) or comparison.usual_span)

    return comparison.cache.get("t stops", find)


def member_glyph(place: int) -> str:
    """The character that looks like this member's marker."""
    return _SYMBOLS[place % len(_SYMBOLS)][1]


def member_symbol(place: int) -> str:
    """The marker of the member at this place in a list."""
    return _SYMBOLS[place % len(_SYMBOLS)][0]


def estimate_rings(x: ArrayLike, y: ArrayLike, size: int = 17) -> Trace:
    """The mark of a point that rests on an estimated score, in every picture."""
    rings = plot.points(x, y, theme.MUTED, name="estimated", size=size, symbol="circle-open")
    rings["marker"]["line"]["width"] = 1
    return rings


def error_bars(xs: Floats, ys: Floats) -> Trace:
    """Lines whose two ends are in the rows of `xs` and `ys`."""
    return plot.line(
        plot.strokes(xs), plot.strokes(ys), theme.INK, name="± 1 standard error", width=1
    )


@dataclass(frozen=True, eq=False)
class TablePictures:
    """Keeps what does not change in a drag. A large table is thinned for drawing only."""

    comparison: Comparison

    @cached_property
    def _front(self) -> Indices:
        front = self.comparison.front
        return plot.at_most(front[np.argsort(self.comparison.risks[front, 0])], _MAX_POINTS)

    @cached_property
    def _beaten(self) -> Indices:
        return plot.at_most(np.flatnonzero(~self.comparison.solver.front), _MAX_POINTS)

    @cached_property
    def _spans(self) -> list[tuple[float, float]]:
        """The axes, which a beaten model's diverged score does not stretch."""
        comparison = self.comparison
        scores = np.vstack([comparison.usual_ends, comparison.scores[comparison.front]])
        return [plot.padded(column, 0.08) for column in scores.T]

    @cached_property
    def _runners_up(self) -> Indices:
        """The beaten models among the best by mean, which a list by mean score may hold."""
        top = top_by_mean(self.comparison.risks, _RUNNERS_UP)
        return top[~self.comparison.solver.front[top]]

    @cached_property
    def _front_ends(self) -> Floats:
        """The worst and the best score of each benchmark, among the front and the runners-up."""
        scores = self.comparison.scores[np.concatenate([self.comparison.front, self._runners_up])]
        scores = scores.clip(*np.sort(self.comparison.usual_ends, axis=0))
        ends = np.array([scores.min(axis=0), scores.max(axis=0)])
        return np.where(self.comparison.higher_is_better, ends, ends[::-1])

    def _axis(self, k: int, limit: int = 40) -> dict[str, Any]:
        better = "higher" if self.comparison.higher_is_better[k] else "lower"
        name = plain(self.comparison.benchmarks[k], limit)
        return plot.axis(f"{name} ({better} is better)", self._spans[k])

    def _hover(self, rows: Indices, axes: Sequence[int]) -> list[str]:
        comparison = self.comparison
        headers = [(k, plain(comparison.benchmarks[k], 40)) for k in axes]
        return [
            f"<b>{plain(comparison.names[row], 90)}</b>"
            + "".join(f"<br>{header}: {self._score(row, k)}" for k, header in headers)
            + self._chance(row)
            for row in rows.tolist()
        ]

    def _score(self, row: int, k: int) -> str:
        comparison = self.comparison
        score, error = comparison.scores[row, k], comparison.noise[row, k]
        if comparison.is_estimated[row, k]:
            return f"about {number(score)} (estimated)"
        return f"{score:.5g} ± {number(error, 2)}" if error else f"{score:.5g}"

    def _chance(self, row: int) -> str:
        chances = self.comparison.chance_on_front
        if chances is None:
            return ""
        return f"<br>chance of being on the front: {plain(describe.amounts.share(chances[row]))}"

    def _drawn(self, members: Indices) -> Indices:
        return np.union1d(np.concatenate([self._beaten, self._front]), members[:_MAX_MEMBERS])

    def _uncertainty(self, members: Indices, places: Floats, axes: Sequence[int]) -> list[Trace]:
        """Rings around estimates, and error bars. `places` has every model's x and y.

        `axes` are the benchmarks that x and y show, or the one that y shows.
        """
        comparison, traces = self.comparison, []
        if comparison.has_error_bars:
            rows = np.union1d(plot.at_most(self._front, _MAX_MEMBERS), members[:_MAX_MEMBERS])
            reach = np.zeros((len(axes), len(rows), 2))
            for along, k in enumerate(reversed(axes)):
                reach[along, :, 1 - along] = self._error_bars[rows, k]
            ends = np.stack([places[rows] - reach, places[rows] + reach], axis=-1).reshape(-1, 2, 2)
            traces.append(error_bars(ends[:, 0], ends[:, 1]))
        if comparison.is_estimated.any():
            rows = self._drawn(members)
            rows = rows[comparison.is_estimated[rows][:, list(axes)].any(axis=1)]
            traces.append(estimate_rings(*places[rows].T))
        return traces

    @cached_property
    def _error_bars(self) -> Floats:
        return np.where(self.comparison.is_estimated, 0.0, self.comparison.noise)

    def _groups(self, members: Indices, axes: Sequence[int]) -> list[tuple[Indices, Trace]]:
        """The beaten, the front and the shortlist, each with a trace that lacks only its places."""
        members = members[:_MAX_MEMBERS]
        symbols = [member_symbol(place) for place in range(len(members))]
        styles: list[tuple[Indices, str, dict[str, Any]]] = [
            (self._beaten, theme.BEATEN, {"name": "beaten", "size": 5}),
            (self._front, theme.FRONT, {"name": "Pareto front", "size": 7}),
            (members, theme.COVER, {"name": "your list", "size": 14, "symbol": symbols}),
        ]
        return [
            (rows, plot.points([], [], colour, hover=self._hover(rows, axes), **style))
            for rows, colour, style in styles
            if len(rows)
        ]

    def _labels(self, rows: Indices, x: Any, y: Any) -> list[Label]:
        return [
            Label(float(x[at]), float(y[at]), plain(self.comparison.names[row], 24), theme.COVER)
            for at, row in enumerate(rows[:_MAX_LABELS])
        ]

    def _thinned(self, members: Indices, axes: Sequence[int]) -> str:
        is_whole = len(self._front) + len(self._beaten) == len(self.comparison.names)
        for k in axes:
            (low, high), scores = self._spans[k], self.comparison.scores[self._beaten, k]
            is_whole &= bool(((low <= scores) & (scores <= high)).all())
        if is_whole and len(members) <= _MAX_MEMBERS:
            return ""
        return f" Only some are drawn; all {len(self.comparison.names):,} models are counted."

    def scatter(self, result: Recommendation, x: int, y: int) -> Figure:
        """Two benchmarks. If they are all there is, each member's covered region is exact."""
        scores, members = self.comparison.scores, result.indices
        traces = [
            trace | {"x": scores[rows, x], "y": scores[rows, y]}
            for rows, trace in self._groups(members, (x, y))
        ]
        traces[:0] = self._uncertainty(members, scores[:, [x, y]], (x, y))
        caption = "The front uses all benchmarks, so a model on it can look beaten on these two."
        if scores.shape[1] == 2:
            caption = "Each shortlisted model is within t of every model in its shaded region."
            traces.insert(0, self._regions(result, x, y))
        return Figure(
            "The Pareto front",
            traces,
            plot.plane(self._axis(x), self._axis(y)),
            labels=self._labels(members, scores[members, x], scores[members, y]),
            caption=caption + self._thinned(members, (x, y)),
        )

    def _regions(self, result: Recommendation, x: int, y: int) -> Trace:
        t = result.radius if result.t is None else min(result.t, 2 * self.comparison.span)
        corners = covered_corners(self.comparison, plot.at_most(result.indices, 200), t)
        worst = [self._spans[k][0 if self.comparison.higher_is_better[k] else 1] for k in (x, y)]
        style: dict[str, Any] = {"name": "covered", "opacity": 0.11, "edge": 1}
        return plot.rectangles(
            corners[:, x], corners[:, y], worst[0], worst[1], theme.COVER, **style
        )

    def ranking(self, result: Recommendation) -> Figure:
        """One benchmark: every model's score against its place."""
        scores, members = self.comparison.scores[:, 0], result.indices
        places = np.argsort(np.argsort(self.comparison.risks[:, 0], kind="stable")) + 1
        traces = [
            trace | {"x": places[rows], "y": scores[rows]}
            for rows, trace in self._groups(members, (0,))
        ]
        traces[:0] = self._uncertainty(members, np.column_stack([places, scores]), (0,))
        ticks: dict[str, Any] = {"dtick": 1} if len(places) < 12 else {}
        return Figure(
            "The ranking",
            traces,
            plot.plane(plot.axis("place", plot.padded(places), **ticks), self._axis(0)),
            labels=self._labels(members, places[members], scores[members]),
            caption="With one benchmark the front is simply the best."
            + self._thinned(members, (0,)),
        )

    def space(self, result: Recommendation, axes: Sequence[int]) -> Figure:
        """Three benchmarks, in a box that can be turned."""
        traces = []
        for rows, trace in self._groups(result.indices, axes):
            is_list = trace["name"] == "your list"
            marker = {
                "color": trace["marker"]["color"],
                "size": trace["marker"]["size"] / 2,
                "symbol": theme.COVER_SYMBOL if is_list else "circle",
            }
            places = dict(zip("xyz", self.comparison.scores[rows][:, list(axes)].T, strict=True))
            traces.append(trace | places | {"type": "scatter3d", "marker": marker})
        drawn = self._drawn(result.indices)
        if len(rows := drawn[self.comparison.is_estimated[drawn][:, list(axes)].any(axis=1)]):
            x, y, z = self.comparison.scores[rows][:, list(axes)].T
            traces.append(estimate_rings(x, y, 10) | {"z": z, "type": "scatter3d"})
        box: dict[str, Any] = {}
        for name, k in zip("xyz", axes, strict=True):
            arrow = "↑" if self.comparison.higher_is_better[k] else "↓"
            title = f"{plain(self.comparison.benchmarks[k], 18)} {arrow}"
            box[f"{name}axis"] = plot.axis(title, self._spans[k])
        return Figure(
            "The Pareto front",
            traces,
            plot.box(box),
            caption=invitation("Drag to turn; point at a model for its name.")
            + self._thinned(result.indices, axes),
        )

    def parallel(self, result: Recommendation) -> Figure:
        """Every benchmark at once: a model is a line, and up is better on every axis."""
        names = self.comparison.benchmarks[:_MAX_AXES]
        axes = np.arange(len(names))
        worst, best = self._front_ends[:, axes]

        def heights(rows: Indices) -> Floats:
            behind = best - self.comparison.scores[rows][:, axes]
            return np.clip(1 - behind / np.where(best == worst, 1, best - worst), 0, 1)

        def bundle(rows: Indices, colour: str, **style: Any) -> Trace:
            across = plot.strokes(np.tile(axes, (len(rows), 1)))
            return plot.line(across, plot.strokes(heights(rows)), colour, **style)

        front = plot.at_most(self._front, _MAX_LINE_POINTS // len(axes))
        members = result.indices[: min(_MAX_MEMBERS, _MAX_LINE_POINTS // len(axes))]
        marked = members[: len(_SYMBOLS) * 2]
        tops = heights(marked)
        uprights = plot.strokes(np.column_stack([axes, axes]))
        traces = [
            plot.line(uprights, np.tile([0, 1, np.nan], len(axes)), theme.MUTED, width=1),
            bundle(
                self._runners_up,
                theme.BEATEN,
                name="other strong models" if len(self._runners_up) else "",
                width=1,
            ),
            bundle(front, theme.tint(theme.FRONT, 0.3), name="Pareto front", width=1),
            bundle(members, theme.COVER, name="your list", width=2),
            plot.points(
                np.tile(axes, len(marked)),
                tops.ravel(),
                theme.COVER,
                size=10 if len(axes) <= 14 else 6,
                symbol=[member_symbol(place) for place in range(len(marked)) for _ in axes],
                hover=[
                    text
                    for row in marked
                    for k in axes.tolist()
                    for text in self._hover(row[None], (k,))
                ],
            ),
        ]
        if self.comparison.has_error_bars:
            reach = self._error_bars[marked][:, axes] / np.where(
                best == worst, np.inf, abs(best - worst)
            )
            # Side by side, so that each member's bar can be told from the others'.
            across = (axes + 0.05 * (np.arange(len(marked))[:, None] + 1)).ravel()
            up = np.column_stack([(tops - reach).ravel(), (tops + reach).ravel()])
            traces.append(error_bars(np.column_stack([across, across]), up))
        if self.comparison.is_estimated.any():
            drawn = np.union1d(np.concatenate([front, self._runners_up]), members)
            rows, columns = np.nonzero(self.comparison.is_estimated[drawn][:, axes])
            traces.append(estimate_rings(columns, heights(drawn)[rows, columns], 14))
        if len(axes) <= _MAX_NUMBERED_AXES:
            ends = {
                "mode": "text",
                "cliponaxis": False,
                "textfont": {"color": theme.MUTED, "size": 13},
            }
            texts = [number(score, 3) for score in (*best, *worst)]
            levels = np.repeat([1.07, -0.07], len(axes))
            numbers = plot.points(np.tile(axes, 2), levels, theme.MUTED, text=texts) | ends
            traces.append(plot.if_wider(numbers, len(axes) * (7 * max(map(len, texts)) + 4)))
        ticks: dict[str, Any] = {
            "tickvals": axes,
            "ticktext": [plain(name, 28) for name in names],
            "autotickangles": [0, -35, -60, -90],
            "showgrid": False,
            "showline": False,
            "ticks": "",
            "automargin": True,
        }
        caption = "One line a model. Up is better; a score below an axis is drawn at its foot."
        if len(front) < len(self.comparison.front) or len(members) < len(result.indices):
            caption += f" {len(front)} of the front's {len(self.comparison.front):,} are drawn."
        if len(names) < len(self.comparison.benchmarks):
            caption += f" The first {len(names)} benchmarks are shown; all are counted."
        return Figure(
            "Your list on every benchmark",
            traces,
            plot.plane(
                plot.axis("", (-0.045 * len(axes), 1.025 * len(axes) - 1), **ticks),
                plot.axis("better →", (-0.12, 1.12), showgrid=False, **plot.NO_TICKS),
                margin={"l": 26, "b": 26},
            ),
            labels=self._labels(marked, np.full(len(marked), axes[-1]), tops[:, -1]),
            label_margin=168,
            caption=caption,
        )
