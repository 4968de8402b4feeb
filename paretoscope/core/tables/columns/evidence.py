"""Weigh all that is written about a column, and say how firm its role and its direction are."""

from dataclasses import dataclass, replace

from paretoscope.core.phrases import quoted

from .known_benchmarks import KNOWN_BENCHMARK
from .vocabulary import (
    Evidence,
    HeaderHint,
    names_measure,
    names_only_a_quantity,
    read_hint,
    words_of,
)

_ROLES_OF_A_CONTEXT = ("cost", "size", "rank")


@dataclass(frozen=True)
class Judgement:
    """A column's role and direction, each with its kind of evidence.

    `reason` words the evidence for the direction. `is_bare` says that the header names a quantity
    and nothing else, as "Memory" does and "Memory KV" does not. `role_in_doubt` is set where the
    values leave another role open.
    """

    role: str
    role_evidence: Evidence
    higher: bool
    evidence: Evidence
    reason: str
    is_bare: bool
    role_in_doubt: bool = False


def judge_header(header: str, symbol: str, context: str, *, is_task: bool = False) -> Judgement:
    """Judge a column by its `header`, the `symbol` that its cells carry, and its `context`.

    The context is a metric, a unit or an arrow that the file gives apart from the header.
    `is_task` says that the header is known to be a task's name, as in a long table.

    >>> judge_header("Speed", "", "ms").higher, judge_header("CLEVR Distance", "", "").higher
    (False, True)
    """
    own = _judge_text(header, read_hint(header, symbol=symbol), "header")
    if not context:
        return own
    # A unit is known by its brackets.
    hint = max(read_hint(context), read_hint(f"({context})"), key=lambda hint: hint.evidence)
    given = _judge_text(context, hint, "metric")
    if given.evidence is Evidence.NONE:
        return own
    if given.evidence is Evidence.STATED and hint.role == "benchmark" and not words_of(context):
        return own if own.evidence is Evidence.STATED else _with_direction(own, given)
    if own.evidence >= Evidence.UNIT and own.role_evidence >= Evidence.UNIT:
        return _with_direction(own, given) if given.evidence > own.evidence else own
    # A task's name may hold any word, as "rank_passages" does: the metric says what it is.
    judged = own
    if given.role in _ROLES_OF_A_CONTEXT:
        judged = replace(own, role=given.role, role_evidence=max(given.evidence, Evidence.METRIC))
    elif own.role not in ("benchmark", "average"):
        is_task = is_task or (own.role_evidence <= Evidence.WORD and not own.is_bare)
        if not is_task or given.evidence < Evidence.METRIC:
            return own
        judged = replace(own, role="benchmark", role_evidence=Evidence.METRIC)
    if given.evidence >= own.evidence and own.evidence is not Evidence.STATED:
        return _with_direction(judged, given)
    return judged


def is_known_benchmark_name(header: str) -> bool:
    """Whether `header` is a well-known benchmark's name and nothing else."""
    return bool(KNOWN_BENCHMARK.fullmatch(words_of(header)))


def _with_direction(judged: Judgement, source: Judgement) -> Judgement:
    return replace(judged, higher=source.higher, evidence=source.evidence, reason=source.reason)


def _judge_text(text: str, hint: HeaderHint, place: str) -> Judgement:
    """Add to the `hint` what a benchmark's name in the `text` says. `place` is where it stands."""
    is_bare = names_only_a_quantity(text)
    if hint.has_unit:
        role_evidence = Evidence.UNIT
    elif hint.role in ("benchmark", "average") or names_measure(text, hint.role):
        role_evidence = Evidence.METRIC
    else:
        role_evidence = Evidence.WORD
    higher, evidence = hint.higher is not False, hint.evidence
    reason = f"{quoted(hint.cue)} in the {place}" if hint.cue else "assumed"
    is_score = hint.role in ("benchmark", "average")
    if is_score and evidence <= Evidence.WORD and KNOWN_BENCHMARK.search(words_of(text)):
        # A word that points the other way, as in "MMLU risk", leaves the name less than firm.
        evidence = Evidence.BENCHMARK if higher else Evidence.WORD
        higher, reason = True, "a well-known benchmark"
    return Judgement(hint.role, role_evidence, higher, evidence, reason, is_bare)
