"""`paretoscope pick`: the winner of the shortlist, from results on your own items."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.defaults import PRIORS

from . import options, progress, terminal

if TYPE_CHECKING:
    from paretoscope.core.advice.pick import Entry, Pick

SUMMARY = "Pick the winner of the shortlist from the models' results on your own items."
_MAX_OTHERS = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_results_options(parser, required=True)
    group = parser.add_argument_group("the pick")
    group.add_argument(
        "--prior",
        choices=PRIORS,
        default="uniform",
        help="where the exponential weights start (default: uniform)",
    )
    group.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the bootstrap's seed (default: 0)"
    )
    options.add_shortlist_options(parser)


def run(args: argparse.Namespace) -> None:
    shortlist = options.shortlist_from(args)
    results = options.results_from(args, shortlist.comparison.table)
    progress.stage("Comparing the results")
    result = core.pick(
        shortlist, results, higher_is_better=args.results_higher, prior=args.prior, seed=args.seed
    )
    notes, warnings = describe.pick.notes(result), describe.pick.warnings(result)
    verdict = describe.pick.verdict(result)
    terminal.notes([*shortlist.comparison.all_notes, *notes], doubts=shortlist.comparison.doubts)
    if args.json:
        terminal.notes(warnings)
        terminal.say_json(result.to_dict())
    else:
        terminal.say(*verdict, "", *_table(result), *([""] if warnings else []), *warnings)


def _table(result: Pick) -> list[str]:
    shown = result.models[: len(result.competitors) + _MAX_OTHERS]
    header = ["model", "status", "items", "mean score", "behind (95%)", "chance best", "weight"]
    lines = terminal.aligned(header, [_row(result, entry) for entry in shown])
    if hidden := len(result.models) - len(shown):
        lines.append(f"  … and {hidden:,} more; --json has them all.")
    return lines


def _row(result: Pick, entry: Entry) -> list[str]:
    behind = ""
    if entry.behind is not None and entry.name != result.choice:
        behind = f"{entry.behind:.3g}" + (f" ± {entry.margin:.2g}" if entry.margin else "")
    shares = ["", ""]
    if len(result.competitors) > 1:
        shares = [describe.pick.share(entry.chance_best), describe.pick.share(entry.weight)]
    return [
        entry.name,
        describe.pick.standing(result, entry),
        f"{entry.items:,}",
        "" if entry.score is None else f"{entry.score:.4g}",
        behind,
        *shares,
    ]
