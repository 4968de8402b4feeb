"""`paretoscope recommend`: the models to try first, and what trying only those may cost."""

from __future__ import annotations

import argparse

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.defaults import DEFAULT_SIZE

from . import options, outputs, terminal

SUMMARY = "Recommend the models to try first, and say what trying only those may cost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    parser.add_argument(
        "--size",
        type=int,
        default=DEFAULT_SIZE,
        metavar="N",
        help=f"how many models to list (default: {DEFAULT_SIZE})",
    )
    options.add_weight_option(parser)
    options.add_group_option(parser)
    options.add_comparison_options(parser, missing="estimate")
    outputs.add_list_options(parser)


def run(args: argparse.Namespace) -> None:
    result = core.recommend(
        options.table_from(args),
        args.size,
        weights=args.weight,
        groups=args.group,
        **options.comparison_options(args),
    )
    lines = [describe.recommendation.headline(result), "", *_table(result), ""]
    outputs.give_list(
        args, result, result.to_dict(), lines + describe.recommendation.caveats(result)
    )


def _table(result: core.Recommendation) -> list[str]:
    costs = result.comparison.cost_columns
    header = ["", "model", "why", describe.recommendation.quality_header(result), *costs]
    rows = [
        [
            str(place + 1),
            name,
            describe.recommendation.reason(result, result.reasons[place]),
            describe.recommendation.mean(result, place),
            *(describe.models.cost(result.comparison, name, column) for column in costs),
        ]
        for place, name in enumerate(result.models)
    ]
    if chances := result.chance_on_front:
        header.append("chance on the front")
        for row, name in zip(rows, result.models, strict=True):
            row.append(describe.pick.share(chances[name]))
    return terminal.aligned(header, rows)
