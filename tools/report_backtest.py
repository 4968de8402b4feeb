"""Back-test the digits and a folder of leaderboards, and write the report into the docs.

python -m tools.report_backtest FOLDER [--lower FILE …] [--out docs/reference/backtest.md]

If the folder's expected.json gives a `file` its `n_models`, a reading that differs is skipped.
"""

import argparse
import json
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from paretoscope.core import BenchmarkTable, InputError, read_table, recommend
from paretoscope.core.advice.backtest import CONTENDERS, Backtest, backtest
from paretoscope.core.advice.folds import guess_families
from paretoscope.core.examples import example_table

DOC = Path(__file__).resolve().parents[1] / "docs" / "reference" / "backtest.md"
HEADING = "## Results\n"
SIZE = 5
_MIN_BENCHMARKS = 4
_RIVALS = list(CONTENDERS)[1:]


def report(folder: Path, lower: Sequence[str]) -> str:
    """The section's Markdown. `lower` names the files in which every score is better when lower."""
    tables, skipped = _read(folder)
    option = f" --lower {shlex.join(lower)}" if lower else ""
    tests = {}
    for name, table in tables.items():
        try:
            downward = table.benchmarks if name in lower else ()
            tests[name] = backtest(
                recommend(
                    table, SIZE, method="cover", missing="drop", scale="range", lower=downward
                )
            )
        except InputError:
            skipped[name] = "no model has every score"
    lines = [
        HEADING,
        f"`python -m tools.report_backtest FOLDER{option}` wrote this section from the digits and "
        "from public leaderboards, which are not part of this project. Figures are the mean "
        f"regrets of lists of {SIZE}, in % of the hidden column's range. The least of a row is bold, "
        "and \\* marks a clear difference from the cover. The last column hides together the "
        "benchmarks whose names suggest a family, and counts each family once.",
        "",
        *_table(tests),
        "",
        _tally(tests),
    ]
    if skipped:
        told = "; ".join(f"`{name}` ({why})" for name, why in skipped.items())
        lines += ["", f"Not in the report: {told}."]
    return "\n".join(lines) + "\n"


def _read(folder: Path) -> tuple[dict[str, BenchmarkTable], dict[str, str]]:
    tables, skipped = {"digits": example_table()}, {}
    manifest = folder / "expected.json"
    entries = json.loads(manifest.read_text("utf-8")) if manifest.exists() else []
    n_models = {entry["file"]: entry["n_models"] for entry in entries}
    for path in sorted(folder.iterdir()):
        if path == manifest or not path.is_file():
            continue
        try:
            table = read_table(path)
        except InputError:
            skipped[path.name] = "the reader refuses it"
            continue
        if (found := len(table.scores)) != n_models.get(path.name, found):
            skipped[path.name] = f"read as {found} models, where it has {n_models[path.name]}"
        elif len(table.benchmarks) < _MIN_BENCHMARKS:
            skipped[path.name] = f"fewer than {_MIN_BENCHMARKS} benchmarks"
        else:
            tables[path.name] = table
    return tables, skipped


def _markdown(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    return [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows)]


def _regrets(test: Backtest) -> Iterator[str]:
    shown = {name: round(100 * mean, 1) for name, mean in test.mean_regrets.items()}
    for name, mean in shown.items():
        cell = f"**{mean:.1f}**" if mean == min(shown.values()) else f"{mean:.1f}"
        yield cell + r"\*" if test.is_clear(name) else cell


def _regret_by_family(alone: Backtest) -> str:
    families = guess_families(alone.result.comparison.benchmarks)
    return f"{100 * backtest(alone.result, groups=families).mean_regret:.1f}" if families else ""


def _table(tests: dict[str, Backtest]) -> list[str]:
    rows = [
        [
            name,
            len(test.result.comparison.names),
            len(test.targets),
            *_regrets(test),
            sum(outcome.exceeds_radius for outcome in test.targets.values()),
            _regret_by_family(test),
        ]
        for name, test in tests.items()
    ]
    last = ["tasks beyond the radius", "cover, by family"]
    return _markdown(["table", "models", "tasks", *CONTENDERS, *last], rows)


def _tally(tests: dict[str, Backtest]) -> str:
    parts = []
    for rival in _RIVALS:
        signs = [test.standing(rival) for test in tests.values()]
        parts.append(
            f"{signs.count(1)}–{signs.count(0)}–{signs.count(-1)} against the {CONTENDERS[rival]}"
        )
    return f"The cover's wins, draws and losses over the {len(tests)} tables: {', '.join(parts)}."


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of leaderboards")
    parser.add_argument(
        "--lower", nargs="+", default=[], metavar="FILE", help="files in which lower is better"
    )
    parser.add_argument("--out", type=Path, default=DOC, help="the page whose results to replace")
    args = parser.parse_args(argv)
    for path in (args.folder, *(args.folder / name for name in args.lower)):
        if not path.exists():
            sys.exit(f"There is no {path}.")
    method = args.out.read_text("utf-8").partition(HEADING)[0] if args.out.exists() else ""
    args.out.write_text(method + report(args.folder, args.lower), "utf-8")


if __name__ == "__main__":
    main()
