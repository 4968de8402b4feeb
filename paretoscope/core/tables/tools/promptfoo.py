"""The output of promptfoo, as JSON or CSV: whether each provider and prompt passed each test."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from paretoscope.core.notes import Notes
from paretoscope.core.phrases import count

from .file import ToolFile, parse_json
from .report import ItemLog, ItemScore
from .values import is_number, label, mapping, number, records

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


def read_output(file: ToolFile) -> ItemLog | None:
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
