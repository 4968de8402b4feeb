"""The results JSON of lm-evaluation-harness, in the forms of versions 0.3 and 0.4."""

import re
from collections.abc import Mapping
from typing import Any

from .file import ToolFile
from .groups import depth_of, members_of, parents_by_depth, reasons_to_leave_out, tasks_within
from .metrics import preference
from .report import Report, Score
from .values import flag, is_number, label, mapping, number, records, seconds, sequence

TOOL = "lm-evaluation-harness"
_MODEL_ARGUMENTS = ("peft", "delta", "pretrained", "model", "model_name", "path", "engine")
# These change the weights or their precision, so that the run is of another model.
_VARIANT_ARGUMENTS = (
    *("peft", "delta", "lora_local_path", "subfolder", "gguf_file"),
    *("load_in_4bit", "load_in_8bit", "quantization", "kv_cache_dtype"),
)
_UNSET = ("", "None", "False", "false", "auto")
_FIRST_FILTERS = ("", "none", "strict-match")
_NOT_METRICS = ("alias", "name", "samples", "sample_len", "sample_count")


def read_results(file: ToolFile) -> Report | None:
    """Read a `results_….json`."""
    # A file that was cut down to its results still names the filters in its keys.
    is_likely = file.has_keys("versions") or re.search(r',(none|strict-match)"|_stderr,', file.head)
    data = mapping(file.json_with("results") if is_likely else None)
    results = {task: mapping(row) for task, row in mapping(data, "results").items()}
    keys = [key for row in results.values() for key in row]
    has_filters = any(re.fullmatch(r"\S+_stderr,.+|(acc|exact_match)\w*,\S+", key) for key in keys)
    if not keys or not (has_filters or mapping(data, "versions").keys() & results.keys()):
        return None
    report = Report(TOOL)
    model = model_name(data) or file.folder_model or file.stem
    parents = _parents(data)
    members = members_of(parents)
    tasks = {t: _scores(data, t, row, _shots(data, t, members)) for t, row in results.items()}
    for task, reason in reasons_to_leave_out(tasks, parents).items():
        report.add_task(model, label(task), tasks[task], left_out=reason)
    report.run_times[model] = seconds(data["date"]) if data.get("date") else file.stamp
    if number(mapping(data, "config").get("limit")) > 0:
        report.add_limit(model)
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
    if name and revision not in ("", "main"):
        name += f"@{revision}"
    variant = [
        f"{key}={value}"
        for key in _VARIANT_ARGUMENTS
        if (value := str(arguments.get(key)).strip()) not in (*_UNSET, name)
    ]
    return f"{name} ({label(', '.join(variant))})" if name and variant else name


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


def _scores(data: dict[str, Any], task: str, row: dict[str, Any], shots: float) -> list[Score]:
    listed = records(mapping(data, "configs", task).get("metric_list"))
    stated = {label(entry.get("metric")): entry.get("higher_is_better") for entry in listed}
    stated |= mapping(data, "higher_is_better", task)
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


def _shots(data: dict[str, Any], task: str, members: Mapping[str, list[str]]) -> float:
    """The number of examples in the prompt. A group has that of its tasks, if they agree."""
    stated = mapping(data, "n-shot")
    if not stated:
        return number(mapping(data, "config").get("num_fewshot"))
    counts = {number(stated[t]) for t in tasks_within(task, members) if is_number(stated.get(t))}
    return counts.pop() if len(counts) == 1 else 0


def _parents(data: dict[str, Any]) -> dict[str, str]:
    """The group of each task or group that is in one."""
    if "group_subtasks" not in data:  # Only the indentation of the aliases shows the groups.
        aliases = {task: mapping(row).get("alias") for task, row in data["results"].items()}
        return parents_by_depth({task: depth_of(alias) for task, alias in aliases.items()})
    groups = mapping(data, "group_subtasks")
    return {label(task): group for group, tasks in groups.items() for task in sequence(tasks)}
