"""The figures of the trade-offs scene, for a family of fronts or for a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from paretoscope.core.arrays import Floats, Indices
from paretoscope.core.pareto.fronts import Relations, is_proper, model_space, proper_shares
from paretoscope.core.phrases import number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Label, Trace
from paretoscope.ui.markup import plain
from paretoscope.ui.scenes.common import fronts, triangle
from paretoscope.ui.settings import Values
from paretoscope.ui.workspace import Workspace

_BANDS = {"ratio up to 2": 2.0, "2 to 5": 5.0, "5 to 20": 20.0, "over 20": np.inf}
_TOP_RATIO = 300


@dataclass(frozen=True, eq=False)
class Models:
    """What the figures need of a family's models or of a table's.

    `front` and `beaten` are the rows to draw, and `ratios` belong to `front`.
    """

    risks: Floats
    front: Indices
    beaten: Indices
    ratios: Floats
    front_size: int
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Marks:
    """The models as the user has them marked: by the limit, and by the one that was clicked."""

    models: Models
    limit: float
    picked: int
    related: Relations

    @property
    def proper(self) -> np.ndarray:
        return is_proper(self.models.ratios, self.limit)

    def traces(self, x: Floats, y: Floats, *, legend: str = "") -> list[Trace]:
        """Every model at (x, y). The legend explains the "relations" or the "ratios"."""
        models, better, worse = self.models, self.related.better, self.related.worse

        def dots(rows: Indices, colour: str, name: str, topic: str, **style: Any) -> Trace:
            hover = [plain(models.names[row], 60) for row in rows] if models.names else "click me"
            shown = name if topic == legend else ""
            return plot.points(
                x[rows], y[rows], colour, name=shown, hover=hover, customdata=rows, **style
            )

        beaten, front = models.beaten, models.front
        drawn = np.r_[front, beaten]
        traces = [
            dots(beaten[~(better | worse)[beaten]], theme.BEATEN, "", "relations", size=5),
            dots(
                beaten[worse[beaten]],
                theme.ALERT,
                "dominated by it",
                "relations",
                size=5,
                symbol="x",
            ),
        ]
        bands = np.searchsorted(list(_BANDS.values()), models.ratios * (1 - 1e-9))
        for band, (name, colour) in enumerate(zip(_BANDS, theme.RATIOS, strict=True)):
            symbols = np.where(self.proper[bands == band], "circle", "circle-open").tolist()
            traces.append(
                dots(front[bands == band], colour, name, "ratios", size=8, symbol=symbols)
            )
        return [
            *traces,
            dots(
                drawn[better[drawn]],
                theme.BETTER,
                "dominating it",
                "relations",
                size=7,
                symbol="triangle-down",
            ),
            dots(np.array([self.picked]), theme.INK, "", "", size=16, symbol="circle-open"),
        ]

    def label(self, x: Floats, y: Floats) -> Label:
        name = plain(self.models.names[self.picked], 24) if self.models.names else "your model"
        return Label(x[self.picked], y[self.picked], name, side="above")


def family_panels(marks: Marks, values: Values) -> dict[str, Figure]:
    shape = fronts.shape_of(values)
    space, n_risks = model_space(shape), shape.n_risks
    effort = space.mixes[:, 0]
    dials = Figure(
        "Model space",
        marks.traces(effort, space.wastes, legend="relations"),
        plot.plane(
            plot.axis("dial 1: share of effort on R<sub>1</sub>", (-0.05, 1.05)),
            plot.axis("dial 2: waste", (-0.95, 0.95)),
        ),
        labels=[
            Label(0.15, 0, "Pareto set", theme.FRONT, "below"),
            marks.label(effort, space.wastes),
        ],
        click="model",
    )
    if n_risks == 1:
        x, y = space.risks[:, 0], space.wastes
        layout = plot.plane(plot.axis("the one risk", (-0.05, 0.5)), dials.layout["yaxis"])
        labels = [Label(x[0], 0, "Pareto front", theme.FRONT), marks.label(x, y)]
        return {
            "models": dials,
            "risks": Figure("Risk space", marks.traces(x, y), layout, labels=labels, click="model"),
        }
    risks = _space(marks) if n_risks == 3 and values["view"] == "3d" else _plane(marks, values)
    if n_risks == 2:
        axis = dials.layout["xaxis"]
        return {
            "models": dials,
            "risks": risks,
            "ratios": _ratios(marks, effort[marks.models.front], axis),
        }
    third = _triangle(marks, space.mixes) if n_risks == 3 else _against_k(marks, values)
    return {"models": dials, "risks": risks, "ratios": third}


def _quadrants(x: float, y: float, best: Sequence[float], worst: Sequence[float]) -> list[Trace]:
    return [
        plot.rectangles(x, y, best[0], best[1], theme.BETTER, opacity=0.12),
        plot.rectangles(x, y, worst[0], worst[1], theme.ALERT, opacity=0.07),
    ]


def _plane(marks: Marks, values: Values) -> Figure:
    risks = marks.models.risks
    x, y = risks[:, 0], risks[:, 1]
    is_whole = risks.shape[1] == 2
    traces, labels = marks.traces(x, y, legend="ratios"), [marks.label(x, y)]
    if is_whole:
        traces = _quadrants(x[marks.picked], y[marks.picked], (-1, -1), (2, 2)) + traces
        at = len(marks.models.front) - 1
        labels.append(Label(x[at], y[at], "Pareto front", theme.FRONT))
    return Figure(
        "Risk space" if is_whole else f"Risk space: 2 of the {risks.shape[1]} risks",
        traces,
        fronts.risk_plane(top=1.37),
        labels=labels,
        click="model",
        handles=fronts.handles(values),
        caption="Two models share each grey dot: a waste and its opposite cost the same.",
    )


def _space(marks: Marks) -> Figure:
    risks = marks.models.risks
    traces = [
        trace
        | {"type": "scatter3d", "z": risks[trace["customdata"], 2]}
        | {"marker": {"color": trace["marker"]["color"], "size": trace["marker"]["size"] / 2}}
        for trace in marks.traces(risks[:, 0], risks[:, 1], legend="ratios")
    ]
    box = {
        f"{name}axis": plot.axis(f"R<sub>{k}</sub>", (0, 1.35)) for k, name in enumerate("xyz", 1)
    }
    return Figure("Risk space: drag to turn", traces, plot.box(box), click="model")


def _ratios(marks: Marks, places: Floats, axis: dict[str, Any]) -> Figure:
    left, right = axis["range"]
    floor = 0.8 if not marks.models.names else 0.1
    ratios = marks.models.ratios.clip(floor * 1.1, _TOP_RATIO)
    return Figure(
        "Gain per unit lost, by leaving",
        [
            plot.rectangles(left, floor, right, marks.limit, theme.FRONT, opacity=0.1),
            plot.line([left, right], [marks.limit] * 2, theme.INK, width=1.5, dash="dash"),
            plot.points(
                places,
                ratios,
                theme.FRONT,
                symbol=np.where(marks.proper, "circle", "circle-open").tolist(),
                hover=[f"ratio {ratio_text(ratio)}" for ratio in marks.models.ratios],
                customdata=marks.models.front,
            ),
        ],
        plot.plane(
            axis, plot.axis("gain-to-loss ratio", (floor, _TOP_RATIO * 1.3), log=True, dtick=1)
        ),
        labels=[
            Label(left + 0.62 * (right - left), marks.limit, "○ improper", theme.MUTED, "above"),
            Label(left + 0.15 * (right - left), marks.limit, "● proper", theme.FRONT, "below"),
        ],
        caption=f"Ratios over {_TOP_RATIO} are drawn at the top.",
        click="model",
    )


def _triangle(marks: Marks, mixes: Floats) -> Figure:
    only_front = replace(marks, models=replace(marks.models, beaten=marks.models.beaten[:0]))
    return Figure(
        "The front, face on: ● proper, ○ improper",
        [triangle.outline(), *only_front.traces(*triangle.to_plane(mixes))],
        triangle.layout(),
        labels=triangle.corner_labels(),
        click="model",
    )


def _against_k(marks: Marks, values: Values) -> Figure:
    counts = range(2, fronts.MOST_RISKS + 1)
    shares = 100 * proper_shares(fronts.shape_of(values), marks.limit, counts)
    now = shares[counts.index(values["K"])]
    return Figure(
        "Proper trade-offs against K",
        [
            plot.line(counts, shares, theme.FRONT),
            plot.points([values["K"]], [now], theme.FRONT, size=12),
        ],
        plot.plane(
            plot.axis("benchmarks K", (1.7, counts[-1] + 0.3), dtick=1),
            plot.axis("% of the sampled front", (-4, 104)),
        ),
    )


def table_panels(workspace: Workspace, marks: Marks, values: Values) -> dict[str, Figure]:
    comparison, models = workspace.comparison(), marks.models
    width = int(np.ceil(np.sqrt(len(models.names))))
    down, across = (part.astype(float) for part in np.divmod(np.arange(len(models.names)), width))
    hidden: dict[str, Any] = {"visible": False}
    listing = Figure(
        "Model space: the models, by name",
        marks.traces(across, -down, legend="relations"),
        plot.plane(
            plot.axis("", (-1, width), **hidden),
            plot.axis("", (-down[-1] - 1, 1), **hidden),
            margin=dict.fromkeys("lrtb", 4),
        ),
        labels=[marks.label(across, -down)],
        click="model",
    )
    columns = [comparison.benchmarks.index(values[key]) for key in "xy"]
    x, y = (comparison.losses[:, k] - comparison.best_losses[k] for k in columns)
    axes = [
        plot.axis(f"{plain(values[key], 20)}: behind the best", plot.padded(behind))
        for key, behind in (("x", x), ("y", y))
    ]
    traces, n_risks = marks.traces(x, y, legend="ratios"), len(comparison.benchmarks)
    if n_risks == len(set(columns)):
        best, worst = zip(axes[0]["range"], axes[1]["range"], strict=True)
        traces = _quadrants(x[marks.picked], y[marks.picked], best, worst) + traces
    title = "Risk space" if n_risks <= 2 else f"Risk space: 2 of the {n_risks} benchmarks"
    order = np.argsort(np.argsort(models.ratios)).astype(float) + 1
    axis = plot.axis("the front's models, by ratio", plot.padded(order))
    return {
        "models": listing,
        "risks": Figure(
            title, traces, plot.plane(*axes), labels=[marks.label(x, y)], click="model"
        ),
        "ratios": _ratios(marks, order, axis),
    }


def ratio_text(ratio: float) -> str:
    return f"over {_TOP_RATIO}" if ratio > _TOP_RATIO else number(ratio, 2)
