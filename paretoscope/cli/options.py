"""The options that commands share, each group beside the function that acts on it."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paretoscope import core
from paretoscope.core.defaults import DEFAULT_SIZE, EFFORTS, FAILED_RUNS, LAYOUTS, MISSING, SCALES
from paretoscope.core.phrases import listed

from . import progress

if TYPE_CHECKING:
    from paretoscope.core.advice.commands import Origin
    from paretoscope.core.tables import Edit


def add_table_options(parser: argparse.ArgumentParser, *, is_optional: bool = False) -> None:
    """The file, how to read it, and `--json`."""
    parser.add_argument(
        "files",
        nargs="*" if is_optional else "+",
        metavar="FILE",
        help="a benchmark table, a folder or a zip archive; several are joined; - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    group = parser.add_argument_group("reading the file")
    group.add_argument("--sheet", metavar="NAME", help="a workbook's sheet, or a document's table")
    group.add_argument(
        "--layout", choices=LAYOUTS, help="one row a model, one column a model, or one row a score"
    )
    group.add_argument(
        "--header-row", type=int, metavar="N", help="the first row of the header, counted from 0"
    )
    group.add_argument(
        "--header-rows", type=int, metavar="N", help="how many rows the header has; 0 for none"
    )
    for option, text in {
        "--model-column": "the column that names the models",
        "--benchmark-column": "the column that names the benchmarks, unless the layout is wide",
        "--value-column": "the column of the scores, in a long table",
    }.items():
        group.add_argument(
            option, action="append", metavar="NAME", help=f"{text}; repeat for several"
        )
    group.add_argument(
        "--success-column",
        metavar="NAME[=WORD]",
        help="the column that says whether a run succeeded, and the word that means so",
    )
    group.add_argument(
        "--failed-runs",
        choices=FAILED_RUNS,
        help="count failed runs as the worst score or as missing, or keep them (default: worst)",
    )
    group.add_argument(
        "--encoding",
        metavar="NAME",
        help="a text file's encoding, such as cp1250 (default: detected)",
    )
    group.add_argument(
        "--match",
        nargs="+",
        action="extend",
        metavar="COLUMN=OTHER",
        help="with several files, take a column of one for a column of another",
    )
    group.add_argument(
        "--set",
        nargs=3,
        action="append",
        default=[],
        metavar=("MODEL", "COLUMN", "VALUE"),
        help="correct a cell; a model that the table lacks is added",
    )


def table_from(args: argparse.Namespace) -> core.BenchmarkTable:
    """Read the table that `add_table_options` describes."""
    from paretoscope.core.tables import apply_edits

    if [*args.files, *(getattr(args, "results", None) or ())].count("-") > 1:
        raise core.InputError("Only one file can come from standard input. Give the other's path.")
    progress.stage("Reading the table")
    table = core.read_table(_sources(args.files), **read_options(args))
    progress.stage("Comparing the models")
    return apply_edits(table, edits(args))


def _sources(paths: list[str]) -> list[str | bytes]:
    from paretoscope.core.tables import MAX_BYTES

    return [sys.stdin.buffer.read(MAX_BYTES + 1) if path == "-" else path for path in paths]


def read_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `read_table`."""
    from paretoscope.core.tables import READ_OPTIONS

    return {name: getattr(args, name) for name in READ_OPTIONS}


def edits(args: argparse.Namespace) -> tuple[Edit, ...]:
    """The cells that `--set` corrects."""
    from paretoscope.core.tables import Edit

    return tuple(Edit(*(word.strip() for word in cell)) for cell in args.set)


def origin_from(args: argparse.Namespace) -> Origin:
    """The files that the options name, and how they are read."""
    from paretoscope.core.advice.commands import Origin

    def names(paths: list[str] | None) -> list[str]:
        return [
            "standard input" if path == "-" else Path(path).name or path for path in paths or ()
        ]

    return Origin(
        listed(names(args.files), limit=2),
        read_options(args),
        edits(args),
        files=names(args.files),
        results_files=names(getattr(args, "results", None)),
        results_options=_results_options(args) if getattr(args, "results", None) else {},
    )


def _results_options(args: argparse.Namespace) -> dict[str, Any]:
    options = {
        name: getattr(args, name)
        for name in ("scoring", "clusters", "conflicts", "failures", "rescale")
    }
    return options | {"higher_is_better": args.results_higher}


def add_comparison_options(parser: argparse.ArgumentParser) -> None:
    """What to compare the models on."""
    group = parser.add_argument_group("comparing the models")
    for option, text in {
        "--benchmarks": "the columns to compare on (default: those that inspect shows as chosen)",
        "--higher": "columns in which higher is better, whatever was guessed",
        "--lower": "columns in which lower is better, whatever was guessed",
    }.items():
        group.add_argument(option, nargs="+", action="extend", metavar="COLUMN", help=text)
    group.add_argument(
        "--scale",
        choices=SCALES,
        default="auto",
        help="the unit of gaps and of t (default: raw if the columns share a unit, otherwise range)",
    )
    group.add_argument(
        "--missing",
        choices=MISSING,
        default="estimate",
        help="estimate missing scores, or drop the models that lack one (default: estimate)",
    )
    group.add_argument(
        "--weight",
        dest="weights",
        nargs="+",
        action="extend",
        metavar="BENCHMARK=W",
        help="how much a benchmark resembles your task, as in GSM8K=3; the others have weight 1",
    )

    group = parser.add_argument_group("limits and preferences")
    for option, (value, text) in {
        "--limit": (
            "RULE",
            'compare only models that meet these, as in "size<=13" or "licence=MIT"',
        ),
        "--keep": ("MODEL", "models that the list must hold"),
        "--exclude": ("MODEL", "models to rule out"),
        "--log": ("COLUMN", "columns to compare by ratio, such as a cost"),
        "--tolerance": (
            "COLUMN=AMOUNT",
            "what t = 1 means on a benchmark, as in accuracy=1 cost=10%%",
        ),
    }.items():
        group.add_argument(option, nargs="+", action="extend", default=[], metavar=value, help=text)


def comparison_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords that `add_comparison_options` describes."""
    names = (
        "benchmarks",
        "scale",
        "missing",
        "weights",
        "limit",
        "keep",
        "exclude",
        "log",
        "tolerance",
    )
    directions = {"higher": args.higher or (), "lower": args.lower or ()}
    return {name: getattr(args, name) for name in names} | directions


def add_results_options(parser: argparse.ArgumentParser) -> None:
    """The file of results on single items, and how to read it."""
    group = parser.add_argument_group("your results")
    group.add_argument(
        "--results",
        nargs="+",
        action="extend",
        metavar="ITEMS",
        help="files or folders of results on single items; - for standard input",
    )
    group.add_argument(
        "--results-encoding", metavar="NAME", help="like --encoding, for the results"
    )
    group.add_argument(
        "--clusters",
        metavar="NAME",
        help="the results' column or row that groups related items, such as those on one passage",
    )
    group.add_argument(
        "--scoring",
        metavar="NAME",
        help="the filter, metric, scorer or column to use, where each item has several",
    )
    group.add_argument(
        "--conflicts",
        metavar="HOW",
        help="where files give one evaluation different scores: later, earlier, mean, or apart if "
        "they are different items",
    )
    group.add_argument(
        "--failures",
        metavar="HOW",
        help="how attempts count that ended in an error: worst, or gaps to run them again",
    )
    group.add_argument(
        "--rescale",
        metavar="YES|NO",
        type=str.lower,
        help="whether to divide the results of a model that is scored out of 100, among others out of 1",
    )
    direction = group.add_mutually_exclusive_group()
    for way in ("higher", "lower"):
        direction.add_argument(
            f"--results-{way}",
            dest="results_higher",
            action="store_const",
            const=way == "higher",
            help=f"{way} results are better, whatever was guessed",
        )


def results_from(args: argparse.Namespace, models: list[str]) -> core.ItemResults:
    """Read the results that `add_results_options` describes."""
    progress.stage("Reading the results")
    try:
        return core.read_items(
            _sources(args.results),
            models=models,
            encoding=args.results_encoding,
            **_results_options(args),
        )
    except core.InputError as error:
        raise type(error)(f"--results: {error}") from None


def add_list_options(parser: argparse.ArgumentParser) -> None:
    """What to compare the models on, and how to choose a list of them."""
    group = parser.add_argument_group("choosing the list")
    steering = group.add_mutually_exclusive_group()
    steering.add_argument(
        "--size", type=int, metavar="N", help=f"how many models to list (default: {DEFAULT_SIZE})"
    )
    steering.add_argument(
        "--t", type=float, metavar="T", help="list as few models as keep the radius within T"
    )
    group.add_argument(
        "--method",
        metavar="NAME",
        help="how to choose: portfolio, cover or mean (default: portfolio, or with --t, cover)",
    )
    group.add_argument(
        "--effort",
        choices=EFFORTS,
        default="normal",
        help="how hard to search for a cover (default: normal)",
    )
    group.add_argument(
        "--group",
        nargs="+",
        action="append",
        type=str.strip,
        metavar="COLUMN",
        help="related columns, to be hidden together; repeat the option for each group",
    )
    add_comparison_options(parser)


def list_from(args: argparse.Namespace) -> core.Recommendation:
    """Make the list that the table options and `add_list_options` describe."""
    return core.recommend(
        table_from(args),
        DEFAULT_SIZE if args.size is None else args.size,
        method=args.method,
        t=args.t,
        effort=args.effort,
        groups=args.group,
        **comparison_options(args),
    )
