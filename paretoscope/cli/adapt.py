"""`paretoscope adapt`: how to predict in a target, and whether invariance helps there."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from paretoscope.core import InputError
from paretoscope.core.defaults import COLLECTIONS, DEFAULT_SCREEN, MAX_SCREEN
from paretoscope.core.notes import Note, sentences
from paretoscope.core.phrases import number

from . import outputs, progress, terminal

if TYPE_CHECKING:
    from paretoscope.core.environments.fitting import TargetFit
    from paretoscope.core.environments.study import Study

SUMMARY = "Say how best to predict in a target environment, and whether invariance helps."
_MAX_LISTED_SUBSETS = 5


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
        help="the columns to predict from (default: all others of numbers or categories)",
    )
    group.add_argument(
        "--categorical",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="the columns whose numbers are codes for categories",
    )
    group.add_argument(
        "--keep-wild",
        action="store_true",
        help="keep the rows with a value far from all others, such as -9999",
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
        "--n",
        type=_rows,
        help="ask whether invariance helps with N target rows, or “all” (default: a few dozen)",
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
        help="the estimators' subsets: all (default), those the sources accept, or the most stable",
    )
    group.add_argument("--seed", type=int, default=0, help="for the folds and the draws")
    group = parser.add_argument_group("the predictor, fitted on all target rows")
    group.add_argument(
        "--coefficients", type=Path, metavar="OUT", help="write the coefficients as CSV"
    )
    group.add_argument("--predict", metavar="FILE", help="new rows to predict for")
    group.add_argument(
        "--predictions",
        type=Path,
        metavar="OUT",
        help="write those rows and their predictions as CSV",
    )


def _rows(text: str) -> int | Literal["all"]:
    try:
        return "all" if text == "all" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is neither a whole number nor “all”") from None


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.environments import describe, report
    from paretoscope.core.environments.fitting import fit_target
    from paretoscope.core.spreadsheet import to_csv

    if (args.predict is None) != (args.predictions is None):
        raise InputError(
            "Give the new rows with --predict FILE, and --predictions OUT to write to."
        )
    names = (args.file, args.target_file, args.predict)
    if names.count("-") > 1:
        raise InputError("Only one of the files can be standard input.")
    data, target_data, new_rows = (sys.stdin.buffer.read() if n == "-" else n for n in names)
    progress.stage("Reading the data and fitting the estimators")
    fit = fit_target(
        data,
        response=args.response,
        environment=args.environment,
        target=args.target,
        target_data=target_data,
        features=args.features,
        categorical=args.categorical or (),
        # `--log` with no names gives an empty list, and means every column that has a logarithm.
        log=args.log or args.log == [],
        keep_wild=args.keep_wild,
        n=args.n,
        screen=args.screen,
        collection=args.collection,
        seed=args.seed,
        encoding=args.encoding,
    )
    notes = list(fit.note_records)
    if new_rows is not None:
        predictions = fit.predictor.predict(new_rows, encoding=args.encoding)
        notes += [
            Note("new-rows", f"In the new rows: {text}")
            for text in describe.prediction_notes(predictions)
        ]
        outputs.write(args.predictions, to_csv(report.prediction_table(fit.study, predictions)))
    if args.coefficients:
        outputs.write(args.coefficients, to_csv(fit.to_frame()))
    terminal.notes(notes)
    if args.json:
        terminal.say_json(fit.to_dict() | {"notes": sentences(notes)})
        return
    terminal.say(
        " ".join(describe.finding(fit.study, fit.verdict)),
        " ".join(describe.advice(fit.study, fit.verdict, fit.final)),
        describe.explanation(fit.verdict, fit.final, fit.predictor),
        describe.qualification(fit.verdict, fit.final),
    )
    terminal.say("", *_error_lines(fit))
    terminal.say("", *_coefficient_lines(fit))
    terminal.say("", *_subset_lines(fit.study, fit.n))


def _error_lines(fit: TargetFit) -> list[str]:
    from paretoscope.core.environments import describe
    from paretoscope.core.environments.methods import ORACLE, competitors

    study = fit.study
    errors = {n: study.mean_errors(n, fit.collection) for n in (fit.n, study.all_n)}
    rows = [
        [
            describe.label(method),
            *(describe.typical(at[method]) if method in at else "-" for at in errors.values()),
            describe.gist(method),
        ]
        for method in [*competitors(), ORACLE]
    ]
    header = ["typical error of", *(f"{n:,} rows" for n in errors), ""]
    return [describe.scoring(study), *terminal.aligned(header, rows)]


def _coefficient_lines(fit: TargetFit) -> list[str]:
    from paretoscope.core.environments import describe

    terms = {"(intercept)": fit.intercept, **fit.coef.to_dict()}
    rows = [[str(term), f"{value:.6g}"] for term, value in terms.items()]
    title = f"The predictor to use ({describe.label(fit.method)}):"
    return [title, *terminal.aligned(["term", "coefficient"], rows)]


def _subset_lines(study: Study, n: int) -> list[str]:
    from paretoscope.core.environments import describe, report
    from paretoscope.core.environments.verdicts import invariance_verdict

    table = report.subset_table(study, n)
    shown = table.head(_MAX_LISTED_SUBSETS).copy()
    for column in shown.columns[1:]:
        write = describe.p_value if column in report.P_VALUE_COLUMNS else number
        shown[column] = [write(value) for value in shown[column]]
    return [
        describe.invariance(invariance_verdict(study, n)),
        describe.stability(study),
        f"The {len(table):,} subsets, ranked on {n:,} target rows (the first {len(shown)}):",
        *terminal.aligned(list(shown.columns), shown.to_numpy().tolist()),
    ]
