"""The JSON of lm-evaluation-harness and of lighteval."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.tables.files import File

from .file import (
    UNNAMED,
    ToolFile,
    flag,
    is_number,
    label,
    mapping,
    number,
    parse_json,
    records,
    seconds,
    sequence,
)
from .report import AVERAGE, PART, ItemLog, ItemScore, Report, Score, preference

# The results JSON of lm-evaluation-harness, in the forms of versions 0.3 and 0.4.

LM_EVAL = "lm-evaluation-harness"
_MODEL_ARGUMENTS = ("peft", "delta", "pretrained", "model", "model_name", "path", "engine")
# These change the weights or their precision, so that the run is of another model.
_VARIANT_ARGUMENTS = (
    *("peft", "delta", "lora_local_path", "subfolder", "gguf_file"),
    *("load_in_4bit", "load_in_8bit", "quantization", "kv_cache_dtype"),
)
_UNSET = ("", "None", "False", "false", "auto")
_FIRST_FILTERS = ("", "none", "strict-match")
_NOT_METRICS = ("alias", "name", "samples", "sample_len", "sample_count")


def read_lm_eval(file: ToolFile) -> Report | None:
    """Read a `results_….json`."""
    # A file that was cut down to its results still names the filters in its keys.
    is_likely = file.has_keys("versions") or re.search(r',(none|strict-match)"|_stderr,', file.head)
    data = mapping(file.json_with("results") if is_likely else None)
    results = {task: mapping(row) for task, row in mapping(data, "results").items()}
    keys = [key for row in results.values() for key in row]
    has_filters = any(re.fullmatch(r"\S+_stderr,.+|(acc|exact_match)\w*,\S+", key) for key in keys)
    if not keys or not (has_filters or mapping(data, "versions").keys() & results.keys()):
        return None
    report = Report(LM_EVAL)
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


# The samples that lm-evaluation-harness logs: a record for each item and filter.

_NAME = re.compile(r"samples_(.+?)(_\d{4}-\d\d-\d\dT.*)?")
# Under "perplexity" an item has its log-likelihood, which runs the other way.
_SAMPLE_FIELDS = (
    "doc_id",
    "target",
    "perplexity",
    "doc_hash",
    "prompt_hash",
    "target_hash",
    "filter",
)


def read_lm_eval_samples(file: ToolFile) -> ItemLog | None:
    """Read a `samples_….jsonl`. Its name gives the task, and its folder the model."""
    if '"doc_id"' not in file.head or not file.has_keys("filtered_resps"):
        return None
    samples = _samples(file)
    if not samples:
        return None
    found = _NAME.fullmatch(file.path.stem)
    task = found[1] if found else ""
    model = file.folder_model or (file.path.parent.name if found else file.stem) or UNNAMED
    results = []
    seen: Counter[str] = Counter()
    for sample in samples:
        item = " / ".join(filter(None, [task, label(sample["doc_id"])]))
        seen[item] += 1
        # Early versions list an item once for each filter, without the filter's name.
        filter_name = label(sample.get("filter")) or f"filter {seen[item]}"
        for metric in map(label, sequence(sample.get("metrics")) or sample):
            if metric not in _SAMPLE_FIELDS and is_number(value := sample.get(metric)):
                results.append(ItemScore(model, item, number(value), metric, filter_name))
    order = {
        pair: (preference(pair[0]), filter_preference(pair[1]))
        for pair in {(result.metric, result.filter_name) for result in results}
    }
    results.sort(key=lambda result: order[result.metric, result.filter_name])
    return ItemLog(LM_EVAL, task, results, "jsonl")


def with_run_models(files: Sequence[File], encoding: str | None = None) -> list[File]:
    """Put each file of samples in a folder called after its model, if its run's results are given too.

    Both files have the time of the run in their names, so this works where an upload lost the folders.
    `encoding` is that of the `files`, and is detected by default.
    """
    models = {}
    for file in (ToolFile(one, encoding) for one in files):
        if file.path.name.startswith("results_") and not math.isnan(file.stamp):
            models[file.path.parent, file.stamp] = model_name(mapping(file.json_with("results")))
    moved = []
    for one in files:
        model = models.get((one.path.parent, ToolFile(one).stamp))
        is_named = model and one.path.name.startswith("samples_")
        folder = (model or "").replace("/", "__")
        moved.append(replace(one, name=f"{folder}/{one.path.name}") if is_named else one)
    return moved


def _samples(file: ToolFile) -> list[dict[str, Any]]:
    if file.head.lstrip().startswith("["):
        samples = records(file.json_with())
    else:
        lines = [(at, line) for at, line in enumerate(file.text.split("\n"), 1) if line.strip()]
        if "doc_id" not in mapping(parse_json(lines[0][1])):
            return []
        samples = []
        for at, line in lines:
            if not (sample := mapping(parse_json(line))):
                raise InputError(f"The samples are broken on line {at:,}; remove that line.")
            samples.append(sample)
    return [sample for sample in samples if "doc_id" in sample and "filtered_resps" in sample]


# The results JSON of lighteval.


def read_lighteval(file: ToolFile) -> Report | None:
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
        report.add_task(model, label(task), scores, left_out=lighteval_left_out(task, results))
    # The start time in the file counts from the machine's start, and not from 1970.
    report.run_times[model] = file.stamp
    if number(config.get("max_samples")) > 0:
        report.add_limit(model)
    return report


def lighteval_left_out(task: str, tasks: Collection[str]) -> str:
    """Why `task` is no benchmark among these `tasks`, or "".

    >>> lighteval_left_out("mmlu:anatomy|5", ["mmlu:_average|5"])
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


# Groups of tasks, so that a group and its tasks are never both counted as benchmarks.

_MAX_DEPTH = 20


def depth_of(alias: object) -> int:
    """How deep in its groups a task stands, from the indentation of its `alias`.

    >>> depth_of("mmlu"), depth_of(" - stem"), depth_of("  - anatomy")
    (0, 1, 2)
    """
    found = re.match(r"(\s*)- ", alias) if isinstance(alias, str) else None
    return max(len(found[1]), 1) if found else 0


def parents_by_depth(depths: Mapping[str, int]) -> dict[str, str]:
    """The group of each task that is in one, from the `depths` of an indented list."""
    parents: dict[str, str] = {}
    above: list[str] = []
    for task, depth in depths.items():
        while above and depths[above[-1]] >= depth:
            above.pop()
        if above:
            parents[task] = above[-1]
        above.append(task)
    return parents


def members_of(parents: Mapping[str, str]) -> dict[str, list[str]]:
    """The direct members of each group."""
    members: dict[str, list[str]] = {}
    for task, group in parents.items():
        members.setdefault(group, []).append(task)
    return members


def tasks_within(group: str, members: Mapping[str, list[str]]) -> set[str]:
    """The tasks of `group` at any depth, without the groups between. A task gives itself."""
    found = {group}
    for _ in range(_MAX_DEPTH if group in members else 0):
        found = {task for name in found for task in members.get(name, [name])}
    return found


def reasons_to_leave_out(
    tasks: Mapping[str, Sequence[Score]], parents: Mapping[str, str]
) -> dict[str, str]:
    """Why each of `tasks` is no benchmark, or "".

    A group with a score stands for its tasks, unless they differ in their main metrics: it is then
    a collection of benchmarks, whose score covers only some of them.
    """
    members = members_of(parents)
    metrics = {task: scores[0].metric.partition(",")[0] for task, scores in tasks.items() if scores}
    mixed = {
        group
        for group in members
        if len({metrics[task] for task in tasks_within(group, members) if task in metrics}) > 1
    }

    def is_part(task: str) -> bool:
        for _ in range(_MAX_DEPTH):
            if task not in parents:
                break
            task = parents[task]
            if task in metrics and task not in mixed:
                return True
        return False

    return {task: AVERAGE if task in mixed else PART if is_part(task) else "" for task in tasks}
