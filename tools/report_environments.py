"""Rewrite the results in docs/environments.md: python -m tools.report_environments FOLDER."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paretoscope.core import InputError
from paretoscope.core.environments import (
    GUARDED_METHODS,
    Data,
    Study,
    build_problem,
    choose,
    describe,
    invariance_verdict,
    read_data,
)
from paretoscope.core.invariance.estimators import ESTIMATORS
from paretoscope.core.phrases import number

DOC = Path(__file__).resolve().parents[1] / "docs" / "environments.md"
HEADING = "## Results on real data"
SIZES = (50, 200)
_COLOURS_AND_SENSORS = ["red", "green", "blue", "ir_1", "vis_2", "l_21", "l_22"]


class Case(NamedTuple):
    file: str
    title: str
    options: dict[str, Any]
    """Arguments of `choose`."""


CASES = [
    Case("light_tunnel.csv", "`ir_2` from every other column", {"response": "ir_2"}),
    Case(
        "light_tunnel.csv",
        "`ir_2` from its five causes, `ir_1` and `vis_2`",
        {"response": "ir_2", "features": _COLOURS_AND_SENSORS},
    ),
    Case(
        "sachs.csv", "`erk` from every other column, all logged", {"response": "erk", "log": True}
    ),
]


def report(folder: Path) -> str:
    """The section of results, in which each environment of each case is the target in turn."""
    lines = [
        HEADING,
        "",
        "Written by `python -m tools.report_environments FOLDER`. `light_tunnel.csv` is from the",
        "Causal Chambers (Gamella, Peters and Bühlmann; CC BY 4.0), and `sachs.csv` from Sachs et",
        "al. 2005 (CC0). Each environment is the target in turn. Cells are held-out mean squared",
        "errors, with the lowest in bold; the oracle does not compete.",
    ]
    for case in CASES:
        results = _results(read_data(folder / case.file), case.options)
        lines += ["", f"### `{case.file}`: {case.title}", "", *results]
    return "\n".join(lines) + "\n"


def _results(data: Data, options: dict[str, Any]) -> list[str]:
    studies = [
        Study(build_problem(data, choose(data, target=target, **options)))
        for target in data.environments(data.columns[0])
    ]
    lines = [f"- {_tally(studies, method)}" for method in GUARDED_METHODS]
    statuses = [invariance_verdict(study, SIZES[0]).status for study in studies]
    rejected = statuses.count("all rejected")
    lines.append(f"- The sources reject every subset for {rejected} of {len(studies)} targets.")
    for screening in studies[0].candidates.notes:
        kept, total = len(screening.kept), screening.total
        lines.append(f"- Subsets are formed from {kept} of the {total} features, by screening.")

    header = ["target", "test across the sources", "n", *map(describe.label, ESTIMATORS)]
    rows = [_row(study, n) for study in studies for n in SIZES]
    table = ["| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *rows)]
    return [*lines, "", *table]


def _row(study: Study, n: int) -> list[str]:
    errors = study.mean_errors(n)
    competitors = [method for method in errors if method != "oracle"]
    best = min(competitors, key=lambda method: errors[method])
    cells = {method: number(error) for method, error in errors.items()}
    cells[best] = f"**{cells[best]}**"
    target, status = "", ""
    if n == SIZES[0]:
        target, status = study.problem.target, invariance_verdict(study, n).status
    return [target, status, str(n), *(cells.get(method, "–") for method in ESTIMATORS)]


def _tally(studies: list[Study], method: str) -> str:
    """How often the estimator is clearly better or worse than each baseline."""
    parts = []
    for baseline in ("target_only", "source"):
        differences = [study.difference(method, baseline, n) for study in studies for n in SIZES]
        signs = [int(difference.sign) for difference in differences if difference is not None]
        parts.append(
            f"against {describe.label(baseline)}, clearly better in {signs.count(-1)} and clearly "
            f"worse in {signs.count(1)}"
        )
    rows = len(studies) * len(SIZES)
    return f"{describe.label(method).capitalize()}, of {rows} rows: {'; '.join(parts)}."


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds light_tunnel.csv and sachs.csv")
    parser.add_argument("--out", type=Path, default=DOC, help="the page whose results to replace")
    args = parser.parse_args(argv)
    manual = args.out.read_text("utf-8").partition(HEADING)[0] if args.out.exists() else ""
    try:
        args.out.write_text(manual + report(args.folder), "utf-8")
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
