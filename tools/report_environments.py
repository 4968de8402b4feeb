"""Rewrite the results in docs/environments.md: python -m tools.report_environments FOLDER."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paretoscope.core import InputError
from paretoscope.core.environments import Data, Study, build_problem, choose, read_data, words
from paretoscope.core.phrases import number

DOC = Path(__file__).resolve().parents[1] / "docs" / "environments.md"
HEADING = "## Results on real data"
SIZES = (50, 200)
_COLOURS_AND_SENSORS = ["red", "green", "blue", "ir_1", "vis_2", "l_21", "l_22"]
CASES: list[tuple[str, str, dict[str, Any]]] = [
    ("light_tunnel.csv", "`ir_2` from every other column", {"response": "ir_2"}),
    (
        "light_tunnel.csv",
        "`ir_2` from its five causes, `ir_1` and `vis_2`",
        {"response": "ir_2", "features": _COLOURS_AND_SENSORS},
    ),
    ("sachs.csv", "`erk` from every other column, all logged", {"response": "erk", "log": True}),
]


def report(folder: Path) -> str:
    """Each environment of each case is the target in turn."""
    lines = [
        HEADING,
        "",
        "Written by `python -m tools.report_environments FOLDER`. `light_tunnel.csv` is from the",
        "Causal Chambers (Gamella, Peters and Bühlmann; CC BY 4.0), and `sachs.csv` from Sachs et",
        "al. 2005 (CC0). Each environment is the target in turn. Cells are held-out mean squared",
        "errors, with the lowest in bold; the oracle does not compete.",
    ]
    for file, title, options in CASES:
        lines += ["", f"### `{file}`: {title}", "", *_case(read_data(folder / file), options)]
    return "\n".join(lines) + "\n"


def _case(data: Data, options: dict[str, Any]) -> list[str]:
    studies = [
        Study(build_problem(data, choose(data, target=target, **options)))
        for target in data.environments(data.columns[0])
    ]
    header = ["target", "test across the sources", "n", *words.NAMES.values()]
    rows = [_row(study, n) for study in studies for n in SIZES]
    lines = [f"- {_tally(studies, method)}" for method in ("two_stage", "shrinkage")]
    rejected = sum(words.status(study, SIZES[0]) == "all rejected" for study in studies)
    lines.append(f"- The sources reject every subset for {rejected} of {len(studies)} targets.")
    if studies[0].candidates.notes:
        kept, count = len(studies[0].candidates.varied), len(studies[0].problem.features)
        lines.append(f"- Subsets are formed from {kept} of the {count} features, by screening.")
    table = ["| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *rows)]
    return [*lines, "", *table]


def _row(study: Study, n: int) -> list[str]:
    errors = {m: score.mean for m in words.NAMES if (score := study.score(m, n))}
    best = min((method for method in errors if method != "oracle"), key=errors.__getitem__)
    cells = {method: number(error) for method, error in errors.items()}
    cells[best] = f"**{cells[best]}**"
    start = [study.problem.target, words.status(study, n)] if n == SIZES[0] else ["", ""]
    return [*start, str(n), *(cells.get(method, "–") for method in words.NAMES)]


def _tally(studies: list[Study], method: str) -> str:
    parts = []
    for rival in ("target_only", "source"):
        gaps = [study.difference(method, rival, n) for study in studies for n in SIZES]
        clear = [gap.value for gap in gaps if gap and gap.is_clear]
        wins = sum(value < 0 for value in clear)
        parts.append(
            f"against {words.NAMES[rival]}, clearly better in {wins} and clearly worse in "
            f"{len(clear) - wins}"
        )
    rows = len(studies) * len(SIZES)
    return f"{words.NAMES[method].capitalize()}, of {rows} rows: {'; '.join(parts)}."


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
