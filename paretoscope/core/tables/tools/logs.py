"""The logs of Inspect and promptfoo, which hold every sample."""

import io
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count, quoted
from paretoscope.core.tables.files import check_files

from .file import ToolFile, is_number, label, mapping, number, parse_json, records, seconds
from .report import ItemLog, ItemScore, Report, Score, preference

# The logs of Inspect, as `.json` or `.eval`: one model on one task, with its samples.

# Inspect compresses with Zstandard, which zipfile reads only from Python 3.14.
if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

_INSPECT = "Inspect"
_GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_REASONING = ("reasoning_effort", "reasoning_tokens")
_SPREAD = re.compile(r"(.*[_/ ])?(stderr|std|var|sem)\d*|ci(_.*)?")


def read_inspect(file: ToolFile) -> Report | None:
    """Read the metrics of a log. The first scorer's main metric stands for the task."""
    log = _log(file, with_samples=False)
    if not log:
        return None
    report = Report(_INSPECT, "eval" if file.is_archive else "json", notes=_status_doubts(log))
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


def read_inspect_samples(file: ToolFile) -> ItemLog | None:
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
    return ItemLog(_INSPECT, task, results, notes=notes)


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


# The output of promptfoo, as JSON or CSV: whether each provider and prompt passed each test.

_VERDICT = re.compile(r"\[(PASS|FAIL|ERROR)\]\s*(?:\((-?[\d.]+))?")
_STATUSES = ("PASS", "FAIL", "ERROR")
_PROVIDER = re.compile(r"\[(.+?)\] ?(.*)", re.DOTALL)
_ERROR = 2  # promptfoo's `failureReason` for a call that failed, rather than an assertion.


@dataclass(frozen=True)
class _Outcome:
    provider: str
    prompt: str
    test: str
    status: str
    score: object


def read_promptfoo(file: ToolFile) -> ItemLog | None:
    """Read the outcomes. A provider that was tried with several prompts is a model with each."""
    is_json = file.has_keys()
    outcomes = list(_from_json(file) if is_json else _from_csv(file))
    if not outcomes:
        return None
    pairs = dict.fromkeys((outcome.provider, outcome.prompt) for outcome in outcomes)
    n_prompts = Counter(provider for provider, _ in pairs)
    names = {
        (provider, prompt): provider
        if provider and n_prompts[provider] == 1
        else f"{provider} {prompt}".strip()
        for provider, prompt in pairs
    }
    graded = [(names[o.provider, o.prompt], o) for o in outcomes if o.status != "ERROR"]
    results = [ItemScore(name, o.test, float(o.status == "PASS"), "pass") for name, o in graded]
    results += [
        ItemScore(name, o.test, number(o.score), "score")
        for name, o in graded
        if is_number(o.score)
    ]
    notes = Notes()
    if n_errors := len(outcomes) - len(graded):
        notes.doubt(
            "unfinished", f"Calls that ended in an error count as gaps: {count(n_errors, 'call')}."
        )
    return ItemLog("promptfoo", "", results, "json" if is_json else "delimited", notes)


def _from_json(file: ToolFile) -> Iterator[_Outcome]:
    if not file.has_keys('success"', 'vars"', 'prompt"'):
        return
    data = mapping(file.json_with())
    entries = records(mapping(data, "results").get("results") or data.get("results"))
    if not data:  # JSON Lines has the same entries.
        entries = records([parse_json(line) for line in file.text.split("\n")])
    for entry in entries:
        if not isinstance(entry.get("success"), bool) or "vars" not in entry:
            continue
        provider, prompt = mapping(entry, "provider"), mapping(entry, "prompt")
        is_error = entry.get("failureReason") == _ERROR or (
            "failureReason" not in entry and entry.get("error") and not entry.get("response")
        )
        yield _Outcome(
            label(provider.get("label")) or label(provider.get("id") or entry.get("provider")),
            label(prompt.get("label") or prompt.get("display")),
            _test(entry),
            "ERROR" if is_error else "PASS" if entry["success"] else "FAIL",
            entry.get("score"),
        )


def _test(entry: dict[str, Any]) -> str:
    """A test's name: its description and variables, which stay the same from one run to the next."""
    case = mapping(entry, "testCase")
    variables = sorted((mapping(case, "vars") or mapping(entry, "vars")).items())
    cells = [v if isinstance(v, str) else json.dumps(v) for _, v in variables]
    return (
        _joined([label(case.get("description")), *cells]) or f"test {label(entry.get('testIdx'))}"
    )


def _joined(cells: list[str]) -> str:
    return " / ".join(filter(None, map(label, cells)))


def _from_csv(file: ToolFile) -> Iterator[_Outcome]:
    if not any(sign in file.head for sign in ("[PASS]", "[FAIL]", "Named Scores")):
        return
    headers, *rows = file.grid.head(len(file.grid.lines))
    columns = list(zip(*rows, strict=True))
    # Newer versions give the verdict a column of its own, after that of the output.
    is_split = "Named Scores" in headers
    outputs = [
        at
        for at, cells in enumerate(columns)
        if (
            headers[at + 1 : at + 3] == ["Status", "Score"]
            if is_split
            else any(cells) and all(_VERDICT.match(cell) for cell in cells if cell)
        )
    ]
    # A long table of one's own may use the same tags.
    if not outputs or (
        not _PROVIDER.match(headers[outputs[0]]) and "model" in map(str.lower, headers)
    ):
        return
    keys = sorted(range(outputs[0]), key=lambda at: (headers[at] != "Description", headers[at]))
    for line, row in enumerate(rows, 1):
        test = _joined([row[at] for at in keys]) or f"test {line - 1}"
        for at in outputs:
            found = _PROVIDER.match(headers[at])
            provider, prompt = found.groups() if found else ("", headers[at])
            verdict = _VERDICT.match(row[at])
            status, score = (
                row[at + 1 : at + 3] if is_split else verdict.groups() if verdict else ("", "")
            )
            if status in _STATUSES:
                yield _Outcome(label(provider), label(prompt), test, status, score)
