"""The results JSON of lighteval."""

import re
from collections.abc import Collection
from typing import Any

from .file import ToolFile
from .metrics import preference
from .report import AVERAGE, PART, Report, Score
from .values import flag, is_number, label, mapping, number, records, sequence


def read_results(file: ToolFile) -> Report | None:
    """Read a `results_….json`."""
    data = mapping(file.json_with("results", "config_general"))
    config, results = mapping(data, "config_general"), mapping(data, "results")
    if "config_general" not in data or not results:
        return None
    report = Report("lighteval")
    model = label(config.get("model_name") or mapping(config, "model_config").get("model_name"))
    model = model or file.folder_model or file.stem
    stated = _directions(data)
    for task, row in results.items():
        row = mapping(row)
        metrics = [key for key in row if not key.endswith("_stderr") and is_number(row[key])]
        scores = [
            Score(label(key), number(row[key]), number(row.get(f"{key}_stderr")), stated.get(key))
            for key in sorted(metrics, key=preference)
        ]
        report.add_task(model, label(task), scores, left_out=reason_to_leave_out(task, results))
    # The start time in the file counts from the machine's start, and not from 1970.
    report.run_times[model] = file.stamp
    if number(config.get("max_samples")) > 0:
        report.add_limit(model)
    return report


def reason_to_leave_out(task: str, tasks: Collection[str]) -> str:
    """Why `task` is no benchmark among these `tasks`, or "".

    >>> reason_to_leave_out("mmlu:anatomy|5", ["mmlu:_average|5"])
    'part of a group that is counted'
    """
    if task == "all":
        return AVERAGE
    # The printed table has colons in place of the bars.
    shots = re.search(r"[|:]\d+$", task)
    ending = shots[0] if shots else ""
    groups = [f"{task[: colon.start()]}:_average{ending}" for colon in re.finditer(":", task[:300])]
    return PART if any(group in tasks and group != task for group in groups) else ""


def _directions(data: dict[str, Any]) -> dict[str, bool | None]:
    """The direction of each metric, as the tasks' settings state it."""
    stated = {}
    for config in map(mapping, mapping(data, "config_tasks").values()):
        for metric in records(config.get("metrics") or config.get("metric")):
            names, higher = metric.get("metric_name"), metric.get("higher_is_better")
            for name in map(label, sequence(names) or [names]):
                stated[name] = flag(mapping(higher).get(name, higher))
    return stated
