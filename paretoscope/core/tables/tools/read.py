"""Offer a file to the reader of each known tool."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from paretoscope.core.notes import Notes
from paretoscope.core.tables.files import File
from paretoscope.core.tables.grid import Grid
from paretoscope.core.tables.table import BenchmarkTable

from .file import ToolFile
from .harnesses import metric_name, read_lighteval, read_lm_eval, read_lm_eval_samples
from .logs import read_inspect, read_inspect_samples, read_promptfoo
from .printed import read_opencompass, read_printed
from .report import ItemLog, Report, Score, table_of
from .suites import read_helm_stats, read_helm_tables, read_mteb
from .trials import read_autogluon, read_ax, read_mlflow, read_optuna, read_scikit_learn, read_wandb

_Readers = tuple[Callable[[ToolFile], Report | None], ...]
# lighteval's files would also pass for those of the old harness, so it is asked first.
_JSON_READERS: _Readers = (
    read_inspect,
    read_lighteval,
    read_lm_eval,
    read_mteb,
    read_helm_tables,
    read_helm_stats,
    lambda file: report_of_means(read_lm_eval_samples(file)),
)
_TABLE_READERS: _Readers = (
    read_printed,
    read_opencompass,
    lambda file: report_of_means(read_promptfoo(file)),
    read_optuna,
    read_ax,
    read_scikit_learn,
    read_autogluon,
    read_mlflow,
    read_wandb,
)
_ITEM_READERS = (read_inspect_samples, read_lm_eval_samples, read_promptfoo)
_WITHOUT_SCORES = re.compile(
    r"samples_.+\.jsonl|.+_write_out_info\.json|pretrained__.+\.jsonl"  # lm-evaluation-harness
    r"|(model_meta|.+_predictions|.+_qrels)\.json|run_settings\.jsonl"  # MTEB
    r"|details_.+\.parquet"  # lighteval
    r"|(logs|listing|eval-set)\.json"  # Inspect
    r"|(per_instance_stats|scenario|scenario_state|instances|display_predictions|display_requests"
    r"|run_spec|run_specs|runs_to_run_suites|groups_metadata|groups)\.json"  # HELM
)


def read_tool_table(
    file: File | pd.DataFrame,
    *,
    encoding: str | None = None,
    grid: Callable[[], Grid] | None = None,
) -> BenchmarkTable | None:
    """Read the scores that a known tool wrote, or give None for a file without a tool's signature.

    The file's path may name the model, and its `encoding` is detected by default. `grid` gives its
    cells: it is called at most once, and only if the file may be a tool's.

    >>> content = b'{"results": {"sums": {"acc,none": 0.5}}, "model_name": "otter"}'
    >>> read_tool_table(File("", content)).scores.to_dict()
    {'sums': {'otter': 0.5}}
    """
    opened = ToolFile(file, encoding, grid)
    json_readers = _JSON_READERS if opened.is_archive or opened.has_keys() else ()
    report = next(filter(None, (read(opened) for read in json_readers + _TABLE_READERS)), None)
    if report is None:
        return None
    report.notes += opened.encoding_notes
    return table_of(report)


def read_tool_items(
    file: File, *, encoding: str | None = None, grid: Callable[[], Grid] | None = None
) -> ItemLog | None:
    """Read the results on single items that a known tool wrote, or give None for any other file.

    `file`, `encoding` and `grid` are as in `read_tool_table`.
    """
    opened = ToolFile(file, encoding, grid)
    log = next(filter(None, (read(opened) for read in _ITEM_READERS)), None)
    return None if log is None else replace(log, notes=[*log.notes, *opened.encoding_notes])


def holds_scores(path: PurePosixPath) -> bool:
    """Whether the file at `path` is worth loading for a table: not a tool's settings or items.

    >>> holds_scores(PurePosixPath("otter/model_meta.json"))
    False
    """
    # HELM writes each table of a group a second time, in a folder for each format.
    is_copy = path.parent.parts[-2:] in (("groups", "json"), ("groups", "latex"))
    return not is_copy and not _WITHOUT_SCORES.fullmatch(path.name)


# Turn results on single items into scores, where a tool's file has no scores of its own.


def report_of_means(log: ItemLog | None) -> Report | None:
    """Each model's mean over the items of `log`, with its standard error."""
    if log is None:
        return None
    report = Report(log.tool, log.form, notes=Notes(log.notes))
    rows = [
        (r.model, metric_name(r.metric, r.filter_name, 0), r.item, r.value) for r in log.results
    ]
    frame = pd.DataFrame(rows, columns=["model", "metric", "item", "value"])
    items = frame.groupby(["model", "metric", "item"], sort=False)["value"].mean()
    scores: dict[str, list[Score]] = {}
    for _, values in items.groupby(["model", "metric"], sort=False):
        model, metric, _ = values.index[0]
        error = float(values.std()) / len(values) ** 0.5
        scores.setdefault(model, []).append(Score(metric, float(values.mean()), error))
    for model, own in scores.items():
        report.add_task(model, log.task or own[0].metric, own)
    report.notes.add(
        "metric", "The file has results on single items, and each score is their mean."
    )
    return report
