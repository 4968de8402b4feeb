"""The results JSON of lm-evaluation-harness, in the forms of versions 0.3 and 0.4."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from paretoscope.core.phrases import named

from .file import ToolFile
from .metrics import preference
from .report import PART, Report, Score
from .values import flag, is_number, label, mapping, number, records, seconds, sequence

TOOL = "lm-evaluation-harness"
_MODEL_ARGUMENTS = ("peft", "delta", "pretrained", "model", "model_name", "path", "engine")
_FIRST_FILTERS = ("", "none", "strict-match")
_NOT_METRICS = ("alias", "name", "samples", "sample_len", "sample_count")


def read_results(file: ToolFile) -> Report | None:
    """Read a `results_….json`."""
    data = mapping(file.json_with("results"))
    results = {task: mapping(row) for task, row in mapping(data, "results").items()}
    keys = [key for row in results.values() for key in row]
    has_filters = any(re.fullmatch(r"\S+_stderr,.+|(acc|exact_match)\w*,\S+", key) for key in keys)
    if not keys or not (has_filters or mapping(data, "versions").keys() & results.keys()):
        return None
    report = Report(TOOL)
    model = model_name(data) or file.folder_model or file.stem
    tasks = {task: _scores(data, task, row) for task, row in results.items()}
    parts = _parts(data, {task for task, scores in tasks.items() if scores})
    for task, scores in tasks.items():
        report.add_task(model, label(task), scores, left_out=PART if task in parts else "")
    report.run_times[model] = seconds(data["date"]) if data.get("date") else file.stamp
    if number(mapping(data, "config").get("limit")) > 0:
        report.doubts.append(
            f"The run of {named([model])} had a limit, so its scores may rest on only a few items."
        )
    return report


def model_name(data: Mapping[str, Any]) -> str:
    """The model that the results or their `config` name, or ""."""
    config = mapping(data, "config")
    arguments = mapping(config, "model_args") or dict(
        re.findall(r"(\w+)=([^,]+)", label(config.get("model_args")))
    )
    given = [arguments.get(key) for key in _MODEL_ARGUMENTS]
    name = next(
        filter(None, map(label, [data.get("model_name"), config.get("model_name"), *given])), ""
    )
    # The checkpoints of one model differ in nothing but their revision.
    revision = label(arguments.get("revision"))
    return f"{name}@{revision}" if name and revision not in ("", "main") else name


def filter_preference(name: str) -> tuple[int, str]:
    """A key that sorts a task's filters with the one to use first."""
    return _FIRST_FILTERS.index(name) if name in _FIRST_FILTERS else len(_FIRST_FILTERS), name


def metric_name(metric: str, filter_name: str, shots: float) -> str:
    """All that must agree for two scores of a task to be comparable.

    >>> metric_name("acc", "none", 0), metric_name("exact_match", "strict-match", 5)
    ('acc', 'exact_match, strict-match, 5-shot')
    """
    parts = [metric, "" if filter_name == "none" else filter_name]
    return ", ".join(filter(None, [*parts, f"{shots:g}-shot" if shots > 0 else ""]))


def _scores(data: dict[str, Any], task: str, row: dict[str, Any]) -> list[Score]:
    listed = records(mapping(data, "configs", task).get("metric_list"))
    stated = {label(entry.get("metric")): entry.get("higher_is_better") for entry in listed}
    stated |= mapping(data, "higher_is_better", task)
    shots = _shots(data, task)
    found = []
    for key, value in row.items():
        metric, comma, filter_name = key.partition(",")
        if metric.endswith("_stderr") or key in _NOT_METRICS or not is_number(value):
            continue
        error = number(row.get(f"{metric}_stderr{comma}{filter_name}"))
        name = label(metric_name(metric, filter_name, shots))
        score = Score(name, number(value), error, flag(stated.get(metric)))
        found.append(((preference(metric), filter_preference(filter_name)), score))
    return [score for _, score in sorted(found, key=lambda pair: pair[0])]


def _shots(data: dict[str, Any], task: str) -> float:
    """The number of examples in the prompt. A group has that of its tasks, if they agree."""
    stated = mapping(data, "n-shot")
    if not stated:
        return number(mapping(data, "config").get("num_fewshot"))
    below = _below(data, [task])
    leaves = [name for name in below or [task] if not mapping(data, "group_subtasks").get(name)]
    counts = {number(stated[name]) for name in leaves if is_number(stated.get(name))}
    return counts.pop() if len(counts) == 1 else 0


def _below(data: dict[str, Any], groups: Iterable[str]) -> set[str]:
    """The tasks and groups within `groups`, at any depth."""
    found: set[str] = set()
    waiting = list(groups)
    while waiting:
        members = set(map(label, sequence(mapping(data, "group_subtasks").get(waiting.pop()))))
        waiting += members - found
        found |= members
    return found


def _parts(data: dict[str, Any], scored: set[str]) -> set[str]:
    """The tasks within a group that has a score of its own."""
    if "group_subtasks" in data:
        return _below(data, scored)
    # Before that key existed, only the indentation of an alias showed the depth.
    depths = {task: depth_of(mapping(row).get("alias")) for task, row in data["results"].items()}
    return {task for task, group in counted_groups(depths, scored).items() if group}


def depth_of(alias: object) -> int:
    """How deep in its groups a task stands, from the indentation of its `alias`.

    >>> depth_of("mmlu"), depth_of(" - stem"), depth_of("  - anatomy")
    (0, 1, 2)
    """
    found = re.match(r"(\s*)- ", alias) if isinstance(alias, str) else None
    return max(len(found[1]), 1) if found else 0


def counted_groups(depths: Mapping[str, int], scored: set[str]) -> dict[str, str]:
    """For each task in the order of `depths`, the outermost `scored` group that it is in, or ""."""
    groups, group = {}, ""
    for task, depth in depths.items():
        groups[task] = group if group and depth > depths[group] else ""
        group = groups[task] or (task if task in scored else "")
    return groups
