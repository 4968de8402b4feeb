"""`paretoscope plan`: the next round of tests on your own task, or the model to use."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from pathlib import Path

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.defaults import DEFAULT_CANDIDATES, DEFAULT_ROUNDS, DEFAULT_SIZE

from . import options, outputs, progress, terminal

SUMMARY = "Plan the next round of tests on your own task, or say which model to use."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    group = parser.add_argument_group("the plan")
    group.add_argument(
        "--budget",
        type=int,
        metavar="N",
        help="the evaluations (one model on one item) to spend in all, those in the results included "
        "(default: none, so decide on the results)",
    )
    for option, (default, text) in {
        "--max-items": (None, "how many items you have (default: plenty)"),
        "--size": (DEFAULT_CANDIDATES, "how many models to consider (default: %(default)s)"),
        "--rounds": (
            DEFAULT_ROUNDS,
            "how many rounds to spend the budget in (default: %(default)s)",
        ),
    }.items():
        group.add_argument(option, type=int, default=default, metavar="N", help=text)
    options.add_results_options(parser)
    options.add_comparison_options(parser)
    group = parser.add_argument_group("more output")
    group.add_argument(
        "--template",
        type=Path,
        metavar="OUT",
        help="write the results so far, and a line to fill in for each evaluation of the next round",
    )
    group.add_argument("--report", type=Path, metavar="OUT", help="write a report, as HTML")


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.advice.item_files import template
    from paretoscope.core.advice.recommend import recommend_from
    from paretoscope.core.tables import NoResults

    table, results = options.table_from(args), None
    if args.results:
        with suppress(NoResults):
            results = options.results_from(args, table)
        if results is None:
            terminal.notes(["The results file holds no results yet."])
    progress.stage("Planning the next round")
    plan = core.plan(
        table,
        results,
        budget=args.budget,
        size=args.size,
        rounds=args.rounds,
        max_items=args.max_items,
        higher_is_better=args.results_higher,
        **options.comparison_options(args),
    )
    if args.template:
        _write_template(args.template, template(plan))
    if args.report:
        outputs.write_report(
            args, recommend_from(plan.comparison, min(DEFAULT_SIZE, plan.size)), plan
        )
    warnings = describe.plan.warnings(plan)
    terminal.notes([*describe.comparison.all_notes(plan.comparison), *describe.plan.notes(plan)])
    if args.json:
        terminal.notes(warnings)
        terminal.say_json(plan.to_dict())
    else:
        terminal.say(*_lines(plan), *([""] if warnings else []), *warnings)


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
    rows = [
        [
            one.name,
            f"{one.next:,}" if one.next else "",
            f"{one.items:,}",
            "" if one.score is None else describe.plan.mean_result(plan, one.score),
            describe.amounts.share(one.chance_best),
        ]
        for one in shown
    ]
    header = ["Model", "Items to run now", "Items run", "Mean result", "Chance to be best"]
    for name, texts in describe.plan.learner_columns(plan, shown).items():
        header.append(name)
        rows = [[*row, text] for row, text in zip(rows, texts, strict=True)]
    if plan.stop:
        for row in (header, *rows):
            del row[1]
    table, decision = terminal.aligned(header, rows), " ".join(describe.plan.decision(plan))
    if learners := describe.plan.learners(plan):
        table += ["", learners]
    if plan.stop:
        return [decision, "", *table]
    return [
        " ".join(describe.plan.next_round(plan)),
        "",
        *table,
        "",
        describe.plan.SAME_ORDER,
        decision,
    ]
