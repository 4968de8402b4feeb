"""The results of the benchmark suites HELM and MTEB."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from statistics import fmean
from typing import Any

from paretoscope.core.tables.table import BenchmarkTable

from .file import (
    UNNAMED,
    ToolFile,
    flag,
    is_number,
    label,
    mapping,
    number,
    records,
    seconds,
    sequence,
)
from .report import AVERAGE, PART, Measure, Report, Score

# HELM's summary tables, and the statistics of its single runs.

# A run's file lists every statistic without marking one. These are the main ones of HELM's schemas.
_MAIN_METRICS = (
    *("chain_of_thought_correctness", "ifeval_strict_accuracy", "math_equiv_chain_of_thought"),
    *("math_equiv", "final_number_exact_match", "exact_match_indicator", "safety_score"),
    *("bits_per_byte", "toxic_frac", "RR@10", "NDCG@10", "rouge_2", "f1_score", "exact_match"),
    *("quasi_exact_match", "bleu_4", "rouge_l", "pass", "test_avg"),
)
_MODEL = re.compile(r"[:,_](?:model|model_deployment)=([^,]+)")


def read_helm_tables(file: ToolFile) -> Report | None:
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


def read_helm_stats(file: ToolFile) -> Report | None:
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


# MTEB's file of one model on one task, in the forms before and since version 1.11.

_SPLITS = ("test", "devtest", "dev", "validation")
_MAX_NAMED_SUBSETS = 3
_REVISION = re.compile(r"[0-9a-f]{40}|no_revision_available|external|main|v?\d{1,3}")
# The old form marks no main score for these kinds of task: retrieval, reranking, clustering,
# similarity, pair classification, bitext mining and classification.
_OLD_MAIN_SCORES = (
    *(("main_score",), ("ndcg_at_10",), ("map",), ("v_measure",), ("cos_sim", "spearman")),
    *(("max", "ap"), ("cos_sim", "ap"), ("accuracy",)),
)


def read_mteb(file: ToolFile) -> Report | None:
    """Read a task's file. Its score is the mean of the main scores of one split's subsets."""
    data = mapping(file.json_with("mteb_dataset_name") or file.json_with("task_name", "main_score"))
    task = label(data.get("task_name") or data.get("mteb_dataset_name"))
    if "mteb_dataset_name" in data:
        splits = {split: _old_subsets(mapping(scores)) for split, scores in data.items()}
    else:
        splits = {split: _subsets(scores) for split, scores in mapping(data, "scores").items()}
    splits = {split: subsets for split, subsets in splits.items() if subsets}
    if not task or not splits:
        return None
    # MS MARCO is ranked on its development set, as its test labels are not public.
    order = ("dev", *_SPLITS) if task == "MSMARCO" else _SPLITS
    split = next(name for name in (*order, *splits) if name in splits)
    subsets = splits[split]
    report, model = Report("MTEB"), _mteb_model(file, task)
    metric = of_split = "main_score" if split == order[0] else f"main_score, {label(split)}"
    # A mean over other languages is another score, so a join must be able to tell.
    if len(subsets) > _MAX_NAMED_SUBSETS:
        metric += f", {len(subsets)} subsets"
    elif set(subsets) != {"default"}:
        metric += f", {' + '.join(sorted(subsets))}"
    report.add(model, task, Measure(metric, True, unit="fraction"), fmean(subsets.values()))
    if len(subsets) > 1:
        report.notes.add(
            "metric", "A task with several subsets, such as languages, has their mean."
        )
        for subset, value in subsets.items():
            part = Measure(of_split, True, left_out=PART, unit="fraction")
            report.add(model, f"{task} ({subset})", part, value)
    report.run_times[model] = seconds(data.get("date"))
    return report


def _subsets(scores: object) -> dict[str, float]:
    return {
        label(entry.get("hf_subset")) or (str(at) if at else "default"): number(entry["main_score"])
        for at, entry in enumerate(records(scores))
        if abs(number(entry.get("main_score"))) <= 100
    }


def _old_subsets(scores: dict[str, Any]) -> dict[str, float]:
    """The main scores of a split, which has either its metrics or an entry for each subset."""
    for entries in ({"default": scores}, scores):
        found = {}
        for subset, entry in entries.items():
            values = (mapping(entry, *path[:-1]).get(path[-1]) for path in _OLD_MAIN_SCORES)
            if abs(value := number(next(filter(is_number, values), None))) <= 100:
                found[label(subset)] = value
        if found:
            return found
    return {}


def _mteb_model(file: ToolFile, task: str) -> str:
    """The model, from a path of the form `model/revision/task.json` or `model/task.json`."""
    folders = list(file.path.parent.parts[-2:])
    if folders and (_REVISION.fullmatch(folders[-1]) or "__" in folders[0]):
        folders = folders[:1] if len(folders) == 2 else [f for f in folders if "__" in f]
    if folders and ("__" in folders[-1] or file.path.stem == task):
        return folders[-1].replace("__", "/").strip("/") or UNNAMED
    return UNNAMED if file.path.stem == task else file.stem
