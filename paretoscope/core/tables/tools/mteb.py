"""MTEB's file of one model on one task, in the forms before and since version 1.11."""

import re
from statistics import fmean
from typing import Any

from .file import UNNAMED, ToolFile
from .report import PART, Measure, Report
from .values import is_number, label, mapping, number, records, seconds

_SPLITS = ("test", "devtest", "dev", "validation")
_MAX_NAMED_SUBSETS = 3
_REVISION = re.compile(r"[0-9a-f]{40}|no_revision_available|external|main|v?\d{1,3}")
# The old form marks no main score for these kinds of task: retrieval, reranking, clustering,
# similarity, pair classification, bitext mining and classification.
_OLD_MAIN_SCORES = (
    *(("main_score",), ("ndcg_at_10",), ("map",), ("v_measure",), ("cos_sim", "spearman")),
    *(("max", "ap"), ("cos_sim", "ap"), ("accuracy",)),
)


def read_task(file: ToolFile) -> Report | None:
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
    report, model = Report("MTEB"), _model(file, task)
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


def _model(file: ToolFile, task: str) -> str:
    """The model, from a path of the form `model/revision/task.json` or `model/task.json`."""
    folders = list(file.path.parent.parts[-2:])
    if folders and (_REVISION.fullmatch(folders[-1]) or "__" in folders[0]):
        folders = folders[:1] if len(folders) == 2 else [f for f in folders if "__" in f]
    if folders and ("__" in folders[-1] or file.path.stem == task):
        return folders[-1].replace("__", "/").strip("/") or UNNAMED
    return UNNAMED if file.path.stem == task else file.stem
