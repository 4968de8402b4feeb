"""The results of the benchmark suites HELM and MTEB."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib import resources
from pathlib import PurePosixPath
from statistics import fmean
from typing import Any

from paretoscope.core.phrases import quoted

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
from .report import AVERAGE, Measure, Report
from .runs import Result, Run, Score

# HELM's summary tables, and the statistics of its single runs.

HELM = "HELM"
_LOWER = ("bits_per_byte", "toxic_frac", "wer", "wer_score", "error_rate")
_MODEL = re.compile(r"[:,_](?:model|model_deployment)=([^,]+)")


def read_helm_tables(file: ToolFile) -> Report | None:
    """Read a table of `helm-summarize`, or a group's list of them, of which the first is counted."""
    data = file.json_with("header", "rows", "value")
    tables = [t for t in records(data) or [mapping(data)] if len(records(t.get("header"))) > 1]
    if not tables or not all("value" in cell for t in tables for cell in records(t["header"])):
        return None
    report = Report(HELM)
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
                    report.measures.setdefault(name, measure)
                    report.scores.setdefault(name, {})[model] = number(value)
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


def read_helm_stats(file: ToolFile) -> Run | None:
    """Read a run's `stats.json`, whose folder names it, or a suite's `runs.json`."""
    entries = records(file.json_with("name", "sum_squared"))
    runs = {
        label(mapping(entry, "run_spec").get("name")): records(entry.get("stats"))
        for entry in entries
        if "run_spec" in entry
    }
    if not runs and not any("sum_squared" in e and mapping(e, "name") for e in entries):
        return None
    run = Run(HELM)
    for name, stats in (runs or {file.path.parent.name: entries}).items():
        found = _MODEL.search(name)
        model = found[1] if found else file.stem
        model = model.replace("_", "/", 1) if found and "/" not in model else model
        task = re.sub(r"^(\w+),", r"\1:", _MODEL.sub("", name)) if found else ""
        means = _means(stats)
        stated = [metric for metric in _main_metrics(task) if metric in means]
        # Every run has bits per byte, which are 0 unless it models language.
        others = [m for m in _helm_metrics() if m in means and (means[m] or m != "bits_per_byte")]
        others.sort(key=lambda metric: not means[metric])
        scores = [
            Score(m, means[m], higher=m not in _LOWER) for m in dict.fromkeys(stated + others)
        ]
        if scores and not stated:
            run.notes.doubt(
                "metric",
                f"HELM's main metric for {quoted(task.partition(':')[0] or 'this run')} is not known, "
                "so a usual one was taken. Run helm-summarize, whose tables state it.",
            )
        task = task or (scores[0].metric if scores else "")
        run.results.append(Result(model, task, scores, n_items=number(means.get("num_instances"))))
    return run


def _means(stats: list[dict[str, Any]]) -> dict[str, float]:
    """Each statistic on unperturbed items, from the test split if there is one."""
    splits: dict[str, dict[str, float]] = {}
    for stat in stats:
        name = mapping(stat, "name")
        if not (name.get("perturbation") or name.get("sub_split")) and is_number(stat.get("mean")):
            own = splits.setdefault(label(name.get("split")), {})
            own[label(name.get("name"))] = number(stat["mean"])
    return splits.get("test") or splits.get("valid", {})


@cache
def _helm_metrics() -> dict[str, set[str]]:
    """The groups of runs that HELM ranks by each metric. The most general metrics come last."""
    text = (resources.files(__package__) / "helm_metrics.toml").read_text()
    return {metric: set(groups.split()) for metric, groups in tomllib.loads(text).items()}


def _main_metrics(task: str) -> list[str]:
    """HELM's main metrics for the runs of a `task`, whose group is called after it or its arguments.

    >>> _main_metrics("natural_qa:mode=closedbook"), _main_metrics("med_qa")
    (['f1_score'], ['quasi_exact_match'])
    """
    scenario, _, arguments = task.partition(":")
    values = re.findall("=([^,]+)", arguments)
    names = {scenario, *values[:1], *(f"{scenario}_{value}" for value in values)}
    return [metric for metric, groups in _helm_metrics().items() if names & groups]


def repeats_in_suites(sizes: Mapping[PurePosixPath, int]) -> dict[PurePosixPath, PurePosixPath]:
    """For each of HELM's files that tells a summarised suite's runs again, the one to read instead.

    A suite holds each run in its own folder, in `runs.json`, and in the table of every group that it
    belongs to. The core scenarios stand for it, or else the group with most scores in `sizes`.
    """
    groups = [path for path in sizes if path.parent.name == "groups"]
    groups.sort(key=lambda path: (path.stem == "core_scenarios", sizes[path]))
    chosen = {path.parent.parent: path for path in groups}
    return {
        path: chosen[suite]
        for path in (sizes if chosen else ())
        for suite in path.parents[:3]
        if chosen.get(suite, path) != path
    }


# MTEB's file of one model on one task, in the forms before and since version 1.11.

_MAX_NAMED = 3
_REVISION = re.compile(r"[0-9a-f]{7,40}|no_revision_available|external|main|v?\d{1,3}")
# The old form marks no main score for these kinds of task: retrieval, reranking, clustering,
# similarity, pair classification, bitext mining and classification.
_OLD_MAIN_SCORES = (
    *(("main_score",), ("ndcg_at_10",), ("map",), ("v_measure",), ("cos_sim", "spearman")),
    *(("max", "ap"), ("cos_sim", "ap"), ("accuracy",)),
)
# MTEB's aggregate tasks, by the names of their parts. Its files do not list them.
_AGGREGATES = {
    re.compile(r"CQADupstack-\w+-PL"): "CQADupstackRetrieval-PL",
    re.compile(r"CQADupstack\w+(Retrieval|Retrieval-Fa|-NL)"): r"CQADupstack\1",
    re.compile(r"SynPerChatbotConvSA(?!Class)\w+"): "SynPerChatbotConvSAClassification",
    re.compile(r"STS17MultilingualVisualSTS"): "VisualSTS17Multilingual",
    re.compile(r"STSBenchmarkMultilingualVisualSTS"): "VisualSTS-b-Multilingual",
}


def read_mteb(file: ToolFile) -> Run | None:
    """Read a task's file, whose score is the mean over its subsets and splits, or `model_meta.json`."""
    if file.path.name == "model_meta.json":
        size = number(mapping(file.json_with()).get("n_parameters"))
        return Run("MTEB", parameters={_mteb_model(file, file.path.stem)[0]: size})
    data = mapping(file.json_with("mteb_dataset_name") or file.json_with("task_name", "main_score"))
    task = label(data.get("task_name") or data.get("mteb_dataset_name"))
    if "mteb_dataset_name" in data:
        splits = {split: _old_subsets(mapping(scores)) for split, scores in data.items()}
    else:
        splits = {split: _subsets(scores) for split, scores in mapping(data, "scores").items()}
    splits = {label(split): subsets for split, subsets in splits.items() if subsets}
    if not task or not splits:
        return None
    # MS MARCO is ranked on its development set, as its test labels are not public.
    usual = "dev" if task == "MSMARCO" else "test"
    held_out = [split for split in splits if split not in ("dev", "validation", "train")]
    chosen = [usual] if usual in splits else held_out or [min(splits, key=lambda s: s == "train")]
    subsets: dict[str, list[float]] = {}
    for subset, value in (pair for split in chosen for pair in splits[split].items()):
        subsets.setdefault(subset, []).append(value)
    # A mean over other splits or languages is another score, so its name has them.
    metric = "main_score" + _qualifier(chosen, usual, "splits")
    mean = fmean(value for values in subsets.values() for value in values)
    means = {task: (metric + _qualifier(list(subsets), "default", "subsets"), mean)}
    run = Run("MTEB")
    if len(subsets) > 1:
        means |= {f"{task} ({name})": (metric, fmean(values)) for name, values in subsets.items()}
    if len(subsets) > 1 or len(chosen) > 1:
        run.notes.add("metric", "A task with several subsets or test splits has their mean.")
    model, revision = _mteb_model(file, task)
    parts = (
        found.expand(to) for names, to in _AGGREGATES.items() if (found := names.fullmatch(task))
    )
    aggregate = next(parts, "")
    for name, score in means.items():
        result = Result(
            model,
            name,
            [Score(*score, higher=True, unit="fraction")],
            group=aggregate if name == task else task,
            version=label(data.get("dataset_revision"))[:7],
            settings={"revision": revision},
            time=seconds(data.get("date")),
        )
        run.results.append(result)
    return run


def _qualifier(names: list[str], usual: str, noun: str) -> str:
    if len(names) > _MAX_NAMED:
        return f", {len(names)} {noun}"
    return "" if names == [usual] else f", {' + '.join(sorted(names))}"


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


def _mteb_model(file: ToolFile, task: str) -> tuple[str, str]:
    """The model and its revision, from a path of the form `model[/revision][/experiments/name]/task`."""
    folders = [name for name in file.path.parts[-6:-1] if name != "no_model_name_available"]
    experiment = revision = ""
    # A user's own folder may be called "experiments" too, but not within a revision.
    if folders[-2:-1] == ["experiments"] and _ends_in_a_revision(folders[:-2]):
        folders, experiment = folders[:-2], f" ({folders[-1]})"
    if _ends_in_a_revision(folders):
        revision = folders.pop()
    if folders and ("__" in folders[-1] or file.path.stem == task):
        model = folders[-1].replace("__", "/").strip("/") or UNNAMED
    else:
        model = UNNAMED if file.path.stem == task else file.stem
    is_known = revision not in ("no_revision_available", "external")
    return model + experiment, revision[:12] if is_known else ""


def _ends_in_a_revision(folders: list[str]) -> bool:
    is_in_a_model = len(folders) > 1 and "__" in folders[-2] and "__" not in folders[-1]
    return is_in_a_model or bool(folders and _REVISION.fullmatch(folders[-1]))
