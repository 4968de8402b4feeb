"""`paretoscope adapt`: whether a subset of features from other environments helps on a target."""

import argparse
import sys

from paretoscope.core import InputError
from paretoscope.core.environments import (
    COLLECTIONS,
    DEFAULT_SCREEN,
    MAX_SCREEN,
    Choices,
    Data,
    Study,
    build_problem,
    choose,
    describe,
    error_verdict,
    invariance_verdict,
    read_data,
    report,
)
from paretoscope.core.invariance.estimators import ESTIMATORS
from paretoscope.core.phrases import number

from . import terminal

SUMMARY = "Test feature subsets for invariance, and score each way to adapt to a target."
_MAX_LISTED_SUBSETS = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one row a sample, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    group = parser.add_argument_group("the data")
    group.add_argument("--response", required=True, metavar="Y", help="the column to predict")
    group.add_argument("--environment", metavar="COLUMN", help="the column naming environments")
    target = group.add_mutually_exclusive_group(required=True)
    target.add_argument("--target", metavar="NAME", help="the environment to predict in")
    target.add_argument("--target-file", metavar="FILE", help="the target's rows, as a second file")
    group.add_argument(
        "--encoding",
        metavar="NAME",
        help="the files' text encoding, such as cp1250 (default: detected)",
    )
    group.add_argument(
        "--features",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="the columns to predict from (default: every other column of numbers)",
    )
    group.add_argument(
        "--log",
        nargs="*",
        action="extend",
        metavar="COLUMN",
        help="take logarithms of these columns; with none named, of all that are positive",
    )
    group = parser.add_argument_group("the study")
    group.add_argument(
        "--n", type=int, help="how many target rows may be used (default: a few dozen)"
    )
    group.add_argument(
        "--screen",
        type=int,
        metavar="K",
        help=f"form subsets from K features (default: all, or {DEFAULT_SCREEN} beyond {MAX_SCREEN})",
    )
    group.add_argument(
        "--collection",
        choices=COLLECTIONS,
        default="all",
        help="the estimators' subsets: all (default), or those that the sources accept",
    )
    group.add_argument("--seed", type=int, default=0, help="for the split and the draws")


def run(args: argparse.Namespace) -> None:
    data = _read(args)
    choices = _choose(data, args)
    problem = build_problem(data, choices, seed=args.seed)
    study = Study(problem, screen=choices.screen, seed=args.seed)
    n = study.default_n if args.n is None else args.n
    study.check_n(n)
    collection = args.collection

    notes = []
    if args.environment is None and choices.environment:
        notes.append(f"“{choices.environment}” is taken to name the environments.")
    notes += describe.notes(study)
    caveats = [describe.collection_fallback(study, collection), describe.too_few_rows(study, n)]
    notes += [caveat for caveat in caveats if caveat]
    terminal.notes(notes)

    if args.json:
        terminal.say_json(report.to_dict(study, n, collection) | {"notes": notes})
        return
    terminal.say(
        describe.errors(error_verdict(study, n, collection)),
        describe.invariance(invariance_verdict(study, n)),
    )
    terminal.say("", *_subset_lines(study, n))
    terminal.say("", *_error_lines(study, n, collection))
    terminal.say("", *_coefficient_lines(study, n, collection))


def _read(args: argparse.Namespace) -> Data:
    if args.file == args.target_file == "-":
        raise InputError("Only one of the two files can be standard input.")
    source, target = (
        sys.stdin.buffer.read() if name == "-" else name for name in (args.file, args.target_file)
    )
    return read_data(source, target=target, encoding=args.encoding)


def _choose(data: Data, args: argparse.Namespace) -> Choices:
    # `--log` with no names gives an empty list, and means every column that has a logarithm.
    log_all = args.log == []
    return choose(
        data,
        response=args.response,
        environment=args.environment,
        target=args.target,
        features=args.features,
        log=args.log or log_all,
        screen=args.screen,
    )


def _subset_lines(study: Study, n: int) -> list[str]:
    table = report.subset_table(study, n)
    shown = table.head(_MAX_LISTED_SUBSETS).copy()
    for column in shown.columns[1:]:
        write = describe.p_value if column in report.P_VALUE_COLUMNS else number
        shown[column] = [write(value) for value in shown[column]]
    title = f"The {len(table):,} subsets, ranked on {n:,} target rows (the first {len(shown)}):"
    return [title, *terminal.aligned(list(shown.columns), shown.to_numpy().tolist())]


def _error_lines(study: Study, n: int, collection: str) -> list[str]:
    rows = []
    for size in sorted({*study.grid, n}):
        errors = study.mean_errors(size, collection)
        cells = [number(errors[method]) if method in errors else "-" for method in ESTIMATORS]
        mark = " *" if size == n else ""
        rows.append([f"{size:,}{mark}", *cells])
    header = ["n", *map(describe.label, ESTIMATORS)]
    return [describe.scoring(study), *terminal.aligned(header, rows), describe.ORACLE]


def _coefficient_lines(study: Study, n: int, collection: str) -> list[str]:
    table = report.coefficient_table(study, n, collection, labelled=True)
    rows = [
        [term, *(f"{value:.4g}" for value in values)]
        for term, *values in table.itertuples(index=False)
    ]
    return [f"Coefficients, from {n:,} target rows:", *terminal.aligned(list(table.columns), rows)]
