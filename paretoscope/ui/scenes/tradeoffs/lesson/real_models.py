"""The pictures of real language models: their risks, dominance, and the front."""

import numpy as np

from paretoscope.core.arrays import Mask
from paretoscope.core.examples import language_models
from paretoscope.core.pareto.tradeoffs import relations
from paretoscope.core.phrases import count, listed
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.settings import Values

# In the order in which the last picture adds them. The other pictures show the first two.
BENCHMARKS = (
    "Winograd",
    "TruthfulQA",
    "GSM8K",
    "HumanEval",
    "MMLU",
    "HellaSwag",
    "ARC-C",
    "XWinograd",
)
_PAIR = BENCHMARKS[:2]


def one_model(values: Values, quick: bool) -> Frame:
    models, row = language_models(), values["model"] - 1
    (x, y), (left, low) = models.on(_PAIR)[row], _corner(0)
    guides = plot.line([x, x, left], [low, y, y], theme.INK, width=1, dash="dot")
    return Frame(
        {"models": _figure([guides, _dots(_everyone(), theme.BEATEN), _ring(row)], [_name(row)])},
        headline=f"<b>{plain(models.names[row])}</b> has a risk of {x:g}% on common sense and "
        f"{y:g}% on truthfulness.",
    )


def dominance(values: Values, quick: bool) -> Frame:
    models, row = language_models(), values["model"] - 1
    (x, y), related = models.on(_PAIR)[row], relations(models.on(_PAIR), row)
    traces = [
        plot.rectangles(x, y, _corner(0)[0], _corner(0)[1], theme.BETTER, opacity=0.12),
        _dots(~related.better, theme.BEATEN),
        _dots(
            related.better,
            theme.BETTER,
            name="dominates the ringed model",
            size=9,
            symbol="triangle-down",
        ),
        _ring(row),
    ]
    name, n_better = f"<b>{plain(models.names[row])}</b>", int(related.better.sum())
    headline = f"The shaded corner is empty, so no model dominates {name}."
    if n_better:
        rivals = coloured(count(n_better, "model"), theme.BETTER)
        headline = f"{name} is dominated by {rivals}, so you can drop it."
    return Frame({"models": _figure(traces, [_name(row)])}, headline=headline)


def front(values: Values, quick: bool) -> Frame:
    """The front on the first K benchmarks, always drawn on the first two."""
    models, chosen = language_models(), BENCHMARKS[: values.get("K", 2)]
    is_front = models.front(chosen)
    traces = [
        _dots(~is_front, theme.BEATEN, name="dominated"),
        _dots(is_front, theme.FRONT, name="on the Pareto front", size=11),
    ]
    labels = [_name(row, theme.FRONT) for row in np.flatnonzero(is_front).tolist()]
    found = coloured(
        f"{is_front.sum()} {'is' if is_front.sum() == 1 else 'are'} on the front", theme.FRONT
    )
    caption = ""
    if len(chosen) > 2:
        caption = f"Also counted, but not drawn: {listed(chosen[2:], limit=6)}."
    return Frame(
        {"models": _figure(traces, labels, caption)},
        headline=f"With {count(len(chosen), 'benchmark')} and {len(is_front)} models, {found}.",
    )


def _everyone() -> Mask:
    return np.ones(len(language_models().names), dtype=bool)


def _corner(end: int) -> list[float]:
    """The picture's lower left corner for 0, and its upper right for 1."""
    return [plot.padded(column, 0.12)[end] for column in language_models().on(_PAIR).T]


def _dots(
    which: Mask, colour: str, *, name: str = "", size: int = 8, symbol: str = "circle"
) -> Trace:
    models = language_models()
    hover = [plain(models.names[row]) for row in np.flatnonzero(which)]
    x, y = models.on(_PAIR)[which].T
    return plot.points(x, y, colour, name=name, size=size, symbol=symbol, hover=hover)


def _ring(row: int) -> Trace:
    x, y = language_models().on(_PAIR)[row]
    return plot.points([x], [y], theme.INK, size=17, symbol="circle-open")


def _name(row: int, colour: str = theme.INK) -> Label:
    models = language_models()
    x, y = models.on(_PAIR)[row]
    return Label(x, y, plain(models.names[row]), colour)


def _figure(traces: list[Trace], labels: list[Label], caption: str = "") -> Figure:
    across, up = zip(_corner(0), _corner(1), strict=True)
    return Figure(
        "Language models on Winograd and TruthfulQA",
        traces,
        plot.plane(
            plot.axis("risk on common sense, in %", across),
            plot.axis("risk on truthfulness, in %", up),
        ),
        labels=labels,
        caption=caption,
    )
