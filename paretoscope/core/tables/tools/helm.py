"""HELM's summary tables, and the statistics of its single runs."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from paretoscope.core.tables.table import BenchmarkTable

from .file import ToolFile
from .report import AVERAGE, Measure, Report, Score
from .values import flag, is_number, label, mapping, number, records, sequence

# A run's file lists every statistic without marking one. These are the main ones of HELM's schemas.
_MAIN_METRICS = (
    *("chain_of_thought_correctness", "ifeval_strict_accuracy", "math_equiv_chain_of_thought"),
    *("math_equiv", "final_number_exact_match", "exact_match_indicator", "safety_score"),
    *("bits_per_byte", "toxic_frac", "RR@10", "NDCG@10", "rouge_2", "f1_score", "exact_match"),
    *("quasi_exact_match", "bleu_4", "rouge_l", "pass", "test_avg"),
)
_MODEL = re.compile(r"[:,_](?:model|model_deployment)=([^,]+)")


def read_tables(file: ToolFile) -> Report | None:
    """Read a table of `helm-summarize`, or a group's list of them, of which the first is counted."""
    data = file.json_with("header", "rows", "value")
    tables = [t for t in records(data) or [mapping(data)] if len(records(t.get("header"))) > 1]
    if not tables or not all("value" in cell for t in tables for cell in records(t["header"])):
        return None
    report = Report("HELM")
    uses = Counter(_column_name(cell) for t in tables for cell in records(t["header"])[1:])
    for at, table in enumerate(tables):
        title, header = label(table.get("title")), list(map(mapping, table["header"]))
        has_directions = any("lower_is_better" in cell for cell in header)
        columns = []
        for cell in header[1:]:
            name = _column_name(cell)
            measure = _measure(cell, title if at else "", has_directions)
            columns.append((f"{name} ({title})" if at and uses[name] > 1 else name, measure))
        for row in filter(None, map(sequence, sequence(table.get("rows")))):
            model = label(mapping(row[0]).get("value"))
            for (name, measure), cell in zip(columns, row[1:], strict=False):
                if model and is_number(value := mapping(cell).get("value")):
                    report.add(model, name, measure, number(value))
    return report


def _column_name(cell: dict[str, Any]) -> str:
    """The header with its scenario, which the table of a single scenario leaves out."""
    name, scenario = label(cell.get("value")), label(mapping(cell, "metadata").get("run_group"))
    return f"{scenario} - {name}" if scenario and " - " not in name else name


def _measure(cell: dict[str, Any], later_table: str, has_directions: bool) -> Measure:
    name = label(cell.get("value"))
    metric = label(mapping(cell, "metadata").get("metric")) or name.rpartition(" - ")[2]
    lower = flag(cell.get("lower_is_better"))
    higher = None if lower is None else not lower
    if name.startswith("Mean "):
        return Measure(metric, higher, "average", AVERAGE)
    if metric.startswith("#") or metric == "truncated":
        return Measure(metric, higher, "count", "a count", "count")
    if metric.endswith("time (s)"):
        return Measure(metric, False, "cost", "a cost or speed", "seconds")
    if lower is None and has_directions:
        return Measure(metric, left_out="HELM gives it no direction")
    return Measure(metric, higher, left_out="not in the first table" if later_table else "")


def read_stats(file: ToolFile) -> Report | None:
    """Read a run's `stats.json`, whose folder names it, or a suite's `runs.json`."""
    entries = records(file.json_with("name", "sum_squared"))
    runs = {
        label(mapping(entry, "run_spec").get("name")): records(entry.get("stats"))
        for entry in entries
        if "run_spec" in entry
    }
    if not runs and not any("sum_squared" in e and mapping(e, "name") for e in entries):
        return None
    report = Report("HELM")
    for run, stats in (runs or {file.path.parent.name: entries}).items():
        found = _MODEL.search(run)
        model = found[1] if found else file.stem
        model = model.replace("_", "/", 1) if found and "/" not in model else model
        scores = _scores(stats)
        task = re.sub(r"^(\w+),", r"\1:", _MODEL.sub("", run)) if found else ""
        report.add_task(model, task or (scores[0].metric if scores else ""), scores)
    report.notes.add(
        "metric",
        "A run's statistics mark no main metric, so a usual one was taken. "
        "The tables of helm-summarize state it.",
    )
    return report


def _scores(stats: list[dict[str, Any]]) -> list[Score]:
    """The usual metrics on unperturbed items, from the test split if there is one."""
    means = {
        (label(name.get("name")), label(name.get("split"))): number(stat.get("mean"))
        for stat in stats
        if (name := mapping(stat, "name"))
        and not (name.get("perturbation") or name.get("sub_split"))
    }
    split = "test" if any(split == "test" for _, split in means) else "valid"
    names = [name for name in _MAIN_METRICS if (name, split) in means]
    # Every run has bits per byte, but only language modelling has nothing else.
    if set(names) - {"bits_per_byte"}:
        names = [name for name in names if name != "bits_per_byte"]
    lower = ("bits_per_byte", "toxic_frac")
    return [Score(name, means[name, split], higher=name not in lower) for name in names]


def repeats_in_suites(
    tables: Mapping[PurePosixPath, BenchmarkTable],
) -> dict[PurePosixPath, PurePosixPath]:
    """For each of the `tables` that tells a summarised suite's runs again, the one to read instead.

    A suite holds each run in its own folder, in `runs.json`, and in the table of every group that it
    belongs to. The core scenarios stand for it, or else the group with most scores.
    """
    own = {path: table for path, table in tables.items() if table.reading.tool == "HELM"}

    def preference(path: PurePosixPath) -> tuple[bool, int]:
        return path.stem == "core_scenarios", own[path].scores[own[path].benchmarks].count().sum()

    groups = sorted((path for path in own if path.parent.name == "groups"), key=preference)
    chosen = {path.parent.parent: path for path in groups}
    return {
        path: chosen[suite]
        for path in own
        for suite in path.parents[:3]
        if chosen.get(suite, path) != path
    }
