"""How many models to test with a budget of evaluations, estimated from the hidden benchmarks."""

from functools import partial

from paretoscope.core.advice import describe
from paretoscope.core.advice.backtest import (
    BudgetAdvice,
    BudgetStudy,
    plan_folds,
    study_budget,
)
from paretoscope.core.advice.shortlist import Shortlist
from paretoscope.ui import plot, theme
from paretoscope.ui.frame import Figure, Frame, Label, Table
from paretoscope.ui.markup import coloured, plain
from paretoscope.ui.scene import Scene
from paretoscope.ui.settings import Slider, Values
from paretoscope.ui.workspace import Workspace

KEY = "budget"
_ROWS = 7
_STOPS = (*(m * 10**e for e in range(4) for m in (10, 15, 20, 30, 40, 50, 60, 80)), 100_000)
_BUDGET = Slider(
    "budget",
    "Evaluations (models × items)",
    _STOPS,
    default=500,
    help="Running one model on one of your items is one evaluation.",
    free=True,
)


def budget_scene(workspace: Workspace, result: Shortlist) -> Scene:
    """Raises InputError if no benchmark can be hidden, or none is a rate."""
    groups = workspace.choices.groups

    def make() -> Scene:
        study = study_budget(result, plan_folds(result.comparison, groups=groups))
        # A list loses most with one item for each model.
        top = max(study.option(size, size).loss for size in study.trials)
        top = min(top, 3 * study.option(1, 1).loss or top) or 1.0
        return Scene(KEY, [_BUDGET], partial(_draw, study, top))

    return workspace.memo((KEY, result.method, result.effort, groups), make)


def _draw(study: BudgetStudy, top: float, values: Values, quick: bool) -> Frame:
    advice = study.advise(values["budget"])
    return Frame(
        {"curve": _curve(advice, list(study.trials), top), "sizes": _sizes(advice)},
        headline=plain(describe.budget.headline(advice)),
        notes=[plain(note) for note in describe.budget.notes(advice)],
        columns=(1.5, 1),
    )


def _curve(advice: BudgetAdvice, all_sizes: list[int], top: float) -> Figure:
    options, best, end = advice.options, advice.suggested, max(all_sizes[-1], 2)
    sizes, leader = [one.size for one in options], options[0].loss
    middle = options[len(options) // 2]
    ticks = [n for n in (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000) if n <= end]
    return Figure(
        "Estimated loss against the best model",
        [
            plot.line([1, end], [leader, leader], theme.MUTED, width=1.5, dash="dash"),
            plot.line(sizes, [one.floor for one in options], theme.FRONT, width=1.5, dash="dot"),
            plot.line(
                sizes,
                [one.loss for one in options],
                theme.COVER,
                hover=[f"{one.size:,}: {describe.budget.points(one.loss)}" for one in options],
            ),
            plot.points([best.size], [best.loss], theme.COVER, size=14, symbol=theme.COVER_SYMBOL),
        ],
        plot.plane(
            plot.axis(
                "models tested", (0.9, end * 1.1), log=True, tickmode="array", tickvals=ticks
            ),
            plot.axis("points", (-0.04 * top, 1.2 * top)),
        ),
        labels=[
            Label(best.size, best.loss, "suggested", theme.COVER, "right"),
            Label(end**0.5, leader, "the leader, untested", theme.MUTED, "above"),
            Label(middle.size, middle.floor, "with endless items", theme.FRONT, "left"),
        ],
    )


def _sizes(advice: BudgetAdvice) -> Table:
    rows = []
    leader, *lists = advice.options
    last = max(advice.options.index(advice.suggested) + _ROWS // 2, _ROWS)
    for one in (leader, *lists[:last][-_ROWS:]):
        models = f"all {one.size:,}" if one.size == advice.study.n_models else f"{one.size:,}"
        cells = ["the leader", "none"] if one.size == 1 else [models, f"{one.items:,}"]
        cells.append(f"{one.loss:.2f}")
        rows.append([coloured(c, theme.COVER) for c in cells] if one == advice.suggested else cells)
    return Table("Ways to spend the budget", ("Models", "Items each", "Loss (points)"), rows)
