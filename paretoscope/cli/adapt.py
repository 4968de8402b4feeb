"""`paretoscope adapt`: how to predict in a target, and whether invariance helps there."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from paretoscope.core import InputError
from paretoscope.core.defaults import COLLECTIONS, DEFAULT_SCREEN, MAX_SCREEN, ROW_KINDS, TASKS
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
    group.add_argument(
        "--response",
        required=True,
        metavar="Y",
        help="the column to predict: numbers or two classes",
    )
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
    group.add_argument(
        "--task",
        choices=TASKS,
        help="whether a response of a few whole numbers is amounts or classes",
    )
    group.add_argument(
        "--positive",
        metavar="CLASS",
        help="the class to give the probability of (default: yes, true or 1)",
    )
    group = parser.add_argument_group("rows that are held out together (default: detected)")
    units = group.add_mutually_exclusive_group()
    units.add_argument(
        "--group", metavar="COLUMN", help="those with one value, such as a patient's ID"
    )
    units.add_argument(
        "--time", metavar="COLUMN", help="blocks, in the order of these dates or numbers"
    )
    units.add_argument("--rows", choices=ROW_KINDS, help="none, or blocks in the order of the file")
    group = parser.add_argument_group("the study")
    group.add_argument(
        "--n",
        type=_rows,
        help="also ask whether invariance would help with only N target rows (default: all)",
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
    from paretoscope.core.environments.verdicts import verdict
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
        task=args.task,
        positive=args.positive,
        group=args.group,
        time=args.time,
        rows=args.rows,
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
    progress.stage("Testing the subsets, and trying fewer rows")
    if args.json:
        terminal.say_json(fit.to_dict() | {"notes": sentences(notes)})
        return
    study, final = fit.study, fit.final
    half = verdict(study, study.half_n, fit.collection)
    fewer = fit.verdict if fit.n < final.n else half
    terminal.say(
        " ".join(describe.finding(study, final)),
        " ".join(describe.advice(study, final)),
        describe.explanation(study, final, fit.collection),
        describe.qualification(study, final),
        *([describe.calibration(fit.calibration, final)] if fit.calibration else []),
        "",
        f"Would more rows help? {describe.with_more_rows(study, half, final)}",
        f"What if you had fewer? {' '.join(describe.with_fewer_rows(study, fewer))}",
    )
    terminal.say("", *_error_lines(fit, fewer.n))
    terminal.say("", *_coefficient_lines(fit))
    terminal.say("", *_subset_lines(fit.study, fit.n))


def _error_lines(fit: TargetFit, fewer: int) -> list[str]:
    from paretoscope.core.environments import describe
    from paretoscope.core.environments.methods import ORACLE, competitors

    study = fit.study
    errors = {n: study.mean_errors(n, fit.collection) for n in (study.all_n, fewer)}
    rows = [
        [
            describe.label(method),
            *(describe.error(study, at[method]) if method in at else "-" for at in errors.values()),
            describe.gist(method),
        ]
        for method in [*competitors(), ORACLE]
    ]
    header = [f"{describe.error_name(study)} of", *(f"{n:,} rows" for n in errors), ""]
    return [describe.scoring(study), *terminal.aligned(header, rows)]


def _coefficient_lines(fit: TargetFit) -> list[str]:
    from paretoscope.core.environments import describe

    terms = {"(intercept)": fit.intercept, **fit.coef.to_dict()}
    rows = [[str(term), f"{value:.6g}"] for term, value in terms.items()]
    title = describe.how_to_apply(fit.study, fit.method)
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
        describe.shifts(study),
        f"The {len(table):,} subsets, ranked on {n:,} target rows (the first {len(shown)}):",
        *terminal.aligned(list(shown.columns), shown.to_numpy().tolist()),
    ]
