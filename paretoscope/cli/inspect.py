"""`paretoscope inspect`: show how a file is read."""

from __future__ import annotations

import argparse
from typing import Any

from paretoscope import core
from paretoscope.core.notes import Note, sentences
from paretoscope.core.phrases import count

from . import options, terminal

SUMMARY = "Show how a table is read: its models, its columns and every guess."
_READING_KEYS = (
    "form",
    "encoding",
    "layout",
    "header_row",
    "header_rows",
    "sheet",
    "sheets",
    "benchmark_column",
    "value_column",
    "success_column",
    "failed_runs",
    "tool",
    "files",
)


def add_options(parser: argparse.ArgumentParser) -> None:
    options.add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    from paretoscope.core.advice import describe
    from paretoscope.core.advice.comparison import compare

    table = options.table_from(args)
    report = _report(table)
    try:
        comparison = compare(table)
    except core.InputError as error:
        # A table that cannot be compared as it stands is just the one that needs inspecting.
        notes = [*table.note_records, Note("comparison", str(error))]
        report |= dict.fromkeys(["scale", "unit", "left_out"])
    else:
        notes = describe.comparison.all_notes(comparison)
        report |= {
            "scale": comparison.scale,
            "unit": comparison.unit_sentence,
            "left_out": list(comparison.left_out),
        }
    report["notes"] = sentences(notes)
    terminal.notes(notes)
    if args.json:
        terminal.say_json(report)
    else:
        terminal.say(*_lines(report))


def _report(table: core.BenchmarkTable) -> dict[str, Any]:
    return {
        "models": table.scores.index.tolist(),
        "model_column": table.model_column,
        **{name: getattr(table.reading, name) for name in _READING_KEYS},
        "doubts": table.doubts,
        "questions": [question.to_dict() for question in table.questions],
        "benchmarks": list(table.benchmarks),
        "higher_is_better": {name: bool(up) for name, up in table.higher_is_better.items()},
        "columns": {name: _column(table, name) for name in table.scores.columns},
        "text_columns": list(table.text_columns),
        "unreadable": [
            {"model": model, "column": column, "text": text}
            for (model, column), text in table.unreadable.items()
        ],
    }


def _column(table: core.BenchmarkTable, name: str) -> dict[str, Any]:
    column, values = table.columns[name], table.scores[name].dropna()
    return {
        "chosen": name in table.benchmarks,
        "role": column.role,
        "reason": column.reason,
        "direction_reason": column.direction_reason,
        "direction_assumed": bool(column.direction_assumed),
        "unit": column.unit,
        "metric": column.metric,
        "missing": len(table.scores) - len(values),
        "min": float(values.min()) if len(values) else None,
        "max": float(values.max()) if len(values) else None,
    }


def _lines(report: dict[str, Any]) -> list[str]:
    models = count(len(report["models"]), "model")
    if report["model_column"]:
        models += f", named by “{report['model_column']}”"
    if len(report["files"]) > 1:
        models += f", from {len(report['files']):,} files"
    elif report["tool"]:
        models += f", as {report['tool']} wrote them"
    elif report["layout"] != "wide":
        models += f", in a {report['layout']} table"
    rows = [_column_row(report, name) for name in report["columns"]]
    chosen = f"{len(report['benchmarks'])} of {count(len(rows), 'numeric column')}"
    lines = [
        f"{models}. Chosen as benchmarks: {chosen}.",
        "",
        *terminal.aligned(["column", "chosen", "better", "values", "unit", "missing", "why"], rows),
        "",
    ]
    if report["unit"]:
        lines.append(report["unit"])
    if report["encoding"]:
        lines.append(f"The file's encoding was taken to be {report['encoding']}.")
    lines.append(
        "To overrule a guess, give recommend --benchmarks, --higher, --lower or an option for reading."
    )
    return lines


def _column_row(report: dict[str, Any], name: str) -> list[str]:
    column = report["columns"][name]
    better = "higher" if report["higher_is_better"][name] else "lower"
    if column["direction_assumed"]:
        better += " (assumed)"
    return [
        name,
        "yes" if column["chosen"] else "no",
        better,
        "" if column["min"] is None else f"{column['min']:.4g} to {column['max']:.4g}",
        column["unit"],
        f"{column['missing']:,}",
        column["reason"],
    ]
