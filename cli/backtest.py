"""`paretoscope backtest`: what such a shortlist lost on columns that it had not seen."""

import argparse

from paretoscope.core.advice.backtest import (
    CONTENDERS,
    Backtest,
    BudgetAdvice,
    backtest,
    study_budget,
)
from paretoscope.core.advice.describe import NAMES, verdict, warnings
from paretoscope.core.phrases import listed

from . import options, terminal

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
    group.add_argument(
        "--group",
        nargs="+",
        action="append",
        metavar="COLUMN",
        help="related columns, to be hidden together; repeat the option for each group",
    )
    group.add_argument(
        "--budget",
        type=int,
        metavar="N",
        help="also suggest a list size for N evaluations (models × items), if scores are rates",
    )


def run(args: argparse.Namespace) -> None:
    result = options.shortlist_from(args)
    directions = dict.fromkeys(args.higher or (), True) | dict.fromkeys(args.lower or (), False)
    test = backtest(result, hold_out=args.hold_out, groups=args.group, higher_is_better=directions)
    advice = None if args.budget is None else study_budget(result, test.plan).advise(args.budget)
    notes = _notes(test, directions)
    terminal.notes(notes)
    if args.json:
        words = {"verdict": verdict(test), "warnings": warnings(test), "notes": notes}
        terminal.say_json(test.to_dict() | words | {"budget": advice.to_dict() if advice else None})
    else:
        terminal.say(*_lines(test), *(_budget_lines(advice) if advice else []))


def _notes(test: Backtest, directions: dict[str, bool]) -> list[str]:
    """The comparison's notes, but for its claim that a held-out column's direction is idle."""
    comparison = test.result.comparison
    outside = [name for name in test.targets if name not in comparison.benchmarks]
    notes = comparison.all_notes
    if any(name in directions for name in outside):
        notes = [note for note in notes if not note.startswith("The direction set for")]
    for higher, word in ((True, "Higher"), (False, "Lower")):
        if names := [name for name in outside if test.targets[name].higher_is_better == higher]:
            notes.append(f"{word} is taken as better in the held-out {listed(names)}.")
    return notes


def _lines(test: Backtest) -> list[str]:
    rows = [
        [
            name,
            *(f"{value:.4g}" for value in (one.t, one.omega_0, one.omega_t)),
            f"{one.violations:,} of {one.comparable:,}",
            str(one.size),
            *(f"{one.regrets[contender]:.4g}" for contender in CONTENDERS),
        ]
        for name, one in test.targets.items()
    ]
    rows.append(["(average)", *[""] * 5, *(f"{mean:.4g}" for mean in test.mean_regrets.values())])
    header = ["hidden", "t", "omega(0)", "omega(t)", "violations", "size", *CONTENDERS]
    return [
        verdict(test),
        "",
        *terminal.aligned(header, rows),
        "",
        f"The last four columns are the regrets of {listed(list(NAMES.values()))}.",
        f"Regrets and omega are in the units of t. {test.result.comparison.unit_sentence}",
        *warnings(test),
    ]


def _budget_lines(advice: BudgetAdvice) -> list[str]:
    rows = [
        [f"{one.size:,}", f"{one.items:,}", f"{one.loss:.2f}", f"{one.floor:.2f}"]
        for one in advice.options
    ]
    header = ["models", "items each", "estimated loss (points)", "with endless items"]
    return ["", advice.sentence, "", *terminal.aligned(header, rows), "", *advice.notes]
