"""`paretoscope plan`: the next round of tests on your own task, or the model to use."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.defaults import (
    DEFAULT_CANDIDATES,
    DEFAULT_MODELS,
    DEFAULT_ROUNDS,
    DEFAULT_SIZE,
)

from . import options, outputs, progress, running, terminal

if TYPE_CHECKING:
    from paretoscope.core.advice.plan import PlanOptions

SUMMARY = "Plan or run tests on your own task, and say which model to use."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser, is_optional=True)
    group = parser.add_argument_group("the plan")
    group.add_argument(
        "--budget",
        type=float,
        metavar="N",
        help="the evaluations (one model on one item) or, with prices, the money to spend in all, "
        "the results included (default: none, so decide on the results)",
    )
    group.add_argument(
        "--cost", metavar="COLUMN", help="the column with the price of one evaluation"
    )
    group.add_argument(
        "--margin",
        type=float,
        default=0,
        metavar="M",
        help="choose the cheapest model within M of the best, in the results' units",
    )
    for option, (value, text) in {
        "--price": (
            "MODEL=P",
            "the price of one evaluation, for models that --cost lacks or in its place",
        ),
        "--also": ("MODEL", "your own candidates, which need no table"),
    }.items():
        group.add_argument(option, nargs="+", action="extend", default=[], metavar=value, help=text)
    group.add_argument(
        "--current", metavar="MODEL", help="the model that you use now, to compare with"
    )
    for option, (default, text) in {
        "--max-items": (None, "how many items you have"),
        "--max-models": (DEFAULT_MODELS, "how many models you are willing to set up"),
        "--candidates": (DEFAULT_CANDIDATES, "how many of the table's models to consider"),
        "--rounds": (DEFAULT_ROUNDS, "how many rounds to spend the budget in"),
    }.items():
        text += f" (default: {default or 'plenty'})"
        group.add_argument(option, type=int, default=default, metavar="N", help=text)
    running.add_options(parser)
    options.add_results_options(parser)
    options.add_comparison_options(parser)
    group = parser.add_argument_group("more output")
    group.add_argument(
        "--template",
        type=Path,
        metavar="OUT",
        help="write the results so far, and a line to fill in for each evaluation of the next round",
    )
    outputs.add_report_options(group)


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.advice.comparison import compare_source
    from paretoscope.core.advice.item_files import template
    from paretoscope.core.advice.plan import known_names, plan_from
    from paretoscope.core.advice.recommend import recommend_from

    asked, comparison = _plan_options(args), None
    if args.files:
        comparison = compare_source(options.table_from(args), **options.comparison_options(args))
    notes = describe.comparison.all_notes(comparison) if comparison else []
    if running.is_asked(args):
        terminal.notes(notes)  # A doubt about the table belongs before any money is spent.
        notes = []
        plan = running.run(args, comparison, asked)
    else:
        results = _results(args, known_names(comparison, asked))
        progress.stage("Planning the next round")
        plan = plan_from(comparison, results, asked)
    if args.template:
        _write_template(args.template, template(plan))
    if args.report:
        listed = recommend_from(comparison, min(DEFAULT_SIZE, asked.size)) if comparison else None
        outputs.write_report(args, listed, plan)
    terminal.notes([*notes, *describe.plan.notes(plan)])
    if args.json:
        terminal.notes(plan.warnings)
        terminal.say_json(plan.to_dict())
    else:
        terminal.say(*_lines(plan), *([""] if plan.warnings else []), *plan.warnings)


def _plan_options(args: argparse.Namespace) -> PlanOptions:
    from paretoscope.core.advice.plan import PlanOptions, read_prices

    prices = read_prices(args.price)
    return PlanOptions(
        budget=args.budget,
        cost=args.cost or prices or None,
        own_prices=prices,
        margin=args.margin,
        also=args.also,
        current=args.current,
        max_models=args.max_models,
        size=args.candidates,
        rounds=args.rounds,
        max_items=args.max_items,
        higher_is_better=args.results_higher,
    )


def _results(args: argparse.Namespace, models: list[str]) -> core.ItemResults | None:
    from paretoscope.core.tables import NoResults

    try:
        return options.results_from(args, models) if args.results else None
    except NoResults:
        terminal.notes(["The results file holds no results yet."])
        return None


def _write_template(path: Path, content: bytes) -> None:
    """Running an earlier round's command again must not wipe out a template that was filled in."""
    existing = Path(os.path.expanduser(path))
    if _holds_results(existing) and existing.read_bytes() != content:
        raise core.InputError(
            f"“{path}” already holds results. Write the template to another file."
        )
    outputs.write(path, content)


def _holds_results(path: Path) -> bool:
    with suppress(core.InputError):
        return os.path.isfile(path) and core.read_items(path) is not None
    return False


def _lines(plan: core.Plan) -> list[str]:
    shown = [one for one in plan.candidates if one.items or one.next or one.name == plan.choice]
    columns = {"Model": [one.name for one in shown]}
    if not plan.stop:
        columns["Items to run now"] = [f"{one.next:,}" if one.next else "" for one in shown]
    columns |= describe.plan.table(plan, shown) | describe.plan.learner_columns(plan, shown)
    table = terminal.aligned(list(columns), zip(*columns.values(), strict=True))
    decision = " ".join(describe.plan.decision(plan))
    more = filter(None, [describe.plan.against_current(plan), describe.plan.learners(plan)])
    if plan.stop:
        closing = [*filter(None, [describe.plan.spending(plan)]), *more]
        return [decision, "", *table, *([""] if closing else []), *closing]
    next_round = " ".join(describe.plan.next_round(plan))
    return [next_round, "", *table, "", describe.plan.SAME_ORDER, decision, *more]
