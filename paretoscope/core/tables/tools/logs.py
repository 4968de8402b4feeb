"""The logs of Inspect and promptfoo, which hold every sample."""

import io
import json
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from paretoscope.core.errors import InputError
from paretoscope.core.phrases import quoted
from paretoscope.core.tables.files import Limit
from paretoscope.core.tables.grid import number_repeats

from .file import (
    ToolFile,
    is_number,
    label,
    mapping,
    number,
    parse_json,
    records,
    seconds,
    setting,
)
from .report import direction_of
from .runs import FAILED, ItemLog, ItemScores, Result, Run, Score, count_errors

# The logs of Inspect, as `.json` or `.eval`: one model on one task, with its samples.

# Inspect compresses with Zstandard, which zipfile reads only from Python 3.14.
if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

_INSPECT = "Inspect"
GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_REASONING = ("reasoning_effort", "reasoning_tokens")
_SETTINGS = ("temperature", "top_p", "max_tokens", "system_message")
_SPREAD = re.compile(r"(.*[_/ ])?(stderr|std|var|sem)\d*|ci(_.*)?")


def read_inspect(file: ToolFile) -> Run | None:
    """Read the metrics of a log. Its headline metric stands for the task."""
    log = _log(file, with_samples=False)
    if not log:
        return None
    spec, results, generation = log["eval"], mapping(log, "results"), _generation(log)
    scorers, headline = _scorers(log)
    scores = [s for at, one in enumerate(scorers) for s in _scores(one, "" if at else headline)]
    n_all = number(results.get("logged_samples") or results.get("total_samples"))
    epochs = number(mapping(spec, "config").get("epochs") or 1)
    result = Result(
        _model(log),
        _task(log),
        scores,
        n_items=n_all / epochs if epochs > 0 else n_all,
        version=label(spec.get("task_version")),
        settings={key: setting(generation.get(key)) for key in _SETTINGS}
        | {"solver": setting(spec.get("solver")), "arguments": setting(spec.get("model_args"))},
        time=seconds(spec.get("created")),
        is_limited=any(mapping(spec, "config").get(key) for key in ("limit", "sample_id")),
        problem=_unfinished(log),
    )
    n_done = number(results.get("completed_samples"))
    # Inspect's metrics leave out the samples that ended in an error, unless it was told to score them.
    is_meant = mapping(spec, "config").get("score_on_error") or results.get("early_stopping")
    if scores and 0 < n_done < n_all and not is_meant and 0 <= scores[0].value <= 1:
        worst = direction_of(scores[0].metric) is False
        count_errors(result, int(n_all - n_done), int(n_all), worst)
    elif scorers:
        result.n_items = min(result.n_items, n_done, number(scorers[0].get("scored_samples")))
    return Run(_INSPECT, [result], "eval" if file.is_archive else "json")


def read_inspect_samples(file: ToolFile) -> ItemLog | None:
    """Read each sample's scores. A sample occurs once for each epoch."""
    log = _log(file, with_samples=True)
    if not log:
        return None
    model, task = _model(log), _task(log)
    # A sample that was tried again is listed twice, and the later entry holds.
    samples = {(label(s.get("id")), label(s.get("epoch"))): s for s in records(log.get("samples"))}
    found: dict[str, list[tuple[str, float]]] = {}
    failed = []
    for (item, _), sample in samples.items():
        scores = mapping(sample, "scores") or {"score": sample.get("score")}
        values: dict[str, object] = {}
        for scorer, score in scores.items():
            value = mapping(score).get("value")
            values |= {f"{scorer}/{k}": v for k, v in mapping(value).items()} or {scorer: value}
        grades = {name: _grade(v) for name, v in values.items() if not math.isnan(_grade(v))}
        for name, grade in grades.items():
            found.setdefault(label(name), []).append((item, grade))
        failed += [(item, FAILED)] if sample.get("error") and not grades else []
    scorers, headline = _scorers(log)
    first = scorers[0] if scorers else {}
    name = label(first.get("name"))
    mains = (f"{label(first.get('scorer'))}/{name}", f"{name}/{headline}", name)
    results = {
        (scoring, ""): [
            (model, f"{task} / {item}", grade) for item, grade in found[scoring] + failed
        ]
        for scoring in sorted(found, key=lambda scoring: scoring not in mains)
    }
    higher = dict.fromkeys(mains, direction_of(f"{headline}, {name}"))
    items = ItemLog(_INSPECT, task, results, higher=higher)
    if problem := _unfinished(log):
        items.notes.doubt("unfinished", problem, [model])
    return items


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
    Limit.UNPACKED.check(sum(archive.getinfo(name).file_size for name in wanted))
    try:
        log, *summaries = (parse_json(archive.read(name).decode()) for name in wanted)
    except Exception:  # Each compression has errors of its own.
        raise InputError(
            "The Inspect log is damaged; copy it again from where it was written."
        ) from None
    return mapping(log) | {"samples": [entry for part in summaries for entry in records(part)]}


def _generation(log: dict[str, Any]) -> dict[str, Any]:
    return mapping(log, "eval", "model_generate_config") | mapping(log, "plan", "config")


def _model(log: dict[str, Any]) -> str:
    """The model's name, with how long it may reason: leaderboards list each such level apart."""
    config = _generation(log)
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


def _unfinished(log: dict[str, Any]) -> str:
    status = label(log.get("status")) or "started"
    run = f"{quoted(_model(log))} on {quoted(_task(log))}"
    return f"The run of {run} did not finish: its status is {quoted(status)}." * (
        status != "success"
    )


def _scorers(log: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
    """The log's scores with that of its headline first, and the headline's metric."""
    results = mapping(log, "results")
    # Version 1 of the format has one scorer.
    scorers = [results] if "metrics" in results else records(results.get("scores"))
    declared = mapping(log, "eval", "headline_metric")
    headline = mapping(results, "headline") or declared
    metric = label(headline.get("metric"))

    def is_headline(scorer: dict[str, Any]) -> bool:
        fields = {"scorer": "scorer", "score": "name", "reducer": "reducer"}
        fits = all(headline.get(key) in (None, scorer.get(own)) for key, own in fields.items())
        return fits and (not metric or metric in mapping(scorer, "metrics"))

    scorers.sort(key=lambda scorer: not is_headline(scorer))
    names = list(mapping(scorers[0], "metrics")) if scorers else []
    # Without a declaration Inspect takes the first metric, which may be a spread or one group's.
    overall = [] if declared.get("metric") else ["all"]
    ranked = (*overall, metric, *(name for name in names if not _SPREAD.fullmatch(name)))
    return scorers, next((name for name in ranked if name in names), "")


def _scores(scorer: dict[str, Any], headline: str) -> list[Score]:
    metrics = mapping(scorer, "metrics")
    values = {key: number(mapping(metric).get("value")) for key, metric in metrics.items()}
    names = [name for name in values if is_number(values[name]) and not _SPREAD.fullmatch(name)]
    names.sort(key=lambda name: name != headline)
    reducer = label(scorer.get("reducer"))
    qualifiers = [label(scorer.get("name")), "" if reducer == "mean" else reducer]
    scores = []
    for name in names:
        keys = [f"{name}_stderr", f"{name.rpartition('_')[0]}_stderr"]
        keys += ["stderr", "bootstrap_stderr", "bootstrap_std"] if name == names[0] else []
        error = next((values[key] for key in keys if key in values), math.nan)
        # A grouped metric is called after its group, and says itself what it computes.
        inner = label(mapping(metrics, name, "params", "metric").get("name")).rpartition("/")[2]
        metric = ", ".join(filter(None, [inner, label(name), *qualifiers]))
        scores.append(Score(metric, values[name], error))
    return scores


def _grade(value: object) -> float:
    """A sample's score as a number, by Inspect's own default rule."""
    if isinstance(value, str):
        return GRADES.get(value, _WORDS.get(value.lower(), number(value)))
    return number(value)


# The output of promptfoo, as JSON or CSV: whether each provider and prompt passed each test.

_VERDICT = re.compile(r"\[(PASS|FAIL|ERROR)\]\s*(?:\((-?[\d.]+))?")
_STATUSES = ("PASS", "FAIL", "ERROR")
_PROVIDER = re.compile(r"\[(.+?)\] ?(.*)", re.DOTALL)
_ERROR = 2  # promptfoo's `failureReason` for a call that failed, rather than an assertion.


class _Outcome(NamedTuple):
    """`column` numbers the pairs of a provider and a prompt, which may be configured differently."""

    provider: str
    prompt: str
    column: str
    test: str
    status: str
    score: object


def read_promptfoo(file: ToolFile) -> ItemLog | None:
    """Read the outcomes. Each of promptfoo's columns is a model: a provider, configured, with a prompt."""
    outcomes = list(_from_json(file) if file.is_json else _from_csv(file))
    if not outcomes:
        return None
    columns = sorted(dict.fromkeys(o[:3] for o in outcomes), key=lambda key: key[2].zfill(9))
    n_prompts = Counter(provider for provider, _ in {column[:2] for column in columns})
    written = [
        provider if provider and n_prompts[provider] == 1 else f"{provider} {prompt}".strip()
        for provider, prompt, _ in columns
    ]
    names = dict(zip(columns, number_repeats(written), strict=True))
    results: ItemScores = defaultdict(list)
    for o in outcomes:
        for metric, value in (("pass", float(o.status == "PASS")), ("score", number(o.score))):
            if is_number(value):
                result = FAILED if o.status == "ERROR" else value
                results[metric, ""].append((names[o[:3]], o.test, result))
    log = ItemLog("promptfoo", "", results, "json" if file.is_json else "delimited")
    if numbered := [name for name in names.values() if name not in written]:
        text = (
            f"Configurations that share a name are numbered in order, as in {quoted(numbered[0])}."
        )
        log.notes.add("names", text, numbered)
    return log


def _from_json(file: ToolFile) -> Iterator[_Outcome]:
    if not file.has_keys('success"', 'vars"', 'prompt"'):
        return
    data = mapping(file.json_with())
    entries = records(mapping(data, "results").get("results") or data.get("results"))
    for entry in entries or file.json_records():
        if not isinstance(entry.get("success"), bool) or "vars" not in entry:
            continue
        provider, prompt = mapping(entry, "provider"), mapping(entry, "prompt")
        is_error = entry.get("failureReason") == _ERROR or (
            "failureReason" not in entry and entry.get("error") and not entry.get("response")
        )
        yield _Outcome(
            label(provider.get("label")) or label(provider.get("id") or entry.get("provider")),
            label(prompt.get("label") or prompt.get("display")),
            label(entry.get("promptIdx")),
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
    headers, *rows = file.grid.head(len(file.grid.lines))[len(file.grid.down_to_header()) - 1 :]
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
                yield _Outcome(label(provider), label(prompt), str(at), test, status, score)
