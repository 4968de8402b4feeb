"""`paretoscope adapt`: whether a subset of features from other environments helps on a target."""

import argparse
import sys

from paretoscope.core import InputError
from paretoscope.core.environments import (
    COLLECTIONS,
    MOST_VARIED,
    SCREENED,
    Study,
    build_problem,
    choose,
    read_data,
    report,
    words,
)
from paretoscope.core.phrases import number

from . import terminal

SUMMARY = "Test feature subsets for invariance, and score each way to adapt to a target."
_LISTED = 10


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
        help=f"form subsets from K features (default: all, or {SCREENED} beyond {MOST_VARIED})",
    )
    group.add_argument(
        "--collection",
        choices=COLLECTIONS,
        default="all",
        help="the estimators' subsets: all (default), or those that the sources accept",
    )
    group.add_argument("--seed", type=int, default=0, help="for the split and the draws")


def run(args: argparse.Namespace) -> None:
    study, notes = _study(args)
    n = study.default_n if args.n is None else study.check(args.n)
    notes += words.notes(study)
    notes += filter(None, [words.fallback(study, args.collection), words.too_few(study, n)])
    terminal.notes(notes)
    if args.json:
        terminal.say_json(report.to_dict(study, n, args.collection) | {"notes": notes})
        return
    terminal.say(words.verdict(study, n, args.collection), words.invariance(study, n))
    for section in (_subsets, _errors, _coefficients):
        terminal.say("", *section(study, n, args.collection))


def _study(args: argparse.Namespace) -> tuple[Study, list[str]]:
    if args.file == args.target_file == "-":
        raise InputError("Only one of the two files can be standard input.")
    source, target = (
        sys.stdin.buffer.read() if name == "-" else name for name in (args.file, args.target_file)
    )
    data = read_data(source, target=target)
    choices = choose(
        data,
        response=args.response,
        environment=args.environment,
        target=args.target,
        features=args.features,
        log=args.log == [] or args.log or (),
        screen=args.screen,
    )
    guessed = choices.environment if args.environment is None else None
    notes = [f"“{guessed}” is taken to name the environments."] if guessed else []
    problem = build_problem(data, choices, seed=args.seed)
    return Study(problem, screen=choices.screen, seed=args.seed), notes


def _subsets(study: Study, n: int, collection: str) -> list[str]:
    table = report.subset_table(study, n)
    formats = [words.p_value if name.startswith("p,") else number for name in table.columns]
    rows = [
        [name, *(write(value) for write, value in zip(formats[1:], values, strict=True))]
        for name, *values in table.head(_LISTED).itertuples(index=False)
    ]
    title = f"The {len(table):,} subsets, ranked on {n:,} target rows (the first {len(rows)}):"
    return [title, *terminal.aligned(list(table.columns), rows)]


def _errors(study: Study, n: int, collection: str) -> list[str]:
    rows = []
    for size in sorted({*study.grid, n}):
        scores = [study.score(method, size, collection) for method in words.NAMES]
        cells = [number(score.mean) if score else "-" for score in scores]
        rows.append([f"{size:,}" + " *" * (size == n), *cells])
    return [words.split(study), *terminal.aligned(["n", *words.NAMES.values()], rows), words.ORACLE]


def _coefficients(study: Study, n: int, collection: str) -> list[str]:
    table = report.coefficient_table(study, n, collection)
    header = [words.NAMES.get(name, name) for name in table.columns]
    rows = [
        [term, *(f"{value:.4g}" for value in values)]
        for term, *values in table.itertuples(index=False)
    ]
    return [f"Coefficients, from {n:,} target rows:", *terminal.aligned(header, rows)]
