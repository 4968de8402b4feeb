"""`paretoscope recommend`: the models to try first, and what trying only those may cost."""

from __future__ import annotations

import argparse
from pathlib import Path

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.phrases import count, listed

from . import options, outputs, progress, terminal

SUMMARY = "Recommend the models to try first, and say what trying only those may cost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_list_options(parser)
    group = parser.add_argument_group("more output")
    group.add_argument(
        "--why",
        nargs="+",
        action="extend",
        metavar="MODEL",
        help="say why these models are in the list, or why not",
    )
    group.add_argument("--csv", type=Path, metavar="OUT", help="write the list as CSV")
    group.add_argument(
        "--marked-csv", type=Path, metavar="OUT", help="write every model and its status as CSV"
    )
    outputs.add_report_options(group)


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.spreadsheet import to_csv

    result = options.list_from(args)
    answers = {name: result.why(name) for name in args.why or ()}
    if args.csv:
        outputs.write(args.csv, to_csv(result.to_frame()))
    if args.marked_csv:
        progress.stage("Ranking every model")
        outputs.write(args.marked_csv, to_csv(result.marked_table()))
    outputs.write_report(args, result)
    progress.stage(f"Describing a list of {count(len(result.indices), 'model')}")
    terminal.notes(describe.comparison.all_notes(result.comparison))
    if args.json:
        terminal.say_json(result.to_dict() | {"why": answers})
    else:
        terminal.say(*_lines(result), *([""] if answers else []), *answers.values())


def _lines(result: core.Recommendation) -> list[str]:
    comparison, n_models = result.comparison, len(result.indices)
    columns = [
        ("", [str(place + 1) for place in range(n_models)]),
        ("Model", result.models),
        *describe.recommendation.table(result, n_models, comparison.cost_columns),
    ]
    header, cells = zip(*columns, strict=True)
    benchmarks = [
        name if higher else f"{name} (lower is better)"
        for name, higher in zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
    ]
    lines = [
        result.headline,
        "",
        *terminal.aligned(header, zip(*cells, strict=True)),
        "",
        f"Compared on {listed(benchmarks, limit=20)}.",
        *describe.recommendation.caveats(result),
    ]
    if result.is_about_radius:
        radius = f"The list's radius is t = {result.radius:.6g}. {comparison.unit_sentence}"
        lines.append(f"{radius} {describe.radius.in_own_units(result)}".strip())
    return lines
