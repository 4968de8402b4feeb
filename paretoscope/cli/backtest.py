"""`paretoscope backtest`: what such a list lost on columns that it had not seen."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from paretoscope.core.advice import describe
from paretoscope.core.phrases import listed

from . import options, progress, terminal

if TYPE_CHECKING:
    from paretoscope.core.advice.backtest import Backtest

SUMMARY = "Hide each benchmark in turn, choose a list from the rest, and report what that lost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_list_options(parser)
    group = parser.add_argument_group("the back-test")
    group.add_argument(
        "--hold-out",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="the numeric columns to play the new task, each in turn (default: every benchmark)",
    )


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.advice.backtest import backtest

    result = options.list_from(args)
    progress.stage("Hiding each benchmark in turn")
    test = backtest(result, hold_out=args.hold_out)
    terminal.notes(describe.backtest.notes(test))
    if args.json:
        terminal.say_json(test.to_dict())
    else:
        terminal.say(*_lines(test))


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
