"""Offer a file to the reader of each known tool."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from paretoscope.core.tables.formats import File, Grid
from paretoscope.core.tables.table import BenchmarkTable

from . import (
    autogluon,
    ax,
    helm,
    inspect_ai,
    lighteval,
    lm_eval,
    lm_eval_samples,
    mteb,
    opencompass,
    optuna,
    printed,
    promptfoo,
    scikit_learn,
    trackers,
)
from .build import table_of
from .file import ToolFile
from .means import report_of_means
from .report import ItemLog, Report

# lighteval's files would also pass for those of the old harness, so it is asked first.
_READERS: tuple[Callable[[ToolFile], Report | None], ...] = (
    inspect_ai.read_scores,
    lighteval.read_results,
    lm_eval.read_results,
    mteb.read_task,
    helm.read_tables,
    helm.read_stats,
    printed.read_tables,
    opencompass.read_summary,
    lambda file: report_of_means(lm_eval_samples.read_samples(file) or promptfoo.read_output(file)),
    optuna.read_trials,
    ax.read_trials,
    scikit_learn.read_search,
    autogluon.read_leaderboard,
    trackers.read_mlflow,
    trackers.read_wandb,
)
_ITEM_READERS = (inspect_ai.read_samples, lm_eval_samples.read_samples, promptfoo.read_output)
_WITHOUT_SCORES = re.compile(
    r"samples_.+\.jsonl|.+_write_out_info\.json|pretrained__.+\.jsonl"  # lm-evaluation-harness
    r"|(model_meta|.+_predictions|.+_qrels)\.json|run_settings\.jsonl"  # MTEB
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
    """Read the scores that a known tool wrote.

    Parameters
    ----------
    file
        The file, whose path may name the model, or a DataFrame that a tool returned.
    encoding
        The encoding of a text file. By default it is detected.
    grid
        Gives the file's cells. It is called at most once, and only if the file may be a tool's.

    Returns
    -------
    BenchmarkTable or None
        The table, or None if the file has no known tool's signature.

    Raises
    ------
    InputError
        If the file is a tool's but holds no scores, or is past a limit.

    Examples
    --------
    >>> content = b'{"results": {"sums": {"acc,none": 0.5}}, "model_name": "otter"}'
    >>> read_tool_table(File("", content)).scores.to_dict()
    {'sums': {'otter': 0.5}}
    """
    opened = ToolFile(file, encoding, grid)
    report = next(filter(None, (read(opened) for read in _READERS)), None)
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
