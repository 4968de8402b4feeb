"""The controls of the page on monotonicity."""

from paretoscope.core.advice.monotone import example_with_targets
from paretoscope.core.examples import example_items
from paretoscope.core.pareto.monotonicity import DEFAULT_C, Target
from paretoscope.core.tables import BenchmarkTable
from paretoscope.ui.scenes.common.fronts import SMOOTH, front_settings, shape_of, table_tolerance
from paretoscope.ui.settings import Choice, Pick, Setting, Slider, Values, steps
from paretoscope.ui.workspace import Workspace

TARGETS = {
    "approximate": "nearly monotone",
    "mixture": "mixture",
    "worst": "worst risk",
    "patch": "bad patch",
}
T_END = 0.4
_ON_TABLE = {"front": ["table"]}

TABLE_VIEWS = {"modulus": "Modulus", "violations": "Violations", "subsets": "More benchmarks"}


def page_settings(workspace: Workspace) -> list[Setting]:
    smooth = {"front": list(SMOOTH)}
    return [
        Slider(
            "t",
            "Tolerance t",
            steps(0.0, T_END, 0.005),
            default=0.1,
            when=smooth,
            help="How far behind a rival you accept to be, on each benchmark.",
        ),
        table_tolerance(workspace),
        Slider(
            "c",
            "Pull c",
            steps(0.0, 8.0, 0.1),
            default=DEFAULT_C,
            when=smooth | {"target": ["approximate"]},
            help="How strongly the target is pulled toward a point behind the front. At 0 it is monotone.",
        ),
        Slider(
            "w",
            "Weight w",
            steps(0.0, 1.0, 0.01),
            default=0.5,
            when=smooth | {"target": ["approximate", "mixture", "patch"]},
            help="The first benchmark's weight in the target. The others share the rest.",
        ),
        Choice("target", "Target", TARGETS, default="approximate", menu=True, when=smooth),
        column_choice(workspace),
        Choice("view", "Show", TABLE_VIEWS, default="modulus", when=_ON_TABLE),
        *front_settings(),
        Choice(
            "picture",
            "Picture",
            {"triangle": "Triangle", "3d": "3D"},
            default="triangle",
            when={"front": ["lp", "quadratic"], "K": [3]},
        ),
        Pick("from", "The marked model on the front"),
    ]


def column_choice(workspace: Workspace) -> Choice:
    """Which of the table's columns is the target."""
    names = list(table_with_targets(workspace).scores.columns)
    new_tasks = example_items().targets if workspace.example_key == "digits" else ()
    options = {name: f"{name} (new task)" if name in new_tasks else name for name in names}
    default = (new_tasks or workspace.choices.benchmarks or names)[-1]
    return Choice(
        "column", "Target", options, default=default, menu=True, when=_ON_TABLE, clears=("from",)
    )


def table_with_targets(workspace: Workspace) -> BenchmarkTable:
    """The table whose columns can be the target. The example gains its new tasks as columns."""
    return example_with_targets() if workspace.example_key == "digits" else workspace.table


def target_of(values: Values) -> Target:
    """The target on a smooth front that these values name."""
    return Target(shape_of(values), values["target"], w=values["w"], c=values["c"])
