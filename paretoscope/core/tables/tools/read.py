"""Offer a file to the reader of each known tool."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from paretoscope.core.tables.table import BenchmarkTable

from .file import ToolFile
from .harnesses import read_lighteval, read_lm_eval, read_lm_eval_samples
from .logs import read_inspect, read_inspect_samples, read_promptfoo
from .printed import read_opencompass, read_printed
from .report import Report, table_of
from .runs import ItemLog, Run, run_of_means
from .suites import read_helm_stats, read_helm_tables, read_mteb
from .trials import read_trials

_Readers = tuple[Callable[[ToolFile], Report | Run | None], ...]
# lighteval's files would also pass for those of the old harness, so it is asked first.
_JSON_READERS: _Readers = (
    read_mteb,
    read_inspect,
    read_lighteval,
    read_lm_eval,
    read_helm_tables,
    read_helm_stats,
    lambda file: run_of_means(read_lm_eval_samples(file)),
)
_TABLE_READERS: _Readers = (
    read_printed,
    read_opencompass,
    lambda file: run_of_means(read_promptfoo(file)),
    read_trials,
)
_ITEM_READERS = (read_inspect_samples, read_lm_eval_samples, read_promptfoo)
_WITHOUT_SCORES = re.compile(
    r"samples_.+\.jsonl|.+_write_out_info\.json|pretrained__.+\.jsonl"  # lm-evaluation-harness
    r"|.+_(predictions|qrels)\.json|run_settings\.jsonl"  # MTEB
    r"|details_.+\.parquet"  # lighteval
    r"|(logs|listing|eval-set)\.json"  # Inspect
    r"|(per_instance_stats|scenario|scenario_state|instances|display_requests"
    r"|run_spec|run_specs|runs_to_run_suites|groups_metadata|groups)\.json"  # HELM
)


def read_tool(file: ToolFile) -> BenchmarkTable | Run | None:
    """Read the scores that a known tool wrote, or give None for a file without a tool's signature."""
    json_readers = _JSON_READERS if file.is_archive or file.is_json else ()
    found = next(filter(None, (read(file) for read in json_readers + _TABLE_READERS)), None)
    if found is not None:
        found.notes += file.encoding_notes
    return table_of(found) if isinstance(found, Report) else found


def read_tool_items(file: ToolFile) -> ItemLog | None:
    """Read the results on single items that a known tool wrote, or give None for any other file."""
    log = next(filter(None, (read(file) for read in _ITEM_READERS)), None)
    if log is not None:
        log.notes += file.encoding_notes
    return log


def holds_scores(path: PurePosixPath) -> bool:
    """Whether the file at `path` is worth loading for a table: not a tool's settings or items.

    >>> holds_scores(PurePosixPath("otter/run_spec.json"))
    False
    """
    # HELM writes each table of a group a second time, in a folder for each format.
    is_copy = path.parts[-3:-1] in (("groups", "json"), ("groups", "latex"))
    return not is_copy and not _WITHOUT_SCORES.fullmatch(path.name)
