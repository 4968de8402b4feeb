"""The JSON of lm-evaluation-harness and of lighteval."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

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
    setting,
)
from .runs import ItemLog, ItemScores, Result, Run, Score, metric_name

# Which of a task's metrics is the main one.

# A printed table sorts the metrics by name, and so loses the order in which the task lists them.
_USUAL = (
    *("acc", "accuracy", "exact_match", "em", "qem", "extractive_match", "prompt_level_strict_acc"),
    *("pass@1", "pass_at_1", "acc_norm", "bleu", "word_perplexity", "none", "strict-match"),
)
# LAMBADA and TruthfulQA list these first, but are reported by their accuracy and by MC2.
_SECONDARY = ("perplexity", "ppl", "mc1", "truthfulqa_mc1", "bleu_max")
_NOT_METRICS = ("alias", "name", "samples", "sample_len", "sample_count")
_Pair = tuple[str, str]
_Json = dict[str, Any]


def main_first(names: Iterable[str], listed: Sequence[str] = ()) -> list[str]:
    """Metrics or filters in the order in which their task has `listed` them, or else the usual first.

    >>> main_first(["f1", "acc"]), main_first(["acc", "f1"], listed=["f1", "acc"])
    (['acc', 'f1'], ['f1', 'acc'])
    """
    order = [*listed, *_USUAL]
    return sorted(
        dict.fromkeys(names),
        key=lambda name: (name in _SECONDARY, order.index(name) if name in order else len(order)),
    )


def _main_pairs_first(found: Collection[_Pair], listed: Sequence[str]) -> list[_Pair]:
    """Pairs of a metric and a filter, in the order of the metrics and then of the filters."""
    metrics, filters = (main_first((key[at] for key in found), listed) for at in (0, 1))
    return [key for key in product(metrics, filters) if key in found]


def _scores(row: _Json, stated: _Json, listed: Sequence[str], shots: float = 0) -> list[Score]:
    """The scores in a task's `row`, the main one first. `stated` has the metrics' directions."""
    found = {}
    for key, value in row.items():
        metric, comma, name = key.partition(",")
        if not metric.endswith("_stderr") and key not in _NOT_METRICS and is_number(value):
            error = number(row.get(f"{metric}_stderr{comma}{name}"))
            found[label(metric), label(name)] = number(value), error, flag(stated.get(metric))
    keys = _main_pairs_first(found, listed)
    return [
        Score(metric_name(*key, shots), *found[key], is_rival=key[0] == keys[0][0]) for key in keys
    ]


def _version(value: object) -> str:
    """A task's version as text, in which 1 and 1.0 are the same, or "" if it has none."""
    return f"{number(value):g}" if is_number(value) else ""


# The results JSON of lm-evaluation-harness, in the forms of versions 0.3 and 0.4.

LM_EVAL = "lm-evaluation-harness"
_MODEL_ARGUMENTS = ("peft", "delta", "pretrained", "model", "model_name", "path", "engine")
# These change the weights or their precision, so that the run is of another model.
_VARIANT_ARGUMENTS = (
    *("peft", "delta", "lora_local_path", "subfolder", "gguf_file"),
    *("load_in_4bit", "load_in_8bit", "quantization", "kv_cache_dtype", "enable_thinking"),
)
_UNSET = ("", "None", "False", "false", "auto")
_WITH_FILTER = re.compile(r"\S+_stderr,.+|(acc|exact_match)\w*,\S+")


def read_lm_eval(file: ToolFile) -> Run | None:
    """Read a `results_….json`."""
    # A file that was cut down to its results still names the filters in its keys.
    is_likely = file.has_keys("versions") or re.search(r',(none|strict-match)"|_stderr,', file.head)
    data = mapping(file.json_with("results") if is_likely else None)
    rows = {task: mapping(row) for task, row in mapping(data, "results").items()}
    versions, config = mapping(data, "versions"), mapping(data, "config")
    has_filters = any(_WITH_FILTER.fullmatch(key) for row in rows.values() for key in row)
    if not any(rows.values()) or not (has_filters or versions.keys() & rows.keys()):
        return None
    model = model_name(config, data.get("model_name")) or file.folder_model or file.stem
    settings = {
        "dtype": label(config.get("model_dtype")).removeprefix("torch."),
        "commit": label(config.get("model_sha"))[:7],
        "chat_template": "yes" if data.get("chat_template") else "no",
        "system_instruction": setting(data.get("system_instruction")),
        "gen_kwargs": setting(config.get("gen_kwargs")),
    }
    time = seconds(data["date"]) if data.get("date") else file.stamp
    results = harness_results(data, Result(model, "", [], settings=settings, time=time))
    parameters = {model: number(config.get("model_num_parameters"))}
    return Run(LM_EVAL, list(results.values()), parameters=parameters)


def harness_results(data: _Json, run: Result) -> dict[str, Result]:
    """The result of each task and group in the harness's `data`. `run` has what they share."""
    config, members = mapping(data, "config"), _members(data)
    results = {}
    for task, row in data["results"].items():
        parts = _tasks_within(task, members)
        sizes, own = [mapping(data, "n-samples", p) for p in parts], mapping(data, "configs", task)
        n_items = sum(number(size.get("effective")) for size in sizes)
        n_all = sum(number(size.get("original")) for size in sizes)
        metrics, filters = records(own.get("metric_list")), records(own.get("filter_list"))
        stated = {label(one.get("metric")): one.get("higher_is_better") for one in metrics}
        listed = [*stated, *(label(one.get("name")) for one in filters)]
        stated |= mapping(data, "higher_is_better", task)
        results[task] = replace(
            run,
            task=label(task),
            scores=_scores(mapping(row), stated, listed, _shots(data, parts)),
            n_items=n_items,
            version=_version(mapping(data, "versions").get(task)),
            is_limited=n_items < n_all if n_all > 0 else number(config.get("limit")) > 0,
        )
    _mark_groups(results, members)
    return results


def model_name(config: Mapping[str, Any], stated: object = None) -> str:
    """The `stated` name, or else the model that a run's `config` names, with its variant; or ""."""
    arguments = mapping(config, "model_args") or dict(
        re.findall(r"(\w+)=([^,]+)", label(config.get("model_args")))
    )
    given = [arguments.get(key) for key in _MODEL_ARGUMENTS]
    name = next(filter(None, map(label, [stated, config.get("model_name"), *given])), "")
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


def _shots(data: _Json, tasks: set[str]) -> float:
    """The number of examples in the prompt. A group has that of its `tasks`, if they agree."""
    stated = mapping(data, "n-shot")
    if not stated:
        return number(mapping(data, "config").get("num_fewshot"))
    counts = {number(stated[task]) for task in tasks if is_number(stated.get(task))}
    return counts.pop() if len(counts) == 1 else 0


def _members(data: _Json) -> dict[str, list[str]]:
    """The direct members of each group."""
    if "group_subtasks" not in data:  # Only the indentation of the aliases shows the groups.
        return _members_by_indent({t: mapping(r).get("alias") for t, r in data["results"].items()})
    groups = mapping(data, "group_subtasks").items()
    return {group: list(map(label, tasks)) for group, tasks in groups if sequence(tasks)}


# The samples that lm-evaluation-harness logs: a record for each item and filter.

_NAME = re.compile(r"samples_(.+?)(_\d{4}-\d\d-\d\dT.*)?")
# Under "perplexity" an item has its log-likelihood, which runs the other way.
_NOT_RESULTS = re.compile(r"doc_id|target|perplexity|filter|\w+_hash")


def read_lm_eval_samples(file: ToolFile) -> ItemLog | None:
    """Read a `samples_….jsonl`. Its name gives the task, and its folder the model."""
    if '"doc_id"' not in file.head or not file.has_keys("filtered_resps"):
        return None
    samples = [one for one in file.json_records() if "doc_id" in one and "filtered_resps" in one]
    if not samples:
        return None
    found = _NAME.fullmatch(file.path.stem)
    task = found[1] if found else ""
    model = file.folder_model or (file.path.parent.name if found else file.stem) or UNNAMED
    scorings: ItemScores = defaultdict(list)
    seen: Counter[str] = Counter()
    for sample in samples:
        item = " / ".join(filter(None, [task, label(sample["doc_id"])]))
        seen[item] += 1
        # Early versions list an item once for each filter, without the filter's name.
        name = label(sample.get("filter")) or f"filter {seen[item]}"
        for metric in map(label, sequence(sample.get("metrics")) or sample):
            if not _NOT_RESULTS.fullmatch(metric) and is_number(value := sample.get(metric)):
                scorings[metric, name].append((model, item, number(value)))
    listed = list(map(label, sequence(samples[0].get("metrics"))))
    results = {pair: scorings[pair] for pair in _main_pairs_first(scorings, listed)}
    return ItemLog(LM_EVAL, task, results, "jsonl")


def with_run(log: ItemLog, run: Run) -> ItemLog:
    """Samples with the model and the directions that the results file of their `run` states."""
    model = run.results[0].model
    for triples in log.results.values():
        triples[:] = [(model, item, value) for _, item, value in triples]
    own = (score for result in run.results if result.task == log.task for score in result.scores)
    log.higher = {score.metric.partition(",")[0]: score.higher for score in own}
    return log


# The results JSON of lighteval.


def read_lighteval(file: ToolFile) -> Run | None:
    """Read a `results_….json`."""
    data = mapping(file.json_with("results", "config_general"))
    general, rows = mapping(data, "config_general"), mapping(data, "results")
    if "config_general" not in data or not rows:
        return None
    config = general | mapping(general, "model_config")
    name = model_name({"model_args": config}, config.get("model_name"))
    settings = {
        "dtype": label(config.get("dtype") or config.get("model_dtype")).removeprefix("torch."),
        "commit": label(config.get("model_sha"))[:7],
        "system_prompt": setting(config.get("system_prompt")),
    } | {key: setting(value) for key, value in mapping(config, "generation_parameters").items()}
    # Before version 0.13, the keys of the tasks' settings lack the number of shots.
    tasks = {
        _without_shots(task): mapping(one) for task, one in mapping(data, "config_tasks").items()
    }
    directions = {task: _directions(one) for task, one in tasks.items()}
    of_any = {metric: higher for own in directions.values() for metric, higher in own.items()}
    results, time = {}, file.stamp  # The start time in the file counts from the machine's start.
    for task, row in rows.items():
        stated = directions.get(_without_shots(task), of_any)
        results[task] = Result(
            name or file.folder_model or file.stem,
            label(task),
            _scores(mapping(row), stated, list(stated)),
            n_items=number(tasks.get(_without_shots(task), {}).get("effective_num_docs")),
            version=_version(mapping(data, "versions").get(task)),
            settings=settings,
            time=time,
            is_limited=number(general.get("max_samples")) > 0,
        )
    mark_averages(results)
    return Run("lighteval", list(results.values()))


def _without_shots(task: str) -> str:
    return re.sub(r"\|\d+$", "", task)


def _directions(task: _Json) -> dict[str, object]:
    """The direction of each metric, in the order in which the settings of a `task` list them."""
    stated = {}
    for metric in records(task.get("metrics") or task.get("metric")):
        names, higher = metric.get("metric_name"), metric.get("higher_is_better")
        for name in map(label, sequence(names) or [names]):
            stated[name] = mapping(higher).get(name, higher)
    return stated


def mark_averages(results: Mapping[str, Result]) -> None:
    """Let each `_average` of lighteval stand for its tasks, with the standard error of their mean.

    The file gives it the mean of their errors, which is too large by the root of their number.
    """
    parts: dict[str, list[Result]] = defaultdict(list)
    for task, result in results.items():
        result.is_average = task == "all"
        # The printed table has colons in place of the bars.
        ending = re.search(r"[|:]\d+$|$", task)
        for colon in re.finditer(":", task[:300]):
            group = f"{task[: colon.start()]}:_average{ending and ending[0]}"
            if group in results and group != task:
                result.group = label(group)
                parts[group].append(result)
    for group, own in parts.items():
        errors: dict[str, list[float]] = defaultdict(list)
        for score in (score for result in own for score in result.scores):
            errors[score.metric].append(score.error)
        average = results[group]
        average.scores = [
            score._replace(error=math.hypot(*errors.get(score.metric, [math.nan])) / len(own))
            for score in average.scores
        ]
        average.n_items = sum(result.n_items for result in own)
        average.version = f"{own[0].version or 0} of {len(own)} tasks"


# Groups of tasks, so that a group and its tasks are never both counted as benchmarks.

_MAX_DEPTH = 20


def _members_by_indent(aliases: Mapping[str, object]) -> dict[str, list[str]]:
    """The direct members of each group, from a list of tasks whose `aliases` are indented.

    >>> _members_by_indent({"mmlu": "mmlu", "stem": " - stem", "anatomy": "  - anatomy"})
    {'mmlu': ['stem'], 'stem': ['anatomy']}
    """
    members: dict[str, list[str]] = {}
    above: list[tuple[int, str]] = []
    for task, alias in aliases.items():
        found = re.match(r"(\s*)- ", alias) if isinstance(alias, str) else None
        depth = max(len(found[1]), 1) if found else 0
        above = [entry for entry in above[-_MAX_DEPTH:] if entry[0] < depth]
        if above:
            members.setdefault(above[-1][1], []).append(task)
        above.append((depth, task))
    return members


def _tasks_within(group: str, members: Mapping[str, list[str]]) -> set[str]:
    """The tasks of `group` at any depth, without the groups between. A task gives itself."""
    found = {group}
    for _ in range(_MAX_DEPTH):
        if members.keys().isdisjoint(found):
            break
        found = {task for name in found for task in members.get(name, [name])}
    return found


def _mark_groups(results: Mapping[str, Result], members: Mapping[str, list[str]]) -> None:
    """Let a group with a score stand for its tasks, unless they differ in their main metrics.

    It is then a collection of benchmarks, whose score covers only some of them.
    """
    metrics = {t: r.scores[0].metric.partition(",")[0] for t, r in results.items() if r.scores}
    within = {group: _tasks_within(group, members) for group in members if group in metrics}
    for group in sorted(within, key=lambda group: len(within[group])):
        if len({metrics[task] for task in within[group] if task in metrics}) > 1:
            results[group].is_average = True
            continue
        inner = [name for name in within if within[name] < within[group] or name in members[group]]
        for task in results.keys() & {*within[group], *inner}:
            results[task].group = results[group].task
