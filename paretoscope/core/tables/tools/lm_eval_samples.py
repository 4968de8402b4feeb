"""The samples that lm-evaluation-harness logs: a record for each item and filter."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.tables.formats import File

from .file import UNNAMED, ToolFile, parse_json
from .lm_eval import TOOL, filter_preference, model_name
from .metrics import preference
from .report import ItemLog, ItemScore
from .values import is_number, label, mapping, number, records, sequence

_NAME = re.compile(r"samples_(.+?)(_\d{4}-\d\d-\d\dT.*)?")
# Under "perplexity" an item has its log-likelihood, which runs the other way.
_NOT_METRICS = (
    "doc_id",
    "target",
    "perplexity",
    "doc_hash",
    "prompt_hash",
    "target_hash",
    "filter",
)


def read_samples(file: ToolFile) -> ItemLog | None:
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
            if metric not in _NOT_METRICS and is_number(value := sample.get(metric)):
                results.append(ItemScore(model, item, number(value), metric, filter_name))
    order = {
        pair: (preference(pair[0]), filter_preference(pair[1]))
        for pair in {(result.metric, result.filter_name) for result in results}
    }
    results.sort(key=lambda result: order[result.metric, result.filter_name])
    return ItemLog(TOOL, task, results, "jsonl")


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
