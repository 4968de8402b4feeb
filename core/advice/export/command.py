"""The command line that reproduces a shortlist."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple

from paretoscope.core.advice.comparison import resolve_scale
from paretoscope.core.advice.shortlist import DEFAULT_SIZE, Shortlist
from paretoscope.core.tables import Edit


def shortlist_command(
    result: Shortlist,
    file_name: str,
    read_options: Mapping[str, object] | None = None,
    edits: Iterable[Edit] = (),
) -> str:
    """The `paretoscope shortlist` line, quoted for a POSIX shell, with no option at its default.

    `read_options` are the keywords that `read_table` was given.
    """
    comparison = result.comparison
    table = comparison.table
    words = [
        "paretoscope",
        "shortlist",
        f"./{file_name}" if file_name.startswith("-") else file_name,
    ]
    for keyword, value in (read_options or {}).items():
        if value is not None:
            words += _option(keyword.replace("_", "-"), [str(value)])
    for edit in edits:
        # A leading space, which is dropped again, keeps a dash from looking like an option.
        words += ["--set", *(f" {word}" if word[:1] == "-" else word for word in astuple(edit))]
    if result.t is not None:
        words += ["--t", repr(abs(result.t)).removesuffix(".0")]
    elif result.size != DEFAULT_SIZE:
        words += ["--size", str(result.size)]
    if result.method != "cover":
        words += ["--method", result.method]
    if comparison.benchmarks != tuple(table.benchmarks):
        words += _option("benchmarks", comparison.benchmarks)
    changed = comparison.changed_directions
    words += _option("higher", [column for column, higher in changed.items() if higher])
    words += _option("lower", [column for column, higher in changed.items() if not higher])
    for name, values in asdict(comparison.constraints).items():
        words += _option(name, values)
    if comparison.scale not in ("tolerance", resolve_scale(table, comparison.benchmarks, "auto")):
        words += ["--scale", comparison.scale]
    if result.effort != "normal":
        words += ["--effort", result.effort]
    return shlex.join(words)


def _option(name: str, values: Sequence[str]) -> list[str]:
    # After "=", a value with a leading dash cannot be taken for an option.
    if any(value.startswith("-") for value in values):
        return [f"--{name}={value}" for value in values]
    return [f"--{name}", *values] if values else []
