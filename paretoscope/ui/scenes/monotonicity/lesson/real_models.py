"""The pictures of real language models, with one of their benchmarks in the part of the target."""

from functools import cache

import numpy as np

from paretoscope.core.arrays import Floats, Mask
from paretoscope.core.examples import language_models
from paretoscope.core.pareto.monotonicity import Violations, find_violations
from paretoscope.core.pareto.tradeoffs import relations
from paretoscope.core.phrases import count, listed
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scenes.monotonicity.figures import k_axis
from paretoscope.ui.settings import Values

# In the order in which they are added. The first two are those of the page on trade-offs.
SUBJECTS = {
    "Winograd": "common sense",
    "TruthfulQA": "truthfulness",
    "GSM8K": "maths problems",
    "HumanEval": "programming",
    "MMLU": "exam questions",
    "HellaSwag": "finishing a story",
    "ARC-C": "school science",
    "XWinograd": "other languages",
}
TARGET = "MMLU"
MAX_K = len(SUBJECTS) - 1


def one_model(values: Values, quick: bool) -> Frame:
    models, row = language_models(), values["model"] - 1
    risks, target = models.on(_benchmarks(TARGET, 2)), models.on([TARGET])[:, 0]
    better = relations(risks, row).better
    breaking = [pair.model for pair in _violations(TARGET, 2).worst if pair.rival == row]
    breaks = np.isin(np.arange(len(target)), breaking)
    across, up = (plot.padded(column, 0.08) for column in risks.T)
    span = plot.padded(target, 0.08)
    benchmarks = Figure(
        "On the two benchmarks",
        [
            plot.rectangles(
                risks[row, 0], risks[row, 1], across[0], up[0], theme.BETTER, opacity=0.12
            ),
            *_marked(risks[:, 0], risks[:, 1], row, better, breaks, legend=True),
        ],
        plot.plane(
            plot.axis("risk on common sense, in %", across),
            plot.axis("risk on truthfulness, in %", up),
        ),
    )
    # Spreading the dots sideways keeps them apart.
    sideways = np.random.default_rng(0).uniform(-0.8, 0.8, len(target))
    on_target = Figure(
        "On the target",
        [
            plot.line(
                [-1, 1],
                [target[row]] * 2,
                theme.INK,
                name="the ringed model's risk",
                width=1,
                dash="dot",
            ),
            *_marked(sideways, target, row, better, breaks),
        ],
        plot.plane(
            plot.axis(" ", (-1, 1), showgrid=False, **plot.NO_TICKS),
            plot.axis("risk on exam questions, in %", span),
        ),
    )
    return Frame(
        {"benchmarks": benchmarks, "target": on_target},
        headline=_verdict(plain(models.names[row]), int(better.sum()), len(breaking)),
        columns=(1.9, 1),
    )


def more_benchmarks(values: Values, quick: bool) -> Frame:
    models, name, size = language_models(), values["target"], values["K"]
    found, sizes = _violations(name, size), np.arange(1, size + 1)
    counts = [_violations(name, int(k)).count for k in sizes]
    x, y = models.on(_benchmarks(name, MAX_K)).mean(axis=1), models.on([name])[:, 0]
    pairs = np.array([(pair.model, pair.rival) for pair in found.worst], int).reshape(-1, 2)
    lines = plot.strokes(x[pairs]), plot.strokes(y[pairs])
    web = Figure(
        "Each red line is a violation",
        [
            plot.line(*lines, theme.tint(theme.ALERT, 0.45), width=1),
            plot.points(x, y, theme.BEATEN, hover=[plain(model) for model in models.names]),
        ],
        plot.plane(
            plot.axis(f"mean risk on all {MAX_K} benchmarks", plot.padded(x)),
            plot.axis("risk on the target, in %", plot.padded(y)),
        ),
    )
    bars = Figure(
        "Their number, for each K",
        [plot.rectangles(sizes - 0.35, 0, sizes + 0.35, counts, theme.ALERT, opacity=0.8)],
        plot.plane(k_axis(range(1, MAX_K + 1)), plot.axis("violations", (0, 1.15 * counts[0]))),
        labels=[Label(size, found.count, f"<b>{found.count}</b>", theme.ALERT, "above")],
    )
    violations = coloured(count(found.count, "violation"), theme.ALERT)
    used = listed([SUBJECTS[one] for one in _benchmarks(name, size)], limit=MAX_K)
    return Frame(
        {"pairs": web, "counts": bars},
        headline=f"With K = {size}, you find {violations} among the "
        f"{found.comparable:,} pairs in which one model is at least as good on every benchmark.",
        notes=[f"Benchmarks in use: {used}."],
        columns=(1.5, 1),
    )


def _benchmarks(target: str, size: int) -> list[str]:
    return [name for name in SUBJECTS if name != target][:size]


@cache
def _violations(target: str, size: int) -> Violations:
    models = language_models()
    risks = models.on(_benchmarks(target, size))
    return find_violations(risks, models.on([target])[:, 0], keep=len(risks) ** 2)


def _marked(
    x: Floats, y: Floats, row: int, better: Mask, breaks: Mask, *, legend: bool = False
) -> list[Trace]:
    def dots(which: Mask, colour: str, size: int, symbol: str, name: str = "") -> Trace:
        hover = [plain(language_models().names[at]) for at in np.flatnonzero(which)]
        return plot.points(
            x[which],
            y[which],
            colour,
            name=name if legend else "",
            size=size,
            symbol=symbol,
            hover=hover,
        )

    return [
        dots(~better, theme.BEATEN, 7, "circle"),
        dots(better & ~breaks, theme.BETTER, 9, "triangle-down", "dominates the ringed model"),
        dots(breaks, theme.ALERT, 12, theme.ALERT_SYMBOL, "a violation"),
        plot.points(x[[row]], y[[row]], theme.INK, size=17, symbol="circle-open"),
    ]


def _verdict(name: str, n_better: int, n_breaking: int) -> str:
    if not n_better:
        return f"No model dominates <b>{name}</b>, so there is nothing to check."
    opening = f"<b>{name}</b> is dominated by {coloured(count(n_better, 'model'), theme.BETTER)}"
    if not n_breaking:
        return f"{opening}, and the target agrees: none does worse there."
    worse = f"{n_breaking} of them {'does' if n_breaking == 1 else 'do'} worse"
    return f"{opening}, but on the target {coloured(worse, theme.ALERT)}."
