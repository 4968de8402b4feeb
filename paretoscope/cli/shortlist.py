"""`paretoscope shortlist`: the few models worth trying."""

from __future__ import annotations

import argparse

from paretoscope import core
from paretoscope.core.advice import describe
from paretoscope.core.phrases import count, listed

from . import options, outputs, progress, terminal

SUMMARY = "Choose the few models worth trying, and say what skipping the rest can cost."


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)
    options.add_shortlist_options(parser)
    outputs.add_list_options(parser)


def run(args: argparse.Namespace) -> None:
    result = options.shortlist_from(args)
    progress.stage(f"Describing a list of {count(len(result.indices), 'model')}")
    words = {
        "headline": describe.shortlist.headline(result),
        "caveats": describe.shortlist.caveats(result),
    }
    outputs.give_list(args, result, result.to_dict() | words, _lines(result))


def _lines(result: core.Shortlist) -> list[str]:
    comparison = result.comparison
    rows = [[m.name, m.strength, m.deficit, f"{m.stands_for:,}"] for m in result.members]
    benchmarks = [
        name if higher else f"{name} (lower is better)"
        for name, higher in zip(comparison.benchmarks, comparison.higher_is_better, strict=True)
    ]
    lines = [
        describe.shortlist.headline(result),
        "",
        *terminal.aligned(["model", "strength", "largest deficit", "front models stood for"], rows),
        "",
        *describe.shortlist.caveats(result),
        "",
        f"Compared on {listed(benchmarks, limit=20)}.",
        f"On the Pareto front: {len(comparison.front):,} of "
        f"{count(len(comparison.names), 'model')}.",
        f"The list's radius is t = {result.radius:.6g}. {comparison.unit_sentence}",
    ]
    if gaps := result.own_promises:
        lines.append(f"In the benchmarks' own units, that is at most {listed(gaps, limit=20)}.")
    return lines
