"""`paretoscope backtest`: what such a shortlist lost on columns that it had not seen."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from paretoscope.core.advice import describe
from paretoscope.core.phrases import listed

from . import options, progress, terminal

if TYPE_CHECKING:
    from paretoscope.core.advice.backtest import Backtest, BudgetAdvice

SUMMARY = "Hide each benchmark in turn, shortlist from the rest, and report what that lost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_shortlist_options(parser)
    group = parser.add_argument_group("the back-test")
    group.add_argument(
        "--hold-out",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="the numeric columns to play the new task, each in turn (default: every benchmark)",
    )
    options.add_group_option(parser)
    group.add_argument(
        "--budget",
        type=int,
        metavar="N",
        help="also suggest a list size for N evaluations (models × items), if scores are rates",
    )


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.advice.backtest import backtest, study_budget

    result = options.shortlist_from(args)
    progress.stage("Hiding each benchmark in turn")
    directions = dict.fromkeys(args.higher or (), True) | dict.fromkeys(args.lower or (), False)
    test = backtest(result, hold_out=args.hold_out, groups=args.group, higher_is_better=directions)
    advice = None if args.budget is None else study_budget(result, test.plan).advise(args.budget)
    notes = describe.backtest.notes(test)
    terminal.notes(notes, doubts=result.comparison.doubts)
    if args.json:
        terminal.say_json(test.to_dict() | {"budget": advice.to_dict() if advice else None})
    else:
        terminal.say(*_lines(test), *(_budget_lines(advice) if advice else []))


def _lines(test: Backtest) -> list[str]:
    from paretoscope.core.advice.backtest import CONTENDERS

    rows = [
        [
            name,
            *(f"{value:.4g}" for value in (outcome.t, outcome.omega_0, outcome.omega_t)),
            f"{outcome.violations:,} of {outcome.comparable:,}",
            str(outcome.size),
            *(f"{outcome.regrets[contender]:.4g}" for contender in CONTENDERS),
        ]
        for name, outcome in test.targets.items()
    ]
    rows.append(["(average)", *[""] * 5, *(f"{mean:.4g}" for mean in test.mean_regrets.values())])
    lists = [describe.backtest.contender(test, name) for name in CONTENDERS]
    header = ["hidden", "t", "omega(0)", "omega(t)", "violations", "size", *CONTENDERS]
    return [
        describe.backtest.verdict(test),
        "",
        *terminal.aligned(header, rows),
        "",
        f"The last {len(lists)} columns are the regrets of {listed(lists, limit=len(lists))}.",
        f"Regrets and omega are in the units of t. {test.result.comparison.unit_sentence}",
        *describe.backtest.warnings(test),
    ]


def _budget_lines(advice: BudgetAdvice) -> list[str]:
    rows = [
        [f"{option.size:,}", f"{option.items:,}", f"{option.loss:.2f}", f"{option.floor:.2f}"]
        for option in advice.options
    ]
    header = ["models", "items each", "estimated loss (points)", "with endless items"]
    return [
        "",
        describe.budget.headline(advice),
        "",
        *terminal.aligned(header, rows),
        "",
        *describe.budget.notes(advice),
    ]
