"""The command lines that give a result again, with no option at its default."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field

from paretoscope.core.advice.comparison import Comparison, resolve_scale
from paretoscope.core.advice.plan import DEFAULT_CANDIDATES, DEFAULT_ROUNDS, Plan
from paretoscope.core.advice.recommend import Recommendation
from paretoscope.core.advice.shortlist import DEFAULT_SIZE, Shortlist
from paretoscope.core.shell import command_line
from paretoscope.core.tables import Edit


@dataclass(frozen=True)
class Origin:
    """What a result does not know about itself: its files, and how they were read."""

    name: str
    read_options: Mapping[str, object] = field(default_factory=dict)
    """The keywords that `read_table` was given."""
    edits: Sequence[Edit] = ()
    groups: Sequence[Sequence[str]] = ()
    """The benchmarks that were hidden together."""
    files: Sequence[str] = ()
    """The table's files, if they are not just `name`."""
    results_files: Sequence[str] = ()
    clusters: str | None = None
    scoring: str | None = None
    results_warning: str = ""
    """That the results are not from the user's task, if they are not."""
    credit: str = ""
    """Whose the figures are, if the table is built in."""


def list_command(result: Shortlist, origin: Origin) -> str:
    """The `paretoscope recommend` or `paretoscope shortlist` line for this `result`."""
    comparison, is_recommended = result.comparison, isinstance(result, Recommendation)
    words = ["recommend" if is_recommended else "shortlist", *_table_options(origin)]
    if result.t is not None:
        words += ["--t", repr(abs(result.t)).removesuffix(".0")]
    elif result.size != DEFAULT_SIZE:
        words += ["--size", str(result.size)]
    if result.method != "cover" and not is_recommended:
        words += ["--method", result.method]
    words += _comparison_options(comparison)
    if is_recommended:
        words += _advice_options(comparison)
        for group in origin.groups:
            words += ["--group", *(_not_an_option(name) for name in group)]
    elif comparison.is_estimated.any():
        words += ["--missing", "estimate"]
    if result.effort != "normal":
        words += ["--effort", result.effort]
    return command_line(words)


def plan_command(plan: Plan, origin: Origin) -> str:
    """The `paretoscope plan` line for this `plan`."""
    words = ["plan", *_table_options(origin)]
    words += ["--budget", str(plan.budget)]
    if plan.max_items:
        words += ["--max-items", str(plan.max_items)]
    if plan.size != DEFAULT_CANDIDATES:
        words += ["--size", str(plan.size)]
    if plan.max_rounds != DEFAULT_ROUNDS:
        words += ["--rounds", str(plan.max_rounds)]
    if plan.results:
        words += _option("results", origin.results_files)
        words += _option("scoring", [origin.scoring] if origin.scoring else [])
        words += _option("clusters", [origin.clusters] if origin.clusters else [])
        if plan.higher_is_better != plan.results.higher_is_better:
            words.append("--results-higher" if plan.higher_is_better else "--results-lower")
    return command_line(
        words + _comparison_options(plan.comparison) + _advice_options(plan.comparison)
    )


def _table_options(origin: Origin) -> list[str]:
    words = [
        f"./{name}" if name.startswith("-") else name for name in origin.files or [origin.name]
    ]
    for keyword, value in origin.read_options.items():
        if value is not None:
            values = value if isinstance(value, list | tuple) else [value]
            words += _option(keyword.replace("_", "-"), [str(each) for each in values])
    for edit in origin.edits:
        words += ["--set", *map(_not_an_option, astuple(edit))]
    return words


def _comparison_options(comparison: Comparison) -> list[str]:
    table, changed, words = comparison.table, comparison.changed_directions, []
    if comparison.benchmarks != tuple(table.benchmarks):
        words += _option("benchmarks", comparison.benchmarks)
    words += _option("higher", [column for column, higher in changed.items() if higher])
    words += _option("lower", [column for column, higher in changed.items() if not higher])
    for name, values in asdict(comparison.constraints).items():
        words += _option(name, values)
    if comparison.scale not in ("tolerance", resolve_scale(table, comparison.benchmarks, "auto")):
        words += ["--scale", comparison.scale]
    return words


def _advice_options(comparison: Comparison) -> list[str]:
    weights = [
        f"{name}={weight:.12g}" for name, weight in comparison.weights.items() if weight != 1
    ]
    return _option("weight", weights) + (
        ["--missing", "drop"] if comparison.missing == "drop" else []
    )


def _not_an_option(word: str) -> str:
    """A leading space, which the command drops again, keeps a dash from looking like an option.

    It also keeps an empty word, which Windows PowerShell would drop.
    """
    return f" {word}" if word[:1] in ("-", "") else word


def _option(name: str, values: Sequence[str]) -> list[str]:
    # After "=", a value with a leading dash cannot be taken for an option.
    if any(value.startswith("-") for value in values):
        return [f"--{name}={value}" for value in values]
    return [f"--{name}", *values] if values else []
