"""The model to use so far, and how far each rival is from it."""

import numpy as np

from paretoscope.core import Plan
from paretoscope.core.advice import describe
from paretoscope.core.advice.plan import Candidate
from paretoscope.core.phrases import count, number
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Table, Trace
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene

KEY = "decision"
_MAX_SHOWN = 8


def decision_scene(plan: Plan) -> Scene:
    """A scene without settings: the plan is made outside it, from the uploaded results."""
    return Scene(KEY, (), lambda values, quick: decision_frame(plan), answer_first=True)


def decision_frame(plan: Plan) -> Frame:
    """Before any result there is no lead to draw, and the picture shows the chances alone."""
    shown = tuple(describe.plan.by_interest(plan)[:_MAX_SHOWN])
    advice, support = map(plain, describe.plan.decision(plan))
    figure = _chances(shown) if plan.expected_loss is None else _leads(plan, shown)
    return Frame(
        {"candidates": _table(plan, shown), "leads": figure},
        headline=f"{coloured(advice, theme.COVER)} {support} "
        f"<i>{plain(describe.plan.against_current(plan))}</i>",
        columns=(1.5, 1),
        notes=[plain(note) for note in [describe.plan.learners(plan)] if note],
    )


def _table(plan: Plan, shown: tuple[Candidate, ...]) -> Table:
    columns = describe.plan.table(plan, shown) | describe.plan.learner_columns(plan, shown)
    rows = [
        (
            coloured(plain(one.name, 60), theme.INK if place else theme.COVER),
            *(plain(texts[place]) for texts in columns.values()),
        )
        for place, one in enumerate(shown)
    ]
    caption = describe.plan.ESTIMATES if plan.comparison else ""
    if rest := [one for one in plan.candidates if one not in shown]:
        chance = plain(describe.amounts.share(sum(one.chance_best for one in rest)))
        caption += f" The chance that it is one of the {count(len(rest), 'other')} is {chance}."
    header = ("Model", *columns)
    return Table("The candidates, tested ones first", header, rows, caption=caption)


def _names(shown: tuple[Candidate, ...]) -> dict[str, object]:
    return plot.axis(
        "",
        (len(shown) - 0.4, -0.6),
        tickvals=list(range(len(shown))),
        ticktext=[plain(one.name, 26) for one in shown],
        automargin=True,
        showgrid=False,
    )


def _chances(shown: tuple[Candidate, ...]) -> Figure:
    chances, rows = 100 * np.array([one.chance_best for one in shown]), np.arange(len(shown))
    return Figure(
        "Chance to be best, going by the table alone",
        [plot.rectangles(0, rows - 0.3, chances, rows + 0.3, theme.COVER, opacity=0.7)],
        plot.plane(plot.axis("chance, in &#37;", (0, 100)), _names(shown)),
    )


def _leads(plan: Plan, shown: tuple[Candidate, ...]) -> Figure:
    factor, unit = (100, " in points") if plan.is_rate else (1, "")
    leads = factor * np.array([[one.lead, one.lead_low, one.lead_high] for one in shown], float)
    rows = np.arange(len(shown))
    hover = [
        f"<b>{plain(one.name, 80)}</b><br>{number(lead, 2)} ({number(low, 2)} to {number(high, 2)})"
        for one, (lead, low, high) in zip(shown, leads, strict=True)
    ]
    traces: list[Trace] = [
        plot.line([0, 0], [-1, len(shown)], theme.COVER, width=1, dash="dot"),
        plot.line(
            plot.strokes(leads[:, 1:]), plot.strokes(np.column_stack([rows, rows])), theme.MUTED
        ),
        plot.points(leads[1:, 0], rows[1:], theme.MUTED, size=11, hover=hover[1:]),
        plot.points([0], [0], theme.COVER, size=14, symbol=theme.COVER_SYMBOL),
    ]
    return Figure(
        f"Each rival against {plain(plan.choice, 30)}",
        traces,
        plot.plane(
            plot.axis(f"← worse · lead{unit} · better →", plot.padded(leads)), _names(shown)
        ),
        caption="Lines are 95&#37; intervals. A rival whose line crosses zero may still be better.",
    )
