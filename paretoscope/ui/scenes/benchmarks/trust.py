"""What such a list lost on benchmarks that it had not seen, beside other lists."""

from typing import Any

import numpy as np

from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import CONTENDERS, Backtest, backtest
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.workspace import Workspace

KEY = "trust"
_MAX_ROWS = 40


def trust_scene(workspace: Workspace, result: Recommendation) -> Scene:
    """It has no settings: it follows the list's."""
    return Scene(KEY, (), lambda values, quick: trust_frame(backtest_of(workspace, result)))


def backtest_of(workspace: Workspace, result: Recommendation) -> Backtest:
    return workspace.memo((KEY, result.request), lambda: backtest(result))


def trust_frame(test: Backtest) -> Frame:
    """The verdict, each list's losses, and each hidden column."""
    return Frame(
        {"losses": _losses(test), "columns": _columns(test)},
        headline=plain(describe.backtest.verdict(test)),
        notes=[plain(sentence) for sentence in describe.backtest.warnings(test)],
        columns=(1, 1.15),
    )


def _losses(test: Backtest) -> Figure:
    """A row for each way to choose: a dot for each hidden column, and the average."""
    comparison, names = test.result.comparison, list(test.targets)
    spread = np.linspace(-0.08, -0.34, len(names))
    factor, unit = (
        describe.amounts.loss_axis(comparison) if test.shares_unit else (1, "mixed units")
    )
    traces, labels, top = [], [], 0.0
    for row, (contender, mean) in enumerate(test.mean_regrets.items()):
        is_own = contender == test.result.method
        colour = theme.COVER if is_own else theme.MUTED
        losses = [outcome.regrets[contender] for outcome in test.targets.values()]
        hover = [plain(f"{n}: {test.amount(x)}") for n, x in zip(names, losses, strict=True)]
        symbol = theme.COVER_SYMBOL if is_own else "circle"
        traces += [
            plot.points(
                factor * np.array(losses),
                spread - row,
                theme.tint(colour, 0.55),
                size=6,
                hover=hover,
            ),
            plot.points([factor * mean], [0.1 - row], colour, size=14, symbol=symbol),
        ]
        labels.append(Label(factor * mean, 0.1 - row, plain(test.amount(mean)), colour))
        top = max(top, *losses)
    top = factor * (top or comparison.usual_span or 1.0)
    ticks: dict[str, Any] = {
        "tickmode": "array",
        "tickvals": [-row for row in range(len(CONTENDERS))],
        "ticktext": list(CONTENDERS.values()),
    }
    return Figure(
        "Loss on each hidden column (dots), and its average",
        traces,
        plot.plane(
            plot.axis(plain(f"loss, in {unit}"), (-0.04 * top, 1.1 * top)),
            plot.axis("", (0.4 - len(CONTENDERS), 0.5), showgrid=False, automargin=True, **ticks),
        ),
        labels=labels,
    )


def _columns(test: Backtest) -> Table:
    ranked = sorted(test.targets.items(), key=lambda item: -item[1].regret)
    rows = []
    for name, one in ranked[:_MAX_ROWS]:
        lost, omega_0, omega_t = (
            plain(describe.backtest.own_amount(one, loss))
            for loss in (one.own_regret, one.own_omega_0, one.own_omega_t)
        )
        broken = f"{one.violations:,} of {one.comparable:,}"
        broken = broken if one.looks_monotone else coloured(f"✕ {broken}", theme.ALERT)
        rows.append((f"<b>{plain(name, 28)}</b>", lost, omega_0, omega_t, broken))
    more = len(ranked) - len(rows)
    return Table(
        "Each hidden column in its own units, worst first"
        + (f" ({more:,} more not shown)" if more else ""),
        ("Hidden", "Lost", "ω̄(0)", "ω̄(t)", "Violations"),
        rows,
        caption="ω̄(t): the most that a front model loses here to a model at most t ahead on the "
        "rest. Violation: no worse on the rest, yet worse here.",
    )
