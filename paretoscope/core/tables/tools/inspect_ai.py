"""The logs of Inspect, as `.json` or `.eval`: one model on one task, with its samples."""

import io
import math
import re
import sys
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, quoted
from paretoscope.core.tables.formats import check_files

from .file import ToolFile, parse_json
from .metrics import preference
from .report import ItemLog, ItemScore, Report, Score
from .values import is_number, label, mapping, number, records, seconds

# Inspect compresses with Zstandard, which zipfile reads only from Python 3.14.
if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

TOOL = "Inspect"
_GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_REASONING = ("reasoning_effort", "reasoning_tokens")
_SPREAD = re.compile(r"(.*[_/ ])?(stderr|std|var|sem)\d*|ci(_.*)?")


def read_scores(file: ToolFile) -> Report | None:
    """Read the metrics of a log. The first scorer's main metric stands for the task."""
    log = _log(file, with_samples=False)
    if not log:
        return None
    report = Report(TOOL, "eval" if file.is_archive else "json", notes=_status_doubts(log))
    model, results = _model(log), mapping(log, "results")
    scorers = records(results.get("scores"))
    if "metrics" in results:  # Version 1 of the format has one scorer.
        scorers = [results]
    scores = [score for at, scorer in enumerate(scorers) for score in _scores(scorer, not at)]
    report.add_task(model, _task(log), scores)
    report.run_times[model] = seconds(log["eval"].get("created"))
    if mapping(log, "eval", "config").get("limit"):
        report.add_limit(model)
    return report


def read_samples(file: ToolFile) -> ItemLog | None:
    """Read each sample's scores. A sample occurs once for each epoch."""
    log = _log(file, with_samples=True)
    if not log:
        return None
    model, task = _model(log), _task(log)
    results, n_unscored = [], 0
    # A sample that was tried again is listed twice, and the later entry holds.
    samples = {(label(s.get("id")), label(s.get("epoch"))): s for s in records(log.get("samples"))}
    for (item, _), sample in samples.items():
        scores = mapping(sample, "scores") or {"score": sample.get("score")}
        values: dict[str, object] = {}
        for scorer, score in scores.items():
            value = mapping(score).get("value")
            values |= {f"{scorer}/{k}": v for k, v in mapping(value).items()} or {scorer: value}
        found = [
            ItemScore(model, f"{task} / {item}", _grade(value), label(name))
            for name, value in values.items()
            if not math.isnan(_grade(value))
        ]
        results += found
        n_unscored += not found
    notes = _status_doubts(log)
    if n_unscored:
        notes.doubt(
            "unfinished",
            f"{quoted(model)} has no score on {count(n_unscored, 'sample')} of {quoted(task)}, "
            "which count as gaps.",
            [model],
        )
    return ItemLog(TOOL, task, results, notes=notes)


def _log(file: ToolFile, *, with_samples: bool) -> dict[str, Any]:
    if file.is_archive:
        log = _read_archive(file.content, with_samples=with_samples)
    else:
        log = mapping(file.json_with('eval"', 'task"', 'model"', 'created"'))
    spec = mapping(log, "eval")
    return log if label(spec.get("task")) and label(spec.get("model")) else {}


def _read_archive(content: bytes, *, with_samples: bool) -> dict[str, Any]:
    """An `.eval` log in the form of a `.json` log, or an empty one if the archive is of another kind."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return {}
    names = archive.namelist()
    wanted = sorted({"header.json", "_journal/start.json"}.intersection(names), reverse=True)[:1]
    if not wanted:
        return {}
    if with_samples:
        # The summaries have every sample's scores, without the long transcripts.
        journal = [name for name in names if re.fullmatch(r"_journal/summaries/.*\.json", name)]
        wanted += ["summaries.json"] if "summaries.json" in names else journal
    check_files(1, sum(archive.getinfo(name).file_size for name in wanted))
    try:
        log, *summaries = (parse_json(archive.read(name).decode()) for name in wanted)
    except Exception:  # Each compression has errors of its own.
        raise InputError(
            "The Inspect log is damaged; copy it again from where it was written."
        ) from None
    return mapping(log) | {"samples": [entry for part in summaries for entry in records(part)]}


def _model(log: dict[str, Any]) -> str:
    """The model's name, with how long it may reason: leaderboards list each such level apart."""
    config = mapping(log, "eval", "model_generate_config") | mapping(log, "plan", "config")
    levels = [f"{key}={label(config[key])}" for key in _REASONING if config.get(key)]
    name = label(log["eval"]["model"])
    return f"{name} ({', '.join(levels)})" if levels else name


def _task(log: dict[str, Any]) -> str:
    """The task's name without its package, and with the arguments that make it another task."""
    spec = log["eval"]
    passed = mapping(spec, "task_args_passed" if "task_args_passed" in spec else "task_args")
    arguments = ", ".join(f"{key}={value}" for key, value in sorted(passed.items()))
    name = label(spec["task"]).rpartition("/")[2]
    return label(f"{name} [{arguments[:100]}]" if arguments else name)


def _status_doubts(log: dict[str, Any]) -> Notes:
    notes, status = Notes(), label(log.get("status")) or "started"
    if status != "success":
        run = f"{quoted(_model(log))} on {quoted(_task(log))}"
        notes.doubt(
            "unfinished",
            f"The run of {run} did not finish: its status is {quoted(status)}.",
            [_model(log)],
        )
    return notes


def _scores(scorer: dict[str, Any], is_first: bool) -> list[Score]:
    metrics = mapping(scorer, "metrics")
    values = {label(key): mapping(metric).get("value") for key, metric in metrics.items()}
    names = [name for name in values if is_number(values[name]) and not _SPREAD.fullmatch(name)]
    main = min(names, key=lambda name: preference(name)[0], default="")
    reducer = label(scorer.get("reducer"))
    qualifiers = [
        "" if is_first else label(scorer.get("name")),
        "" if reducer == "mean" else reducer,
    ]
    scores = []
    for name in sorted(names, key=lambda name: name != main):
        keys = [f"{name}_stderr", f"{name.rpartition('_')[0]}_stderr"]
        keys += ["stderr", "bootstrap_stderr", "bootstrap_std"] if name == main else []
        error = number(next((values[key] for key in keys if key in values), None))
        metric = ", ".join(filter(None, [name, *qualifiers]))
        scores.append(Score(metric, number(values[name]), error))
    return scores


def _grade(value: object) -> float:
    """A sample's score as a number, by Inspect's own default rule."""
    if isinstance(value, str):
        return _GRADES.get(value, _WORDS.get(value.lower(), number(value)))
    return number(value)
