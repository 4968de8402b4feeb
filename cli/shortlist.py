"""`paretoscope shortlist`: the few models worth trying."""

import argparse
from pathlib import Path

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.advice.export import marked_table, shortlist_table
from paretoscope.core.phrases import count, listed
from paretoscope.core.spreadsheet import to_csv

from . import options, terminal

SUMMARY = "Choose the few models worth trying, and say what skipping the rest can cost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_shortlist_options(parser)
    group = parser.add_argument_group("more output")
    group.add_argument(
        "--why",
        nargs="+",
        action="extend",
        metavar="MODEL",
        help="say why these models are in the list, or why not",
    )
    group.add_argument("--csv", type=Path, metavar="OUT", help="write the shortlist as CSV")
    group.add_argument(
        "--marked-csv", type=Path, metavar="OUT", help="write every model and its status as CSV"
    )
    group.add_argument(
        "--report", type=Path, metavar="OUT", help="write a report with the figures, as HTML"
    )


def run(args: argparse.Namespace) -> None:
    outputs = [path for path in (args.csv, args.marked_csv, args.report) if path]
    _check_outputs(Path(args.file), outputs)
    if args.report and args.effort != "normal":
        raise core.InputError("A report shows the app's list. Leave out --effort or --report.")
    result = options.shortlist_from(args)
    answers = {name: describe.models.explain(result, name) for name in args.why or ()}
    if args.csv:
        _write(args.csv, to_csv(shortlist_table(result)))
    if args.marked_csv:
        _write(args.marked_csv, to_csv(marked_table(result)))
    if args.report:
        _write(args.report, _report(args, result))
    terminal.notes(result.comparison.all_notes)
    if args.json:
        words = {
            "headline": describe.shortlist.headline(result),
            "caveats": describe.shortlist.caveats(result),
            "why": answers,
        }
        terminal.say_json(result.to_dict() | words)
    else:
        terminal.say(*_lines(result), *([""] if answers else []), *answers.values())


def _lines(result: core.Shortlist) -> list[str]:
    comparison = result.comparison
    rows = [[m.name, m.strength, m.deficit, f"{m.stands_for:,}"] for m in result.members]
    benchmarks = [
        name if higher else f"{name} (lower is better)"
        for name, higher in zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
    ]
    lines = [
        describe.shortlist.headline(result),
        "",
        *terminal.aligned(["model", "strength", "largest deficit", "front models stood for"], rows),
        "",
        *describe.shortlist.caveats(result),
        "",
        f"Compared on {listed(benchmarks, limit=20)}.",
        f"On the Pareto front: {len(comparison.front):,} of "
        f"{count(len(comparison.names), 'model')}.",
        f"The list's radius is t = {result.radius:.6g}. {comparison.unit_sentence}",
    ]
    if gaps := result.own_promises:
        lines.append(f"In the benchmarks' own units, that is at most {listed(gaps, limit=20)}.")
    return lines


def _report(args: argparse.Namespace, result: core.Shortlist) -> bytes:
    # The other commands start faster without these.
    from paretoscope.ui.export import report_file
    from paretoscope.ui.workspace import Choices, Workspace

    comparison = result.comparison
    table = comparison.table
    directions = table.higher_is_better | comparison.changed_directions
    lower = frozenset(name for name, higher in directions.items() if not higher)
    workspace = Workspace(
        "standard input" if args.file == "-" else Path(args.file).name,
        b"",
        table,
        Choices(comparison.benchmarks, lower, args.scale, comparison.constraints),
        options.read_options(args),
        edits=options.edits(args),
    )
    return report_file(workspace, {"size": result.size, "t": result.t, "method": result.method})


def _check_outputs(source: Path, outputs: list[Path]) -> None:
    taken = {source.resolve(): "the table that is being read"}
    for path in outputs:
        if path.resolve() in taken:
            raise core.InputError(f"“{path}” is {taken[path.resolve()]}. Write to another file.")
        taken[path.resolve()] = "given for two outputs"


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise core.InputError(
            f"“{path}” cannot be written: {error.strerror}. Write to another file."
        ) from None
